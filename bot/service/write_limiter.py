"""Limits each installation's writes. The counts are in the database, so they span processes and restarts."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

import sqlalchemy as sa

from bot.github.errors import RateLimited
from bot.jobs.job import WriteLimiter
from bot.store.clock import clock
from bot.store.database import Database, run_sql

_BURST = 3
_HOUR = 3600.0
_HOURLY_FACTOR = 8
# A plan that is older than a round trip or two is made anew.
_NOTICEABLE_WAIT = 0.25
_LONGEST_WAIT_AFTER_PLANNING = 1.0

_waiting: WeakValueDictionary[tuple[Database, int], asyncio.Semaphore] = WeakValueDictionary()


class SlotTaken(Exception):
    """Other jobs' writes came first. The job must plan anew after `wait` seconds."""

    def __init__(self, wait: float) -> None:
        super().__init__("other writes used up this turn")
        self.wait = wait


class _Row(NamedTuple):
    now: float
    next_turn: float
    next_write: float
    writes: int


@dataclass(kw_only=True)
class SharedWriteLimiter(WriteLimiter):
    """The service's WriteLimiter, for one attempt at a job. `on_write` runs in each write's transaction.

    Reservations space out the jobs that want to write, and may go unused. Writes are counted again as they
    are made, so the limit holds however long a job takes after its reservation.
    """

    database: Database
    installation: int
    writes_per_minute: int
    on_write: Callable[[sa.Connection], None]
    has_written: bool = False
    _reserved: bool = False

    async def reserve(self) -> bool:
        if self._reserved:
            return False
        started = time.monotonic()
        # Only a second's worth is reserved ahead: a crash wastes no more, and processes alternate.
        at_once = asyncio.Semaphore(math.ceil(1 / self._interval))
        async with _waiting.setdefault((self.database, self.installation), at_once):
            await asyncio.sleep(_unless_held(await self.database.run(self.book_turn)))
        self._reserved = True
        return time.monotonic() - started > _NOTICEABLE_WAIT

    async def spend(self) -> bool:
        waited = await self.reserve()
        self._reserved = False
        deadline = time.monotonic() + _LONGEST_WAIT_AFTER_PLANNING
        while seconds := _unless_held(await self.database.run(self.count_write)):
            if time.monotonic() + seconds > deadline:
                raise SlotTaken(seconds)
            await asyncio.sleep(seconds)
        self.has_written = True
        return waited

    def book_turn(self, connection: sa.Connection) -> float | RateLimited:
        """Takes the installation's next turn, and returns the seconds until it comes."""
        if isinstance(row := self._lock(connection), RateLimited):
            return row
        turn = max(row.next_turn, row.next_write, row.now)
        statement = "UPDATE pacing SET next_turn = :next WHERE installation = :id"
        run_sql(connection, statement, id=self.installation, next=turn + self._interval)
        return self._seconds_until(turn, row.now)

    def count_write(self, connection: sa.Connection) -> float | RateLimited:
        """Counts a write that is about to be made and returns 0, or returns the seconds until one may be."""
        if isinstance(row := self._lock(connection), RateLimited):
            return row
        if early := self._seconds_until(row.next_write, row.now):
            return early
        self.on_write(connection)
        values = {"id": self.installation, "number": row.writes + 1}
        statement = "UPDATE pacing SET next_write = :next, writes = :number WHERE installation = :id"
        run_sql(connection, statement, next=max(row.next_write, row.now) + self._interval, **values)
        run_sql(connection, "INSERT INTO recent_writes VALUES (:id, :number, :now)", now=row.now, **values)
        return 0.0

    @property
    def _interval(self) -> float:
        return 60 / self.writes_per_minute

    def _seconds_until(self, turn: float, now: float) -> float:
        return max(0.0, turn - (_BURST - 1) * self._interval - now)

    def _lock(self, connection: sa.Connection) -> _Row | RateLimited:
        statement = """
            INSERT INTO pacing (installation) VALUES (:id)
            ON CONFLICT (installation) DO UPDATE SET writes = pacing.writes
            RETURNING held_until, next_turn, next_write, writes
        """
        now = clock(connection)
        held_until, *row = run_sql(connection, statement, id=self.installation).one()
        # The next write must come an hour after the one that is a whole hourly cap before it.
        if (number := row[-1] + 1 - _HOURLY_FACTOR * self.writes_per_minute) > 0:
            query = "SELECT written_at FROM recent_writes WHERE installation = :id AND number = :number"
            written_at = run_sql(connection, query, id=self.installation, number=number).scalar()
            held_until = max(held_until, (written_at or 0.0) + _HOUR)
        if held_until > now:
            reason = "the installation's writes are on hold, by GitHub or our hourly cap"
            return RateLimited(reason, wait=held_until - now)
        return _Row(now, *row)


def _unless_held(wait: float | RateLimited) -> float:
    # Raised inside the transaction, it would roll back the work that shares it.
    if isinstance(wait, RateLimited):
        raise wait
    return wait


async def hold_writes(database: Database, installation: int, seconds: float) -> None:
    """Allows the installation no write for this long. A longer hold stands."""
    statement = """
        INSERT INTO pacing (installation, held_until) VALUES (:id, :until)
        ON CONFLICT (installation) DO UPDATE SET held_until = :until WHERE pacing.held_until < :until
    """
    await database.run(lambda it: run_sql(it, statement, id=installation, until=clock(it) + seconds).close())


async def held_installations(database: Database) -> frozenset[int]:
    query = "SELECT installation FROM pacing WHERE held_until > :now"
    return await database.run(lambda it: frozenset(run_sql(it, query, now=clock(it)).scalars()))


async def prune_write_counts(database: Database, now: float) -> None:
    idle = """
        DELETE FROM pacing WHERE held_until < :old AND next_turn < :old
            AND installation NOT IN (SELECT installation FROM recent_writes)
    """

    def work(connection: sa.Connection) -> None:
        run_sql(connection, "DELETE FROM recent_writes WHERE written_at < :old", old=now - 2 * _HOUR)
        run_sql(connection, idle, old=now - 2 * _HOUR)

    await database.run(work)
