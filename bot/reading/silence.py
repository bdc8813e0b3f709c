"""Recognises reporters who need no explanation: they applied the fix, know the cause, or have moved on.

The phrases are the same for every response. A response adds only the words that name its remedy.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from bot.model import Evidence
from bot.reading import phrases
from bot.reading.passage import Passage
from bot.reading.secrets import redact

MAX_SENTENCES = 300

_SENTENCE = re.compile(r"(?:[^\n.!?]|[.!?](?![\"')]?\s))++[.!?]?")
_QUOTED = re.compile(r'"[^"]*+"')


class RemedySeen(Enum):
    """Where an issue names a response's remedy. That decides what a sentence which names it shows."""

    ONLY_IN_PROSE = auto()  # the reporter knew it already
    IN_ERROR = auto()  # only a claim to have tried it counts
    IN_CONFIGURATION = auto()  # which shows better than any claim whether it is in the right place


@dataclass(frozen=True, slots=True)
class SilenceReason:
    """Why a reporter needs no reply, and their words that show it."""

    reason: str
    evidence: Evidence


def sentences(prose: Passage) -> Iterator[tuple[str, int]]:
    """Each sentence, with its line."""
    for found in islice(_SENTENCE.finditer(prose.text), MAX_SENTENCES):
        yield found[0].strip()[:400], prose.line_at(found.end() - 1)


def find_silence_reason(
    prose: Passage, names_remedy: Callable[[str], bool], seen: RemedySeen, error_line: int = 0
) -> SilenceReason | None:
    """Why this reporter would learn nothing from the reply, if their own words show it."""
    after_remedy, diagnosis_line = False, None
    for written, line in sentences(prose):
        sentence, has_remedy = written.lower(), names_remedy(written)
        reason = _general_reason(sentence, has_remedy, line - error_line)
        if diagnosis_line is not None and line - diagnosis_line <= 2 and _is_statement(sentence):
            reason = "the reporter knows the cause"
        diagnosis_line = line if phrases.DIAGNOSIS_HEADING.search(sentence) else None
        if not reason and seen is not RemedySeen.IN_CONFIGURATION:
            in_vain = phrases.IN_VAIN.search(sentence)
            has_remedy = has_remedy and not phrases.NOT_APPLIED.search(sentence)
            if (has_remedy and phrases.APPLIED.search(sentence)) or (
                (has_remedy or after_remedy) and in_vain
            ):
                reason = "the reporter has tried the remedy"
            elif has_remedy and seen is RemedySeen.ONLY_IN_PROSE and not sentence.endswith("?"):
                reason = "the reporter knows the remedy"
            after_remedy = has_remedy
        if reason:
            return SilenceReason(reason, Evidence(line=line, text=redact(written)))
    return None


def _general_reason(sentence: str, has_remedy: bool, lines_after_error: int) -> str | None:
    """The reasons that are the same for every response."""
    if phrases.ASKS_FOR_CHANGE.search(sentence) and not phrases.ASKS_FOR_HELP.search(sentence):
        return "the reporter asks for a change, not an explanation"
    if phrases.OTHER_SUBJECT.search(sentence):
        return "the issue is about something else"
    if sentence.endswith("?"):
        return None
    if _solved(sentence, lines_after_error):
        return "the reporter has solved it"
    fixed = (has_remedy and _asserted(phrases.WORKAROUND, sentence)) or (
        _asserted(phrases.FIXES, sentence) and (has_remedy or not phrases.STOPGAP.search(sentence))
    )
    if fixed and not phrases.NOT_APPLIED.search(sentence):
        return "the reporter knows the remedy"
    knows = _asserted(phrases.KNOWS, sentence) and (has_remedy or phrases.CAUSE.search(sentence))
    if (knows and not phrases.DOUBTS.search(sentence)) or (
        _asserted(phrases.EXPLAINS, sentence) and not phrases.HEDGED.search(sentence)
    ):
        return "the reporter knows the cause"
    return None


def _is_statement(sentence: str) -> bool:
    """Whether a sentence claims something, unlike a guess, a question or a form's "unknown"."""
    unsure = sentence.endswith("?") or phrases.HEDGED.search(sentence) or phrases.NOT_APPLIED.search(sentence)
    return sentence.count(" ") >= 6 and not unsure


def _asserted(phrase: re.Pattern[str], sentence: str) -> re.Match[str] | None:
    """The phrase, unless the words just before it deny it or only suppose it."""
    if found := phrase.search(sentence):
        before = _QUOTED.sub("", sentence[: found.start()])[-80:]
        return None if phrases.NEGATED.search(before) or phrases.HEDGED.search(before) else found
    return None


def _solved(sentence: str, lines_after_error: int) -> bool:
    solved = _asserted(phrases.SOLVED, sentence)
    if not solved or phrases.RELAPSE.search(sentence):
        return False
    if lines_after_error < 0 and " but " in sentence[solved.end() :]:
        return False  # "I fixed that, but now:" leads up to the error
    # Two signs that something else was solved. Ahead of the error one is enough, and after it both are needed.
    signs = (solved[0].endswith((" it", " that")), phrases.OTHER_TROUBLE.search(sentence[: solved.start()]))
    return not ((lines_after_error < 0 and any(signs)) or (lines_after_error > 0 and all(signs)))
