"""The wording that a group's failures share: as text to read, and as a response's conditions."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import reduce
from os.path import commonprefix

from bot.reading.secrets import REDACTED, redact
from bot.reading.signature import Signature
from bot.reading.unwrapping import GAP
from bot.text import printable

# One alternative of a response, by the keys that its file has.
Conditions = dict[str, list[str]]

_TOKEN = re.compile(r"\w+(?:'\w+)?|\W")
_GAPS = re.compile(rf"{GAP}(?:[^\w{GAP}]*{GAP})+")
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")
_WORD = re.compile(r"\w+")
# These kinds of code stand in the error as the signature has them, and tell it from others.
_WRITTEN_CODES = frozenset({"code", "number", "reason", "inner", "detail", "vendor", "object"})


def shared_text(signatures: Sequence[Signature]) -> str:
    """The code, and a message that has just the shared words, or else those words with gaps for the rest."""
    templates = _templates(signatures)
    shared = _shared(templates)
    words = _WORD.findall(shared.lower())
    own_words = [_WORD.findall(template.lower()) for template in templates]
    longest = max(own_words, key=len)
    # Where some pasted only the start of a message, the whole of it is the better name.
    if longest[: len(words)] == words and len(longest) > len(words) + 3:
        message = templates[own_words.index(longest)]
    elif words in own_words:
        message = templates[own_words.index(words)]
    else:
        message = re.sub(rf"(?<=\w)(?={GAP})|(?<={GAP})(?=\w)", " ", shared)
    text = ": ".join(filter(None, (max((each.lead for each in signatures), key=len), message)))
    return printable(f"{text} in {function}" if (function := signatures[0].function) else text)


def conditions_for(signatures: Sequence[Signature]) -> Conditions:
    """Conditions made of what each of these failures has, so that they hold on them all."""
    templates = _templates(signatures)
    pieces = [piece for part in _shared(templates).split(GAP) if _WORD.search(piece := part.strip(" ,;"))]
    lead = commonprefix([each.lead for each in signatures])  # noqa: RUF071
    pattern = ".*".join(map(_escaped, filter(None, (lead, *pieces))))
    if not all(piece in template for piece in pieces for template in templates):
        pattern = f"(?i){pattern}"
    first = signatures[0]
    codes = {
        kind: code for kind, code in first.codes if all((kind, code) in each.codes for each in signatures)
    }
    if first.function:
        return {"text": [pattern, _escaped(f"{codes.get('package', '')}.{first.function}") + r"\b"]}
    unseen = [_escaped(code) for kind, code in codes.items() if kind in _WRITTEN_CODES and code not in lead]
    conditions = {"error": [*filter(None, [pattern]), *unseen]}
    if "_" in (first.resource or "") and all(each.generic for each in signatures):
        conditions["raised_by"] = [f"*{first.resource}"]
    return conditions


def _templates(signatures: Sequence[Signature]) -> list[str]:
    return [
        redact(template).replace(REDACTED, GAP)
        for template in dict.fromkeys(each.template for each in signatures)
    ]


def _shared(templates: Sequence[str]) -> str:
    tokens: list[list[str]] = [_TOKEN.findall(template) for template in templates]
    return _GAPS.sub(GAP, "".join(reduce(_in_common, tokens)))


def _in_common(ours: list[str], theirs: list[str]) -> list[str]:
    matcher = SequenceMatcher(None, [*map(str.lower, ours)], [*map(str.lower, theirs)], autojunk=False)
    tokens: list[str] = []
    for change, start, end, _, _ in matcher.get_opcodes():
        tokens += ours[start:end] if change == "equal" else [GAP]
    return tokens


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
