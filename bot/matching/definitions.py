"""Signals, and the matchers that are written in conditions and not in Python."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import cast

from bot.matching.context import ConditionResult, Hit, MatchContext
from bot.matching.documents import read_yaml
from bot.matching.match import any_holds
from bot.matching.prefilter import RequiredWords, any_of
from bot.matching.response import Alternative
from bot.matching.schema import DefinitionSpec

# Stands, in a signal's patterns, for the pattern that a response gives it.
SUBJECT = "SUBJECT"


@cache
def _read(name: str) -> dict[str, DefinitionSpec]:
    document = read_yaml(name, files(__package__).joinpath(name).read_text(encoding="utf-8"))
    return {
        name: DefinitionSpec.model_validate(each)
        for name, each in cast(dict[str, object], document.data).items()
    }


def signals() -> Mapping[str, DefinitionSpec]:
    return _read("signals.yml")


@cache
def defined_matchers() -> Mapping[str, DefinitionSpec]:
    """The definitions that a `matcher` condition may name. They include the signals that take no subject."""
    return {name: each for name, each in signals().items() if not each.subject} | _read(
        "matchers/defined.yml"
    )


@dataclass(frozen=True)
class DefinedCondition:
    """Holds when one of its alternatives does. It passes on one piece of evidence, and only its `variables`."""

    label: str
    alternatives: tuple[Alternative, ...]
    variables: tuple[str, ...]

    @property
    def required_words(self) -> list[RequiredWords]:
        return any_of([each.required_words for each in self.alternatives])

    def check(self, context: MatchContext) -> ConditionResult:
        if not (found := any_holds(self.alternatives, replace(context, evidence=()))):
            return ConditionResult(False, note="the issue does not show it")
        given = {name: found.variables[name] for name in self.variables if name in found.variables}
        return ConditionResult(True, (Hit(found.evidence[:1], given),))
