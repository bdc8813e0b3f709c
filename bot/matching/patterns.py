"""RE2 patterns, which take linear time whatever a stranger writes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import re2

from bot.matching.prefilter import RequiredWords, phrases_in_pattern, words_in_pattern
from bot.reading.hcl.values import HOLE
from bot.reading.phrases import DENIES
from bot.reading.secrets import BY_FORM, Redactor

# In RE2's instructions. Matching takes at worst this many steps for each character.
MAX_PATTERN_SIZE = 5000
MAX_CAPTURE = 400
_MAX_DENIALS = 3
_MAX_MATCHES = 200

# How people, and the bot, mark that they have left something out of a value.
_GAP = rf"(?:\.\.\.|…|\*\*\*|<[\w .-]+>|{HOLE}|(?i:redacted\]?|\[redacted|(?<![a-z])xxx+(?![a-z])|xxxx))"
_HAS_GAP = re.compile(rf"{_GAP}|^[.*?_]+$")
_ENDS_IN_GAP, _BEGINS_WITH_GAP = re.compile(rf"{_GAP}[/_.-]?$"), re.compile(rf"[/_.-]?{_GAP}")

_OPTIONS = re2.Options()
_OPTIONS.log_errors = False
_OPTIONS.max_mem = 2 << 20


class BadPattern(ValueError):
    """Raised for a pattern that cannot be used."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(problem)
        self.problem, self.fix = problem, fix


class _Cut(str):
    """A capture that is only part of the reporter's value."""


def is_whole(value: str) -> bool:
    """Whether a value from an issue is complete: not cut short, elided, masked or redacted."""
    return not isinstance(value, _Cut) and not _HAS_GAP.search(value)


@dataclass(frozen=True, slots=True)
class PatternMatch:
    """What a pattern matched, with secrets left out of the fragment and of the captures."""

    start: int
    fragment: str
    captures: dict[str, str]


class Pattern:
    """A compiled pattern from a response file."""

    def __init__(self, source: str) -> None:
        self.source = source
        try:
            self._regexp: Any = re2.compile(source.encode(), _OPTIONS)
        except re2.error as error:
            reason = (
                error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
            )
            fix = "Put a backslash before ( ) [ ] { } * + ? . where you mean the character"
            if "perl operator" in reason or "(?<" in reason or "escape sequence" in reason:
                fix = "RE2 has no lookaround or backreferences: use `unless`, or a list of patterns"
            raise BadPattern(f"RE2 rejects the pattern: {reason[:200]}", fix) from None
        self.size: int = self._regexp.programsize
        if self.size > MAX_PATTERN_SIZE:
            raise BadPattern("the pattern is too large", "Use * or + for long counted repeats, or split it")
        self.groups: dict[str, int] = {_text(name): index for name, index in self._regexp.groupindex.items()}

    @cached_property
    def required_words(self) -> list[RequiredWords]:
        return words_in_pattern(self.source)

    @cached_property
    def required_phrases(self) -> list[RequiredWords]:
        return phrases_in_pattern(self.source)

    def occurs_in(self, text: str) -> bool:
        return self._regexp.search(text.encode()) is not None

    def search(
        self, text: str, redactor: Redactor = BY_FORM, *, affirmed: bool = False
    ) -> PatternMatch | None:
        return next(self.search_all(text, redactor, affirmed=affirmed), None)

    def search_all(self, text: str, redactor: Redactor, *, affirmed: bool = False) -> Iterator[PatternMatch]:
        """The first match for each set of captures.

        With `affirmed`, a match does not count where the words before it deny it, as in "no typo".
        """
        encoded = text.encode()
        seen, denials = set(), 0
        for found in islice(self._regexp.finditer(encoded), _MAX_MATCHES):
            if affirmed and denials < _MAX_DENIALS and _is_denied(encoded, found.start()):
                denials += 1
            elif (key := tuple(map(found.group, self.groups.values()))) not in seen:
                seen.add(key)
                yield self._excerpts(found, text, encoded, redactor)

    def _excerpts(self, found: Any, text: str, encoded: bytes, redactor: Redactor) -> PatternMatch:
        def span(group: int) -> tuple[int, int]:
            start, end = found.span(group)
            if len(encoded) != len(text) and start >= 0:
                start, end = (len(encoded[:offset].decode(errors="ignore")) for offset in (start, end))
            return start, end

        def excerpt(start: int, end: int) -> str:
            value = redactor.excerpt(text, start, min(end, start + MAX_CAPTURE))
            beside_gap = _ENDS_IN_GAP.search(text, max(start - 40, 0), start) or _BEGINS_WITH_GAP.match(
                text, end, end + 40
            )
            return _Cut(value) if beside_gap or end - start > MAX_CAPTURE else value

        spans = {name: span(index) for name, index in self.groups.items()}
        captures = {name: excerpt(start, end) for name, (start, end) in spans.items() if start < end}
        return PatternMatch(span(0)[0], str(excerpt(*span(0))), captures)


def _is_denied(text: bytes, start: int) -> bool:
    return DENIES.search(text[max(start - 40, 0) : start].decode(errors="ignore").lower()) is not None


def _text(name: str | bytes) -> str:
    return name.decode() if isinstance(name, bytes) else name
