"""The condition on one block of the pasted configuration."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase

from bot.matching.context import ConditionResult, Hit, MatchContext, Variable, header, holds, shown, unknown
from bot.matching.keywords import RequiredWords, any_of, needs_of_name
from bot.matching.patterns import Pattern
from bot.model import Evidence
from bot.reading.hcl.configuration import Setting
from bot.reading.hcl.parser import Block
from bot.reading.hcl.values import HOLE, Value, text_of
from bot.reading.report import Report
from bot.reading.secret_forms import is_sensitive


@dataclass(frozen=True)
class ValueTest:
    is_set: bool | None
    equals: str | None
    matches: Pattern | None
    refers_to: tuple[str, ...]

    def check(self, report: Report, block: Block, path: str) -> ConditionResult:
        configuration = report.configuration
        if self.is_set is False:
            return ConditionResult(
                lacking := configuration.lacks(block, path), (Hit(),) if lacking else (), f"{path} may be set"
            )
        settings = configuration.settings(block, path)
        if not settings:
            if configuration.lacks(block, path):
                return ConditionResult(False, note=f"{block.address} has no {path}")
            return unknown(f"{path} may be in a part of {block.address} that is not shown")
        results = [self._test(report, setting) for setting in settings]
        fact = holds((result for result in results if isinstance(result, Hit)), "")
        if fact.truth:
            return fact
        if None in results:
            return unknown(f"the value of {path} is not shown")
        argument = report.redactor.without_known(shown(settings[0]).text)
        return ConditionResult(False, note=f"{block.address} has {argument}")

    def _test(self, report: Report, setting: Setting) -> Hit | bool | None:
        if not setting.is_set and self.equals != "":
            return False
        if self.refers_to:
            references = report.configuration.references(setting.source)
            wanted = [glob for target in self.refers_to for glob in (target, f"{target}.*")]
            if not any(fnmatchcase(reference, glob) for reference in references for glob in wanted):
                return (
                    None
                    if any(reference.startswith(("var.", "local.")) for reference in references)
                    else False
                )
        texts = [text_of(value) for value in _elements(setting.value)]
        undecided = None if any(HOLE in text for text in texts) else False
        if self.equals is not None and not any(_same(text, self.equals) for text in texts):
            return undecided
        captures: Mapping[str, Variable] = {}
        if self.matches:
            matches = (self.matches.search(text, report.redactor) for text in texts if text != HOLE)
            if not (match := next((each for each in matches if each and HOLE not in each.fragment), None)):
                return undecided
            captures = {} if is_sensitive(setting.name) else match.captures
        return Hit((shown(setting),), captures)


def _elements(value: Value) -> list[Value]:
    return value[:50] if isinstance(value, list) else [value]


def _same(text: str, expected: str) -> bool:
    with suppress(ValueError):
        if expected.count(".") < 2 and float(text) == float(expected):
            return True
    return text == expected


@dataclass(frozen=True)
class ConfigCondition:
    """`types` holds (kind, glob) pairs. With none, any block will do, or a fragment outside one.

    With `or_fragment`, arguments pasted outside any block will do whatever the types.
    """

    types: tuple[tuple[str, str], ...]
    has: Mapping[str, ValueTest]
    lacks: tuple[str, ...]
    or_fragment: bool = False

    @property
    def label(self) -> str:
        parts = [" or ".join(f"{kind} {glob}" for kind, glob in self.types) or "any block"]
        parts += [f"has {path}" for path in self.has] + [f"lacks {path}" for path in self.lacks]
        return f"config: {', '.join(parts)}"

    @property
    def needs(self) -> list[RequiredWords]:
        paths = [path for path, test in self.has.items() if test.is_set is not False]
        needs = [] if self.or_fragment else any_of([needs_of_name(glob) for _, glob in self.types])
        return needs + [need for path in paths for need in needs_of_name(path)]

    @property
    def variables(self) -> Iterable[str]:
        return [name for test in self.has.values() if test.matches for name in test.matches.groups]

    def check(self, context: MatchContext) -> ConditionResult:
        kinds = self.types or [(kind, "*") for kind in ("resource", "data", "module", "provider", "loose")]
        blocks = dict.fromkeys(block for kind, glob in kinds for block in context.blocks(kind, glob))
        configuration = context.report.configuration
        facts = [self._check_block(context.report, block) for block in blocks]
        if self.or_fragment and (fragment := self._check_block(context.report, configuration.loose)).truth:
            facts.append(fragment)
        if not facts:
            return unknown("the issue shows no such block")
        fact = holds((hit for each in facts for hit in each.hits), "")
        return fact if fact.truth else next((each for each in facts if each.truth is None), facts[0])

    def _check_block(self, report: Report, block: Block) -> ConditionResult:
        facts = [test.check(report, block, path) for path, test in self.has.items()]
        for path in self.lacks:
            lacking = report.configuration.lacks(block, path)
            note = (
                f"{block.address} has {path}" if lacking is False else f"{block.address} is not wholly shown"
            )
            facts.append(ConditionResult(lacking, (Hit(),) if lacking else (), note))
        if failed := [fact for fact in facts if not fact.truth]:
            return next((fact for fact in failed if fact.truth is False), failed[0])
        evidence: list[Evidence] = [each for fact in facts for each in fact.hits[0].evidence]
        variables = {name: value for fact in facts for name, value in fact.hits[0].variables.items()}
        return ConditionResult(True, (Hit(tuple(evidence or [header(block)]), variables),))
