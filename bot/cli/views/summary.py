"""A dry run's counts as lines for the terminal."""

import re
from collections.abc import Iterator

from bot.history.tally import ChangeCounts, DryRunCounts
from bot.text import counted, issue_line, issue_name, printable, table

_DIFFS_SHOWN = 3
_HUNK_HEADER = re.compile("^@@.*", re.MULTILINE)


def results(tally: DryRunCounts, against: str | None) -> Iterator[str]:
    if lines := _by_response(tally):
        yield from [*lines, ""]
    if against is not None:
        yield from [*_changes(tally, against), ""]


def _by_response(tally: DryRunCounts) -> list[str]:
    rows: list[list[str | int]] = [
        [
            f"{row.id} (shadow)" if row.shadowed else row.id,
            row.issues,
            row.certain,
            row.likely,
            printable(row.example.url or issue_name(row.example), 200) or printable(row.example.title, 50),
        ]
        for row in tally.by_response()
    ]
    return table(["Response", "Issues", "Certain", "Likely", "For example"], rows) if rows else []


def _changes(tally: DryRunCounts, against: str) -> Iterator[str]:
    totals = ", ".join(f"{tally.changed[kind]:,} {kind}" for kind in ("gained", "lost", "reworded"))
    yield f"Against {printable(against)}: {totals}."
    for (kind, id), row in sorted(tally.changes.items()):
        yield ""
        yield f"{kind.capitalize()}: {id}, on {counted(row.count, 'issue')}"
        yield from (f"  {issue_line(issue)}" for issue, _ in row.issues)
        if row.count > len(row.issues):
            yield f"  and {row.count - len(row.issues):,} more, which --json and --html list"
        if kind == "reworded":
            yield from _diffs(row)


def _diffs(row: ChangeCounts) -> Iterator[str]:
    """A few distinct diffs, since one rewording gives much the same diff on each issue."""
    diffs = {_HUNK_HEADER.sub("", change.diff): change.diff for _, change in row.issues}
    for diff in list(diffs.values())[:_DIFFS_SHOWN]:
        yield ""
        yield from (f"    {printable(line)}" for line in diff.split("\n"))


def total(tally: DryRunCounts) -> str:
    share = f" ({tally.replies / tally.issues:.1%})" if tally.replies else ""
    read = counted(tally.issues, "issue")
    return f"Read {read}: {tally.replies:,} would get a reply{share}. Nothing was posted."


def skipped(tally: DryRunCounts) -> list[str]:
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in tally.skipped.most_common(6))
    return [printable(f"Skipped {tally.skipped.total():,} ({reasons}).")] if reasons else []
