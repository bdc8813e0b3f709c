"""Tells a slip of the keyboard from a name that is only similar."""

import re
from collections.abc import Container, Iterable

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SEPARATOR = re.compile(r"[\s_-]")
# Shorter words differ by one letter on purpose: `lrs` and `zrs`, `tls` and `mtls`.
_SHORTEST_MISTYPED = 5


def words_in(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)}


def same_letters(written: str, names: Iterable[str]) -> str | None:
    """The one name that differs from the written one only in case and separators."""
    letters = _letters(written)
    return _only({name for name in names if _letters(name) == letters} - {written})


def meant_name(written: str, names: Iterable[str], known_words: Container[str]) -> str | None:
    """The one name of which the written one is a slip.

    A slip leaves a word that is none of the `known_words`. So `mysql` is no slip of `mssql`, nor `v2` of `v1`.
    """
    near = {name for name in names if abs(len(name) - len(written)) <= 4} - {written}
    if meant := same_letters(written, near):
        return meant
    odd = [word for word in words_in(written) if word not in known_words]
    return _only({name for name in near if odd and _is_slip(written.lower(), name.lower())})


def _is_slip(written: str, name: str) -> bool:
    """Whether one letter is left out, doubled, added, changed, or swapped with its neighbour."""
    start = _shared_start(written, name)
    end = _shared_start(written[start:][::-1], name[start:][::-1])
    typed, meant = written[start : len(written) - end], name[start : len(name) - end]
    if any(char.isdigit() for char in typed + meant) or len(name) < 4:
        return False
    if len(typed) == 2:
        return typed == meant[::-1]
    if len(typed) > 1 or len(meant) > 1:
        return False
    if not typed or (not meant and typed == written[start - 1 : start]):
        return True
    word = re.split("[^a-z]", name[:start])[-1] + re.split("[^a-z]", name[start:])[0]
    return len(word) >= _SHORTEST_MISTYPED


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def _letters(name: str) -> str:
    return _SEPARATOR.sub("", name).lower()


def _only(names: set[str]) -> str | None:
    return names.pop() if len(names) == 1 else None
