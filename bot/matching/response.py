"""A response, ready to be matched."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from bot.matching.context import Condition, Row
from bot.matching.keywords import RequiredWords
from bot.matching.patterns import Pattern
from bot.matching.template import Template
from bot.model import Certainty, ResponseKind


@dataclass(frozen=True, eq=False)
class Alternative:
    """Holds when all its conditions do and none of its own `unless`."""

    line: int
    conditions: tuple[Condition, ...]
    case: str | None = None
    certainty: Certainty | None = None
    unless: tuple["Alternative", ...] = ()

    @cached_property
    def needs(self) -> list[RequiredWords]:
        return [need for condition in self.conditions for need in condition.needs]


@dataclass(frozen=True, kw_only=True, eq=False)
class Response:
    id: str
    path: str
    template: Template
    title: str = ""
    kind: ResponseKind = "cause"
    opt_in: bool = False
    certainty: Certainty = "likely"
    labels: tuple[str, ...] = ()
    checked: date | None = None
    sources: tuple[str, ...] = ()
    when: tuple[Alternative, ...] = ()
    unless: tuple[Alternative, ...] = ()
    flags: Mapping[str, tuple[Alternative, ...]] = field(default_factory=dict)
    remedy: tuple[Pattern, ...] = ()
    table: tuple[Row, ...] = ()
    yields_to: tuple[str, ...] = ()

    @cached_property
    def looks_up(self) -> bool:
        """Whether it can hold only with facts from outside the issue."""
        return all(any(getattr(each, "looks_up", False) for each in one.conditions) for one in self.when)

    @property
    def cases(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.case for each in self.when if each.case))

    @property
    def variables(self) -> tuple[str, ...]:
        """Every name that the text may use."""
        alternatives = [*self.when, *(each for flag in self.flags.values() for each in flag)]
        captured = [
            name for each in alternatives for condition in each.conditions for name in condition.variables
        ]
        columns = [name for row in self.table for name in row]
        return tuple(dict.fromkeys(["case", "certainty", "evidence", *captured, *columns, *self.flags]))
