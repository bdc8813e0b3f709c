"""Matchers on the repository's earlier issues with the same failure, and the lookup that finds those."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.facts import Lookup, Unknown
from bot.matching.context import ConditionResult, MatchContext, OwnText, Variable, unknown
from bot.matching.matchers.base import matcher, no, yes
from bot.model import Issue
from bot.reading.cleaning import clean
from bot.reading.constraints import Number, Range
from bot.reading.failures import FAILURE_PATTERN, failures_in
from bot.reading.report import Report
from bot.reading.secrets import redact
from bot.reading.signature import Signature
from bot.text import shortened

MAX_NAMED = 3
_LONGEST_TITLE = 120
_LONGEST_ERROR = 240

_MENTION = re.compile(
    r"(?:(?<![\w.-])(?P<repository>[\w.-]{1,100}/[\w.-]{1,100})(?:#|/issues/)"
    r"|(?<![\w&/])(?:#|(?i:GH-|issue )))(?P<number>\d{1,9})\b"
)
_PAGE = re.compile(r"https?://[\w.:-]+/[\w.-]+/[\w.-]+/issues/\d+", re.ASCII)

State = Literal["open", "fixed", "not planned", "duplicate", "closed", "unknown"]


@dataclass(frozen=True, slots=True)
class EarlierIssue:
    """An older issue with the same failure. `release` is the one that fixed it, if that is known to be out."""

    number: int
    url: str | None
    title: str
    state: State
    release: Number | None = None

    def __repr__(self) -> str:
        return f"#{self.number} ({self.state})"


@dataclass(frozen=True, slots=True)
class EarlierIssues(Lookup[tuple[EarlierIssue, ...]]):
    """Asks for the issues of the same repository that reported this failure before, the oldest first."""

    signature: Signature

    def __str__(self) -> str:
        return f"earlier issues with {redact(self.signature.text)[:_LONGEST_ERROR]}"


@matcher(
    needs=FAILURE_PATTERN,
    gives=("earlier_issues", "shared_error", "crashed_in", "regressed_from"),
    looks_up=True,
)
def reported_before(context: MatchContext) -> ConditionResult:
    """Older issues report the same failure. `earlier_issues` has the link, state and title of up to three.

    `regressed_from` is the release that fixed it, if the reporter's version has that fix.
    """
    found = _earlier_issues(context)
    if isinstance(found, ConditionResult):
        return found
    fix = _latest_fix(found)
    # The original first. The one that was fixed is named, wherever it stands.
    chosen = [*dict.fromkeys([found[0], fix or found[0], *found])][:MAX_NAMED]
    variables = _failure(context.report)
    variables["earlier_issues"] = tuple(
        (_link(each), OwnText(each.state), _title(each)) for each in found if each in chosen
    )
    if fix and fix.release and _has_release(context.report, fix.release):
        variables["regressed_from"] = _dotted(fix.release)
    return yes(**variables)


@matcher(
    needs=FAILURE_PATTERN,
    gives=("fixed_issue", "release", "next_major", "version", "new_major"),
    looks_up=True,
)
def fixed_since(context: MatchContext) -> ConditionResult:
    """An older issue with the same failure was fixed in a `release` later than the reporter's `version`."""
    found = _earlier_issues(context)
    if isinstance(found, ConditionResult):
        return found
    fix = _latest_fix(found)
    if not fix or not fix.release:
        return no("no earlier issue with this failure was fixed in a release")
    has_it = _has_release(context.report, fix.release)
    if has_it is None:
        return unknown("the issue does not tell whether its version of this provider has the fix")
    if has_it:
        return no("the reporter's version has the fix")
    version = context.report.versions[_provider(context.report.issue)][0]
    return yes(
        fixed_issue=_link(fix),
        release=_dotted(fix.release),
        next_major=_dotted((fix.release[0] + 1, 0, 0)),
        version=version.text,
        new_major=version.range.high <= (fix.release[0], 0, 0),
    )


def _earlier_issues(context: MatchContext) -> list[EarlierIssue] | ConditionResult:
    """Those that the reporter does not link to already, or else why there are none."""
    report = context.report
    signature = next((each for each in failures_in(report) if each.is_linkable), None)
    if signature is None:
        return no("the issue shows no failure that can be told from others")
    answer = context.fact(EarlierIssues(signature))
    if isinstance(answer, Unknown):
        return unknown(answer.reason)
    linked = _linked_numbers(report) if answer else set()
    found = [each for each in answer if each.number not in linked]
    return found or no(
        "the reporter links to each of them" if answer else "no earlier issue has this failure"
    )


def _linked_numbers(report: Report) -> set[int]:
    """Going by the repository's name alone, since a link may have its former owner."""
    name = (report.issue.repository or "").lower().partition("/")[2]
    return {
        int(mention["number"])
        for mention in _MENTION.finditer(f"{report.title}\n{report.body}")
        if not mention["repository"] or not name or mention["repository"].lower().endswith(f"/{name}")
    }


def _latest_fix(issues: list[EarlierIssue]) -> EarlierIssue | None:
    """If it was fixed twice, the first fix did not hold."""
    return max((each for each in issues if each.release), key=lambda each: each.release or (), default=None)


def _provider(issue: Issue) -> str:
    """The provider whose releases the repository's milestones are. A module's milestones are no provider's."""
    return (issue.repository or "").lower().partition("/terraform-provider-")[2].removesuffix("-beta")


def _has_release(report: Report, release: Number) -> bool | None:
    """Whether the reporter's version of the repository's provider is this release or a later one."""
    versions = report.versions.get(_provider(report.issue), ())
    verdicts = {version.range.meets(Range(low=release)) for version in versions}
    return verdicts.pop() if len(verdicts) == 1 else None


def _failure(report: Report) -> dict[str, Variable]:
    signature = next((each for each in failures_in(report, to_show=True) if each.is_linkable), None)
    if signature is None:
        return {}
    shared: dict[str, Variable] = {
        "shared_error": shortened(report.redactor.redact(signature.text), _LONGEST_ERROR)
    }
    return shared | ({"crashed_in": signature.function} if signature.function else {})


def _link(issue: EarlierIssue) -> str:
    """A link that leaves no backlink. Only github.com has a host for that, so any other address is plain text."""
    if not issue.url or not _PAGE.fullmatch(issue.url):
        return f"#{issue.number}"
    if not issue.url.startswith("https://github.com/"):
        return issue.url
    return OwnText(f"[#{issue.number}]({issue.url.replace('github.com', 'redirect.github.com', 1)})")


def _title(issue: EarlierIssue) -> str:
    return shortened(redact(" ".join(clean(issue.title).split())), _LONGEST_TITLE)


def _dotted(release: Number) -> OwnText:
    return OwnText(".".join(map(str, release)))
