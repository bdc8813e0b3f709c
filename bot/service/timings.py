"""Every wait and period of the service, in seconds. They are no settings: only tests shorten them."""

from dataclasses import dataclass

from bot.github.api import TIMEOUT_SECONDS
from bot.github.errors import SETTLE_SECONDS
from bot.github.retry import LAG_SECONDS

_REST_AFTER = 6
_RESTING_RETRIES = 24


@dataclass(frozen=True, kw_only=True, slots=True)
class Timings:
    first_retry: float = 0.5
    longest_retry: float = 1800.0
    give_up_after: float = 86_400.0
    settle: float = SETTLE_SECONDS
    lag: float = LAG_SECONDS
    first_rerun: float = 5.0
    api_timeout: float = TIMEOUT_SECONDS
    poll: float = 0.5
    heartbeat: float = 3.0
    stalled: float = 15.0
    catch_up: float = 120.0
    soon: float = 5.0
    poll_reactions: float = 15.0
    prune: float = 3600.0
    # GitHub counts a delivery as failed after 10 s, and Docker kills 10 s after SIGTERM.
    receive: float = 8.0
    grace: float = 5.0

    def back_off(self, failures: int) -> float:
        """The wait after a failure that had `failures` before it.

        The doubling rests a while at half a minute. Most trouble is brief or hits only some calls, and an
        unlucky job should not then be away for half an hour.
        """
        doublings = min(failures, max(_REST_AFTER, failures - _RESTING_RETRIES), 40)
        return min(self.first_retry * 2.0**doublings, self.longest_retry)

    def has_retries_left(self, failures: int) -> bool:
        """Whether to try again. It counts the waits, not the clock, so our own downtime costs no retry."""
        return sum(map(self.back_off, range(failures))) < self.give_up_after
