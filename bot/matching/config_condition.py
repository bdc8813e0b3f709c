"""The conditions on values: in a block of the pasted configuration, or captured by an earlier condition."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from bot.matching.context import (
    ConditionResult,
    Expression,
    Hit,
    MatchContext,
    Variable,
    header,
    holds,
    shown,
    unknown,
)
from bot.matching.patterns import Pattern
from bot.matching.prefilter import RequiredWords, any_of, words_in_name
from bot.reading.hcl.configuration import Configuration, Setting
from bot.reading.hcl.parser import Block
from bot.reading.hcl.values import HOLE, text_of
from bot.reading.secret_forms import is_sensitive

# Following references multiplies the work, so one test follows no more than this.
MAX_FOLLOWED = 20

_HOLDS = ConditionResult(True, (Hit(),))


class Address(Expression):
    """A captured value that is the address of a block, and is compared with what an expression refers to."""


@dataclass(frozen=True, kw_only=True)
class ValueTest:
    """The tests of one value, all of which must pass. Their keys are in docs/response-format.md."""

    set: bool | None = None
    equals: str | None = None
    matches: Pattern | None = None
    same_as: str | None = None
    differs_from: str | None = None
    known: bool | None = None
    expression: Pattern | None = None
    refers_to: Sequence[str] = ()
    target: "ConfigCondition | None" = None
    capture: str | None = None

    @property
    def variables(self) -> Iterator[str]:
        yield from (name for each in (self.matches, self.expression) if each for name in each.groups)
        yield from self.target.variables if self.target else ()
        yield from filter(None, [self.capture])

    @property
    def only_captures(self) -> bool:
        return self.capture is not None and self == ValueTest(capture=self.capture)

    def check(self, context: MatchContext, block: Block, path: str) -> ConditionResult:
        configuration = context.report.configuration
        if self.set is False:
            lacking = configuration.lacks(block, path)
            return _HOLDS if lacking else ConditionResult(lacking, note=f"{path} may be set")
        settings = configuration.settings(block, path)
        if self.only_captures:
            captures = self._captured(configuration, settings[0]) if settings else {}
            return ConditionResult(True, (Hit(variables=captures),))
        if not settings:
            if configuration.lacks(block, path):
                return ConditionResult(False, note=f"{block.address} has no {path}")
            return unknown(f"{path} may be in a part of {block.address} that is not shown")
        results = [self._test(context, each) for each in settings[: MAX_FOLLOWED if self.target else None]]
        if (result := holds((each for each in results if isinstance(each, Hit)), "")).truth:
            return result
        if None in results:
            return unknown(f"the value of {path} is not shown")
        argument = context.report.redactor.without_known(shown(settings[0]).text)
        return ConditionResult(False, note=f"{block.address} has {argument}")

    def test_texts(
        self, context: MatchContext, texts: Sequence[str], addresses: Sequence[str] = ()
    ) -> Hit | bool | None:
        """Tests a value, given as the text of each element and as the blocks that it refers to."""
        undecided = None if any(HOLE in text for text in texts) else False
        if self.known is not None and self.known == (undecided is None):
            return False
        if self.equals is not None and not any(_equal(text, self.equals) for text in texts):
            return undecided
        for name, wanted in ((self.same_as, True), (self.differs_from, False)):
            if name and (is_same := _is_same(context.value(name), texts, addresses)) is not wanted:
                return None if is_same is None else False
        if not self.matches:
            return Hit()
        matches = (self.matches.search(text, context.report.redactor) for text in texts if text != HOLE)
        match = next((each for each in matches if each and HOLE not in each.fragment), None)
        return Hit(variables=match.captures) if match else undecided

    def _test(self, context: MatchContext, setting: Setting) -> Hit | bool | None:
        if not setting.is_set and self.equals != "":
            return False
        configuration = context.report.configuration
        follows = self.refers_to or self.target or self.same_as or self.differs_from
        references = sorted(configuration.references(setting.source)) if follows else []
        undecided = None if any(each.startswith(("var.", "local.")) for each in references) else False
        globs = [glob for target in self.refers_to for glob in (target, f"{target}.*")]
        if globs and not any(fnmatchcase(reference, glob) for reference in references for glob in globs):
            return undecided
        hit = self.test_texts(context, _texts(setting), _addresses(references))
        if not isinstance(hit, Hit):
            return hit
        variables = {**hit.variables, **self._captured(configuration, setting)}
        if self.expression:
            source = "\n".join(configuration.expressions(setting.source))
            if not (match := self.expression.search(source, context.report.redactor)):
                return False
            variables |= match.captures
        hit = Hit((shown(setting),), {} if is_sensitive(setting.name) else variables)
        if not self.target:
            return hit
        if not _addresses(references) or next(context.checks_left, None) is None:
            return undecided
        found = self.target.check_referred(context, references)
        if not found.truth:
            return None if found.truth is None else undecided
        return Hit(found.hits[0].evidence or hit.evidence, {**hit.variables, **found.hits[0].variables})

    def _captured(self, configuration: Configuration, setting: Setting) -> dict[str, Variable]:
        if not self.capture or is_sensitive(setting.name):
            return {}
        if addresses := _addresses(sorted(configuration.references(setting.source))):
            return {self.capture: Address(addresses[0])}
        return {} if HOLE in (text := text_of(setting.value)) else {self.capture: text}


def _texts(setting: Setting) -> list[str]:
    return [
        text_of(each) for each in (setting.value[:50] if isinstance(setting.value, list) else [setting.value])
    ]


def _addresses(references: Iterable[str]) -> list[str]:
    """The resources, data sources and module calls that these references lead into."""
    paths = (each.split(".") for each in references)
    kept = (
        path[: 3 if path[0] == "data" else 2]
        for path in paths
        if path[0] in ("data", "module") or "_" in path[0]
    )
    return list(dict.fromkeys(map(".".join, kept)))


def _equal(text: str, expected: str) -> bool:
    with suppress(ValueError):
        if expected.count(".") < 2 and float(text) == float(expected):
            return True
    return text == expected


def _is_same(captured: str, texts: Sequence[str], addresses: Sequence[str]) -> bool | None:
    """Whether a value is, or lists, the captured one. Blocks of two types may stand for one thing."""
    if isinstance(captured, Address):
        wanted, *others = (each.removeprefix("data.") for each in (captured, *addresses))
        peers = [each for each in others if each.partition(".")[0] == wanted.partition(".")[0]]
        return wanted in peers if peers else None
    if captured and captured.casefold() in (text.casefold() for text in texts):
        return True
    return None if not captured or any(HOLE in text for text in texts) else False


@dataclass(frozen=True)
class CapturedCondition:
    """Tests what an earlier condition captured."""

    name: str
    test: ValueTest

    @property
    def label(self) -> str:
        return f"captured: {self.name}"

    @property
    def required_words(self) -> list[RequiredWords]:
        return []

    @property
    def variables(self) -> Iterable[str]:
        return self.test.variables

    def check(self, context: MatchContext) -> ConditionResult:
        value = context.value(self.name)
        if not value or self.test.set is False:
            result: Hit | bool | None = Hit() if not value and self.test.set is False else False
        else:
            result = self.test.test_texts(context, [value], [value])
        if isinstance(result, Hit):
            return ConditionResult(True, (result,))
        return ConditionResult(result, note=f"it is {value}" if value else f"nothing captured {self.name}")


@dataclass(frozen=True, kw_only=True)
class ConfigCondition:
    """The tests of one block. `types` holds (kind, glob) pairs; with none, any block or fragment will do.

    With `or_fragment`, arguments pasted outside any block will do whatever the types.
    """

    types: tuple[tuple[str, str], ...]
    has: Mapping[str, ValueTest]
    lacks: Sequence[str] = ()
    failing: bool = False
    another: bool = False
    depends_on: "ConfigCondition | None" = None
    unless: Sequence["ConfigCondition"] = ()
    capture: str | None = None
    or_fragment: bool = False

    @property
    def label(self) -> str:
        return f"config: {self._description}"

    @property
    def _description(self) -> str:
        parts = [" or ".join(f"{kind} {glob}" for kind, glob in self.types) or "any block"]
        parts += ["named by the error"] * self.failing + ["another one"] * self.another
        parts += [f"has {path}" for path in self.has] + [f"lacks {path}" for path in self.lacks]
        parts += [f"depends on {self.depends_on._description}"] if self.depends_on else []
        return ", ".join(
            parts + [f"unless {each._description.removeprefix('any block, ')}" for each in self.unless]
        )

    @property
    def required_words(self) -> list[RequiredWords]:
        paths = [path for path, test in self.has.items() if test.set is not False and not test.only_captures]
        needs = [] if self.or_fragment else any_of([_words_in_header(*each) for each in self.types])
        return needs + [words for path in paths for words in words_in_name(path)]

    @property
    def variables(self) -> Iterator[str]:
        yield from (name for test in self.has.values() for name in test.variables)
        yield from self.depends_on.variables if self.depends_on else ()
        yield from filter(None, [self.capture])

    def check(self, context: MatchContext) -> ConditionResult:
        blocks = self._candidates(context)
        results = [self._check_block(context, block) for block in blocks]
        if (
            self.or_fragment
            and (fragment := self._check_block(context, context.report.configuration.loose)).truth
        ):
            blocks, results = [*blocks, context.report.configuration.loose], [*results, fragment]
        hits = (
            replace(hit, evidence=hit.evidence or (header(block),), block=block)
            for block, result in zip(blocks, results, strict=True)
            for hit in result.hits
        )
        return _best(hits, results, unknown("the issue shows no such block"))

    def check_referred(self, context: MatchContext, references: Iterable[str]) -> ConditionResult:
        """Tests the blocks that these references lead into. Of one that is not shown, only the type is known."""
        configuration = context.report.configuration
        blocks = [configuration.at(address) or _unshown(address) for address in _addresses(references)]
        fitting = [block for block in blocks if self._fits(configuration, block)][:MAX_FOLLOWED]
        results = [self._check_block(context, block) for block in fitting]
        return _best((hit for each in results for hit in each.hits), results, ConditionResult(False))

    def _candidates(self, context: MatchContext) -> list[Block]:
        configuration = context.report.configuration
        kinds = self.types or [(kind, "*") for kind in ("resource", "data", "module", "provider", "loose")]
        if self.failing:
            return [block for block in [context.failing_block] if block and self._fits(configuration, block)]
        if self.another:
            blocks = (block for kind, glob in kinds for block in configuration.named(kind, glob)[:50])
            return [block for block in dict.fromkeys(blocks) if block not in context.matched_blocks]
        return list(dict.fromkeys(block for kind, glob in kinds for block in context.blocks(kind, glob)))

    def _fits(self, configuration: Configuration, block: Block) -> bool:
        return not self.types or any(configuration.is_named(block, kind, glob) for kind, glob in self.types)

    def _check_block(self, context: MatchContext, block: Block) -> ConditionResult:
        configuration = context.report.configuration
        results = [test.check(context, block, path) for path, test in self.has.items()]
        for path in self.lacks:
            lacking = configuration.lacks(block, path)
            note = f"has {path}" if lacking is False else "is not wholly shown"
            results.append(_HOLDS if lacking else ConditionResult(lacking, note=f"{block.address} {note}"))
        if failed := [result for result in results if not result.truth]:
            return next((result for result in failed if result.truth is False), failed[0])
        evidence = tuple(each for result in results for each in result.hits[0].evidence)
        variables = {name: value for result in results for name, value in result.hits[0].variables.items()}
        variables |= {self.capture: Address(block.address)} if self.capture else {}
        if self.depends_on or self.unless:
            context = context.after(Hit(variables=variables))
            # One check each, so that tests nested in one another cannot multiply without end.
            if next(context.checks_left, None) is None:
                return unknown("too many blocks to follow")
        if self.depends_on:
            found = self.depends_on.check_referred(context, sorted(configuration.dependencies(block)))
            if not found.truth:
                return ConditionResult(found.truth, note=f"{block.address} depends on no such block")
            variables |= found.hits[0].variables
        for each in self.unless:
            if each._fits(configuration, block) and each._check_block(context, block).truth:
                return ConditionResult(False, note=f"an unless holds for {block.address}")
        return ConditionResult(True, (Hit(evidence, variables),))


def _best(
    hits: Iterable[Hit], results: Sequence[ConditionResult], otherwise: ConditionResult
) -> ConditionResult:
    """True if it is for any block, and else unknown if it is for any."""
    if (found := holds(hits, "")).truth:
        return found
    return next((each for each in results if each.truth is None), results[0] if results else otherwise)


def _unshown(address: str) -> Block:
    first, *rest = address.split(".")
    kind, labels = (first, rest) if first in ("data", "module") else ("resource", [first, *rest])
    return Block(kind, tuple(labels), 0, whole=False)


def _words_in_header(kind: str, glob: str) -> list[RequiredWords]:
    """A provider's name is a common word, but not right after `provider`, whatever became of the quote."""
    name = re.split(r"\W", glob)[0].lower()
    if kind != "provider" or not name:
        return words_in_name(glob)
    return [frozenset([f"provider{quote}{name}" for quote in ('"', "'", "")] + ["provider&"])]
