"""Takes jobs from the queue, runs many at once, and stores how each attempt ended."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import structlog

from bot.github.errors import (
    InstallationGone,
    NotFound,
    RateLimited,
    Refused,
    Transient,
    UnknownOutcome,
    VersionRetired,
)
from bot.github.retry import RetryPolicy, retry
from bot.jobs.job import Job
from bot.jobs.runner import Runner
from bot.service.logs import describe
from bot.service.metrics import Metrics
from bot.service.timings import Timings
from bot.service.write_limiter import SharedWriteLimiter, SlotTaken, held_installations, hold_writes
from bot.store.database import Database, DatabaseUnavailable
from bot.store.failed_jobs import keep_as_failed
from bot.store.queue import Capacity, Claim, ClaimLost, Limits, Partition, Queue, QueuedJob, partition_prefix

# These are refusals like a missing permission, but no operator can fix them.
_CLOSED_TO_US = ("locked", "archived", "transferred")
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


def entry_for(job: Job, received_at: float, *, dry_run: bool) -> QueuedJob:
    return QueuedJob(
        partition=Partition(job.installation or 0, job.repository_id, dry_run),
        # A dry run's leftovers must not block the live job for the same issue.
        lock=partition_prefix(dry_run) + job.lock,
        payload=job.encode(),
        received_at=received_at,
    )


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
    if isinstance(error, RateLimited | SlotTaken):
        return NextStep("postponed", str(error), error.wait)
    if isinstance(error, VersionRetired):
        return NextStep("failed", str(error))
    if isinstance(error, Refused):
        gone = isinstance(error, NotFound | InstallationGone)
        closed = any(word in str(error).lower() for word in _CLOSED_TO_US)
        return NextStep("ended" if gone or closed else "failed", str(error))
    in_doubt = isinstance(error, UnknownOutcome) or (has_written and not isinstance(error, Transient))
    settle = timings.settle if in_doubt else 0.0
    if not isinstance(error, Exception):
        return NextStep("postponed", "the service is stopping", settle)
    if timings.has_retries_left(failures):
        return NextStep("retried", describe(error), max(settle, timings.back_off(failures)))
    return NextStep("failed", f"gave up after {failures + 1} attempts: {describe(error)}")


class Worker:
    """Runs this process's share of the queue."""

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
        self._capacity = Capacity(limits=limits, dry_run=dry_run)
        self._log = structlog.get_logger().bind()
        self._attempts: dict[asyncio.Task[None], Claim] = {}
        self._woken = asyncio.Event()
        self._holds_read_at = 0.0
        self._burst_until = 0.0
        self._failing = False
        self._looked_at = time.monotonic()

    @property
    def is_healthy(self) -> bool:
        """Whether its last look at the queue succeeded, and was recent."""
        return not self._failing and time.monotonic() - self._looked_at < self._timings.stalled

    def wake(self) -> None:
        self._woken.set()

    def yield_to_deliveries(self) -> None:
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
        for seconds in (self._timings.grace, _SECONDS_TO_HAND_BACK):
            if self._attempts:
                await asyncio.wait(self._attempts, timeout=seconds)
            for attempt in self._attempts:
                attempt.cancel()
        await asyncio.gather(*self._attempts, return_exceptions=True)

    async def _start_due_jobs(self) -> None:
        if time.monotonic() - self._holds_read_at >= self._timings.poll:
            self._held = await held_installations(self._database)
            self._holds_read_at = time.monotonic()
        capacity = self._capacity
        if time.monotonic() < self._burst_until:
            await asyncio.sleep(_SECONDS_PER_ROUND_IN_A_BURST)
            capacity = replace(capacity, at_most=_JOBS_PER_ROUND_IN_A_BURST)
        running = tuple(claim.entry.partition for claim in self._attempts.values())
        for claim in await self._queue.claim(replace(capacity, running=running, held=self._held)):
            attempt = asyncio.create_task(self._attempt(claim))
            self._attempts[attempt] = claim
            attempt.add_done_callback(self._forget)
            # There may be more than one claim brings.
            self.wake()

    def _forget(self, attempt: asyncio.Task[None]) -> None:
        del self._attempts[attempt]
        self.wake()

    async def _attempt(self, claim: Claim) -> None:
        installation = claim.entry.partition.installation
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
            step = next_step(error, claim.failures, limiter.has_written, self._timings)
            self._log.log(
                _LEVELS[step.result],
                f"job {step.result}",
                **_about(job),
                reason=step.reason,
                attempt=claim.failures + 1,
                wait=round(step.wait, 1),
            )
            self._metrics.job_ended(step.result)
            if isinstance(error, RateLimited):
                self._held |= {installation}
                await self._persist(lambda: hold_writes(self._database, installation, step.wait))
            await self._persist(lambda: self._carry_out(step, claim, job))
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

    async def _carry_out(self, step: NextStep, claim: Claim, job: Job | None) -> None:
        if step.result == "ended":
            await self._queue.finish(claim)
        elif step.result == "failed":
            entry = replace(claim.entry, payload=job.without_text().encode()) if job else claim.entry
            description = f"{job.repository}#{job.number} ({job.event})" if job else claim.entry.lock
            await self._queue.finish(claim, keep_as_failed(entry, description, step.reason))
        else:
            failed = step.result == "retried"
            # Jobs that failed together should not all come back together.
            wait = step.wait * (random.uniform(1, 1.1) if failed else 1)
            await self._queue.postpone(claim, wait, failed=failed)

    async def _persist(self, save: Callable[[], Awaitable[None]]) -> None:
        """Repeats `save` through a database outage. Meanwhile the job keeps its lock and counts as running."""
        while True:
            with suppress(DatabaseUnavailable):
                return await save()
            await asyncio.sleep(self._timings.poll)


def _about(job: Job | None) -> dict[str, object]:
    return {"repository": job.repository, "number": job.number, "trigger": job.event} if job else {}
