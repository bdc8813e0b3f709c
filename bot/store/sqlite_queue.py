"""The queue for one machine: a SQLite table, worked by the one process that holds its file lock."""

import asyncio
import fcntl
import json
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

import sqlalchemy as sa

from bot.model import BadInput
from bot.store.clock import clock, tick
from bot.store.database import Batches, Database
from bot.store.queue import Backlog, Capacity, Claim, Partition, QueuedJob, partition_prefix

_ROWS_PER_INSERT = 200

# Hops along the index between partitions (`lane`), so one repository's long backlog costs the others nothing.
_DUE_PARTITIONS = """
    WITH RECURSIVE lanes(name) AS (
        SELECT min(lane) FROM jobs WHERE lane > :prefix
        UNION ALL
        SELECT (SELECT min(lane) FROM jobs WHERE lane > name) FROM lanes WHERE name IS NOT NULL
    )
    SELECT name FROM (SELECT name, (SELECT min(due_at) FROM jobs WHERE lane = name) AS due_at FROM lanes)
    WHERE due_at <= :now AND name LIKE :prefix || '%' ORDER BY due_at
"""
_DUE_JOBS = """
    SELECT id, lock, received_at, failures, payload FROM jobs
    WHERE lane = :lane AND due_at <= :now AND id NOT IN (SELECT value FROM json_each(:running))
        AND id = (SELECT min(id) FROM jobs AS same WHERE same.lock = jobs.lock)
    ORDER BY due_at LIMIT :most
"""


