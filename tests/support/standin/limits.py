"""GitHub's primary and secondary rate limits, kept for each installation."""

import math
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from tests.support.standin.exchange import Refusal


@dataclass
class _Account:
    used: int = 0
    reset: float = 0
    spent: bool = False
    status: int = 403
    blocked_until: float = 0
    retry_after: bool = True
    writes: deque[float] = field(default_factory=deque)


class Limits:
    """An installation is named by its id. All other callers share the account of None."""

    def __init__(self) -> None:
        self.per_hour: int | None = 5000  # None sends no headers, as Enterprise Server does by default
        self.writes_per_minute: int | None = None  # GitHub allows 80
        self.searches = 30  # in each window
        self.search_window: float = 60
        self._searches: defaultdict[int | None, _Account] = defaultdict(_Account)
        self._accounts: defaultdict[int | None, _Account] = defaultdict(_Account)

    def primary(self, installation: int | None, seconds: float, *, status: int = 403) -> None:
        """Use up the quota: every call is refused until it resets."""
        account = self._accounts[installation]
        account.spent, account.reset, account.status = True, math.ceil(time.time() + seconds), status

    def secondary(
        self, installation: int | None, seconds: float, *, status: int = 403, retry_after: bool = True
    ) -> None:
        """Refuse every call for that long, with quota left."""
        account = self._accounts[installation]
        account.blocked_until = time.time() + seconds
        account.status, account.retry_after = status, retry_after

    def charge(self, installation: int | None, *, write: bool) -> None:
        account, now = self._accounts[installation], time.time()
        if now >= account.reset:
            account.used, account.spent, account.reset = 0, False, math.ceil(now + 3600)
        if account.spent or (self.per_hour is not None and account.used >= self.per_hour):
            raise Refusal(account.status, "API rate limit exceeded.")
        if write and self.writes_per_minute is not None and now >= account.blocked_until:
            account.writes.append(now)
            while account.writes[0] < now - 60:
                account.writes.popleft()
            if len(account.writes) > self.writes_per_minute:
                self.secondary(installation, 60)
        if now < account.blocked_until:
            wait = {"Retry-After": str(math.ceil(account.blocked_until - now))} if account.retry_after else {}
            raise Refusal(account.status, "You have exceeded a secondary rate limit.", wait)
        account.used += 1

    def charge_search(self, installation: int | None) -> None:
        """Search has a small quota of its own, and uses none of the other."""
        account, now = self._searches[installation], time.time()
        if now >= account.reset:
            account.used, account.reset = 0, math.ceil(now + self.search_window)
        if account.used >= self.searches:
            raise Refusal(403, "API rate limit exceeded.")
        account.used += 1

    def search_headers(self, installation: int | None) -> dict[str, str]:
        account = self._searches[installation]
        return _headers("search", self.searches, account.used, account.reset)

    def refund(self, installation: int | None) -> None:
        """An answer of 304 is free."""
        self._accounts[installation].used -= 1

    def headers(self, installation: int | None) -> dict[str, str]:
        account = self._accounts[installation]
        if self.per_hour is None and not account.spent:
            return {}
        limit = self.per_hour or 0
        used = limit if account.spent else account.used
        return _headers("core", limit, used, account.reset)


def _headers(resource: str, limit: int, used: int, reset: float) -> dict[str, str]:
    return {
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Used": str(used),
        "X-RateLimit-Remaining": str(max(limit - used, 0)),
        "X-RateLimit-Reset": str(int(reset)),
        "X-RateLimit-Resource": resource,
    }
