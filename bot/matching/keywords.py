"""Works out which words a text must hold for a pattern to match it.

Cleaning and unwrapping change what lies between words, never a word. So the words can be sought in the
issue as it was typed, and most issues need no reading at all.
"""

import re
from collections.abc import Iterator
from functools import reduce

# One of these words must occur.
RequiredWords = frozenset[str]

_MIN_LENGTH = 3
_MAX_NEEDS = 16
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


def needs_of(pattern: str) -> list[RequiredWords]:
    """Every need must be met. With none, any text may match."""
    if pattern.count("(") > 200:
        return []
    return _alternatives(_PIECE.finditer(pattern))


def needs_of_name(glob: str) -> list[RequiredWords]:
    """The same for the name of a block or an argument, which may be a glob."""
    return _best([_need(word) for word in _WORD.findall(re.sub(r"\[.*?\]", "*", glob))])


def any_of(options: list[list[RequiredWords]]) -> list[RequiredWords]:
    """The needs of a choice, given those of each option."""
    if len(options) == 1:
        return options[0]
    if not options or not all(options):
        return []
    if len(options) > _MAX_NEEDS:
        options = [each[:1] for each in options]
    return reduce(lambda ours, theirs: _best([one | other for one in ours for other in theirs]), options)


def _need(word: str) -> RequiredWords:
    return frozenset([word.lower()] if len(word) >= _MIN_LENGTH else [])


def _best(needs: list[RequiredWords]) -> list[RequiredWords]:
    """Long words are the rare ones. A need says nothing beside another that is part of it."""
    distinct = dict.fromkeys(filter(None, needs))
    ranked = sorted(distinct, key=lambda need: -min(map(len, need)))[: 4 * _MAX_NEEDS]
    return [need for need in ranked if not any(other < need for other in ranked)][:_MAX_NEEDS]


def _alternatives(pieces: Iterator[re.Match[str]]) -> list[RequiredWords]:
    options: list[list[RequiredWords]] = []
    settled: list[RequiredWords] = []
    last: list[RequiredWords] = []
    word = ""
    for piece in pieces:
        if piece["flags"]:
            continue
        if piece["repeat"]:
            # A repeat applies to the last character of a word, or to a whole group.
            last = [_need(word[:-1])] if word else last if piece[0][0] == "+" else []
            continue
        settled += last
        last, word = [], piece["word"] or ""
        if word:
            last = [_need(word)]
        elif piece["open"]:
            last = _alternatives(pieces)
        elif piece[0] == "|":
            options.append(_best(settled))
            settled = []
        elif piece[0] == ")":
            break
    return any_of([*options, _best(settled + last)])
