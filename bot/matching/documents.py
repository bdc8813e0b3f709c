"""Reads the YAML of settings, responses and examples, so that each fault can name its line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from bot.model import Fault

MAX_DEPTH = 20

# The keys and indexes that lead to a value.
KeyPath = tuple[str | int, ...]
_Model = TypeVar("_Model", bound=BaseModel)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# As in YAML 1.2, `off` and `no` are words. Numbers stay text too, so that version 4.10 is not 4.1.
_PLAIN = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}
_COMMENT = re.compile(r"[ \t]+(#.?)")
_SENTENCE_KEYS = {"title", "footer"}
_PHRASE_KEYS = {"error", "prose", "text", "remedy", "matches", "says", "never_says"}
_EXPECTED = {
    "model_type": "keys with values",
    "dict_type": "keys with values",
    "list_type": "a list",
    "string_type": "text",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


class Strict(BaseModel):
    """The shape of a part of a file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Faulty(Exception):
    """Raised, with its faults, for a file that cannot be used."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def nearest(word: str, known: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or all of them."""
    known = sorted(known)
    if close := get_close_matches(word, known, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(known)}" if known else "Remove it"


def nearest_id(id: str, ids: Iterable[str]) -> str:
    """The fix for an unknown response id. There are too many to list."""
    fix = nearest(id, ids)
    return fix if fix.startswith("Did you") else "Correct it: `firstreply test --list` prints the ids"


@dataclass(frozen=True, slots=True)
class YamlFile:
    """The data of a YAML file, with the line of each key and item."""

    path: str
    data: object
    lines: dict[KeyPath, int] = field(default_factory=dict)
    # The first two characters of the comment that follows an unquoted value.
    comments: dict[KeyPath, str] = field(default_factory=dict)

    def line(self, place: KeyPath) -> int:
        """The line of a key or item, or of the nearest one around it."""
        here: KeyPath = ()
        for step in place:
            # A lone value may stand for a list of one, and then has no index in the file.
            if (*here, step) in self.lines:
                here = (*here, step)
        return self.lines.get(here, 1)

    def fault(self, place: KeyPath, problem: str, fix: str) -> Fault:
        return Fault(path=self.path, line=self.line(place), problem=problem, mend=fix)

    def cut_at_hash(self) -> Iterator[Fault]:
        """A fault for each text of which YAML may have taken the end for a comment, as in `Fixed in #12`."""
        for place, comment in self.comments.items():
            key = _key_of(place)
            if key in _SENTENCE_KEYS or (key in _PHRASE_KEYS and comment.strip() != "#"):
                fix = "Put the value in quotes, or the comment on a line of its own"
                yield self.fault(place, f"`{key}` ends at the `#`, which begins a comment", fix)

    def validate(self, model: type[_Model]) -> _Model:
        try:
            return model.model_validate({} if self.data is None else self.data)
        except ValidationError as error:
            raise Faulty(*(self._explain(each, model) for each in error.errors()[:20])) from None

    def _explain(self, error: ErrorDetails, model: type[BaseModel]) -> Fault:
        place = error["loc"]
        key = _key_of(place)
        if error["type"] == "extra_forbidden":
            return self.fault(place, f"unknown key `{key}`", nearest(key, _keys_at(model, place[:-1])))
        if error["type"] == "missing":
            return self.fault(place, f"`{key}` is missing", "Add it")
        if expected := _EXPECTED.get(error["type"]):
            return self.fault(place, f"`{key}` has the wrong shape", f"Give it {expected}")
        fix = error["msg"].removeprefix("Value error, ").replace("Input should be", "Use")
        return self.fault(place, f"`{key}` has a wrong value", fix)


def _key_of(place: KeyPath) -> str:
    return next((step for step in reversed(place) if isinstance(step, str)), "the file")


def _keys_at(model: type[BaseModel], place: KeyPath) -> list[str]:
    for step in place:
        if isinstance(step, str) and step in model.model_fields:
            model = next(_models_in(model.model_fields[step].annotation), model)
    return list(model.model_fields)


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def as_typed(text: str) -> str:
    """A file's text without what an editor or a copy from a web page adds."""
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\xa0", " ")


def read_yaml(path: str, text: str, first_line: int = 1) -> YamlFile:
    """Builds plain values from the parser's events: no aliases, tags, repeated keys or deep nesting."""
    text = text.removeprefix("\ufeff")
    lines: dict[KeyPath, int] = {}
    comments: dict[KeyPath, str] = {}

    def line_of(event: Any) -> int:
        return int(event.start_mark.line) + first_line

    def refuse(event: Any, problem: str, fix: str) -> Faulty:
        return Faulty(Fault(path=path, line=line_of(event), problem=problem, mend=fix))

    def unquoted(event: Any, place: KeyPath) -> object:
        if event.value and (comment := _COMMENT.match(text, event.end_mark.index)):
            comments[place] = comment[1]
        return _PLAIN.get(event.value, event.value)

    def build(event: Any, place: KeyPath) -> object:
        lines.setdefault(place, line_of(event))
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            fix = "Write the value out, and quote it if it begins with *, & or !"
            raise refuse(event, "YAML aliases, anchors and tags are not allowed", fix)
        if isinstance(event, yaml.ScalarEvent):
            return event.value if event.style else unquoted(event, place)
        if len(place) >= MAX_DEPTH:
            raise refuse(event, f"nested more than {MAX_DEPTH} deep", "Flatten it")
        if isinstance(event, yaml.SequenceStartEvent):
            return [build(item, (*place, index)) for index, item in enumerate(until(yaml.SequenceEndEvent))]
        mapping: dict[str, object] = {}
        for key in until(yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise refuse(
                    key, "a key is not plain text", "Quote it, or the value that begins with {, [ or *"
                )
            if key.value in mapping:
                raise refuse(key, f"`{key.value}` is given twice", "Keep one, with a list if you need both")
            lines[*place, key.value] = line_of(key)
            mapping[key.value] = build(next(events), (*place, key.value))
        return mapping

    def until(end: type) -> Iterator[Any]:
        while not isinstance(event := next(events), end):
            yield event

    try:
        events: Iterator[Any] = iter(yaml.parse(text, Loader=_LOADER))
        documents: list[object] = []
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                if documents:
                    raise refuse(event, "a second YAML document begins", "Remove the `---` line")
                documents.append(build(next(events), ()))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it holds a character that is not text"
        fix = "Indent with spaces, close each quote and bracket, and put patterns in single quotes"
        fix = "Remove the ``` lines" if text.lstrip().startswith("```") else fix
        line = min(getattr(mark, "line", 0), text.rstrip().count("\n")) + first_line
        raise Faulty(Fault(path=path, line=line, problem=f"bad YAML: {problem}", mend=fix)) from None
    return YamlFile(path, documents[0] if documents else None, lines, comments)
