"""Fetches the facts that a job's lookups ask for, within a deadline and at most once for an issue."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from bot.facts import Facts, Lookup, Unknown
from bot.github.api import Api
from bot.lookups.fetch import PATIENCE_SECONDS, Lookups, Scope
from bot.model import Issue

_KEEP_SECONDS = 3600
_MAX_KEPT = 1000


class RecentAnswers:
    """The answers for recent issues, so that a job which runs again, or a follow-up, searches no second time."""

    def __init__(self) -> None:
        self.lookups = Lookups()
        self._kept: OrderedDict[object, tuple[float, object]] = OrderedDict()

    def get(self, key: object) -> tuple[float, object] | None:
        kept = self._kept.get(key)
        return kept if kept and time.monotonic() < kept[0] else None

    def keep(self, key: object, answer: object) -> None:
        self._kept[key] = time.monotonic() + _KEEP_SECONDS, answer
        if len(self._kept) > _MAX_KEPT:
            self._kept.popitem(last=False)


class FactFetcher:
    """One job's facts. All its lookups together get PATIENCE_SECONDS, after which they are unknown."""

    def __init__(self, recent: RecentAnswers, api: Api, lock: str, providers: Sequence[str]) -> None:
        self._recent, self._api, self._providers = recent, api, providers
        self._key = lock, *providers
        self.facts: Facts = {}
        self.seconds = 0.0

    @property
    def retry_after(self) -> float | None:
        """The seconds until the first of the failed lookups may succeed, if any may."""
        waits = (each.wait for each in self.facts.values() if isinstance(each, Unknown) and each.retry)
        return min(waits, default=None)

    async def fetch(self, issue: Issue, wanted: Sequence[Lookup[Any]]) -> None:
        known = {lookup: kept[1] for lookup in wanted if (kept := self._recent.get((self._key, lookup)))}
        scope = Scope(issue=issue, providers=self._providers, api=self._api.for_lookups())
        started = time.monotonic()
        missing = (lookup for lookup in wanted if lookup not in known)
        fetched = await self._recent.lookups.fetch(missing, scope, max(PATIENCE_SECONDS - self.seconds, 0))
        self.seconds += time.monotonic() - started
        for lookup, answer in fetched.items():
            if not isinstance(answer, Unknown):
                self._recent.keep((self._key, lookup), answer)
        self.facts = {**self.facts, **known, **fetched}
