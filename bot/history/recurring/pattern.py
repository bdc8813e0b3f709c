"""The wording that a group's errors share, to be read and as an RE2 pattern."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from os.path import commonprefix

from bot.reading.secrets import REDACTED, redact
from bot.reading.signature import Signature
from bot.reading.unwrapping import GAP
from bot.text import printable

_TOKEN = re.compile(r"\w+(?:'\w+)?|\W")
_GAPS = re.compile(rf"{GAP}(?:[^\w{GAP}]*{GAP})+")
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    pattern: str


def shared_wording(signatures: Sequence[Signature]) -> Wording:
    """The pattern is made of pieces that each of the errors has, in order, so it matches them all."""
    leads = [signature.lead for signature in signatures]
    lead = commonprefix(leads)  # noqa: RUF071
    templates = [redact(signature.template).replace(REDACTED, GAP) for signature in signatures]
    tokens: list[list[str]] = [_TOKEN.findall(template) for template in templates]
    shared = _GAPS.sub(GAP, "".join(reduce(_in_common, tokens)))
    pieces = [piece for part in shared.split(GAP) if _WORD.search(piece := part.strip(" ,;"))]
    pattern = ".*".join(_SPECIAL.sub(r"\\\g<0>", piece) for piece in (lead, *pieces) if piece)
    if not all(piece in template for piece in pieces for template in templates):
        pattern = f"(?i){pattern}"
    text = ": ".join(filter(None, (max(leads, key=len), _readable(shared, templates))))
    return Wording(printable(text), pattern)


def _readable(shared: str, templates: list[str]) -> str:
    """A template that has just the shared words, or else those words with gaps for the rest."""
    words = _WORD.findall(shared.lower())
    own_words = [_WORD.findall(template.lower()) for template in templates]
    longest = max(own_words, key=len)
    # Where some pasted only the start of a message, the whole of it is the better name.
    if longest[: len(words)] == words and len(longest) > len(words) + 3:
        return templates[own_words.index(longest)]
    if words in own_words:
        return templates[own_words.index(words)]
    return re.sub(rf"(?<=\w)(?={GAP})|(?<={GAP})(?=\w)", " ", shared)


def _in_common(ours: list[str], theirs: list[str]) -> list[str]:
    matcher = SequenceMatcher(None, [*map(str.lower, ours)], [*map(str.lower, theirs)], autojunk=False)
    tokens: list[str] = []
    for change, start, end, _, _ in matcher.get_opcodes():
        tokens += ours[start:end] if change == "equal" else [GAP]
    return tokens
