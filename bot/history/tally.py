"""The counts of a dry run. Their size does not grow with the number of issues."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from bot.history.comparison import Change
from bot.history.result import IssueResult
from bot.model import Finding, Issue

CHANGES_KEPT = 20


@dataclass(slots=True)
class ResponseCounts:
    id: str
    title: str
    shadowed: bool
    example: Issue
    certain: int = 0
    likely: int = 0

    @property
    def issues(self) -> int:
        return self.certain + self.likely


@dataclass(slots=True)
class ChangeCounts:
    """The issues that one response gained, lost or is reworded on: how many, and the first few."""

    count: int = 0
    issues: list[tuple[Issue, Change]] = field(default_factory=list)


class DryRunCounts:
    def __init__(self) -> None:
        self.issues = 0
        self.replies = 0
        self.skipped: Counter[str] = Counter()
        self.first: datetime | None = None
        self.last: datetime | None = None
        self.changed: Counter[str] = Counter()
        self.changes: dict[tuple[str, str], ChangeCounts] = {}
        self._responses: dict[str, ResponseCounts] = {}

    def add(self, issue: Issue, result: IssueResult) -> None:
        self.issues += 1
        if opened := issue.created_at:
            self.first = min(self.first or opened, opened)
            self.last = max(self.last or opened, opened)
        reply = result.reply
        self.replies += reply.comment is not None
        if reply.skipped:
            self.skipped[reply.skipped] += 1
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
            finding.id, ResponseCounts(finding.id, finding.title, shadowed, issue)
        )
        row.certain += finding.certainty == "certain"
        row.likely += finding.certainty == "likely"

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


def _reworded(result: IssueResult) -> tuple[str, ...]:
    if not (result.before and result.change.reworded):
        return ()
    old = {finding.id: finding.text for finding in result.before.findings}
    ids = tuple(new.id for new in result.reply.findings if old.get(new.id, new.text) != new.text)
    return ids or ("the comment around the findings",)
