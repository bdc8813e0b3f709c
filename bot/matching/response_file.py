"""Turns a response file into a response, or into all its faults."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.matching.compiler import Compiler
from bot.matching.documents import Faulty, YamlFile, as_typed, nearest, read_yaml
from bot.matching.paths import RESPONSE_ID, id_of
from bot.matching.response import CELL, Response
from bot.matching.schema import AlternativeSpec, ResponseSpec, is_label
from bot.matching.template import MAX_LENGTH, Template
from bot.model import Fault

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
        fix = "Name the file with up to 80 lower-case letters, digits and hyphens"
        raise Faulty(Fault(path=path, line=1, problem="the file's name is no id", mend=fix))
    document, template = _split(path, as_typed(text))
    spec = document.validate(ResponseSpec)
    compiler = Compiler(document)
    given = {key: value for key, value in compiler.keys(spec).items() if key in spec.model_fields_set}
    inherited_cases: tuple[str, ...] = ()
    if base:
        given["unless"] = base.unless + given.get("unless", ())
        if not template.source.strip():
            # The text may gain flags and cases in a later release, which must not break the override.
            template, inherited_cases = base.template, base.cases
            given["flags"] = {**base.flags, **given.get("flags", {})}
        response = replace(base, path=path, template=template, **given)
    else:
        response = Response(id=id_of(path), path=path, template=template, **given)
    if response.kind != "cause":
        when = tuple(replace(each, certainty=None) for each in response.when)
        response = replace(response, certainty="certain", when=when)
    faults = compiler.faults + _incomplete(response, document)
    if not compiler.faults:
        faults += [*compiler.check_names(response), *_bad_labels(response, document)]
    # A pattern that did not compile would make each of its groups look undefined.
    variables = [*response.variables, *(re.findall(r"\(\?P?<(\w+)>", text) if compiler.faults else ())]
    faults += [
        fault
        if fault.path == path
        else replace(fault, path=path, line=1, problem=f"in the inherited text, {fault.problem}")
        for fault in response.template.check(variables, (*response.cases, *inherited_cases))
    ]
    if faults:
        raise Faulty(*faults)
    return response, list(document.cut_at_hash())


def _split(path: str, text: str) -> tuple[YamlFile, Template]:
    """The file's keys and its text. Keys that would be posted as text are a fault."""
    document, template = YamlFile(path, None), Template(path, 1, text)
    if front := _FRONT_MATTER.match(text):
        document = read_yaml(path, front[1], text.count("\n", 0, front.start(1)) + 1)
        template = Template(path, front[0].count("\n") + 1, text[front.end() :])
    words = _NO_TEXT.sub(lambda found: "\n" * found[0].count("\n"), template.source[:MAX_LENGTH])
    stray = _KEYS_IN_TEXT.search(words)
    if stray or (not front and text.lstrip().startswith("---")):
        line = template.first_line + (words.count("\n", 0, stray.start(stray.lastgroup or 0)) if stray else 0)
        fix = "Put a line of `---` first in the file, before any comment, and another after the last key"
        raise Faulty(
            Fault(path=path, line=line, problem="the keys are not between two `---` lines", mend=fix)
        )
    return document, template


def _incomplete(response: Response, document: YamlFile) -> list[Fault]:
    required = [
        (response.title.strip(), "title", "Add a line that names the cause"),
        (response.when, "when", "Add at least one alternative, such as `- error: 'the message'`"),
    ]
    return [document.fault((key,), f"`{key}` is missing", fix) for value, key, fix in required if not value]


def _bad_labels(response: Response, document: YamlFile) -> Iterator[Fault]:
    """Labels that print anything but a cell of the table, or that a row makes unfit for GitHub."""
    columns = {name for row in response.table for name in row}
    for index, label in enumerate(response.labels):
        names = CELL.findall(label)
        if len(names) > 1 or "{{" in CELL.sub("", label) or not columns.issuperset(names):
            fix = nearest(names[0], columns) if columns and len(names) == 1 else "Write {{ COLUMN }} once"
            yield document.fault(("labels", index), "a label can print only one cell of the `table`", fix)
    for index, row in enumerate(response.table):
        for label in (each for each in response.labels_for(row) if not is_label(each)):
            fix = "Use 1 to 50 characters, with no space at either end"
            yield document.fault(("table", index), f"this row makes the label `{label[:80]}`", fix)
            return
    if response.kind == "label" and not response.labels:
        yield document.fault(("kind",), "`labels` is missing", "Name the labels that this rule adds")
