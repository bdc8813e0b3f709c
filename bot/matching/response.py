"""A response, ready to be matched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from bot.matching.context import Condition, Row
from bot.matching.patterns import Pattern
from bot.matching.prefilter import RequiredWords, any_of, words_in_name
from bot.matching.template import Template
from bot.model import Certainty, ResponseKind

# What `yields_to` may name besides ids.
ANY_CAUSE, ANY_CERTAIN_CAUSE = "any-cause", "any-certain-cause"
# Where a label prints a cell of the table.
_MAX_BRANCHES = 12
_MAX_CELLS = 300
CELL = re.compile(r"\{\{ *(\w+) *\}\}")


@dataclass(frozen=True, eq=False)
class Alternative:
    """One item of `when`, `unless` or a flag. It holds when all its conditions do and none of its own `unless`."""

    line: int
    conditions: tuple[Condition, ...]
    case: str | None = None
    certainty: Certainty | None = None
    unless: tuple["Alternative", ...] = ()

    @cached_property
    def required_words(self) -> list[RequiredWords]:
        return [words for condition in self.conditions for words in condition.required_words]

    @property
    def words_by_branch(self) -> list[list[RequiredWords]]:
        """The required words of each way to hold: one for each branch of its first condition that has a few."""
        for condition in self.conditions:
            if 1 < len(branches := getattr(condition, "branches", ())) <= _MAX_BRANCHES:
                others = [each for each in self.required_words if each not in condition.required_words]
                return [branch + others for branch in branches]
        return [self.required_words]

    @cached_property
    def required_phrases(self) -> list[RequiredWords]:
        return [each for condition in self.conditions for each in getattr(condition, "required_phrases", ())]


@dataclass(frozen=True, kw_only=True, eq=False)
class Response:
    """A compiled response file. One that is `opt_in` is off until the setting `enable` names it."""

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

    def words_in_table(self, alternative: Alternative) -> list[RequiredWords]:
        """For each column that is looked up by what the `error` captured, the words of which that must be one."""
        errors = [each for each in alternative.conditions if getattr(each, "key", "") == "error"]
        others = {name for each in alternative.conditions if each not in errors for name in each.variables}
        captured = (
            {name for each in errors for name in each.variables} - others - {"address", "resource_type"}
        )
        looked_up = {name for each in alternative.conditions for name in getattr(each, "columns", ())}
        columns = (
            [cell for row in self.table for cell in row.get(name, ())]
            for name in sorted(captured & looked_up)
        )
        return [
            need
            for cells in columns
            if len(cells) <= _MAX_CELLS
            for need in any_of([words_in_name(cell)[:1] for cell in cells])
        ]

    def labels_for(self, row: Row | None) -> list[str]:
        """The labels of a match on this row. One that prints a cell is given once for each value in it."""
        labels = []
        for label in self.labels:
            cell = CELL.search(label)
            values = (row or {}).get(cell[1], ()) if cell else ()
            labels += [label.replace(cell[0], value) for value in values] if cell else [label]
        return labels

    @cached_property
    def possible_labels(self) -> tuple[str, ...]:
        """Every label that the response can give."""
        return tuple(dict.fromkeys(label for row in (None, *self.table) for label in self.labels_for(row)))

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
