"""A dry run's counts as lines for the terminal."""

import re
from collections.abc import Iterator

from bot.history.counts import KINDS, ChangeCounts, DryRunCounts, ending_of
from bot.text import counted, issue_line, issue_name, printable, table

_DIFFS_SHOWN = 3
_ROWS_SHOWN = 10
_HUNK_HEADER = re.compile("^@@.*", re.MULTILINE)


def results(counts: DryRunCounts, against: str | None) -> Iterator[str]:
    if lines := _by_response(counts):
        yield from [*lines, ""]
    if counts.links:
        yield from [*_links(counts), ""]
    if counts.silences:
        rows = [(count, reason) for reason, count in counts.silences.most_common(_ROWS_SHOWN)]
        yield from [*table(["Issues", "Why there is no reply"], rows), ""]
    if against is not None:
        yield from [*_changes(counts, against), ""]


def _by_response(counts: DryRunCounts) -> list[str]:
    rows: list[list[str | int]] = [
        [
            row.id + f" ({row.kind})" * (row.kind != "cause") + " (shadow)" * row.shadowed,
            row.issues,
            *((row.certain, row.likely) if row.kind == "cause" else ("", "")),
            printable(row.example.url or issue_name(row.example), 200) or printable(row.example.title, 50),
        ]
        for row in counts.by_response()
    ]
    return table(["Response", "Issues", "Certain", "Likely", "For example"], rows) if rows else []


def _links(counts: DryRunCounts) -> Iterator[str]:
    links = counts.links
    judged = (
        f" Maintainers answered {links['answered']:,}, and named the same issue on {links['confirmed']:,}."
    )
    yield f"{counted(links['issues'], 'issue')} with a link to an earlier one.{judged * bool(links['answered'])}"
    for issue, result in counts.linked[:_ROWS_SHOWN]:
        yield f"  {issue_line(issue)}"
        yield "    links to " + ", ".join(f"#{link.number} ({link.state})" for link in result.links)
        answer = f"; a maintainer answered: {printable(result.answer.body, 160)}" if result.answer else ""
        yield f"    {'still open' if issue.state == 'open' else ending_of(issue)}{answer}"
    if links["issues"] > _ROWS_SHOWN:
        yield f"  and {links['issues'] - _ROWS_SHOWN:,} more, which --json and --html list"


def _changes(counts: DryRunCounts, against: str) -> Iterator[str]:
    totals = ", ".join(f"{counts.changed[kind]:,} {kind}" for kind in ("gained", "lost", "reworded"))
    yield f"Against {printable(against)}: {totals}."
    for (kind, id), row in sorted(counts.changes.items()):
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


def total(counts: DryRunCounts) -> str:
    share = f" ({counts.replies / counts.issues:.1%})" if counts.replies else ""
    read = counted(counts.issues, "issue")
    return f"Read {read}: {counts.replies:,} would get a reply{share}. Nothing was posted."


def shares(counts: DryRunCounts) -> list[str]:
    """The share of each kind, where there is more to tell than causes."""
    parts = (
        f"{name} {counts.kinds[kind]:,} ({counts.kinds[kind] / counts.issues:.1%})"
        for kind, name in KINDS.items()
    )
    return [f"Issues that get {', '.join(parts)}."] if counts.kinds.keys() - {"cause"} else []


def remarks(counts: DryRunCounts) -> list[str]:
    """What was skipped, and what could not be looked up."""
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in counts.skipped.most_common(6))
    lines = [f"Skipped {counts.skipped.total():,} ({reasons})."] if reasons else []
    lines += [
        f"Not looked up for {counted(count, 'issue')}: {reason}."
        for reason, count in counts.unknown.most_common(_ROWS_SHOWN)
    ]
    if undated := counts.links["undated"]:
        lines.append(
            f"With no ISO 8601 date, {counted(undated, 'issue')} had links chosen by number, and in today's state."
        )
    return list(map(printable, lines))
