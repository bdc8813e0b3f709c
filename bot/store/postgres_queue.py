"""The queue for several machines: procrastinate's jobs, locks and heartbeats on PostgreSQL.

Its queries run in our transactions, so a step and the check that the job is still ours commit together.
They are not its public interface, so pyproject.toml pins its minor version.
Each partition is one of its queues, which lets a worker pass over a busy or rate-limited one.
"""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from procrastinate import SyncPsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job
from procrastinate.manager import JobManager
from procrastinate.sql import queries
from sqlalchemy.exc import IntegrityError

from bot.store.clock import clock, tick
from bot.store.database import Batches, Database, DatabaseUnavailable, Rows, first_line
from bot.store.queue import Backlog, Capacity, Claim, ClaimLost, Partition, QueuedJob, partition_prefix

_TASK = "firstreply.v1"
_FORGET_WORKERS_AFTER = 3600
# procrastinate claims one job a query, and a transaction should stay short.
_CLAIMS_PER_PARTITION = 16


class PostgresQueue:
    """The Queue on PostgreSQL. A worker with no heartbeat for `stalled` seconds is taken for dead."""

    def __init__(self, database: Database, settle: float, stalled: float) -> None:
        self._database = database
        self._settle = settle
        self._stalled = stalled
        self._manager = JobManager(SyncPsycopgConnector())
        self._additions: Batches[QueuedJob, None] = Batches(self._add_all)
        self._worker: int | None = None
        # Each claim that this worker runs, by id, with procrastinate's count of attempts as its fence.
        self._running: dict[int, tuple[Claim, int]] = {}
        self._claim_in_doubt = False

    async def add(self, entry: QueuedJob) -> None:
        await self._additions.submit(entry)

    async def _add_all(self, entries: Sequence[QueuedJob]) -> list[None]:
        await self._database.run(lambda connection: self.insert(connection, entries))
        return [None] * len(entries)

    def insert(self, connection: sa.Connection, entries: Collection[QueuedJob]) -> None:
        jobs = [
            Job(
                queue=entry.partition.name,
                task_name=_TASK,
                lock=entry.lock,
                queueing_lock=None,
                task_kwargs={"payload": entry.payload, "received_at": entry.received_at, "failures": 0},
            )
            for entry in entries
        ]
        try:
            self._manager.batch_defer_jobs(jobs, connection=connection.connection.driver_connection)
        except ConnectorException as error:
            raise DatabaseUnavailable(first_line(error.__cause__ or error)) from None

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        self._running.clear()
        await self.heartbeat()
        yield
        with suppress(DatabaseUnavailable):
            await self._database.run(lambda it: _query(it, "unregister_worker", worker_id=self._worker))

    async def heartbeat(self) -> None:
        """Send a heartbeat, and release the jobs of workers that no longer do."""
        await self._database.run(tick)
        self._worker = await self._database.run(self._beat)
        await self._database.run(self._release_stalled)

    def _beat(self, connection: sa.Connection) -> int:
        _query(connection, "update_heartbeat", worker_id=self._worker)
        known = _sql(connection, "SELECT id FROM procrastinate_workers WHERE id = %(id)s", id=self._worker)
        return int(known.scalar() or _query(connection, "register_worker").scalar_one())

    def _release_stalled(self, connection: sa.Connection) -> None:
        stalled = _query(
            connection,
            "select_stalled_jobs_by_heartbeat",
            queue=None,
            task_name=_TASK,
            seconds_since_heartbeat=self._stalled,
        )
        for job in sorted(stalled.all(), key=lambda job: job.id):
            if _lock(connection, job.id, job.attempts):
                _retry(connection, job.id, self._settle)
        _query(connection, "prune_stalled_workers", seconds_since_heartbeat=_FORGET_WORKERS_AFTER)

    async def claim(self, capacity: Capacity) -> list[Claim]:
        running = list(self._running) if self._claim_in_doubt else None
        attempts: dict[int, int] = {}

        def work(connection: sa.Connection) -> list[Claim]:
            def take(partition: Partition, most: int) -> list[Claim]:
                claims: list[Claim] = []
                while len(claims) < min(most, _CLAIMS_PER_PARTITION):
                    job = _query(
                        connection, "fetch_job", queues=[partition.name], worker_id=self._worker
                    ).one()
                    if job.id is None:
                        break
                    attempts[job.id] = job.attempts
                    claims.append(_claim(job, partition))
                return claims

            if running is not None:
                self._release_unknown(connection, running)
            return capacity.fill(_due_partitions(connection, capacity.dry_run), take)

        self._claim_in_doubt = True
        try:
            claims = await self._database.run(work)
        except IntegrityError:  # Another worker took the same lock at the same moment.
            return []
        self._claim_in_doubt = False
        self._running |= {claim.id: (claim, attempts[claim.id]) for claim in claims}
        return claims

    def _release_unknown(self, connection: sa.Connection, running: list[int]) -> None:
        """Frees the jobs of a claim that was committed though its answer was lost."""
        statement = """
            SELECT id FROM procrastinate_jobs
            WHERE status = 'doing' AND worker_id = %(worker)s AND id <> ALL(%(running)s::bigint[]) FOR UPDATE
        """
        for id in _sql(connection, statement, worker=self._worker, running=running).scalars().all():
            _retry(connection, id, 0)

    def begin_write(self, connection: sa.Connection, claim: Claim) -> None:
        if not self._still_ours(connection, claim):
            raise ClaimLost

    async def finish(self, claim: Claim, also: Callable[[sa.Connection], None] | None = None) -> None:
        def work(connection: sa.Connection) -> None:
            _query(connection, "finish_job", job_id=claim.id, status="succeeded", delete_job=True)
            if also:
                also(connection)

        await self._end(claim, work)

    async def postpone(self, claim: Claim, seconds: float, *, failed: bool) -> None:
        def work(connection: sa.Connection) -> None:
            statement = """
                UPDATE procrastinate_jobs SET args = args || jsonb_build_object('failures', %(failures)s::int)
                WHERE id = %(id)s
            """
            _sql(connection, statement, id=claim.id, failures=claim.failures + failed)
            _retry(connection, claim.id, seconds)

        await self._end(claim, work)

    async def _end(self, claim: Claim, work: Callable[[sa.Connection], None]) -> None:
        await self._database.run(lambda it: work(it) if self._still_ours(it, claim) else None)
        if self._attempts(claim) is not None:
            del self._running[claim.id]

    def _attempts(self, claim: Claim) -> int | None:
        latest, attempts = self._running.get(claim.id, (None, None))
        return attempts if latest is claim else None

    def _still_ours(self, connection: sa.Connection, claim: Claim) -> bool:
        attempts = self._attempts(claim)
        return attempts is not None and _lock(connection, claim.id, attempts)

    async def backlog(self, *, dry_run: bool = False) -> Backlog:
        statement = """
            WITH unfinished AS (SELECT id FROM procrastinate_jobs WHERE starts_with(queue_name, %(prefix)s))
            SELECT count(*), (SELECT (args->>'received_at')::float FROM procrastinate_jobs
                WHERE id = (SELECT min(id) FROM unfinished)) FROM unfinished
        """
        prefix = partition_prefix(dry_run)
        jobs, oldest = await self._database.run(lambda it: _sql(it, statement, prefix=prefix).one())
        return Backlog(jobs=jobs, oldest=oldest)

    async def drop_dry_runs(self, received_before: float) -> None:
        statement = """
            DELETE FROM procrastinate_jobs WHERE status = 'todo' AND starts_with(queue_name, %(prefix)s)
                AND (args->>'received_at')::float < %(before)s
        """
        await self._database.run(
            lambda it: _sql(it, statement, prefix=partition_prefix(True), before=received_before)
        )


