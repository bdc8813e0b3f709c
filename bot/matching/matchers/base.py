"""The decorator that makes a Python function a matcher, and helpers for its result."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.matching.context import ConditionResult, Hit, MatchContext, Variable
from bot.matching.prefilter import RequiredWords, phrases_in_pattern, words_by_branch, words_in_pattern
from bot.model import Evidence
from bot.reading.passage import Passage
from bot.reading.secrets import excerpt


@dataclass(frozen=True)
class Matcher:
    """A condition that is computed in Python, and that a response names under `matcher`."""

    name: str
    check: Callable[[MatchContext], ConditionResult]
    required_words: list[RequiredWords]
    variables: tuple[str, ...]
    looks_up: bool = False
    checked: tuple[str, ...] = ()
    required_phrases: Sequence[RequiredWords] = ()
    branches: Sequence[list[RequiredWords]] = ()

    @property
    def label(self) -> str:
        return f"matcher: {self.name}"

    @property
    def summary(self) -> str:
        return " ".join((self.check.__doc__ or "").split())


def matcher(
    *, needs: str = "", gives: tuple[str, ...] = (), looks_up: bool = False, checked: tuple[str, ...] = ()
) -> Callable[[Callable[[MatchContext], ConditionResult]], Matcher]:
    """Names a matcher after its function. `needs` is a pattern found in every issue on which it holds.

    One that calls `context.fact` says so with `looks_up`. What it gives as OwnText, and so may stand in
    a link, it names in `checked` instead of `gives`.
    """
    return lambda check: Matcher(
        check.__name__.replace("_", "-"),
        check,
        words_in_pattern(needs),
        (*gives, *checked),
        looks_up,
        checked,
        phrases_in_pattern(needs) if " " in needs else (),
        words_by_branch(needs),
    )


def yes(*evidence: Evidence, **variables: Variable) -> ConditionResult:
    return ConditionResult(True, (Hit(evidence, variables),))


def no(note: str) -> ConditionResult:
    return ConditionResult(False, note=note)


def quote(passage: Passage, found: re.Match[str]) -> Evidence:
    text = excerpt(passage.text, found.start(), min(found.end(), found.start() + 200))
    return Evidence(line=passage.line_at(found.start()), text=" ".join(text.split()))


def error_text(context: MatchContext) -> str:
    return context.error.text if context.error else ""
