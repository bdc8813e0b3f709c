"""Jobs that wait outside the queue: those that failed, and those that will try a lookup again."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

import sqlalchemy as sa

from bot.store.clock import clock
from bot.store.database import Database, Rows, run_sql
from bot.store.queue import Partition, Queue, QueuedJob, queue_on

_FAILED = sa.table(
    "failed_jobs",
    *map(sa.column, ("id", "lane", "lock", "received_at", "failed_at", "description", "reason", "payload")),
)


@dataclass(frozen=True, kw_only=True, slots=True)
class FailedJob:
    id: int
    description: str
    reason: str
    failed_at: float


def keep_as_failed(entry: QueuedJob, description: str, reason: str) -> Callable[[sa.Connection], None]:
    """The work that stores a failed job, to pass to `Queue.finish`."""
    statement = _FAILED.insert().values(
        lane=entry.partition.name,
        lock=entry.lock,
        received_at=entry.received_at,
        failed_at=time.time(),
        description=description,
        reason=reason,
        payload=entry.payload,
    )
    return lambda connection: connection.execute(statement).close()


async def failed_jobs(database: Database) -> list[FailedJob]:
    """The failed jobs, oldest first."""
    query = sa.select(_FAILED.c.id, _FAILED.c.description, _FAILED.c.reason, _FAILED.c.failed_at)
    rows = await database.run(lambda connection: connection.execute(query.order_by(_FAILED.c.id)).all())
    return [FailedJob(**row._asdict()) for row in rows]


async def count_failed_jobs(database: Database) -> int:
    query = sa.select(sa.func.count()).select_from(_FAILED)
    return await database.run(lambda connection: connection.execute(query).scalar_one())


async def retry_failed_jobs(database: Database, ids: Collection[int]) -> None:
    """Move these jobs back into the queue, each with its full share of retries."""
    queue = queue_on(database)

    def work(connection: sa.Connection) -> None:
        for id in sorted(ids):
            _requeue(
                connection,
                queue,
                connection.execute(_FAILED.delete().where(_FAILED.c.id == id).returning(_FAILED)),
            )

    await database.run(work)


async def prune_failed_jobs(database: Database, failed_before: float) -> None:
    statement = _FAILED.delete().where(_FAILED.c.failed_at < failed_before)
    await database.run(lambda connection: connection.execute(statement).close())


def keep_for_rerun(entry: QueuedJob, kind: str, seconds: float) -> Callable[[sa.Connection], None]:
    """The work that stores a job to be queued again later, to pass to `Queue.finish`.

    In the queue it would hold up its issue's other jobs until then. An issue has one of each `kind` at most.
    """
    statement = """
        INSERT INTO reruns VALUES (:lock, :kind, :lane, :received_at, :due_at, :payload)
        ON CONFLICT (lock, kind) DO UPDATE SET due_at = :due_at, payload = :payload
    """
    values = {
        "lock": entry.lock,
        "lane": entry.partition.name,
        "received_at": entry.received_at,
        "payload": entry.payload,
    }
    return lambda it: run_sql(it, statement, kind=kind, due_at=clock(it) + seconds, **values).close()


async def queue_due_reruns(database: Database, queue: Queue) -> None:
    statement = "DELETE FROM reruns WHERE due_at <= :now RETURNING *"
    await database.run(lambda it: _requeue(it, queue, run_sql(it, statement, now=clock(it))))


def _requeue(connection: sa.Connection, queue: Queue, rows: Rows) -> None:
    entries = [
        QueuedJob(
            partition=Partition.named(row.lane),
            lock=row.lock,
            payload=row.payload,
            received_at=row.received_at,
        )
        for row in rows
    ]
    if entries:
        queue.insert(connection, entries)
