"""Formats text for messages, logs and reports. It prints nothing."""

import re
from collections.abc import Sequence

from bot.model import Issue

# Control codes, line separators, marks that reverse the direction of text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, width: int | None = None) -> str:
    """The text on one line, with nothing that a terminal acts on, cut to `width`."""
    line = _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
    return line if width is None or len(line) <= width else f"{line[: width - 1]}…"


def shortened(text: str, most: int) -> str:
    """The text, cut to `most` characters with an ellipsis if it is longer."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun, such as `1 issue` or `1,200 issues`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def issue_name(issue: Issue) -> str:
    """The issue as `owner/repo#7`, or as much of that as is known."""
    return (issue.repository or "") + ("" if issue.number is None else f"#{issue.number}")


def issue_line(issue: Issue) -> str:
    return f"{printable(issue.url or issue_name(issue), 200)}  {printable(issue.title, 80)}".strip()


def table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> list[str]:
    """The lines of a table, with numbers to the right. Nothing is cut, so an id can be copied."""
    cells = [list(header), *([f"{c:,}" if isinstance(c, int) else printable(c) for c in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numbers = {at for row in rows for at, cell in enumerate(row) if isinstance(cell, int)}
    aligns = [str.rjust if at in numbers else str.ljust for at in range(len(header))]
    return [
        "  ".join(align(cell, width) for cell, width, align in zip(row, widths, aligns, strict=True)).rstrip()
        for row in cells
    ]
