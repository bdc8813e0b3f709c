"""The errors of one issue, as they count towards groups."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.model import Issue, Reply
from bot.reading.cleaning import clean
from bot.reading.errors import ErrorMessage
from bot.reading.report import Report
from bot.reading.signature import Signature, signature_of

_MOST_ERRORS = 20
_FEWEST_TITLE_WORDS = 6
# Finding errors that have no "Error:" takes a full reading, which is done only where a code stands.
_CODE = re.compile(r'ode"?[=:] ?"[A-Z]|Exception: |api error |googleapi: |\((?:[A-Z]+[a-z\d]+){2,}\) [A-Z]')


class ErrorOccurrence(NamedTuple):
    """`answered_by` is a response that the issue got. What is `doubtful` may be no error at all."""

    signature: Signature
    resource: str | None = None
    answered_by: str | None = None
    doubtful: bool = False


def sightings(issue: Issue, reply: Reply) -> tuple[ErrorOccurrence, ...]:
    """None in an issue that the bot would skip, since no response could ever answer it."""
    if reply.skipped:
        return ()
    report = Report(issue)
    findings = reply.findings or reply.shadowed
    answered_by = findings[0].id if findings else None
    # Reading is most of the cost, and an issue with none of these words needs none.
    text = f"{report.title}\n{report.body}"
    marked = "rror" in text or "RROR" in text or "panic:" in text
    found = [ErrorOccurrence(*each, answered_by) for each in _signatures(report.errors if marked else ())]
    if not found and _CODE.search(text):
        unmarked = _signatures((*report.errors, *report.unmarked_errors))
        found = [
            ErrorOccurrence(signature, type, answered_by, not signature.lead) for signature, type in unmarked
        ]
    if found:
        return tuple(dict.fromkeys(found)) if report.kind == "bug" else ()
    words = clean(report.title).split()
    title = signature_of(" ".join(words)) if len(words) >= _FEWEST_TITLE_WORDS else None
    return (ErrorOccurrence(title, None, answered_by, doubtful=True),) if title else ()


def _signatures(errors: Sequence[ErrorMessage]) -> Iterator[tuple[Signature, str | None]]:
    for error in errors[:_MOST_ERRORS]:
        if signature := signature_of(error.text):
            yield signature, error.resource_type
