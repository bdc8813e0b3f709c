"""Keeps the jobs that were given up on, for `firstreply retry`."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.queue import Partition, QueuedJob, queue_on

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
            for row in connection.execute(
                _FAILED.delete().where(_FAILED.c.id == id).returning(_FAILED)
            ).all():
                partition = Partition.named(row.lane)
                entry = QueuedJob(
                    partition=partition, lock=row.lock, payload=row.payload, received_at=row.received_at
                )
                queue.insert(connection, [entry])

    await database.run(work)


async def prune_failed_jobs(database: Database, failed_before: float) -> None:
    statement = _FAILED.delete().where(_FAILED.c.failed_at < failed_before)
    await database.run(lambda connection: connection.execute(statement).close())
