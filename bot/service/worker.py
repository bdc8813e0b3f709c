"""Takes jobs from the queue, runs many at once, and stores how each attempt ended."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import structlog

from bot.github.errors import RateLimited
from bot.github.retry import RetryPolicy, retry
from bot.jobs.job import Job
from bot.jobs.runner import Runner
from bot.service.logs import describe
from bot.service.metrics import Metrics
from bot.service.timings import Timings
from bot.service.verdicts import Verdict, verdict_on
from bot.service.write_limiter import SharedWriteLimiter, held_installations, hold_writes
from bot.store.database import Database, DatabaseUnavailable
from bot.store.queue import Claim, Limits, Queue, Room
from bot.store.queues import keep_as_failed

_LEVELS = {
    "ended": logging.INFO,
    "postponed": logging.INFO,
    "retried": logging.WARNING,
    "failed": logging.ERROR,
}
_SECONDS_TO_HAND_BACK = 2.0
# Still far more than GitHub lets an installation write.
_JOBS_PER_ROUND_IN_A_BURST = 16
_SECONDS_PER_ROUND_IN_A_BURST = 0.25


class Worker:
    def __init__(
        self,
        database: Database,
        queue: Queue,
        runner: Runner,
        *,
        writes_per_minute: int,
        metrics: Metrics,
        timings: Timings,
        limits: Limits,
        dry_run: bool,
    ) -> None:
        self._queue = queue
        self._runner = runner
        self._database = database
        self._writes_per_minute = writes_per_minute
        self._held: frozenset[int] = frozenset()
        self._metrics = metrics
        self._timings = timings
        self._room = Room(limits=limits, dry_run=dry_run)
        self._log = structlog.get_logger().bind()
        self._attempts: dict[asyncio.Task[None], Claim] = {}
        self._woken = asyncio.Event()
        self._holds_learnt = 0.0
        self._burst_until = 0.0
        self._failing = False
        self._looked_at = time.monotonic()

    @property
    def is_well(self) -> bool:
        """Whether its last look at the queue succeeded, and was recent."""
        return not self._failing and time.monotonic() - self._looked_at < self._timings.stalled

    def wake(self) -> None:
        self._woken.set()

    def give_way(self) -> None:
        """Start few jobs for a moment: a stored job can wait, but a delivery has one short chance."""
        self._burst_until = time.monotonic() + _SECONDS_PER_ROUND_IN_A_BURST

    async def work(self) -> None:
        """Start jobs as they come due, until cancelled."""
        loop = asyncio.get_running_loop()
        while True:
            self._woken.clear()
            try:
                await self._start_due_jobs()
                self._failing, self._looked_at = False, time.monotonic()
            except Exception as error:
                if not self._failing:
                    self._log.error("cannot take jobs", reason=describe(error))
                self._failing = True
                await asyncio.sleep(self._timings.poll)
            poll = loop.call_later(self._timings.poll, self.wake)
            await self._woken.wait()
            poll.cancel()

    async def stop(self) -> None:
        """Let running jobs finish, then hand the rest back. What cannot be is recovered as after a crash."""
        for patience in (self._timings.grace, _SECONDS_TO_HAND_BACK):
            if self._attempts:
                await asyncio.wait(self._attempts, timeout=patience)
            for attempt in self._attempts:
                attempt.cancel()
        await asyncio.gather(*self._attempts, return_exceptions=True)

    async def _start_due_jobs(self) -> None:
        if time.monotonic() - self._holds_learnt >= self._timings.poll:
            self._held = await held_installations(self._database)
            self._holds_learnt = time.monotonic()
        room = self._room
        if time.monotonic() < self._burst_until:
            await asyncio.sleep(_SECONDS_PER_ROUND_IN_A_BURST)
            room = replace(room, at_most=_JOBS_PER_ROUND_IN_A_BURST)
        running = tuple(claim.entry.lane for claim in self._attempts.values())
        for claim in await self._queue.claim(replace(room, running=running, held=self._held)):
            attempt = asyncio.create_task(self._attempt(claim))
            self._attempts[attempt] = claim
            attempt.add_done_callback(self._forget)
            # There may be more than one claim brings.
            self.wake()

    def _forget(self, attempt: asyncio.Task[None]) -> None:
        del self._attempts[attempt]
        self.wake()

    async def _attempt(self, claim: Claim) -> None:
        installation = claim.entry.lane.installation
        limiter = SharedWriteLimiter(
            database=self._database,
            installation=installation,
            writes_per_minute=self._writes_per_minute,
            on_write=lambda connection: self._queue.begin_write(connection, claim),
        )
        job = None
        try:
            job = Job.decode(claim.entry.payload)
            run = partial(
                self._runner.run, job, partial(self._metrics.replied, claim.entry.received_at), limiter
            )
            outcome = await retry(
                run, RetryPolicy(first_wait=self._timings.first_retry, lag=self._timings.lag)
            )
        except (Exception, asyncio.CancelledError) as error:
            verdict = verdict_on(error, claim.failures, limiter.has_written, self._timings)
            self._log.log(
                _LEVELS[verdict.result],
                f"job {verdict.result}",
                **_about(job),
                reason=verdict.reason,
                attempt=claim.failures + 1,
                wait=round(verdict.wait, 1),
            )
            self._metrics.job_ended(verdict.result)
            if isinstance(error, RateLimited):
                self._held |= {installation}
                await self._persist(lambda: hold_writes(self._database, installation, verdict.wait))
            await self._persist(lambda: self._carry_out(verdict, claim, job))
            return
        self._log.info(
            "job done",
            **_about(job),
            reason=outcome.reason,
            findings=outcome.findings,
            shadowed=outcome.shadowed,
            writes=outcome.writes,
        )
        self._metrics.job_done(outcome)
        await self._persist(lambda: self._queue.finish(claim))

    async def _carry_out(self, verdict: Verdict, claim: Claim, job: Job | None) -> None:
        if verdict.result == "ended":
            await self._queue.finish(claim)
        elif verdict.result == "failed":
            entry = replace(claim.entry, payload=job.without_text().encode()) if job else claim.entry
            description = f"{job.repository}#{job.number} ({job.event})" if job else claim.entry.lock
            await self._queue.finish(claim, keep_as_failed(entry, description, verdict.reason))
        else:
            failed = verdict.result == "retried"
            # Jobs that failed together should not all come back together.
            wait = verdict.wait * (random.uniform(1, 1.1) if failed else 1)
            await self._queue.postpone(claim, wait, failed=failed)

    async def _persist(self, step: Callable[[], Awaitable[None]]) -> None:
        """Outlast a database outage. Meanwhile the job keeps its lock and its place among those running."""
        while True:
            with suppress(DatabaseUnavailable):
                return await step()
            await asyncio.sleep(self._timings.poll)


def _about(job: Job | None) -> dict[str, object]:
    return {"repository": job.repository, "number": job.number, "trigger": job.event} if job else {}
