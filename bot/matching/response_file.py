"""Turns a response file into a response, or into all its faults."""

import re
from dataclasses import replace
from typing import Any

from bot.matching.conditions import (
    ErrorCondition,
    LookupCondition,
    RaisedByCondition,
    VersionCondition,
    WordsCondition,
)
from bot.matching.config_condition import ConfigCondition, ValueTest
from bot.matching.context import Condition
from bot.matching.documents import Document, Faulty, Place, nearest, read_yaml
from bot.matching.matchers.registry import MATCHERS
from bot.matching.paths import RESPONSE_ID, id_of
from bot.matching.patterns import BadPattern, Pattern
from bot.matching.response import Alternative, Response
from bot.matching.schema import AlternativeSpec, ConditionsSpec, ConfigSpec, ResponseSpec
from bot.matching.template import MAX_LENGTH, Template
from bot.model import Fault
from bot.reading.constraints import parse_constraint

MAX_CONDITIONS = 100
MAX_PATTERNS_SIZE = 30_000

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_NO_TEXT = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|<!--.*?(?:-->|\Z)|\{#.*?(?:#\}|\Z)", re.S | re.M)
# One of the keys comes first or follows a rule, or any word has conditions under it.
_KEYS_IN_TEXT = re.compile(
    rf"""(?:\A|^[ ]*+[-\u2013\u2014+]{{1,9}}[ ]*+$) (?:\s*+\#.*+){{0,50}}+ \s*+
        (?P<key>{"|".join(ResponseSpec.model_fields)}):(?=\s|\Z)
      | ^[ ]{{0,3}}(?P<parent>[a-z_]++): (?:\s*+\#.*+){{0,50}}+ [\s\[{{-]++
        (?:{"|".join(AlternativeSpec.model_fields)}):\s""",
    re.MULTILINE | re.VERBOSE,
)


def read_response(path: str, text: str, base: Response | None = None) -> tuple[Response, list[Fault]]:
    """The response, and the faults that it works in spite of. Raises Faulty for any other.

    With a `base`, the file overrides it and inherits each key that it leaves out.
    """
    if not RESPONSE_ID.fullmatch(id_of(path)):
        mend = "Name the file with up to 80 lower-case letters, digits and hyphens"
        raise Faulty(Fault(path=path, line=1, problem="the file's name is no id", mend=mend))
    document, template = _split(path, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    spec = document.validate(ResponseSpec)
    compiler = _Compiler(document)
    given = {key: value for key, value in compiler.keys(spec).items() if key in spec.model_fields_set}
    if base:
        given["unless"] = base.unless + given.get("unless", ())
        response = replace(
            base, path=path, template=template if template.source.strip() else base.template, **given
        )
    else:
        response = Response(id=id_of(path), path=path, template=template, **given)
    if response.kind != "cause":
        when = tuple(replace(each, certainty=None) for each in response.when)
        response = replace(response, certainty="certain", when=when)
    faults = compiler.faults + _incomplete(response, document)
    if not compiler.faults:
        faults += compiler.check_lookups(response)
    # A pattern that did not compile would make each of its groups look undefined.
    variables = [*response.variables, *(re.findall(r"\(\?P?<(\w+)>", text) if compiler.faults else ())]
    faults += [
        fault
        if fault.path == path
        else replace(fault, path=path, line=1, problem=f"in the inherited text, {fault.problem}")
        for fault in response.template.check(variables, response.cases)
    ]
    if faults:
        raise Faulty(*faults)
    return response, list(document.cut_at_hash())


def _split(path: str, text: str) -> tuple[Document, Template]:
    """The file's keys and its text. Keys that would be posted as text are a fault."""
    document, template = Document(path, None), Template(path, 1, text)
    if front := _FRONT_MATTER.match(text):
        document = read_yaml(path, front[1], text.count("\n", 0, front.start(1)) + 1)
        template = Template(path, front[0].count("\n") + 1, text[front.end() :])
    words = _NO_TEXT.sub(lambda found: "\n" * found[0].count("\n"), template.source[:MAX_LENGTH])
    stray = _KEYS_IN_TEXT.search(words)
    if stray or (not front and text.lstrip().startswith("---")):
        line = template.first_line + (words.count("\n", 0, stray.start(stray.lastgroup or 0)) if stray else 0)
        mend = "Put a line of `---` first in the file, before any comment, and another after the last key"
        raise Faulty(
            Fault(path=path, line=line, problem="the keys are not between two `---` lines", mend=mend)
        )
    return document, template


def _incomplete(response: Response, document: Document) -> list[Fault]:
    required = [
        (response.title.strip(), "title", "Add a line that names the cause"),
        (response.when, "when", "Add at least one alternative, such as `- error: 'the message'`"),
    ]
    return [document.fault((key,), f"`{key}` is missing", mend) for value, key, mend in required if not value]


def _silences(place: Place) -> bool:
    """Whether this is under an `unless`, and no exception to one."""
    return place[0] != "flags" and place.count("unless") == 1


class _Compiler:
    """Collects faults and goes on, so that one run reports them all."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.faults: list[Fault] = []
        self._lookups: list[tuple[Place, str]] = []
        self._size = self._count = 0

    def keys(self, spec: ResponseSpec) -> dict[str, Any]:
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

    def check_lookups(self, response: Response) -> list[Fault]:
        columns = {name for row in response.table for name in row}
        mend = "Add a `table` whose rows have it"
        return [
            self.document.fault(
                place, f"no row of the table has `{name}`", nearest(name, columns) if columns else mend
            )
            for place, name in self._lookups
            if name not in columns
        ]

    def _fault(self, place: Place, problem: str, mend: str) -> None:
        self.faults.append(self.document.fault(place, problem, mend))

    def _alternatives(
        self, specs: list[AlternativeSpec] | list[ConditionsSpec], place: Place
    ) -> tuple[Alternative, ...]:
        return tuple(self._alternative(spec, (*place, index)) for index, spec in enumerate(specs))

    def _alternative(self, spec: ConditionsSpec, place: Place) -> Alternative:
        faults = len(self.faults)
        alternative = Alternative(self.document.line(place), tuple(self._conditions(spec, place)))
        if not alternative.conditions and len(self.faults) == faults:
            self._fault(
                place, "this alternative has no condition", "Add `error`, `config` or another, or remove it"
            )
        self._count += len(alternative.conditions)
        if self._count > MAX_CONDITIONS:
            raise Faulty(
                self.document.fault(place, f"over {MAX_CONDITIONS} conditions", "Split the response")
            )
        if isinstance(spec, AlternativeSpec):
            unless = self._alternatives(spec.unless, (*place, "unless"))
            return replace(alternative, case=spec.case, certainty=spec.certainty, unless=unless)
        return alternative

    def _conditions(self, spec: ConditionsSpec, place: Place) -> list[Condition]:
        """In the order in which they are checked: each may use what those before it found."""
        conditions: list[Condition] = []
        silences = _silences(place)
        if spec.error:
            conditions.append(
                ErrorCondition("error", self._patterns(spec.error, (*place, "error")), silences)
            )
        if spec.raised_by:
            conditions.append(RaisedByCondition(tuple(spec.raised_by)))
        if spec.prose:
            conditions.append(
                WordsCondition("prose", self._patterns(spec.prose, (*place, "prose")), silences)
            )
        if spec.text:
            conditions.append(WordsCondition("text", self._patterns(spec.text, (*place, "text")), silences))
        conditions += [
            self._config(each, (*place, "config", index)) for index, each in enumerate(spec.config)
        ]
        for index, versions in enumerate(spec.version):
            for name, written in versions.items():
                if constraint := parse_constraint(written):
                    conditions.append(VersionCondition(name, written, constraint))
                else:
                    mend = "Write it as Terraform does, such as '>= 4.0, < 5.0'"
                    self._fault(
                        (*place, "version", index, name), f"`{written}` is no version constraint", mend
                    )
        for index, name in enumerate(spec.matcher):
            if name in MATCHERS:
                conditions.append(MATCHERS[name])
            else:
                self._fault((*place, "matcher", index), f"unknown matcher `{name}`", nearest(name, MATCHERS))
        if spec.lookup:
            self._lookups += [((*place, "lookup"), name) for name in spec.lookup]
            conditions.append(LookupCondition(tuple(spec.lookup)))
        return conditions

    def _config(self, spec: ConfigSpec, place: Place) -> ConfigCondition:
        kinds = {
            "resource": spec.resource,
            "data": spec.data,
            "module": spec.module,
            "provider": spec.provider,
        }
        types = tuple((kind, glob) for kind, globs in kinds.items() for glob in globs)
        if not types and not spec.has:
            self._fault(
                place, "`config` names no block", "Add `resource`, `data`, `module`, `provider` or `has`"
            )
        if len(types) + len(spec.has) + len(spec.lacks) > 30:
            self._fault(place, "`config` has over 30 types and paths", "Use globs")
        has = {}
        for path, test in spec.has.items():
            patterns = self._patterns(
                [test.matches] if test.matches else [], (*place, "has", path, "matches")
            )
            has[path] = ValueTest(test.set, test.equals, next(iter(patterns), None), tuple(test.refers_to))
        # A fragment may be from any block, which is too little to reply on and enough to stay silent on.
        return ConfigCondition(
            types, has, tuple(spec.lacks), _silences(place) and bool(has) and not spec.lacks
        )

    def _patterns(self, sources: list[str], place: Place) -> tuple[Pattern, ...]:
        patterns = []
        for index, source in enumerate(sources):
            try:
                pattern = Pattern(source)
            except BadPattern as bad:
                self._fault((*place, index), bad.problem, bad.mend)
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
