"""Blanks what a diff or an editor puts before each line of HCL. Offsets and line numbers stay."""

import re
from itertools import groupby

from bot.reading.passage import Span

_CODE = r"""[ \t]*+(?:[a-z_][\w-]*+(?:[ \t]*+=|(?:[ ]++"[^"\n]{0,120}+"){0,2}[ ]*+\{)|[]}]|"[^"\n]{0,200}+"[ ]*+[,=])"""
_IS_CODE = re.compile(_CODE)
_NUMBERED = re.compile(
    r"\n[ \t]{0,12}+(?:[\w./-]{1,80}\.tf[:-])?(?P<number>\d{1,5}+)(?:[ ]{0,4}[│|]|[:.-]|(?=\s))"
)
_CHANGED = re.compile(rf"\n(?P<indent> {{4}})?(?:[+-](?={_CODE})|@@ -\d)")
_HUNK = re.compile(r"@@ [-+,\d ]{3,40} @@")
_BLOCK_END = re.compile(r"\f|\n\n(?![ \t+-])")


def without_margins(text: str) -> str:
    return _without_diff_marks(_without_line_numbers(text))


def _without_line_numbers(text: str) -> str:
    """Numbers count only where they run on from line to line, and stand before code."""
    parts, position, line, scanned = [], 0, 0, 0
    numbered: list[tuple[int, Span]] = []
    for found in _NUMBERED.finditer(text):
        line += text.count("\n", scanned, found.end())
        scanned = found.end()
        numbered.append((int(found["number"]) - line, (found.start() + 1, found.end())))
    for _, run in groupby(numbered, key=lambda each: each[0]):
        spans = [span for _, span in run]
        if sum(_IS_CODE.match(text, end) is not None for _, end in spans) >= max(2, len(spans) / 2):
            for start, end in spans:
                parts += [text[position:start], " " * (end - start)]
                position = end
    return "".join(parts) + text[position:]


def _without_diff_marks(text: str) -> str:
    """The new side of each diff. A hunk shows only a part of its block, so it gets an ellipsis."""
    parts, position = [], 0
    while changed := _CHANGED.search(text, position):
        start = changed.start() + 1
        end = found.start() if (found := _BLOCK_END.search(text, start)) else len(text)
        indent = len(changed["indent"] or "")  # Markdown's other way to mark code
        lines = text[start:end].split("\n")
        # With nothing added, lines that begin "- name = " are a Markdown list.
        is_diff = any(line.startswith(("+", "@@", "-  ", "-\t"), indent) for line in lines)
        new_side = (line[:indent] + _new_side(line[indent:]) for line in lines)
        parts += [text[position:start], "\n".join(new_side if is_diff else lines)]
        position = end
    return "".join(parts) + text[position:]


def _new_side(line: str) -> str:
    if hunk := _HUNK.match(line):
        return f"{line[hunk.end() :]} ...".ljust(len(line))
    return " " * len(line) if line.startswith("-") else line.replace("+", " ", line.startswith("+"))
