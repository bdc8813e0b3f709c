"""Cuts an issue's text into what is shown and what is folded, with the evidence marked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, islice

from bot.model import Evidence
from bot.reading.secrets import Redactor

_CONTEXT_LINES = 4
_LINES_WITHOUT_EVIDENCE = 12
_FEWEST_FOLDED = 4
# An error may be wrapped over this many lines, with box drawing or timestamps between its words.
_WRAPPED_LINES = 30
_MOST_WORDS = 600
_WORD = re.compile(r"\w+")
_CONTROL = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

_Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Section:
    """Whole lines, as pieces of text that are marked or not."""

    pieces: tuple[tuple[str, bool], ...]
    lines: int
    folded: bool


def marked_title(
    title: str, evidence: Iterable[Evidence], redactor: Redactor
) -> tuple[tuple[str, bool], ...]:
    title = redactor.redact(_CONTROL.sub("", title))
    return _pieces(title, [_locate(seen.text, title, 0, len(title)) for seen in evidence if seen.line == 0])


def sections(text: str, evidence: Iterable[Evidence], redactor: Redactor) -> list[Section]:
    """The whole text in sections, less its secrets. The evidence must count that text's lines."""
    text = redactor.redact(_CONTROL.sub("", re.sub(r"\r\n?", "\n", text)).rstrip())
    lines = text.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    spans: list[_Span] = []
    shown: set[int] = set()
    for seen in evidence:
        if 1 <= seen.line <= len(lines):
            limit = starts[min(seen.line + _WRAPPED_LINES, len(lines))] - 1
            start, end = _locate(seen.text, text, starts[seen.line - 1], limit)
            spans.append((start, end))
            last = text.count("\n", 0, end)
            shown.update(range(seen.line - 1 - _CONTEXT_LINES, last + 1 + _CONTEXT_LINES))
    shown = shown or set(range(_LINES_WITHOUT_EVIDENCE))
    result = []
    for folded, run in _runs(len(lines), shown):
        start, end = starts[run[0]], starts[run[-1] + 1] - 1
        inside = [(a - start, b - start) for a, b in spans if start <= a <= end]
        result.append(Section(_pieces(text[start:end], inside), len(run), folded))
    return result


def _runs(count: int, shown: set[int]) -> list[tuple[bool, list[int]]]:
    hidden = [list(run) for is_shown, run in groupby(range(count), shown.__contains__) if not is_shown]
    folded = {line for run in hidden if len(run) >= _FEWEST_FOLDED for line in run}
    return [(is_folded, list(run)) for is_folded, run in groupby(range(count), folded.__contains__)]


def _locate(fragment: str, text: str, start: int, limit: int) -> _Span:
    """Finds evidence in the text. It was cleaned, so it may have to be sought word by word."""
    line_end = text.find("\n", start, limit)
    line_end = limit if line_end < 0 else line_end
    if fragment and (at := text.find(fragment, start, line_end)) >= 0:
        return at, at + len(fragment)
    words = _WORD.findall(fragment)
    present = list(islice(_WORD.finditer(text, start, limit), _MOST_WORDS))
    blocks = SequenceMatcher(None, words, [word[0] for word in present], autojunk=False).get_matching_blocks()
    blocks = [block for block in blocks if block.size]
    if sum(block.size for block in blocks) * 2 <= len(words):
        return start, line_end
    return present[blocks[0].b].start(), present[blocks[-1].b + blocks[-1].size - 1].end()


def _pieces(text: str, spans: Sequence[_Span]) -> tuple[tuple[str, bool], ...]:
    pieces, at = [], 0
    for start, end in sorted(spans):
        pieces += [(text[at:start], False), (text[max(at, start) : end], True)]
        at = max(at, end)
    return tuple(piece for piece in [*pieces, (text[at:], False)] if piece[0])
