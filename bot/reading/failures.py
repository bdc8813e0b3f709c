"""Finds the failures that an issue reports, each as its signature."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from bot.model import Evidence
from bot.reading.error_signature import crash_signature, error_signature, named_resource
from bot.reading.errors import PERSON, ErrorMessage
from bot.reading.report import Report
from bot.reading.signature import Signature

MAX_FAILURES = 5
_MOST_ERRORS = 20
_TERMINAL_WIDTHS = (80, 100, 120)

# A pattern that is found in every issue with a signature.
FAILURE_PATTERN = "(?i)error|panic|fail|exception|invalid|cannot|denied|unable|unexpected"
_FAILURE_WORDS = FAILURE_PATTERN.removeprefix("(?i)").split("|")

_MARKS = ("rror", "RROR", "panic:", 'Code="')
_STARTS_WITH_A_CODE = re.compile(
    r'[A-Z][a-z]+[A-Z][\w.]+: \w+ [a-z]|[45]\d\d [A-Z]|.{0,80}Code="\w+" Message='
)
_READS_AS_FAILURE = re.compile(
    r"(?i)\b(?:no|not|cannot|can't|invalid|must|failed|exceed\w*|already|unable|denied|unsupported|unexpected"
    r"|missing|required|only|conflicts)\b"
)
_QUOTATION = re.compile(r'`([^`]*)`|"([^"]*)"')
_SET_OFF = re.compile(
    r'`([^`\n]*)`|["“]([^"”\n]*)["”]|\n(?:>|│|    |(?=[A-Z]\w+[:=]))([^\n=]*+(?:="[^\n]*)?)$', re.MULTILINE
)
_HCL = re.compile(r'\s*(?:#|\w+(?: "[^"]*")* \{|\w+ += )')
_NAME = re.compile(r'(?:name|_id|identifier|bucket|project|namespace)[ \t]*=[ \t]*"([\w.-]+)"')
_API_VERSION = re.compile(r"^(kubernetes_\w+?)_v\d\w*$")


# A dry run asks about one report several times in a row.
@lru_cache(maxsize=1)
def failures_in(report: Report) -> tuple[Signature, ...]:
    """The signatures of the issue's crashes, or else of its errors, in the order in which they stand."""
    text = f"{report.title}\n{report.body}"
    if not any(map(text.lower().__contains__, _FAILURE_WORDS)):
        return ()
    if ("panic:" in text or "fatal" in text) and report.crashes:
        return _distinct(map(crash_signature, report.crashes))
    errors = report.errors[:_MOST_ERRORS] if any(mark in text for mark in _MARKS) else ()
    if pasted := [error for error in errors if error.line and not _in_passing(report, error)]:
        return _distinct(_signatures(report, pasted))
    quoted = _quoted_errors(report) if _may_quote_an_error(text) else ()
    tails = _distinct(each for each in _signatures(report, quoted) if len(each.words) >= 3)
    # A title abridges an error, so it counts only where the body has none.
    return tails or _distinct(_signatures(report, (error for error in errors if not error.line)))


def _distinct(signatures: Iterable[Signature | None]) -> tuple[Signature, ...]:
    return tuple(dict.fromkeys(filter(None, signatures)))[:MAX_FAILURES]


def _signatures(report: Report, errors: Iterable[ErrorMessage]) -> Iterator[Signature]:
    names = None
    for error in errors:
        names = frozenset(_NAME.findall(report.body)) if names is None else names
        # A signature is shown, drafted into a response and searched for, so it must hold no secret.
        public = _uncut(error)
        public = replace(public, text=report.redactor.without_known(public.text))
        named = _without_api_version(named_resource(error))
        signature = error_signature(public, named, names)
        # Finding the resource takes a full reading, which a whole and distinctive error can do without.
        if not named and (not signature or signature.generic or signature.brief or "Error" not in error.text):
            signature = error_signature(public, _without_api_version(_resource_meant(report, error)), names)
        # "Error" also stands in people's own sentences.
        if signature and (signature.codes or not PERSON.search(signature.template)):
            yield signature


def _uncut(error: ErrorMessage) -> ErrorMessage:
    """The error with its words whole, if a terminal cut its lines at a fixed width and not between words."""
    starts, text = error.passage.starts, error.text
    widths = {seam: seam - starts[bisect_right(starts, seam) - 1] for seam in error.passage.seams}
    width = max(widths.values(), default=0)
    # A line that starts with a space is one shorter, and the last may be short.
    cuts = tuple(seam for seam in widths if widths[seam] >= width - 1)
    if width not in _TERMINAL_WIDTHS or len(cuts) < len(widths) - 1:
        return error
    if len(cuts) == 1 and not (text[cuts[0] - 1] + text[cuts[0] + 1]).isalpha():
        return error
    passage = replace(error.passage, seams=cuts).rejoined()
    return replace(error, text=passage.text, passage=passage)


def _without_api_version(resource: str | None) -> str | None:
    """Kubernetes' provider has most resources under two names."""
    return resource and _API_VERSION.sub(r"\1", resource)


def _resource_meant(report: Report, error: ErrorMessage) -> str | None:
    """The one type that the issue is about, or of several the one that "creating Node Pool" stands for."""
    types = [each.text for each in report.resources]
    if len(types) > 1:
        step = error.text[:120].lower().removeprefix("error: ").partition(": ")[0].replace(" ", "")
        types = [type for type in types if type.rpartition("_")[2] in step]
    return types[0] if len(types) == 1 else None


def _in_passing(report: Report, error: ErrorMessage) -> bool:
    lead = report.body[: max(report.body.find(error.text[:16]), 0)].rpartition("\n")[2]
    # Only an error inside a sentence can be one, and looking closer takes a full reading.
    return lead.count(" ") > 1 and report.is_passing_mention(Evidence(line=error.line, text=error.text))


def _may_quote_an_error(text: str) -> bool:
    """A quick look at the text as it was typed, which spares most issues a full reading."""
    parts = text.replace("\xa0", " ").split("```")
    fenced = (part.partition("\n")[2] or part for part in parts[1::2])
    set_off = (found[found.lastindex or 0] for part in parts[::2] for found in _SET_OFF.finditer(part))
    return any(
        _reads_as_failure(each.lstrip()[:200]) and not _HCL.match(each) for each in chain(fenced, set_off)
    )


def _quoted_errors(report: Report) -> Iterator[ErrorMessage]:
    """What may be the tail of an error: output without "Error:", and quotations in the reporter's sentences."""
    prose_lines = set(report.prose.lines)
    lines = ["", *report.body.split("\n")]
    for error in report.unmarked_errors[:_MOST_ERRORS]:
        is_set_off = error.line < len(lines) and lines[error.line].startswith((">", "    "))
        if error.line and (
            error.line not in prose_lines or is_set_off or _STARTS_WITH_A_CODE.match(error.text)
        ):
            found = [error]
        else:
            texts = [ticks or quotes for ticks, quotes in _QUOTATION.findall(error.text)]
            quoted = (
                ErrorMessage(text, error.line) for text in texts if text.count(" ") > 3 and text[0].isalnum()
            )
            found = [each for each in quoted if not _in_passing(report, each)]
        yield from (each for each in found if _reads_as_failure(each.text[:200]))


def _reads_as_failure(text: str) -> bool:
    """Whether text that no tool marked as an error is one all the same."""
    if PERSON.search(text):
        return False
    return bool(_STARTS_WITH_A_CODE.match(text) or (text.count(" ") > 4 and _READS_AS_FAILURE.search(text)))
