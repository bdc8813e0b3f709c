"""What the bot would say on one issue, and the line that `check --json` and `dry-run --json` print for it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.decide import Decision
from bot.facts import Facts, Unknown
from bot.history.answers import maintainers_answers
from bot.history.comparison import Change, compare
from bot.history.fact_finder import unknown_reasons
from bot.matching.matchers.earlier import EarlierIssue, EarlierIssues
from bot.model import Comment, Finding, Issue, Reply
from bot.reading.report import Report
from bot.reading.secrets import BY_FORM
from bot.text import printable

if TYPE_CHECKING:
    from bot.history.recurring.groups import ErrorOccurrence
    from bot.lookups.earlier_index import Entry


_NO_REPLY = Reply()
_LONGEST_ANSWER = 500
# A word of a title that is no plain word, Terraform name or version, and so may be a secret.
_ODD_WORD = re.compile(
    r"""(?<![^\s"'`(=:])(?![A-Z]?[a-z_.\[\]-]*+(?![^\s"'`),:?])|v?[\d.]++(?!\S))[^\s"'`(),:=]{6,}"""
)
_SECRET_CUE = re.compile("pass|secret|token|key|credential|pw|login|sensitive")


class Link(NamedTuple):
    """An earlier issue that the reply names. It is `confirmed` if a maintainer's comment names it too."""

    number: int
    url: str | None
    state: str
    confirmed: bool


class IssueResult(NamedTuple):
    """The reply to an issue, with what the commands show beside it."""

    reply: Reply
    title: str  # without secrets
    reason: str | None = None  # why there is no comment, unless simply no response came close
    unknown: tuple[str, ...] = ()  # why lookups went unanswered
    links: tuple[Link, ...] = ()
    answer: Comment | None = None  # the maintainer's that confirms a link, or else the first; without secrets
    before: Reply | None = None  # the reply of the other version of the responses, where it differs
    errors: tuple["ErrorOccurrence", ...] = ()
    # The rest passes between the stages of a dry run.
    entry: "Entry | None" = None
    earlier: Mapping[Any, Any] = {}
    needs_api: bool = False

    @property
    def change(self) -> Change:
        return compare(self.before or self.reply, self.reply)


def result_of(report: Report, decision: Decision) -> IssueResult:
    """The result of a decision. Of an issue to which nothing came close, it reads no more than it must."""
    issue, reply = report.issue, decision.reply
    unknown = unknown_reasons(facts_of(decision).values()) if decision.results else ()
    reason = reason_for_silence(decision)
    if not reply.findings and not reply.shadowed:
        title = (report.redactor if _may_repeat_a_secret(report) else BY_FORM).redact(issue.title)
        return IssueResult(reply if reply.skipped else _NO_REPLY, title, reason, unknown)
    answers = maintainers_answers(issue.comments, issue.author)
    linked = _linked_issues(decision)
    confirming = {
        each.number: answer for answer in answers for each in linked if _names(answer.body, each.number)
    }
    answer = next(iter([*confirming.values(), *answers]), None)
    return IssueResult(
        reply,
        report.redactor.redact(issue.title),
        reason,
        unknown,
        links=tuple(Link(each.number, each.url, each.state, each.number in confirming) for each in linked),
        answer=answer
        and replace(answer, body=printable(report.redactor.redact(answer.body), _LONGEST_ANSWER)),
    )


def reason_for_silence(decision: Decision) -> str | None:
    """Why there is no comment. None if there is one, or if nothing came close but for want of a lookup."""
    if decision.reply.comment or not (decision.skipped or decision.results):
        return None
    decided = {
        id: each
        for id, each in decision.results.items()
        if each.reason and (each.finding or not each.unknown)
    }
    return replace(decision, results=decided).why_no_comment if decision.skipped or decided else None


def facts_of(decision: Decision) -> Facts:
    """Each lookup that a response asked for, with what it got."""
    return {lookup: answer for each in decision.results.values() for lookup, answer in each.facts.items()}


def _may_repeat_a_secret(report: Report) -> bool:
    """Whether the title may repeat a value that the body shows to be secret. Finding out takes a full reading."""
    for word in _ODD_WORD.findall(report.title):
        for found in islice(re.finditer(re.escape(word), report.body), 20) if word in report.body else ():
            before = report.body[max(found.start() - 100, 0) : found.start()].lower()
            is_value = before.endswith(('"', "'", "=", "\n")) or not word.isalpha()
            if is_value and (_SECRET_CUE.search(before) or "sensitive" in report.body):
                return True
    return False


def _linked_issues(decision: Decision) -> list[EarlierIssue]:
    linked = (
        each
        for finding in (*decision.reply.findings, *decision.shadowed)
        for lookup, answer in decision.results[finding.id].facts.items()
        if isinstance(lookup, EarlierIssues) and not isinstance(answer, Unknown)
        for each in answer
        if _names(finding.text, each.number)
    )
    return list(dict.fromkeys(linked))


def _names(text: str, number: int) -> bool:
    return re.search(rf"(?:(?<![\w&])#|/issues/|\bGH-){number}\b", text) is not None


def kind_or_certainty(finding: Finding) -> str:
    """The one word that describes a finding: only a cause has a certainty."""
    return finding.certainty if finding.kind == "cause" else finding.kind


def json_line(
    issue: Issue, result: IssueResult, *, with_change: bool = False, held_back: str | None = None
) -> str:
    """One line of ASCII, with no line end, so no text of an issue can act on a terminal."""
    reply = result.reply
    line: dict[str, Any] = {
        "repository": issue.repository,
        "number": issue.number,
        "title": result.title,
        "url": issue.url,
        "skipped": reply.skipped,
        "labels": reply.labels,
        "comment": reply.comment,
        "findings": _findings(reply.findings),
    }
    if reply.shadowed:
        line["shadowed"] = _findings(reply.shadowed)
    if result.links:
        line["links"] = [link._asdict() for link in result.links]
        line["answer"] = result.answer and {"url": result.answer.url, "text": result.answer.body}
    if result.reason:
        line["reason"] = result.reason
    if held_back:
        line["held_back"] = held_back
    if with_change:
        change = result.change
        line["change"] = {"gained": change.gained, "lost": change.lost, "reworded": change.reworded}
    return json.dumps(line)


def _findings(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [
        {
            "id": finding.id,
            "kind": finding.kind,
            "certainty": finding.certainty,
            "evidence": [{"line": seen.line, "text": seen.text} for seen in finding.evidence],
        }
        for finding in findings
    ]
