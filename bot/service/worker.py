"""Takes jobs from the queue, runs many at once, and stores how each attempt ended."""

import asyncio
import itertools
import logging
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.github.errors import RateLimited
from bot.github.retry import RetryPolicy, retry
from bot.jobs.job import Job, Outcome
from bot.jobs.runner import Runner
from bot.service.job_ends import is_decision, next_step
from bot.service.logs import describe
from bot.service.metrics import Metrics
from bot.service.timings import Timings
from bot.service.write_limiter import SharedWriteLimiter, held_installations, hold_writes
from bot.store.database import Database, DatabaseUnavailable
from bot.store.log import DecisionLog, LogEntry
from bot.store.parked_jobs import keep_as_failed, keep_for_rerun, queue_due_reruns
from bot.store.queue import Capacity, Claim, Partition, Queue, QueuedJob, partition_prefix

_LEVELS = {
    "ended": logging.INFO,
    "postponed": logging.INFO,
    "retried": logging.WARNING,
    "failed": logging.ERROR,
}
_SECONDS_TO_HAND_BACK = 2.0
# With waits that double from 5 s, a lookup is tried for nearly six hours.
_MAX_RERUNS = 12
_DATABASE_FAILURES_TO_REPORT = 3
_DATABASE_FAILURE_COUNTS_FOR = 120.0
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


