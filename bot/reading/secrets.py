"""Leaves secrets out of text that is about to be repeated. This is a best effort."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from operator import eq

from bot.reading.hcl.configuration import Configuration
from bot.reading.hcl.parser import Argument, Block
from bot.reading.hcl.values import HOLE, Value, text_of
from bot.reading.passage import Span
from bot.reading.secret_forms import is_placeholder, is_sensitive, lowered, secret_spans

REDACTED = "[redacted]"
MAX_VALUES = 200
# How far around an excerpt to look for the name or the start of a secret that reaches into it.
_MARGIN = 400

_SECRET_STORE = re.compile(r"(?:secret|password|credential|token)(?:_v\d|_version)?$")
_STORED_VALUE = re.compile(r"(?:\w+_)?value(?:_wo)?|(?:binary_)?data|plaintext")
_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z]{0,11}(?:[ _-][a-z]{1,12}){0,2}|[A-Z_]{1,20}|\d{1,5}")
_RESERVED = re.compile(r"[^\w.~-]")  # in a URL


class Redactor:
    """Leaves out what looks like a secret, and the values known to be secret wherever they recur.

    `find_values` is called at most once, when there is first something to redact.
    """

    def __init__(self, find_values: Callable[[], Iterable[str]] = tuple) -> None:
        self._find_values = find_values

    def redact(self, text: str) -> str:
        """The text without its secrets. Every line keeps its number."""
        return self.excerpt(text, 0, len(text))

    def excerpt(self, text: str, start: int, end: int) -> str:
        """`text[start:end]`, less every part of a secret, even one whose name or start lies outside it."""
        low, high = max(start - _MARGIN, 0), end + _MARGIN
        return _without(
            [*secret_spans(text, low, high), *self._recurrences(text, low, high)], text, start, end
        )

    def without_known(self, text: str) -> str:
        """Leaves out only the known values. For a fragment that was redacted while it had its context."""
        return _without(self._recurrences(text, 0, len(text)), text, 0, len(text))

    @cached_property
    def _values(self) -> dict[str, bool]:
        """Each spelling of each value, in lower case, and whether it may also be an ordinary word."""
        lines = (line.strip() for value in self._find_values() for line in value.split("\n"))
        worth_seeking = (line for line in lines if len(line) > 2 and not is_placeholder(line))
        return {
            lowered(spelling): _PLAIN_WORDS.fullmatch(value) is not None
            for value in islice(dict.fromkeys(worth_seeking), MAX_VALUES)
            for spelling in (
                value,
                json.dumps(value)[1:-1],
                _RESERVED.sub(lambda c: f"%{ord(c[0]):x}", value),
            )
        }

    def _recurrences(self, text: str, start: int, end: int) -> Iterator[Span]:
        window = lowered(text[start:end]) if self._values else ""
        for value, is_word in self._values.items():
            # A long value is found by its start, since whatever repeats it may cut it short.
            at = window.find(value[:40])
            while at >= 0:
                past = at + sum(takewhile(bool, map(eq, value, window[at : at + len(value)])))
                around = window[max(at - 1, 0) : at] + window[past : past + 1]
                is_whole = len(value) >= 8 or not any(map(str.isalnum, around))
                # A password such as "admin" is only left out where it is quoted, or is all of the text.
                if not around.strip("\"'`\\") if is_word else is_whole:
                    yield start + at, start + past
                at = window.find(value[:40], past)


# For text that belongs to no issue. An issue's own is `Report.redactor`.
BY_FORM = Redactor()
redact, excerpt = BY_FORM.redact, BY_FORM.excerpt


def _without(spans: Iterable[Span], text: str, start: int, end: int) -> str:
    parts: list[str] = []
    position = start
    for low, high in sorted(spans):
        if high > position and low < end:
            parts += [text[position:low], REDACTED] if low > position or not parts else []
            parts.append("\n" * text.count("\n", max(low, position), min(high, end)))
            position = high
    return "".join(parts) + text[position:end]


def secret_values(text: str, configuration: Configuration) -> Iterator[str]:
    """The values that an issue shows to be secret, by their use in its configuration or their form in its text."""
    for argument in islice(_secret_arguments(configuration), MAX_VALUES):
        yield from _strings(configuration.value(argument.source))
        # A default that tfvars override is a secret too, and so is one behind a function that is not worked out.
        for reference in configuration.references(argument.source) if '"' not in argument.source else ():
            for definition in configuration.definitions(reference)[:8]:
                yield from _strings(configuration.value(definition.source))
    yield from (text[start:end] for start, end in secret_spans(text, 0, len(text), only_named=True))


def _secret_arguments(configuration: Configuration) -> Iterator[Argument]:
    for block in [*configuration.blocks, configuration.loose]:
        if block.type in ("variable", "output"):
            if _is_marked(block) or is_sensitive(block.labels[0]):
                given = configuration.definitions(block.address.replace("variable.", "var.", 1))
                yield from (*given, *filter(None, [block.argument("value")]))
        else:
            yield from _secrets_within(block, block.type == "resource" and _is_store(block))


def _is_marked(block: Block) -> bool:
    return any(each.name in ("sensitive", "ephemeral") and "true" in each.source for each in block.arguments)


def _is_store(resource: Block) -> bool:
    kind = resource.argument("type")
    return bool(_SECRET_STORE.search(resource.labels[0]) or (kind and "SecureString" in kind.source))


def _secrets_within(block: Block, is_store: bool) -> Iterator[Argument]:
    names = (each.source.strip('"') for each in block.arguments if each.name in ("name", "key"))
    is_store = is_store or _is_marked(block) or is_sensitive(block.type) or any(map(is_sensitive, names))
    for each in block.arguments:
        is_stored = is_store and _STORED_VALUE.fullmatch(each.name)
        is_named = is_sensitive(each.name) and not each.source.startswith(("{", "["))
        if is_stored or is_named or each.source.startswith("sensitive(") or each.name.startswith("secure_"):
            yield each
    for inner in block.blocks:
        yield from _secrets_within(inner, is_store=False)


def _strings(value: Value, depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in islice(value.values() if isinstance(value, dict) else value, 20 if depth < 2 else 0):
            yield from _strings(each, depth + 1)
    elif HOLE not in (text := text_of(value)):
        yield text
