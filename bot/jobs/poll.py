"""Looks at recent replies again, since GitHub sends no webhook for a reaction."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence

from bot.github.auth import GitHub
from bot.github.errors import GitHubError, InstallationGone, Refused
from bot.github.issues import IssueCalls
from bot.jobs.ports import Records
from bot.jobs.sight import Sight
from bot.planning.feedback import IssueRef

# A look is two calls, so this is 4% of the smallest quota that an installation has.
LOOKS_PER_HOUR = 100
_LOOKS_PER_ROUND = 20
_SPARE_QUOTA = 0.5
_INSTALLATIONS_AT_ONCE = 4


class ReactionPoll:
    """It only reads, so it needs no lock on the issue, and it raises no GitHubError."""

    def __init__(self, github: GitHub, records: Records) -> None:
        self._github = github
        self._records = records
        self._looks: dict[int, list[float]] = defaultdict(list)
        self._slots = asyncio.Semaphore(_INSTALLATIONS_AT_ONCE)

    async def look_at_due(self) -> None:
        await self._look_at(await self._records.take_due(time.time(), _LOOKS_PER_ROUND))

    async def look_at_latest(self, count: int) -> list[str]:
        """Each installation's latest replies, whether or not they are due. Returns what went wrong."""
        return await self._look_at(await self._records.take_due(time.time(), count, everything=True))

    async def _look_at(self, places: Sequence[IssueRef]) -> list[str]:
        by_installation = defaultdict(list)
        for place in places:
            by_installation[place.installation].append(place)
        problems = await asyncio.gather(*(self._look_within(*item) for item in by_installation.items()))
        return [problem for problem in problems if problem]

    async def _look_within(self, installation: int, places: Sequence[IssueRef]) -> str | None:
        api = self._github.api(installation)
        looks = self._looks[installation]
        async with self._slots:
            for place in places:
                looks[:] = [at for at in looks if at > time.monotonic() - 3600]
                if len(looks) >= LOOKS_PER_HOUR or api.quota_left() < _SPARE_QUOTA:
                    return "the quota is being kept for replies"
                looks.append(time.monotonic())
                calls = IssueCalls(api, place.repository, place.number)
                sight = Sight(self._github, calls, self._records, place)
                try:
                    state = await sight.read(await sight.recorded_id())
                    await sight.record_feedback(state, {}, count_reactions=True)
                except GitHubError as error:
                    # One issue that is gone says nothing about the next.
                    if isinstance(error, InstallationGone) or not isinstance(error, Refused):
                        return str(error)
        return None
