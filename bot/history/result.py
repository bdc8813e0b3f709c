"""What the bot would say on one issue, and the line that `check --json` and `dry-run --json` print for it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.decide import Decision
from bot.history.comparison import Change, compare
from bot.model import Finding, Issue, Reply

if TYPE_CHECKING:
    from bot.history.recurring.groups import ErrorOccurrence


@dataclass(frozen=True, slots=True)
class IssueResult:
    """The reply to an issue, with what the commands show beside it.

    `before` is the reply of the other version of the responses, where it differs. `title` is the issue's
    without its secrets, where it has any. `reason` is that of `reason_for_silence`.
    """

    reply: Reply
    before: Reply | None = None
    errors: tuple["ErrorOccurrence", ...] = ()
    title: str | None = None
    reason: str | None = None

    @property
    def change(self) -> Change:
        return compare(self.before or self.reply, self.reply)


def kind_or_certainty(finding: Finding) -> str:
    """The one word that describes a finding: only a cause has a certainty."""
    return finding.certainty if finding.kind == "cause" else finding.kind


def reason_for_silence(decision: Decision) -> str | None:
    """Why there is no comment. None if there is one, or if simply no response came close."""
    is_plain = not decision.skipped and not decision.reasons
    return None if is_plain or decision.reply.comment else decision.why_no_comment


def json_line(
    issue: Issue, result: IssueResult, *, with_change: bool = False, held_back: str | None = None
) -> str:
    """One line of ASCII, with no line end, so no text of an issue can act on a terminal."""
    reply = result.reply
    line: dict[str, Any] = {
        "repository": issue.repository,
        "number": issue.number,
        "title": result.title or issue.title,
        "url": issue.url,
        "skipped": reply.skipped,
        "labels": reply.labels,
        "comment": reply.comment,
        "findings": _findings(reply.findings),
    }
    if reply.shadowed:
        line["shadowed"] = _findings(reply.shadowed)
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
