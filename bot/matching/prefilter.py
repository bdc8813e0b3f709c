"""Finds, in one scan of an issue, the alternatives whose required words it holds.

Cleaning and unwrapping change what lies between words, never a word. So the words can be sought in the
issue as it was typed, and most issues need no reading at all. Phrases tell more, and can be sought once the
issue is cleaned, which spares most of the rest the search for their errors and HCL.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain, repeat
from operator import or_
from typing import Any, Generic, TypeVar

import re2

from bot.reading.cleaning import letters_of, squeeze

# One of these words must occur.
RequiredWords = frozenset[str]

_MIN_LENGTH = 3
_MAX_SETS = 16
_MAX_PHRASES = 3
_LAYERS = 8
_PIECE = re.compile(
    r"""(?P<word>[A-Za-z0-9_]+)
      | (?P<flags>\(\?[imsU-]+\))
      | (?P<open>\((?:\?(?:P?<\w+>|[imsU-]*:))?)
      | (?P<repeat>(?:[?*+]|\{\d+(?:,\d*)?\})\??)
      | \[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]
      | \\(?:Q.*?(?:\\E|\Z)|[pPx]\{[^}]*\}|[pP].|x..|[0-7]{1,3}|.)
      | .""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[A-Za-z0-9_]+")
_SPACE_IN_A_PHRASE = re.compile(r"(?<=\w) (?=\w)", re.ASCII)
_T = TypeVar("_T")


class Prefilter(Generic[_T]):
    """Holds entries, each with the sets of words that a text must meet for it to be worth checking.

    An entry that is given several times must meet the sets of one of them.
    """

    def __init__(self, entries: Sequence[tuple[_T, list[RequiredWords]]]) -> None:
        self._entries = [entry for entry, _ in entries]
        # Bit `layer * len(entries) + place` stands for one set of one entry. A word's mask has those that it is in.
        masks: dict[str, int] = defaultdict(int)
        for place, (_, needs) in enumerate(entries):
            # The pattern ^ is in every text, which also tells a scan that found nothing from one that failed.
            for layer, need in zip(range(_LAYERS), chain(_best(needs), repeat(frozenset("^"))), strict=False):
                for word in need:
                    masks[word] |= 1 << (layer * len(entries) + place)
        masks["^"] |= 0
        self._masks = list(masks.values())
        options = re2.Options()
        options.log_errors = False
        options.max_mem = 32 << 20
        options.encoding = re2.Options.Encoding.LATIN1
        self._set: Any = re2.Set.SearchSet(options)
        for word in masks:
            self._set.Add(word.encode())
        try:
            self._set.Compile()
        except re2.error:
            self._set = None

    def passing(self, text: str) -> list[_T]:
        """The entries whose required words the text holds, in their order."""
        found = self._set and self._set.Match(squeeze(text))
        if not found:
            return list(dict.fromkeys(self._entries))
        met = passed = reduce(or_, map(self._masks.__getitem__, found))
        for layer in range(1, _LAYERS):
            passed &= met >> (layer * len(self._entries))
        places = []
        while passed:
            places.append(passed.bit_length() - 1)
            passed ^= 1 << places[-1]
        return list(dict.fromkeys(self._entries[place] for place in reversed(places)))


def words_in_pattern(pattern: str) -> list[RequiredWords]:
    """The sets of words of which each text that the pattern matches holds one word each. There may be none."""
    return any_of(words_by_branch(pattern))


@lru_cache(maxsize=256)
def words_by_branch(pattern: str) -> list[list[RequiredWords]]:
    """The required words of each branch of `a|b|c`, which tell more than those of the whole."""
    return [[]] if pattern.count("(") > 200 else _branches(_PIECE.finditer(pattern))


def phrases_in_pattern(pattern: str) -> list[RequiredWords]:
    """The same for runs of words, as `Report.letters` spells them."""
    needs = words_in_pattern(_SPACE_IN_A_PHRASE.sub("", pattern))
    return [frozenset(map(letters_of, need)) for need in needs[:_MAX_PHRASES]]


def words_in_name(glob: str) -> list[RequiredWords]:
    """The required words of the name of a block or an argument, which may be a glob."""
    return _best([_required(word) for word in _WORD.findall(re.sub(r"\[.*?\]", "*", glob))])


def any_of(options: list[list[RequiredWords]]) -> list[RequiredWords]:
    """The required words of a choice, given those of each option."""
    if len(options) == 1:
        return options[0]
    if not options or not all(options):
        return []
    if len(options) > _MAX_SETS:
        options = [each[:1] for each in options]
    return reduce(lambda ours, theirs: _best([one | other for one in ours for other in theirs]), options)


def _required(word: str) -> RequiredWords:
    return frozenset([word.lower()] if len(word) >= _MIN_LENGTH else [])


def _best(needs: list[RequiredWords]) -> list[RequiredWords]:
    """The most telling sets. Long words are the rare ones, and a set says nothing beside a part of itself."""
    distinct = dict.fromkeys(filter(None, needs))
    ranked = sorted(distinct, key=lambda need: -min(map(len, need)))[: 4 * _MAX_SETS]
    return [need for need in ranked if not any(other < need for other in ranked)][:_MAX_SETS]


def _branches(pieces: Iterator[re.Match[str]]) -> list[list[RequiredWords]]:
    options: list[list[RequiredWords]] = []
    settled: list[RequiredWords] = []
    last: list[RequiredWords] = []
    word = ""
    for piece in pieces:
        if piece["flags"]:
            continue
        if piece["repeat"]:
            # A repeat applies to the last character of a word, or to a whole group.
            last = [_required(word[:-1])] if word else last if piece[0][0] == "+" else []
            continue
        settled += last
        last, word = [], piece["word"] or ""
        if word:
            last = [_required(word)]
        elif piece["open"]:
            last = any_of(_branches(pieces))
        elif piece[0] == "|":
            options.append(_best(settled))
            settled = []
        elif piece[0] == ")":
            break
    return [*options, _best(settled + last)]
