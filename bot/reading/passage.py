"""Unwrapped text that keeps the line numbers of the issue that it came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]

_NARROWEST_TERMINAL = 60


class Lines:
    """Finds the line of an offset. The first line, which is the title's, is 0."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = self._line = 0

    def at(self, offset: int) -> int:
        if offset >= self._offset:
            self._line += self._text.count("\n", self._offset, offset)
        else:
            self._line -= self._text.count("\n", offset, self._offset)
        self._offset = offset
        return self._line


@dataclass(frozen=True, slots=True)
class Passage:
    """Unwrapped text. The piece that begins at `starts[i]` stood on `lines[i]`."""

    text: str
    starts: tuple[int, ...]
    lines: tuple[int, ...]
    # The offsets of the spaces that stand where a terminal may have cut a word in two.
    seams: tuple[int, ...] = ()

    @classmethod
    def join(cls, pieces: Iterable[tuple[int, str]]) -> "Passage":
        """Joins (line, text) pieces with single spaces. An empty piece starts a new paragraph."""
        parts: list[str] = []
        starts: list[int] = []
        lines: list[int] = []
        seams: list[int] = []
        size, gap, cut = 0, "", False
        for line, raw in pieces:
            piece = " ".join(raw.split())
            if not piece:
                gap = "\n" if parts else ""
                continue
            if cut and gap == " " and raw.removeprefix("    ")[0] != " ":
                seams.append(size)
            cut = len(raw) >= _NARROWEST_TERMINAL and raw[-1] != " "
            parts.append(gap + piece)
            starts.append(size + len(gap))
            lines.append(line)
            size += len(parts[-1])
            broken_at_hyphen = piece[-1] == "-" and piece[-2:-1].isalnum()
            gap = "" if broken_at_hyphen else " "
        return cls("".join(parts), tuple(starts), tuple(lines), tuple(seams))

    def rejoined(self) -> "Passage":
        """The text as it was if its long lines were cut at a fixed width, and not between words."""
        cuts = zip((-1, *self.seams), (*self.seams, len(self.text)), strict=True)
        starts = tuple(start - bisect_left(self.seams, start) for start in self.starts)
        return Passage("".join(self.text[low + 1 : high] for low, high in cuts), starts, self.lines)

    def line_at(self, offset: int) -> int:
        return self.lines[max(bisect_right(self.starts, offset) - 1, 0)] if self.lines else 0


def blank(text: str, spans: Iterable[Span], mark: str = " ") -> str:
    """The text with the spans overwritten by `mark` and then spaces; offsets and lines stay."""
    parts, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        if start >= end:
            continue
        spaces = "\n".join(" " * len(line) for line in text[start:end].split("\n"))
        parts += [text[position:start], spaces.replace(" ", mark, 1)]
        position = end
    return "".join(parts) + text[position:]
