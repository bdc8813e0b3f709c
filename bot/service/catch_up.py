"""Takes up the deliveries that GitHub could not hand over, since it never tries again by itself."""

import asyncio
import time
from dataclasses import dataclass

import structlog

from bot.github.api import Api
from bot.github.app_calls import Attempt, attempts, payload_of
from bot.github.errors import Refused
from bot.github.retry import READ, retry
from bot.jobs.events import Ignored, job_from_event, may_need_job
from bot.jobs.job import Job
from bot.model import BadInput
from bot.service.metrics import Metrics
from bot.service.worker import entry_for
from bot.store.periodic_tasks import PeriodicTasks
from bot.store.queue import Queue, partition_prefix

# GitHub keeps deliveries for 3 days, and Enterprise Server for 7.
KEPT_SECONDS = 7 * 86_400
# An attempt can appear in GitHub's log well after the time that it bears.
_OVERLAP_SECONDS = 1800
_PAGE = 100
_FETCHERS = 8
_MOST_ERRORS = 10


@dataclass
class CatchUp:
    """Queues missed deliveries. It reads them from the API, which works while the webhook URL is wrong."""

    api: Api
    queue: Queue
    periodic_tasks: PeriodicTasks
    metrics: Metrics
    dry_run: bool

    def __post_init__(self) -> None:
        # What a dry run has seen is still unanswered.
        self._mode = partition_prefix(self.dry_run)
        self.name = f"{self._mode}catch-up"
        self._log = structlog.get_logger().bind()

    async def run(self) -> None:
        """Takes up each failed delivery once. Raises if any is left."""
        since = (await self.periodic_tasks.covered_until(self.name) or 0) - _OVERLAP_SECONDS
        too_old = time.time() - KEPT_SECONDS
        seen: set[str] = set()
        failed: list[Attempt] = []
        errors: list[Exception] = []
        newest, read = 0.0, 0
        async for attempt in attempts(self.api):
            at, read = attempt.delivered_at.timestamp(), read + 1
            newest = max(newest, at)
            # Newest first, so only a delivery's latest attempt counts.
            if attempt.guid not in seen and at > too_old and may_need_job(attempt.event, attempt.action):
                seen.add(attempt.guid)
                failed += [] if attempt.succeeded else [attempt]
            if read % _PAGE == 0:
                # Page by page, so that the work is kept should this run not reach the end.
                await self._take_up_all(failed, errors)
                if at < max(since, too_old):
                    break
        await self._take_up_all(failed, errors)
        if errors:
            raise errors[0]
        if newest:
            await self.periodic_tasks.cover(self.name, min(newest, time.time()))

    async def _take_up_all(self, failed: list[Attempt], errors: list[Exception]) -> None:
        """Empties `failed`, oldest first. A payload that cannot be had joins `errors` and stops no other."""

        async def fetcher() -> None:
            while failed and len(errors) < _MOST_ERRORS:
                try:
                    await self._take_up(failed.pop())
                except Exception as error:
                    errors.append(error)

        await asyncio.gather(*(fetcher() for _ in range(_FETCHERS)))
        if len(errors) >= _MOST_ERRORS:
            raise errors[0]

    async def _take_up(self, attempt: Attempt) -> None:
        key = self._mode + attempt.guid
        if await self.periodic_tasks.is_caught_up(key):
            return
        job: Job | Ignored
        try:
            payload = await retry(lambda: payload_of(self.api, attempt), READ)
            job = job_from_event(attempt.event, payload)
        except (BadInput, Refused) as error:
            job = Ignored(str(error))
        if isinstance(job, Ignored):
            await self.periodic_tasks.catch_up(key, lambda connection: None)
            self._log.info(
                "delivery ignored", delivery=attempt.guid, trigger=attempt.event, reason=job.reason
            )
            return
        entry = entry_for(job, attempt.delivered_at.timestamp(), dry_run=self.dry_run)
        await self.periodic_tasks.catch_up(key, lambda connection: self.queue.insert(connection, [entry]))
        self.metrics.delivered(attempt.event, "caught_up")
        self._log.info(
            "delivery caught up",
            delivery=attempt.guid,
            trigger=job.event,
            repository=job.repository,
            number=job.number,
        )
