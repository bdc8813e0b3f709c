"""The counts of a dry run. Their size does not grow with the number of issues."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bot.history.comparison import Change
from bot.history.result import IssueResult, kind_or_certainty
from bot.model import Finding, Issue, Reply, ResponseKind
from bot.text import printable

CHANGES_KEPT = 20
LINKED_KEPT = 200
KINDS = {"cause": "a cause", "note": "a note", "question": "a question", "labels alone": "labels alone"}


@dataclass(slots=True)
class ResponseCounts:
    """The issues that one response applies to. Only a cause's are `certain` or `likely`."""

    id: str
    title: str
    kind: ResponseKind
    shadowed: bool
    example: Issue
    issues: int = 0
    certain: int = 0
    likely: int = 0


@dataclass(slots=True)
class ChangeCounts:
    """The issues that one response gained, lost or is reworded on: how many, and the first few."""

    count: int = 0
    issues: list[tuple[Issue, Change]] = field(default_factory=list)


class DryRunCounts:
    """The totals of a dry run.

    `kinds` counts the issues with each of `kinds_of`, `silences` the reasons for no comment, and `unknown`
    the reasons that a lookup had no answer. `linked` keeps the first issues with a link to an earlier one.
    """

    def __init__(self) -> None:
        self.issues = 0
        self.replies = 0
        self.kinds: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.silences: Counter[str] = Counter()
        self.unknown: Counter[str] = Counter()
        self.links: Counter[Literal["issues", "answered", "confirmed", "undated"]] = Counter()
        self.linked: list[tuple[Issue, IssueResult]] = []
        self.first: datetime | None = None
        self.last: datetime | None = None
        self.changed: Counter[str] = Counter()
        self.changes: dict[tuple[str, str], ChangeCounts] = {}
        self._responses: dict[tuple[str, bool], ResponseCounts] = {}

    def add(self, issue: Issue, result: IssueResult) -> None:
        self.issues += 1
        if opened := issue.created_at:
            self.first = min(self.first or opened, opened)
            self.last = max(self.last or opened, opened)
        elif result.links:
            self.links["undated"] += 1
        reply = result.reply
        self.replies += reply.comment is not None
        if reply.skipped:
            self.skipped[reply.skipped] += 1
        elif result.reason:
            self.silences.update(result.reason.split("; "))
        for reason in result.unknown:
            self.unknown[reason] += 1
        if reply.findings:
            self.kinds.update(kinds_of(reply))
        if result.links:
            self.links["issues"] += 1
            self.links["answered"] += result.answer is not None
            self.links["confirmed"] += any(link.confirmed for link in result.links)
            if len(self.linked) < LINKED_KEPT:
                self.linked.append((issue, result))
        for finding in reply.findings:
            self._add_finding(issue, finding, shadowed=False)
        for finding in reply.shadowed:
            self._add_finding(issue, finding, shadowed=True)
        if result.before:
            self._add_change(issue, result)

    def by_response(self) -> list[ResponseCounts]:
        return sorted(self._responses.values(), key=lambda row: (row.shadowed, -row.issues, row.id))

    def _add_finding(self, issue: Issue, finding: Finding, shadowed: bool) -> None:
        row = self._responses.setdefault(
            (finding.id, shadowed), ResponseCounts(finding.id, finding.title, finding.kind, shadowed, issue)
        )
        row.issues += 1
        row.certain += kind_or_certainty(finding) == "certain"
        row.likely += kind_or_certainty(finding) == "likely"

    def _add_change(self, issue: Issue, result: IssueResult) -> None:
        change = result.change
        kinds = {"gained": change.gained, "lost": change.lost, "reworded": _reworded(result)}
        for kind, ids in kinds.items():
            self.changed[kind] += bool(ids)
            for id in ids:
                row = self.changes.setdefault((kind, id), ChangeCounts())
                row.count += 1
                if len(row.issues) < CHANGES_KEPT:
                    row.issues.append((issue, change))


def kinds_of(reply: Reply) -> list[str]:
    """Which of KINDS an issue gets."""
    said = [finding.kind for finding in reply.findings if finding.kind != "label"]
    return list(dict.fromkeys(said)) if said or not reply.findings else ["labels alone"]


def ending_of(issue: Issue) -> str:
    if issue.state == "closed" and issue.state_reason:
        return f"closed as {printable(issue.state_reason, 20).replace('_', ' ')}"
    return issue.state or "state unknown"


def _reworded(result: IssueResult) -> tuple[str, ...]:
    if not (result.before and result.change.reworded):
        return ()
    old = {finding.id: finding.text for finding in result.before.findings}
    ids = tuple(new.id for new in result.reply.findings if old.get(new.id, new.text) != new.text)
    return ids or ("the comment around the findings",)
