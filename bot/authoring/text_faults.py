"""Finds what is wrong with a response's text, beyond what loading it shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.matching.conditions import LookupCondition
from bot.matching.context import OwnText, Variable
from bot.matching.documents import Faulty
from bot.matching.match import Match
from bot.matching.matchers.base import Matcher
from bot.matching.response import Alternative, Response
from bot.matching.template import CannotRender
from bot.model import Fault
from bot.replying.wording import to_finding

DRAFT_MARK = "TODO"

_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)
_DRAFT_LINE = re.compile(rf"^{DRAFT_MARK}\b", re.MULTILINE)
_PRINT = re.compile(r"\{\{(?:(?!\{\{|\}\}).)*\}\}", re.DOTALL)
_GUARD = re.compile(r"\b(?:if|or|and|default)\b")
_ROW_LOOP = re.compile(r"\bfor \(?(\w+(?:, ?\w+)+)\)? in (\w+)")
_UNCAPTURED = re.compile(r"prints `(\w+)`")


def draft_fault(response: Response) -> Fault | None:
    template = response.template
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), template.source)
    fix = "Write the reply there: the cause, then the fix, then one link"
    if mark := _DRAFT_LINE.search(text):
        line = template.first_line + text.count("\n", 0, mark.start())
        return Fault(path=response.path, line=line, problem="the body is still a draft", mend=fix)
    if not text.strip() and response.kind != "label":
        line = max(template.first_line - (not template.source), 1)
        return Fault(path=response.path, line=line, problem="the body is empty", mend=fix)
    return None


def unrenderable_alternatives(response: Response) -> Iterator[Fault]:
    """Finds alternatives whose text fails even with all that they can capture. It needs no example."""
    for alternative in response.when:
        name = (
            f"the case `{alternative.case}`" if alternative.case else _named_by_place(response, alternative)
        )
        faults = [
            rendering_fault(_best_match(response, alternative, flags), f"for {name}")
            for flags in (True, False)
        ]
        if faults[0] and faults[1]:
            yield faults[0]


def rendering_fault(found: Match, occasion: str) -> Fault | None:
    try:
        to_finding(found, ())
    except CannotRender as error:
        response, template = found.response, found.response.template
        line, fix = (
            template.first_line,
            "Close each fence and comment, and print values in text or code only",
        )
        if uncaptured := _UNCAPTURED.search(str(error)):
            name = uncaptured[1]
            line += _lines_before_print(found, name)
            fix = f'Capture it there too, or put it inside {{% if {name} %}}, or add `| default("...")`'
        # An override that only changes the conditions has no line of the text to point to.
        line = line if template.path == response.path else 1
        return Fault(path=response.path, line=line, problem=f"{error} {occasion}", mend=fix)
    return None


def _named_by_place(response: Response, alternative: Alternative) -> str:
    return f"alternative {response.when.index(alternative) + 1} of `when`"


def _best_match(response: Response, alternative: Alternative, flags: bool) -> Match:
    held = [alternative, *(each for flag in response.flags.values() for each in flag if flags)]
    certainty = alternative.certainty or response.certainty
    variables: dict[str, Variable] = {
        **_captures(response, held),
        **{
            name: (("value",) * (cells.count(",") + 1),)
            for cells, name in _ROW_LOOP.findall(response.template.source)
        },
        **dict.fromkeys(response.flags, flags),
        **({"case": OwnText(alternative.case)} if alternative.case else {}),
        "certainty": OwnText(certainty),
        "evidence": ("value",),
    }
    return Match(response, certainty, alternative.case, (), variables, None)


def _captures(response: Response, alternatives: Iterable[Alternative]) -> dict[str, Variable]:
    conditions = [condition for each in alternatives for condition in each.conditions]
    looks_up = any(isinstance(condition, LookupCondition) for condition in conditions)
    columns = {name: OwnText("value") for row in response.table for name in row if looks_up}
    checked = {
        name: OwnText("value") for each in conditions if isinstance(each, Matcher) for name in each.checked
    }
    return {
        **columns,
        **{name: "value" for condition in conditions for name in condition.variables},
        **checked,
    }


def _lines_before_print(found: Match, name: str) -> int:
    """The line of the text that prints a missing name. Each print is renamed, to see which one fails."""
    template = found.response.template
    word = re.compile(rf"\b{name}\b")
    lines: list[int] = []

    def renamed(tag: re.Match[str]) -> str:
        if not word.search(tag[0]) or _GUARD.search(tag[0]):
            return tag[0]
        lines.append(template.source.count("\n", 0, tag.start()))
        return word.sub(f"_line_{lines[-1]}", tag[0])

    try:
        replace(template, source=_PRINT.sub(renamed, template.source)).render(found.variables, str)
    except (CannotRender, Faulty) as error:
        if line := re.search(r"`_line_(\d+)`", str(error)):
            return int(line[1])
    first = word.search(template.source)
    return template.source.count("\n", 0, first.start()) if first else 0