class SqliteQueue:
    """The Queue on SQLite. Its one owner knows in memory what is running, so a claim writes nothing."""

    def __init__(self, database: Database, path: Path, settle: float) -> None:
        self._database = database
        self._path = path
        self._settle = settle
        self._running: set[int] = set()
        self._additions: Batches[QueuedJob, None] = Batches(self._add_all)
        self._deletions: Batches[int, None] = Batches(self._delete_all)
        self._log_holds_text = True

    async def add(self, entry: QueuedJob) -> None:
        await self._additions.submit(entry)

    async def _add_all(self, entries: Sequence[QueuedJob]) -> list[None]:
        await self._database.run(lambda connection: self.insert(connection, entries))
        return [None] * len(entries)

    def insert(self, connection: sa.Connection, entries: Collection[QueuedJob]) -> None:
        now = clock(connection)
        rows = [
            (entry.partition.name, entry.lock, entry.received_at, now, entry.payload) for entry in entries
        ]
        for start in range(0, len(rows), _ROWS_PER_INSERT):
            part = rows[start : start + _ROWS_PER_INSERT]
            slots = ", ".join(["(?, ?, ?, ?, ?)"] * len(part))
            connection.exec_driver_sql(
                f"INSERT INTO jobs (lane, lock, received_at, due_at, payload) VALUES {slots}",
                tuple(value for row in part for value in row),
            )

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        path = Path(f"{self._path.resolve()}.lock")
        try:
            lock = path.open("a")
        except OSError as error:
            raise BadInput(f"{path} cannot be opened ({error.strerror}): check its owner and mode.") from None
        with lock:
            await self._own(lock.fileno())
            self._running.clear()
            await self._delay(
                "UPDATE jobs SET due_at = max(due_at, ?), writing = 0 WHERE writing", self._settle
            )
            yield

    async def _own(self, descriptor: int) -> None:
        # A process that was killed a moment ago may not have let go yet.
        for _ in range(10):
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                await asyncio.sleep(0.1)
        raise BadInput(
            f"Another firstreply is already working on {self._path}, and SQLite allows one: "
            "stop it, or set DATABASE_URL to PostgreSQL to run several."
        )

    async def heartbeat(self) -> None:
        """Ticks, and empties the write-ahead log, which still holds the text of deleted jobs."""
        await self._database.run(tick)
        if self._log_holds_text:
            self._log_holds_text = False
            emptied = False
            try:
                emptied = await self._database.outside_transaction(_empty_log)
            finally:
                self._log_holds_text |= not emptied

    async def claim(self, capacity: Capacity) -> list[Claim]:
        running = json.dumps(list(self._running))

        def work(connection: sa.Connection) -> list[Claim]:
            now = clock(connection)

            def take(partition: Partition, most: int) -> list[Claim]:
                values = {"lane": partition.name, "now": now, "running": running, "most": most}
                return [
                    Claim(
                        id=id,
                        failures=failures,
                        entry=QueuedJob(partition=partition, lock=lock, payload=payload, received_at=at),
                    )
                    for id, lock, at, failures, payload in connection.exec_driver_sql(_DUE_JOBS, values).all()
                ]

            names = connection.exec_driver_sql(
                _DUE_PARTITIONS, {"prefix": partition_prefix(capacity.dry_run), "now": now}
            )
            return capacity.fill([Partition.named(name) for name in names.scalars()], take)

        claims = await self._database.run(work)
        self._running.update(claim.id for claim in claims)
        return claims

    def begin_write(self, connection: sa.Connection, claim: Claim) -> None:
        connection.exec_driver_sql("UPDATE jobs SET writing = 1 WHERE id = ? AND NOT writing", (claim.id,))

    async def finish(self, claim: Claim, also: Callable[[sa.Connection], None] | None = None) -> None:
        def work(connection: sa.Connection) -> None:
            if connection.exec_driver_sql("DELETE FROM jobs WHERE id = ?", (claim.id,)).rowcount and also:
                also(connection)

        await (self._database.run(work) if also else self._deletions.submit(claim.id))
        self._running.discard(claim.id)
        self._log_holds_text = True

    async def _delete_all(self, ids: Sequence[int]) -> list[None]:
        await self._execute("DELETE FROM jobs WHERE id IN (SELECT value FROM json_each(?))", json.dumps(ids))
        return [None] * len(ids)

    async def postpone(self, claim: Claim, seconds: float, *, failed: bool) -> None:
        statement = "UPDATE jobs SET due_at = ?, failures = ?, writing = 0 WHERE id = ?"
        await self._delay(statement, seconds, claim.failures + failed, claim.id)
        self._running.discard(claim.id)

    async def backlog(self, *, dry_run: bool = False) -> Backlog:
        statement = """
            SELECT count(*), (SELECT received_at FROM jobs WHERE id = (
                SELECT min(id) FROM jobs INDEXED BY jobs_due WHERE lane GLOB :lanes))
            FROM jobs INDEXED BY jobs_due WHERE lane GLOB :lanes
        """
        values = {"lanes": f"{partition_prefix(dry_run)}*"}
        jobs, oldest = await self._database.run(lambda it: it.exec_driver_sql(statement, values).one())
        return Backlog(jobs=jobs, oldest=oldest)

    async def drop_dry_runs(self, received_before: float) -> None:
        statement = "DELETE FROM jobs WHERE lane GLOB ? AND received_at < ?"
        await self._execute(statement, f"{partition_prefix(True)}*", received_before)
        self._log_holds_text = True

    async def _delay(self, statement: str, seconds: float, *values: object) -> None:
        """Executes a statement whose first value is the time that many seconds from now."""
        await self._database.run(
            lambda it: it.exec_driver_sql(statement, (clock(it) + seconds, *values)).close()
        )

    async def _execute(self, statement: str, *values: object) -> None:
        await self._database.run(lambda connection: connection.exec_driver_sql(statement, values).close())


def _empty_log(engine: sa.Engine) -> bool:
    with closing(engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
        # A reader, such as a backup, blocks this. Deliveries must not wait for it.
        [(timeout,)] = cursor.execute("PRAGMA busy_timeout").fetchall()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            [(blocked, _, _)] = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {timeout}")
    return not blocked
