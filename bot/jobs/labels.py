"""Gives a label its colour and description before the bot first uses it. GitHub would make it grey."""

import time
from collections.abc import Iterable

from bot.github.issues import IssueCalls
from bot.jobs.job import WriteLimiter
from bot.matching.schema import Settings
from bot.planning.issue_state import has_name

_CERTAIN = ("0e8a16", "The cause is known, and an automatic reply explains it")
_LIKELY = ("fbca04", "An automatic reply suggests a possible cause")
_OTHER = ("c5def5", "Added automatically")
_REMEMBER_SECONDS = 86_400
_MAX_REMEMBERED = 10_000


class LabelMaker:
    def __init__(self) -> None:
        self._made: dict[tuple[int, str], float] = {}

    async def ensure(
        self,
        calls: IssueCalls,
        limiter: WriteLimiter,
        repository_id: int,
        settings: Settings,
        names: Iterable[str],
    ) -> bool:
        """Creates each label that this process has not lately. Returns True if the rate limit made it wait."""
        waited = False
        for name in names:
            key = (repository_id, name.casefold())
            if time.monotonic() < self._made.get(key, 0.0):
                continue
            waited |= await limiter.spend()
            await calls.create_label(name, *_look(settings, name))
            if len(self._made) >= _MAX_REMEMBERED:
                del self._made[next(iter(self._made))]
            self._made[key] = time.monotonic() + _REMEMBER_SECONDS
        return waited


def _look(settings: Settings, name: str) -> tuple[str, str]:
    labels = settings.labels
    if has_name(labels.certain, name):
        return _CERTAIN
    return _LIKELY if has_name(labels.likely, name) else _OTHER
