"""One scan of an issue that tells which alternatives could match it."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import re2

from bot.matching.keywords import RequiredWords
from bot.reading.cleaning import squeeze

_T = TypeVar("_T")


class Prefilter(Generic[_T]):
    def __init__(self, entries: Sequence[tuple[_T, list[RequiredWords]]]) -> None:
        words = sorted({word for _, needs in entries for need in needs for word in need})
        bits = {word: 1 << index for index, word in enumerate(words)}
        self._entries = [
            (entry, [sum(bits[word] for word in need) for need in needs]) for entry, needs in entries
        ]
        self._bits = [*bits.values(), 0]
        options = re2.Options()
        options.log_errors = False
        options.max_mem = 32 << 20
        options.encoding = re2.Options.Encoding.LATIN1
        self._set: Any = re2.Set.SearchSet(options)
        # The last pattern matches every text, which tells a scan that found nothing from one that failed.
        for word in [*words, "^"]:
            self._set.Add(word.encode())
        try:
            self._set.Compile()
        except re2.error:
            self._set = None

    def passing(self, text: str) -> list[_T]:
        """The entries whose needs the text meets, in their order."""
        found = self._set and self._set.Match(squeeze(text))
        present = sum(map(self._bits.__getitem__, found)) if found else -1
        passed = []
        for entry, masks in self._entries:
            for mask in masks:
                if not mask & present:
                    break
            else:
                passed.append(entry)
        return passed
