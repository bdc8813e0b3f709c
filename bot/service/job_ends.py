"""Decides what follows a job's attempt: a retry, the job's end, an entry in the log. No I/O."""

from dataclasses import dataclass
from typing import Literal

from bot.github import errors
from bot.jobs.job import Job, Outcome
from bot.service.logs import describe
from bot.service.timings import Timings
from bot.service.write_limiter import SlotTaken
from bot.store.queue import ClaimLost

# These are refusals like a missing permission, but no operator can fix them.
_CLOSED_TO_US = ("locked", "archived", "transferred")


@dataclass(frozen=True, slots=True)
class NextStep:
    """What becomes of a job that raised.

    `retried` counts as a failure and `postponed` does not; both run again after `wait` seconds. `ended` is
    over for good, and `failed` is kept for `firstreply retry`.
    """

    result: Literal["retried", "postponed", "ended", "failed"]
    reason: str
    wait: float = 0.0


def next_step(error: BaseException, failures: int, has_written: bool, timings: Timings) -> NextStep:
    if isinstance(error, ClaimLost):
        return NextStep("postponed", "another worker has taken the job over")
    if isinstance(error, errors.RateLimited | SlotTaken):
        return NextStep("postponed", str(error), error.wait)
    if isinstance(error, errors.VersionRetired):
        return NextStep("failed", str(error))
    if isinstance(error, errors.Refused):
        gone = isinstance(error, errors.NotFound | errors.InstallationGone)
        closed = any(word in str(error).lower() for word in _CLOSED_TO_US)
        return NextStep("ended" if gone or closed else "failed", str(error))
    in_doubt = isinstance(error, errors.UnknownOutcome) or (
        has_written and not isinstance(error, errors.Transient)
    )
    settle = timings.settle if in_doubt else 0.0
    if not isinstance(error, Exception):
        return NextStep("postponed", "the service is stopping", settle)
    if timings.has_retries_left(failures):
        return NextStep("retried", describe(error), max(settle, timings.back_off(failures)))
    return NextStep("failed", f"gave up after {failures + 1} attempts: {describe(error)}")


def is_decision(job: Job, outcome: Outcome) -> bool:
    """Whether an outcome belongs in `firstreply log`. Upkeep that changed nothing does not."""
    if job.kind == "check":
        return False
    if outcome.writes or outcome.posted:
        return True
    if job.kind == "tend":
        return outcome.reason.startswith(("the command", "the job failed"))
    return not (job.reruns and outcome.retry_after is not None)
