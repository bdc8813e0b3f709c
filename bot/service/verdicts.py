"""Decides what becomes of a job that raised. No I/O."""

from dataclasses import dataclass
from typing import Literal

from bot.github.errors import (
    InstallationGone,
    NotFound,
    RateLimited,
    Refused,
    Transient,
    UnknownOutcome,
    VersionRetired,
)
from bot.service.logs import describe
from bot.service.timings import Timings
from bot.service.write_limiter import SlotTaken
from bot.store.queue import ClaimLost

# These are refusals like a missing permission, but no operator can mend them.
_CLOSED_TO_US = ("locked", "archived", "transferred")


@dataclass(frozen=True, slots=True)
class Verdict:
    """`retried` counts as a failure and `postponed` does not. Both run again after `wait` seconds.

    `ended` is over for good, and `failed` is kept for `firstreply retry`.
    """

    result: Literal["retried", "postponed", "ended", "failed"]
    reason: str
    wait: float = 0.0


def verdict_on(error: BaseException, failures: int, has_written: bool, timings: Timings) -> Verdict:
    if isinstance(error, ClaimLost):
        return Verdict("postponed", "another worker has taken the job over")
    if isinstance(error, RateLimited | SlotTaken):
        return Verdict("postponed", str(error), error.wait)
    if isinstance(error, VersionRetired):
        return Verdict("failed", str(error))
    if isinstance(error, Refused):
        gone = isinstance(error, NotFound | InstallationGone)
        closed = any(word in str(error).lower() for word in _CLOSED_TO_US)
        return Verdict("ended" if gone or closed else "failed", str(error))
    in_doubt = isinstance(error, UnknownOutcome) or (has_written and not isinstance(error, Transient))
    settle = timings.settle if in_doubt else 0.0
    if not isinstance(error, Exception):
        return Verdict("postponed", "the service is stopping", settle)
    if timings.has_retries_left(failures):
        return Verdict("retried", describe(error), max(settle, timings.back_off(failures)))
    return Verdict("failed", f"gave up after {failures + 1} attempts: {describe(error)}")
