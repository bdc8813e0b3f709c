"""Turns the keys of a response file into conditions that can be checked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.matching.conditions import (
    AboutCondition,
    ErrorCondition,
    LookupCondition,
    MissingCondition,
    OriginCondition,
    RaisedByCondition,
    VersionCondition,
    WordsCondition,
)
from bot.matching.config_condition import CapturedCondition, ConfigCondition, ValueTest
from bot.matching.context import Condition
from bot.matching.definitions import SUBJECT, DefinedCondition, defined_matchers, signals
from bot.matching.documents import Faulty, KeyPath, YamlFile, nearest
from bot.matching.matchers.registry import MATCHERS
from bot.matching.patterns import BadPattern, Pattern
from bot.matching.response import Alternative, Response
from bot.matching.schema import (
    AlternativeSpec,
    ConditionsSpec,
    ConfigSpec,
    DefinitionSpec,
    ResponseSpec,
    TextSpec,
    ValueSpec,
)
from bot.model import Fault
from bot.reading.constraints import parse_constraint

MAX_CONDITIONS = 100
MAX_PATTERNS_SIZE = 30_000


def _silences(place: KeyPath) -> bool:
    """Whether this is under an `unless`, and no exception to one."""
    return place[0] != "flags" and place.count("unless") % 2 == 1


class Compiler:
    """Compiles one file. It collects faults and goes on, so that one run reports them all."""

    def __init__(self, document: YamlFile, subject: str = "") -> None:
        self.document = document
        self.faults: list[Fault] = []
        self._subject = subject
        self._columns_used: list[tuple[KeyPath, str]] = []
        self._captures_used: list[tuple[KeyPath, str]] = []
        self._captures: set[str] = set()
        self._size = self._count = 0

    def keys(self, spec: ResponseSpec) -> dict[str, Any]:
        """The fields of a Response."""
        return {
            "title": " ".join(spec.title.split()),
            "kind": spec.kind,
            "certainty": spec.certainty,
            "labels": tuple(spec.labels),
            "checked": spec.checked,
            "sources": tuple(spec.sources),
            "when": self._alternatives(spec.when, ("when",)),
            "unless": self._alternatives(spec.unless, ("unless",)),
            "flags": {name: self._alternatives(flag, ("flags", name)) for name, flag in spec.flags.items()},
            "remedy": self._patterns(spec.remedy, ("remedy",)),
            "table": tuple(spec.table),
            "yields_to": tuple(spec.yields_to),
        }

    def check_names(self, response: Response) -> Iterator[Fault]:
        """A fault for each column that the table lacks, and each compared name that nothing captures."""
        columns = {name for row in response.table for name in row}
        for place, name in self._columns_used:
            if name not in columns:
                fix = nearest(name, columns) if columns else "Add a `table` whose rows have it"
                yield self.document.fault(place, f"no row of the table has `{name}`", fix)
        for place, name in self._captures_used:
            if name not in (known := {*response.variables, *self._captures}):
                yield self.document.fault(place, f"nothing captures `{name}`", nearest(name, known))

    def _fault(self, place: KeyPath, problem: str, fix: str) -> None:
        self.faults.append(self.document.fault(place, problem, fix))

    def _count_conditions(self, count: int, place: KeyPath) -> None:
        self._count += count
        if self._count > MAX_CONDITIONS:
            raise Faulty(
                self.document.fault(place, f"over {MAX_CONDITIONS} conditions", "Split the response")
            )

    def _alternatives(self, specs: Sequence[ConditionsSpec], place: KeyPath) -> tuple[Alternative, ...]:
        return tuple(self._alternative(spec, (*place, index)) for index, spec in enumerate(specs))

    def _alternative(self, spec: ConditionsSpec, place: KeyPath) -> Alternative:
        faults = len(self.faults)
        alternative = Alternative(self.document.line(place), tuple(self._conditions(spec, place)))
        if not alternative.conditions and len(self.faults) == faults:
            self._fault(
                place, "this alternative has no condition", "Add `error`, `config` or another, or remove it"
            )
        self._count_conditions(len(alternative.conditions), place)
        self._captures.update(name for each in alternative.conditions for name in each.variables)
        if isinstance(spec, AlternativeSpec):
            unless = self._alternatives(spec.unless, (*place, "unless"))
            return replace(alternative, case=spec.case, certainty=spec.certainty, unless=unless)
        return alternative

    def _conditions(self, spec: ConditionsSpec, place: KeyPath) -> Iterator[Condition]:
        """The conditions in the order in which they are checked: each may use what those before it found."""
        silences, each_capture = _silences(place), bool(spec.lookup or spec.captured)

        def patterns(key: str) -> tuple[Pattern, ...]:
            return self._patterns(getattr(spec, key), (*place, key))

        if spec.error:
            yield ErrorCondition("error", patterns("error"), silences)
        if spec.raised_by:
            yield RaisedByCondition(tuple(spec.raised_by))
        if spec.about:
            yield AboutCondition(tuple(spec.about))
        yield from (
            OriginCondition(key, patterns(key)) for key in ("repository", "author") if getattr(spec, key)
        )
        for index, named in enumerate(spec.signal):
            for name, subject in named.items():
                yield from self._signal(name, subject, (*place, "signal", index))
        if spec.prose:
            yield WordsCondition("prose", patterns("prose"), silences, each_capture)
        if spec.text:
            yield WordsCondition("text", patterns("text"), silences, each_capture)
        for index, config in enumerate(spec.config):
            yield self._config(config, (*place, "config", index), silences)
        for index, versions in enumerate(spec.version):
            for name, written in versions.items():
                yield from self._version(name, written, (*place, "version", index, name))
        yield from map(MissingCondition, spec.missing)
        for index, name in enumerate(spec.matcher):
            yield from self._matcher(name, (*place, "matcher", index))
        if spec.lookup:
            self._columns_used += [((*place, "lookup"), name) for name in spec.lookup]
            yield LookupCondition(tuple(spec.lookup))
        for name, test in spec.captured.items():
            self._captures_used.append(((*place, "captured", name), name))
            yield CapturedCondition(name, self._value_test(test, (*place, "captured", name)))

    def _version(self, name: str, written: str, place: KeyPath) -> Iterator[Condition]:
        if constraint := parse_constraint(written):
            yield VersionCondition(name, written, constraint)
        else:
            fix = "Write it as Terraform does, such as '>= 4.0, < 5.0'"
            self._fault(place, f"`{written}` is no version constraint", fix)

    def _matcher(self, name: str, place: KeyPath) -> Iterator[Condition]:
        if name in MATCHERS:
            yield MATCHERS[name]
        elif name in defined_matchers():
            yield self._defined(f"matcher: {name}", defined_matchers()[name], "", place)
        else:
            self._fault(place, f"unknown matcher `{name}`", nearest(name, [*MATCHERS, *defined_matchers()]))

    def _signal(self, name: str, subject: str, place: KeyPath) -> Iterator[Condition]:
        if not (definition := signals().get(name)):
            self._fault(place, f"unknown signal `{name}`", nearest(name, signals()))
        elif bool(subject) != bool(definition.subject):
            written = f"{{{name}: '{definition.subject}'}}" if definition.subject else name
            problem = f"`{name}` takes {'no' if subject else 'a'} subject"
            self._fault(place, problem, f"Write it like `signal: {written}`")
        elif not subject or self._patterns([subject], place):
            yield self._defined(f"signal: {name} {subject}".rstrip(), definition, subject, place)

    def _defined(self, label: str, definition: DefinitionSpec, subject: str, place: KeyPath) -> Condition:
        """Compiles a definition where it is used. Only a subject makes its patterns count toward the limit."""
        inner = Compiler(self.document, subject)
        alternatives = inner._alternatives(definition.when, place)
        self.faults += inner.faults[:1]
        self._size += inner._size if subject else 0
        return DefinedCondition(label, alternatives, tuple(definition.gives))

    def _config(self, spec: ConfigSpec, place: KeyPath, silences: bool = False) -> ConfigCondition:
        kinds = ("resource", "data", "module", "provider")
        types = tuple((kind, glob) for kind in kinds for glob in getattr(spec, kind))
        if place[-2] == "config" and not (types or spec.has or spec.failing):
            self._fault(
                place, "`config` names no block", "Add `resource`, `data`, `module`, `provider` or `has`"
            )
        if len(types) + len(spec.has) + len(spec.lacks) > 30:
            self._fault(place, "`config` has over 30 types and paths", "Use globs")
        has = {path: self._value_test(test, (*place, "has", path)) for path, test in spec.has.items()}
        is_plain = not (spec.lacks or spec.failing or spec.another or spec.depends_on)
        return ConfigCondition(
            types=types,
            has=has,
            lacks=spec.lacks,
            failing=spec.failing,
            another=spec.another,
            depends_on=self._nested(spec.depends_on, (*place, "depends_on")) if spec.depends_on else None,
            unless=[self._nested(each, (*place, "unless", index)) for index, each in enumerate(spec.unless)],
            capture=spec.capture,
            # A fragment may be from any block, which is too little to reply on and enough to stay silent on.
            or_fragment=silences and is_plain and any(not test.only_captures for test in has.values()),
        )

    def _nested(self, spec: ConfigSpec, place: KeyPath) -> ConfigCondition:
        self._count_conditions(1, place)
        if spec.failing or spec.another:
            self._fault(place, "`failing` and `another` do nothing here", "Put them directly under `config`")
        return self._config(spec, place)

    def _value_test(self, spec: TextSpec, place: KeyPath) -> ValueTest:
        tests = dict(spec)
        for key in ("matches", "expression"):
            if tests.get(key) is not None:
                tests[key] = next(
                    iter(self._patterns([tests[key]] if tests[key] else [], (*place, key))), None
                )
        if isinstance(spec, ValueSpec):
            tests["refers_to"] = tuple(spec.refers_to)
            tests["target"] = spec.target and self._nested(spec.target, (*place, "target"))
        self._captures_used += [(place, name) for name in (spec.same_as, spec.differs_from) if name]
        return ValueTest(**tests)

    def _patterns(self, sources: list[str], place: KeyPath) -> tuple[Pattern, ...]:
        patterns = []
        for index, source in enumerate(sources):
            try:
                pattern = Pattern(
                    source.replace(SUBJECT, f"(?:{self._subject})") if self._subject else source
                )
            except BadPattern as bad:
                self._fault((*place, index), bad.problem, bad.fix)
                continue
            if not source.strip():
                self._fault((*place, index), "the pattern is empty", "Write one, or remove the key")
            self._size += max(pattern.size, 100)
            if self._size > MAX_PATTERNS_SIZE:
                raise Faulty(
                    self.document.fault(place, "the file's patterns are too large", "Split the response")
                )
            patterns.append(pattern)
        return tuple(patterns)
