"""The job queue that SQLite and PostgreSQL both provide, and the values that pass through it."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import sqlalchemy as sa

from bot.store.database import Database


class Partition(NamedTuple):
    """One repository's part of the queue. Workers share their time evenly, and keep dry runs apart."""

    installation: int
    repository: int
    dry_run: bool = False

    @property
    def name(self) -> str:
        return f"{partition_prefix(self.dry_run)}{self.installation}:{self.repository}"

    @classmethod
    def named(cls, name: str) -> "Partition":
        _, installation, repository = name.split(":")
        return cls(int(installation), int(repository), name.startswith(partition_prefix(True)))


def partition_prefix(dry_run: bool) -> str:
    return "dry-run:" if dry_run else "live:"


@dataclass(frozen=True, kw_only=True, slots=True)
class QueuedJob:
    """A stored job. Entries with one `lock` run one at a time, in the order of their arrival."""

    partition: Partition
    lock: str
    payload: str
    received_at: float


@dataclass(frozen=True, kw_only=True, slots=True)
class Claim:
    """An entry that a worker is running, and how often it has failed before."""

    id: int
    entry: QueuedJob
    failures: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Backlog:
    """The unfinished jobs, running ones included, and when the oldest arrived."""

    jobs: int
    oldest: float | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Limits:
    """How many jobs one worker runs at once.

    A job makes two calls at a time, and GitHub allows an installation 100. The last `reserved` places of
    an installation, and of the total, are for repositories that have no job running.
    """

    repository: int = 32
    installation: int = 48
    total: int = 192
    reserved: int = 16


@dataclass(frozen=True, kw_only=True, slots=True)
class Capacity:
    """What a worker can take on: its limits, the partition of each running job, and the installations on hold."""

    limits: Limits = Limits()
    running: tuple[Partition, ...] = ()
    held: Collection[int] = ()
    at_most: int = sys.maxsize
    dry_run: bool = False

    def fill(
        self, partitions: Iterable[Partition], take: Callable[[Partition, int], list[Claim]]
    ) -> list[Claim]:
        """Shares the capacity evenly among these partitions, the least busy installation and repository first."""
        by_partition = Counter(self.running)
        by_installation = Counter(partition.installation for partition in self.running)
        waiting = [partition for partition in partitions if partition.installation not in self.held]
        waiting.sort(key=lambda partition: (by_installation[partition.installation], by_partition[partition]))
        free = min(self.at_most, self.limits.total - len(self.running))
        claims: list[Claim] = []
        for position, partition in enumerate(waiting):
            unused = min(
                self.limits.installation - by_installation[partition.installation],
                self.limits.total - len(self.running) - len(claims),
            )
            most = min(
                self.limits.repository - by_partition[partition],
                max(unused - self.limits.reserved, 0 if by_partition[partition] else min(unused, 1)),
                math.ceil((free - len(claims)) / (len(waiting) - position)),
            )
            if most > 0:
                taken = take(partition, most)
                by_installation[partition.installation] += len(taken)
                claims += taken
        return claims


class ClaimLost(Exception):
    """The job went to another worker, because this one was taken for dead."""


class Queue(Protocol):
    """The job queue. A call commits its change, or raises DatabaseUnavailable and may be repeated."""

    async def add(self, entry: QueuedJob) -> None: ...

    def insert(self, connection: sa.Connection, entries: Collection[QueuedJob]) -> None:
        """`add`, as part of the caller's transaction."""

    def working(self) -> AbstractAsyncContextManager[None]:
        """Registers this process as a worker. A dead worker's jobs come due again, after the settle time."""

    async def heartbeat(self) -> None:
        """Does the queue's upkeep. A worker calls it every few seconds."""

    async def claim(self, capacity: Capacity) -> list[Claim]: ...

    def begin_write(self, connection: sa.Connection, claim: Claim) -> None:
        """Notes a write to GitHub just before it is sent. Raises ClaimLost if the job is another's now."""

    async def finish(self, claim: Claim, also: Callable[[sa.Connection], None] | None = None) -> None:
        """Delete the job, with `also` in the same transaction."""

    async def postpone(self, claim: Claim, seconds: float, *, failed: bool) -> None:
        """Run it again later. Until then, later jobs with its lock wait too."""

    async def backlog(self, *, dry_run: bool = False) -> Backlog: ...

    async def drop_dry_runs(self, received_before: float) -> None:
        """Delete what a dry run left unfinished."""


def queue_on(database: Database, *, settle: float = 0.0, stalled: float = 3600.0) -> Queue:
    """The queue for this kind of database. Only a worker needs the two waits, which `Timings` has."""
    if database.path:
        from bot.store.sqlite_queue import SqliteQueue

        return SqliteQueue(database, database.path, settle)
    from bot.store.postgres_queue import PostgresQueue

    return PostgresQueue(database, settle, stalled)
