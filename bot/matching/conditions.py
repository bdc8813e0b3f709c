"""The conditions on an issue's errors, words, origin and versions, and the lookup in a response's table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice, product
from typing import Literal

from bot.matching.context import (
    MAX_VALUES,
    ConditionResult,
    Hit,
    MatchContext,
    OwnText,
    Variable,
    holds,
    unknown,
)
from bot.matching.patterns import Pattern
from bot.matching.prefilter import RequiredWords, any_of, words_by_branch, words_in_name
from bot.model import Evidence
from bot.reading.constraints import Range
from bot.reading.errors import ErrorMessage
from bot.reading.secrets import Redactor
from bot.reading.supplied import Item


@dataclass(frozen=True)
class _Patterns:
    """A condition made of patterns. In one that `silences`, a match that the reporter denies does not count."""

    key: str
    patterns: tuple[Pattern, ...]
    silences: bool = False

    @property
    def label(self) -> str:
        return f"{self.key}: {' and '.join(pattern.source for pattern in self.patterns)}"

    @property
    def required_words(self) -> list[RequiredWords]:
        return [words for pattern in self.patterns for words in pattern.required_words]

    @property
    def branches(self) -> list[list[RequiredWords]]:
        return words_by_branch(self.patterns[0].source) if self.required_words else []

    @property
    def required_phrases(self) -> list[RequiredWords]:
        return [each for pattern in self.patterns if self.required_words for each in pattern.required_phrases]

    @property
    def variables(self) -> Iterable[str]:
        return [name for pattern in self.patterns for name in pattern.groups]


class ErrorCondition(_Patterns):
    """Holds once for each error message that all its patterns match."""

    @property
    def variables(self) -> Iterable[str]:
        return [*super().variables, "address", "resource_type"]

    def check(self, context: MatchContext) -> ConditionResult:
        report = context.report
        # A title or sentence that quotes a pasted error says less than the error, so it is only a fallback.
        result = holds(self._hits(report.errors, report.redactor), "")
        if result.truth:
            return result
        may_be_quoted = all(
            any(map(report.letters_outside_errors.__contains__, each)) for each in self.required_phrases
        )
        quoted = report.unmarked_errors if may_be_quoted or not report.errors else ()
        return holds(self._hits(quoted, report.redactor, self.silences), "no error message matches")

    def _hits(
        self, errors: Iterable[ErrorMessage], redactor: Redactor, affirmed: bool = False
    ) -> Iterator[Hit]:
        for error in errors:
            evidence: list[Evidence] = []
            variables: dict[str, Variable] = {}
            for pattern in self.patterns:
                passage = error.passage
                match = pattern.search(passage.text, redactor, affirmed=affirmed)
                if not match and passage.seams:
                    passage = passage.rejoined()
                    match = pattern.search(passage.text, redactor, affirmed=affirmed)
                line = passage.line_at(match.start) if match else error.line
                if not match and error.address and error.address not in error.text:
                    match = pattern.search(error.address, redactor)
                if not match:
                    break
                evidence.append(Evidence(line=line, text=match.fragment))
                variables |= match.captures
            else:
                if error.address and error.resource_type:
                    variables = {
                        "address": redactor.redact(error.address),
                        "resource_type": error.resource_type,
                        **variables,
                    }
                yield Hit(tuple(evidence), variables, error)


@dataclass(frozen=True)
class WordsCondition(_Patterns):
    """`prose` or `text`. With `each_capture`, it holds once for each value that its patterns capture."""

    each_capture: bool = False

    def check(self, context: MatchContext) -> ConditionResult:
        passage = context.report.prose if self.key == "prose" else context.report.text
        matches = []
        for pattern in self.patterns:
            found = pattern.search_all(passage.text, context.report.redactor, affirmed=self.silences)
            matches.append(list(islice(found, MAX_VALUES if self.each_capture and pattern.groups else 1)))
            if not matches[-1]:
                break
        hits = (
            Hit(
                tuple(
                    Evidence(line=passage.line_at(m.start), text=" ".join(m.fragment.split())) for m in each
                ),
                {name: value for m in each for name, value in m.captures.items()},
            )
            for each in product(*matches)
        )
        note = "the reporter's words do not match" if self.key == "prose" else "no text matches"
        return holds(hits, note, MAX_VALUES)


class OriginCondition(_Patterns):
    """`repository` or `author`: where the issue was filed, or by whom."""

    @property
    def required_words(self) -> list[RequiredWords]:
        return []

    def check(self, context: MatchContext) -> ConditionResult:
        if (name := getattr(context.report.issue, self.key)) is None:
            return unknown(f"the {self.key} is not known")
        matches = [found for pattern in self.patterns if (found := pattern.search(name))]
        if len(matches) < len(self.patterns):
            return ConditionResult(False, note=f"the {self.key} is {name}")
        return ConditionResult(True, (Hit((), {k: v for each in matches for k, v in each.captures.items()}),))


@dataclass(frozen=True)
class AboutCondition:
    """Holds once for each resource type that the issue is about and that fits one of the globs."""

    types: tuple[str, ...]
    variables = ("resource_type",)

    @property
    def label(self) -> str:
        return f"about: {', '.join(self.types)}"

    @property
    def required_words(self) -> list[RequiredWords]:
        return any_of([words_in_name(glob) for glob in self.types])

    def check(self, context: MatchContext) -> ConditionResult:
        resources = context.report.resources_with(*(glob.partition("_")[0] for glob in self.types))
        hits = (
            Hit((each,), {"resource_type": each.text})
            for each in resources
            if any(fnmatchcase(each.text, glob) for glob in self.types)
        )
        others = ", ".join(each.text for each in resources[:3])
        return holds(hits, f"the issue is about {others or 'no resource'}", MAX_VALUES)


class _WithoutWords:
    """A condition that needs no particular word and captures nothing."""

    @property
    def required_words(self) -> list[RequiredWords]:
        return []

    @property
    def variables(self) -> Iterable[str]:
        return []


@dataclass(frozen=True)
class RaisedByCondition(_WithoutWords):
    """Holds unless the matched error names a resource of another type."""

    types: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"raised_by: {', '.join(self.types)}"

    def check(self, context: MatchContext) -> ConditionResult:
        address = context.error.block_address if context.error else None
        if address and not any(fnmatchcase(address.rpartition(".")[0], glob) for glob in self.types):
            return ConditionResult(False, note=f"the error names {address}")
        return ConditionResult(True, (Hit(),))


@dataclass(frozen=True)
class VersionCondition(_WithoutWords):
    """Holds when every version that the reporter gives for `name` meets the constraint."""

    name: str
    written: str
    constraint: Range

    @property
    def label(self) -> str:
        return f"version: {self.name} {self.written}"

    def check(self, context: MatchContext) -> ConditionResult:
        versions = context.report.versions.get(self.name)
        if not versions:
            return unknown(f"the issue gives no version of {self.name}")
        verdicts = {version.range.meets(self.constraint) for version in versions}
        given = f"{self.name} {' and '.join(dict.fromkeys(version.text for version in versions))}"
        if verdicts == {True}:
            return ConditionResult(
                True, (Hit((Evidence(line=versions[0].line, text=f"{self.name} {versions[0].text}"),)),)
            )
        return ConditionResult(False if verdicts == {False} else None, note=f"the issue gives {given}")


@dataclass(frozen=True)
class MissingCondition(_WithoutWords):
    """Holds when the issue lacks the item."""

    item: Item | Literal["error"]

    @property
    def label(self) -> str:
        return f"missing: {self.item}"

    def check(self, context: MatchContext) -> ConditionResult:
        is_missing = not context.report.errors if self.item == "error" else context.report.lacks(self.item)
        return holds([Hit()] if is_missing else [], "the issue has one")


@dataclass(frozen=True)
class LookupCondition(_WithoutWords):
    """Holds once for each row of the table that has the captured values."""

    columns: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"lookup: {', '.join(self.columns)}"

    def check(self, context: MatchContext) -> ConditionResult:
        values = {column: context.value(column) for column in self.columns}
        if missing := [column for column, value in values.items() if not value]:
            return unknown(f"nothing captured {missing[0]}")
        hits = (
            Hit(
                (),
                {name: OwnText(", ".join(cell)) for name, cell in row.items() if name not in values},
                row=row,
            )
            for row in context.table
            if all(_fits(value, row.get(column, ())) for column, value in values.items())
        )
        return holds(hits, f"no row has {' and '.join(values.values())}", MAX_VALUES)


def _fits(value: str, cell: Sequence[str]) -> bool:
    return value in cell or any(fnmatchcase(value, each) for each in cell if "*" in each)
