"""Tells an error that the reporter is stuck on from one that they only tell of.

People paste the first kind. The second kind is quoted inside a sentence, on the way to another subject.
"""

import re

from bot.model import Evidence
from bot.reading import phrases
from bot.reading.errors import PERSON
from bot.reading.layout import BARRIER, Layout

# With less than this after the quotation, there is no room for another subject.
_MIN_SEQUEL = 50
_MIN_LEAD_WORDS = 4
_MACHINE = re.compile(r'^\W*(?:Get|Post|Put|Patch|Delete)?\W*$|[{│]|=$|^\s*"\w+": *$|\bError\b.*:')
# Matches up to a quotation mark that is never closed, or else all of the text.
_OPEN_QUOTE = re.compile(r'(?:`[^`]*+`|"[^"]*+"|[^`"]++)*+')


def is_passing_mention(layout: Layout, error: Evidence, *, others_pasted: bool) -> bool:
    """Whether this error is only mentioned. `others_pasted` says that the issue has another, marked one."""
    if error.line == 0 or layout.fenced[error.line]:
        return False
    lines = layout.text.split("\n")
    before, found, after = lines[error.line].replace(BARRIER, "").partition(error.text[:20])
    opening = _OPEN_QUOTE.match(before)
    if not found or not opening or _MACHINE.search(opening[0]):
        return False
    if phrases.COMPLAINS.search(opening[0][-100:].lower()):
        return False
    if opening.end() == len(before):
        # Not even quoted: the reporter names one error in their own sentence, and has pasted another.
        sentence = f"{before} {after}" if len(before.split()) >= _MIN_LEAD_WORDS else before
        return others_pasted and PERSON.search(sentence) is not None
    sequel = " ".join([found, after, *lines[error.line + 1 :]]).replace(error.text, "", 1)
    if len(" ".join(sequel.split())) < _MIN_SEQUEL:
        return False
    return others_pasted or not phrases.FAILURE.search(lines[0].lower())