@dataclass
class Worker:
    """Runs this process's share of the queue."""

    database: Database
    queue: Queue
    runner: Runner
    writes_per_minute: int
    metrics: Metrics
    timings: Timings
    dry_run: bool

    def __post_init__(self) -> None:
        self._held: frozenset[int] = frozenset()
        self._log = structlog.get_logger().bind()
        self._attempts: dict[asyncio.Task[None], Claim] = {}
        self._woken = asyncio.Event()
        self._polled_at = 0.0
        self._burst_until = 0.0
        self._decisions = DecisionLog(self.database)
        # What the database keeps failing. Another worker may finish it, so each entry ends by itself.
        self._stuck_until: dict[object, float] = {}
        self._failing = False
        self._looked_at = time.monotonic()

    @property
    def is_healthy(self) -> bool:
        """Whether its last look at the queue succeeded, and was recent."""
        return not self._failing and time.monotonic() - self._looked_at < self.timings.stalled

    @property
    def is_failing_on_database(self) -> bool:
        """Whether unfinished jobs keep failing on the database, as they do when one table is damaged."""
        return any(until > time.monotonic() for until in self._stuck_until.values())

    def wake(self) -> None:
        self._woken.set()

    def yield_to_deliveries(self) -> None:
        """Starts few jobs for a moment: a stored job can wait, but a delivery has one short chance."""
        self._burst_until = time.monotonic() + _SECONDS_PER_ROUND_IN_A_BURST

    async def work(self) -> None:
        """Starts jobs as they come due, until cancelled."""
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
                await asyncio.sleep(self.timings.poll)
            poll = loop.call_later(self.timings.poll, self.wake)
            await self._woken.wait()
            poll.cancel()

    async def stop(self) -> None:
        """Lets running jobs finish, then hands the rest back. Any left are recovered as after a crash."""
        for seconds in (self.timings.grace, _SECONDS_TO_HAND_BACK):
            if self._attempts:
                await asyncio.wait(self._attempts, timeout=seconds)
            for attempt in self._attempts:
                attempt.cancel()
        await asyncio.gather(*self._attempts, return_exceptions=True)

    async def _start_due_jobs(self) -> None:
        if time.monotonic() - self._polled_at >= self.timings.poll:
            self._held = await held_installations(self.database)
            await queue_due_reruns(self.database, self.queue)
            self._polled_at = time.monotonic()
        capacity = Capacity(dry_run=self.dry_run)
        if time.monotonic() < self._burst_until:
            await asyncio.sleep(_SECONDS_PER_ROUND_IN_A_BURST)
            capacity = replace(capacity, at_most=_JOBS_PER_ROUND_IN_A_BURST)
        running = tuple(claim.entry.partition for claim in self._attempts.values())
        for claim in await self.queue.claim(replace(capacity, running=running, held=self._held)):
            attempt = asyncio.create_task(self._attempt(claim))
            self._attempts[attempt] = claim
            attempt.add_done_callback(self._forget)
            # There may be more than one claim brings.
            self.wake()

    def _forget(self, attempt: asyncio.Task[None]) -> None:
        del self._attempts[attempt]
        self.wake()

    async def _attempt(self, claim: Claim) -> None:
        limiter = SharedWriteLimiter(
            database=self.database,
            installation=claim.entry.partition.installation,
            writes_per_minute=self.writes_per_minute,
            on_write=lambda connection: self.queue.begin_write(connection, claim),
        )
        job = None
        replies: list[Outcome] = []

        def on_reply(reply: Outcome) -> None:
            replies.append(reply)
            self.metrics.replied(claim.entry.received_at, reply)

        try:
            job = Job.decode(claim.entry.payload)
            policy = RetryPolicy(first_wait=self.timings.first_retry, lag=self.timings.lag)
            outcome = await retry(partial(self.runner.run, job, on_reply, limiter), policy)
        except (Exception, asyncio.CancelledError) as error:
            await self._log_decisions(job, replies)
            await self._after_error(claim, job, error, limiter.has_written)
        else:
            await self._log_decisions(job, [outcome] if outcome.posted else [*replies, outcome])
            await self._after_success(claim, job, outcome)

    async def _after_success(self, claim: Claim, job: Job, outcome: Outcome) -> None:
        reruns, rerun = job.reruns or 0, None
        if outcome.retry_after is not None and reruns < _MAX_RERUNS:
            entry = replace(claim.entry, payload=replace(job.without_text(), reruns=reruns + 1).encode())
            rerun = keep_for_rerun(
                entry, job.kind, max(outcome.retry_after, self.timings.first_rerun * 2**reruns)
            )
        self._log.info(
            "job done",
            **_about(job),
            reason=outcome.reason,
            findings=outcome.findings,
            shadowed=outcome.shadowed,
            writes=outcome.writes,
            **({"rerun": True} if rerun else {}),
        )
        self.metrics.job_done(outcome)
        await self._persist(lambda: self.queue.finish(claim, rerun))
        self._stuck_until.pop(claim.id, None)

    async def _after_error(
        self, claim: Claim, job: Job | None, error: BaseException, has_written: bool
    ) -> None:
        step = next_step(error, claim.failures, has_written, self.timings)
        self._log.log(
            _LEVELS[step.result],
            f"job {step.result}",
            **_about(job),
            reason=step.reason,
            attempt=claim.failures + 1,
            wait=round(step.wait, 1),
        )
        self.metrics.job_ended(step.result)
        if isinstance(error, DatabaseUnavailable | SQLAlchemyError):
            self._note_database_failure(claim.id, claim.failures + 1)
        if isinstance(error, RateLimited):
            installation = claim.entry.partition.installation
            self._held |= {installation}
            await self._persist(lambda: hold_writes(self.database, installation, step.wait))
        if step.result in ("retried", "postponed"):
            failed = step.result == "retried"
            # Jobs that failed together should not all come back together.
            wait = step.wait * (random.uniform(1, 1.1) if failed else 1)
            await self._persist(lambda: self.queue.postpone(claim, wait, failed=failed))
            return
        keep, reason = None, step.reason
        if step.result == "failed":
            entry = replace(claim.entry, payload=job.without_text().encode()) if job else claim.entry
            description = f"{job.repository}#{job.number} ({job.event})" if job else claim.entry.lock
            keep, reason = keep_as_failed(entry, description, reason), f"the job failed: {reason}"
        await self._log_decisions(job, [Outcome(reason=reason)])
        await self._persist(lambda: self.queue.finish(claim, keep))

    async def _log_decisions(self, job: Job | None, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            if job and is_decision(job, outcome):
                entry = LogEntry(
                    at=time.time(),
                    issue=job.issue_ref,
                    reason=outcome.reason,
                    findings=outcome.findings,
                    shadowed=outcome.shadowed,
                    labels=outcome.labels,
                )
                await self._persist(partial(self._decisions.add, entry))

    async def _persist(self, save: Callable[[], Awaitable[None]]) -> None:
        """Repeats `save` through a database outage. Meanwhile the job keeps its lock and counts as running."""
        for failures in itertools.count(1):
            try:
                await save()
                break
            except DatabaseUnavailable as error:
                if failures == 1:
                    self._log.warning("cannot store a job's result", reason=describe(error))
                self._note_database_failure(save, failures)
            await asyncio.sleep(self.timings.poll)
        self._stuck_until.pop(save, None)

    def _note_database_failure(self, work: object, failures: int) -> None:
        now = time.monotonic()
        self._stuck_until = {key: until for key, until in self._stuck_until.items() if until > now}
        if failures >= _DATABASE_FAILURES_TO_REPORT:
            self._stuck_until[work] = now + _DATABASE_FAILURE_COUNTS_FOR


def _about(job: Job | None) -> dict[str, object]:
    return {"repository": job.repository, "number": job.number, "trigger": job.event} if job else {}
