"""Repeats work that failed on a call to GitHub, without going back to a queue."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.github.errors import (
    SETTLE_SECONDS,
    GitHubError,
    InstallationGone,
    RateLimited,
    Refused,
    Transient,
    UnknownOutcome,
)

_T = TypeVar("_T")

LAG_SECONDS = 30.0
_LONGEST_WAIT_FOR_LAG = 8.0


@dataclass(frozen=True, kw_only=True, slots=True)
class RetryPolicy:
    """How often and how long to try. Waits start at `first_wait` and double.

    `tries` and `budget` (the seconds of waiting in all) bound the retries after an outage or a rate limit.
    `lag` is how long a 401 or 404 is doubted: GitHub gives them for a token or an issue that is seconds old.
    """

    first_wait: float = 1.0
    tries: int = 1
    budget: float = 0.0
    lag: float = 0.0


# For one read in a long series, which would be costly to start again.
READ = RetryPolicy(first_wait=0.1, tries=6, budget=4)
# A runner is paid for by the minute, and a failed run can be run again.
WORKFLOW = RetryPolicy(tries=7, budget=600, lag=LAG_SECONDS)


async def retry(
    work: Callable[[], Awaitable[_T]],
    policy: RetryPolicy,
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> _T:
    """Returns the result of `work`, or raises its last error once the policy allows no more tries."""
    failures, waited, lagged = 0, 0.0, 0.0
    while True:
        try:
            return await work()
        except GitHubError as error:
            if _may_be_lag(error) and lagged < policy.lag:
                wait = min(lagged + policy.first_wait, _LONGEST_WAIT_FOR_LAG)
                lagged += wait
            elif isinstance(error, Transient | UnknownOutcome | RateLimited) and not error.lacks_permission:
                wait = _wait_after(error, policy.first_wait * 2**failures)
                failures, waited = failures + 1, waited + wait
                if failures >= policy.tries or waited > policy.budget:
                    raise
            else:
                raise
        await sleep(wait)


def _may_be_lag(error: GitHubError) -> bool:
    is_refusal = isinstance(error, Refused) and not isinstance(error, InstallationGone)
    return is_refusal and error.status in (401, 404)


def _wait_after(error: GitHubError, back_off: float) -> float:
    if isinstance(error, RateLimited):
        return error.wait
    return max(back_off, SETTLE_SECONDS) if isinstance(error, UnknownOutcome) else back_off