def _sql(connection: sa.Connection, statement: str, **values: object) -> Rows:
    return connection.exec_driver_sql(statement, values)


def _query(connection: sa.Connection, name: str, **values: object) -> Rows:
    return _sql(connection, queries[name], **values)


def _due_partitions(connection: sa.Connection, dry_run: bool) -> list[Partition]:
    statement = """
        SELECT queue_name FROM procrastinate_jobs
        WHERE status = 'todo' AND starts_with(queue_name, %(prefix)s)
            AND coalesce(scheduled_at <= now(), true)
        GROUP BY queue_name ORDER BY min(id)
    """
    return [
        Partition.named(name)
        for name in _sql(connection, statement, prefix=partition_prefix(dry_run)).scalars()
    ]


def _claim(job: Any, partition: Partition) -> Claim:
    entry = QueuedJob(
        partition=partition, lock=job.lock, payload=job.args["payload"], received_at=job.args["received_at"]
    )
    return Claim(id=job.id, entry=entry, failures=job.args["failures"])


def _lock(connection: sa.Connection, id: int, attempts: int) -> bool:
    """Lock the job's row, unless that attempt at it has ended."""
    statement = """
        SELECT 1 FROM procrastinate_jobs
        WHERE id = %(id)s AND status = 'doing' AND attempts = %(attempts)s FOR UPDATE
    """
    return _sql(connection, statement, id=id, attempts=attempts).first() is not None


def _retry(connection: sa.Connection, id: int, seconds: float) -> None:
    due = datetime.fromtimestamp(clock(connection) + seconds, UTC)
    _query(
        connection,
        "retry_job",
        job_id=id,
        retry_at=due,
        new_priority=None,
        new_queue_name=None,
        new_lock=None,
    )
