"""Finds the failures that an issue reports, each as its signature.

A dry run asks this of every issue, so each step looks at the typed text first, and reads it in full only if need be.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from bot.model import Evidence
from bot.reading.cleaning import clean
from bot.reading.error_signature import crash_signature, error_signature, named_resource
from bot.reading.errors import PERSON, ErrorMessage, messages_in
from bot.reading.report import Report
from bot.reading.signature import Signature

MAX_FAILURES = 5
_MOST_ERRORS = 10
_LONGEST_TAIL = 3000
_TERMINAL_WIDTHS = (80, 100, 120)

# A pattern that is found in every issue with a signature.
FAILURE_PATTERN = "(?i)error|panic|fail|exception|invalid|cannot|denied|unable|unexpected"
_FAILURE_WORDS = FAILURE_PATTERN.removeprefix("(?i)").split("|")

_MARKS = ("rror", "RROR", "panic:", 'Code="')
_FENCE = re.compile(r"```|~~~")
_SET_OFF = re.compile(r'(?:\n(?:>|│|    |[A-Z][a-z]+[A-Z][\w.]+: |Code=")[^\n]*+)++')
_QUOTATION = re.compile(r'`([^`\n]*+)`|["“]([^"”\n]*+)["”]')
_HINT = re.compile(r"<!--(?:[^-<]++|-(?!->)|<(?!!--))*+-->")
_ANNOUNCES = re.compile(
    r"(?i)\b(?:errors?|fail\w*|gets?|getting|got|says|message|output|returns|gives|with|behaviou?r|happen\w*)\b"
)
_NO_ERROR = re.compile(
    r"""# Configuration, or a plan
        \# | \w+(?:[ ]"[^"]*")*[ ]\{ | \w+[ ]+=[ ] | [-+~/]+[ ] | .*\bmust[ ]be[ ]replaced
      | No[ ]changes | Terraform[ ](?:v\d|will|used|detected|has)
        # A form's own words, or those for a field left empty
      | \W*(?i:please|paste|copy|insert|add|include|provide|describe|enter|do[ ]not|if|note|important)\b
      | (?i:n/?a|none|nothing|not[ ](?:applicable|available|sure|relevant))\b
      | (?i:.*\bno[ ](?:error|output|debug|panic|crash|log))""",
    re.VERBOSE,
)
_STARTS_WITH_A_CODE = re.compile(
    r'[A-Z][a-z]+[A-Z][\w.]+: \w+ [a-z]|[45]\d\d [A-Z]|.{0,80}Code="\w+" Message='
)
_READS_AS_FAILURE = re.compile(
    r"\b(?:no|not|cannot|can't|invalid|must|failed|exceed\w*|already|unable|denied|unsupported|unexpected"
    r"|missing|required|conflicts)\b"
)
_NAME = re.compile(r'(?:name|_id|identifier|bucket|project|namespace)[ \t]*=[ \t]*"([\w.-]+)"')
_API_VERSION = re.compile(r"^(kubernetes_\w+?)_v\d\w*$")


# A dry run asks about one report several times in a row.
@lru_cache(maxsize=2)
def failures_in(report: Report, *, to_show: bool = False) -> tuple[Signature, ...]:
    """The signatures of the issue's crashes, or else of its errors, in the order in which they stand.

    Those that are `to_show` hold none of the issue's secrets, which take a full reading to find.
    """
    text = f"{' '.join(report.title.split())}\n{report.body}"
    if not any(map(text.lower().__contains__, _FAILURE_WORDS)):
        return ()
    if ("panic:" in text or "fatal" in text) and report.crashes:
        return _distinct(map(crash_signature, report.crashes))
    errors = report.errors[:_MOST_ERRORS] if any(mark in text for mark in _MARKS) else ()
    if pasted := [error for error in errors if error.line and not _in_passing(report, error)]:
        return _distinct(_signature(report, error, to_show) for error in pasted)
    tails = (
        signature
        for _, error in zip(range(_MOST_ERRORS), _tails(text), strict=False)
        if (signature := _signature(report, error, to_show))
        if len(signature.words) >= 3 and not _in_passing(report, error)
    )
    # A title abridges an error, so it counts only where the body has none.
    return _distinct(tails) or _distinct(
        _signature(report, each, to_show) for each in errors if not each.line
    )


def _distinct(signatures: Iterable[Signature | None]) -> tuple[Signature, ...]:
    return tuple(dict.fromkeys(filter(None, signatures)))[:MAX_FAILURES]


def _signature(report: Report, error: ErrorMessage, to_show: bool) -> Signature | None:
    error = _uncut(error)
    if to_show:
        error = replace(error, text=report.redactor.without_known(error.text))

    def resource(is_needed: bool) -> str | None:
        named = named_resource(error) or (_resource_meant(report, error) if is_needed else None)
        # Kubernetes' provider has most resources under two names.
        return named and _API_VERSION.sub(r"\1", named)

    signature = error_signature(error, resource, frozenset(_NAME.findall(report.body)))
    # "Error" also stands in people's own sentences.
    return signature if signature and (signature.codes or not PERSON.search(signature.template)) else None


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


def _resource_meant(report: Report, error: ErrorMessage) -> str | None:
    """The one type that the issue is about, or of several the one that "creating Node Pool" stands for."""
    types = [each.text for each in report.resources] if "_" in report.body or "_" in report.title else []
    if len(types) > 1:
        step = error.text[:120].lower().removeprefix("error: ").partition(": ")[0].replace(" ", "")
        types = [type for type in types if type.rpartition("_")[2] in step]
    return types[0] if len(types) == 1 else None


def _in_passing(report: Report, error: ErrorMessage) -> bool:
    """Whether the error stands inside a sentence, on the way to another subject."""
    lead = report.body[: max(report.body.find(error.text[:16]), 0)].rpartition("\n")[2]
    return lead.count(" ") > 1 and report.is_passing_mention(Evidence(line=error.line, text=error.text))


def _tails(text: str) -> Iterator[ErrorMessage]:
    """What may be the tail of an error: a block of output without "Error:", or a quotation in a sentence."""
    text = _HINT.sub(lambda hint: "\n" * hint[0].count("\n"), text.replace("\xa0", " "))
    for start, pasted, is_fenced in _set_apart(text):
        opening = pasted[:200].lstrip(" \r\n>│")
        if not _STARTS_WITH_A_CODE.match(opening):
            if opening.count(" ") < 5 or not _READS_AS_FAILURE.search(opening.partition(". ")[0].lower()):
                continue
            # Templates quote advice too, and every issue would share it.
            lead = (
                text[max(start - 80, text.find("\n", 0, start + 1), 0) : start].rstrip().rpartition("\n")[2]
            )
            if (
                not (is_fenced or _ANNOUNCES.search(lead))
                or PERSON.search(opening)
                or _NO_ERROR.match(opening)
            ):
                continue
        lines = clean(pasted[:_LONGEST_TAIL]).split("\n")
        yield from messages_in(list(enumerate(lines, text.count("\n", 0, start))))


def _set_apart(text: str) -> Iterator[tuple[int, str, bool]]:
    """Fenced, quoted and indented text, with where it starts and whether it is fenced."""
    start = 0
    for number, part in enumerate(_FENCE.split(text)):
        if number % 2:
            language, _, block = part.partition("\n")
            yield (start, part, True) if " " in language.strip() else (start + len(language) + 1, block, True)
        else:
            yield from ((start + found.start(), found[0], False) for found in _SET_OFF.finditer(part))
            quotations = (found for found in _QUOTATION.finditer(part) if found[0][1].isalnum())
            yield from ((start + found.start(), found[0][1:-1], False) for found in quotations)
        start += len(part) + 3
