"""Transactions on SQLite or PostgreSQL, run off the event loop."""

import asyncio
import functools
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.model import BadInput
from bot.store.engines import postgres_engine, sqlite_engine
from bot.store.upgrade import upgrade

_Item = TypeVar("_Item")
if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

_T = TypeVar("_T")
_Work = Callable[[sa.Connection], Any]
Rows: TypeAlias = "sa.CursorResult[*tuple[Any, ...]]"

_POSTGRES_THREADS = 4


class DatabaseUnavailable(Exception):
    """The database is down, full, locked, read-only or damaged. The work may still have been committed."""


def first_line(error: BaseException) -> str:
    """The driver's own words, without the statement or its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0] or type(cause).__name__


class Batches(Generic[_Item, _T]):
    """Group commit: what arrives while one batch is being handled forms the next.

    `handle` gives one result for each item. A result that is an exception is raised to its caller.
    """

    def __init__(self, handle: Callable[[Sequence[_Item]], Awaitable[Sequence[_T]]]) -> None:
        self._handle = handle
        self._waiting: list[tuple[_Item, asyncio.Future[_T]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, item: _Item) -> asyncio.Future[_T]:
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._task is None:
            self._task = asyncio.create_task(self._run())
        return future

    async def drain(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def _run(self) -> None:
        try:
            while batch := [entry for entry in self._waiting if not entry[1].cancelled()]:
                self._waiting = []
                results: Sequence[Any]
                try:
                    results = await self._handle([item for item, _ in batch])
                except Exception as error:
                    results = [error] * len(batch)
                for (_, future), result in zip(batch, results, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._waiting = []
            self._task = None


class Database:
    """One database. `path` is SQLite's file, and None on PostgreSQL."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.path = Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite:") else None
        self._engine = sqlite_engine(self.path) if self.path else postgres_engine(url, _POSTGRES_THREADS)
        self._threads = ThreadPoolExecutor(1 if self.path else _POSTGRES_THREADS, "database")
        self._commits: Batches[_Work, Any] = Batches(self._commit_together)

    async def run(self, work: Callable[[sa.Connection], _T]) -> _T:
        """Run `work` in a transaction, and return its result once that is committed.

        On SQLite, work that arrives during a commit shares the next one. Should a neighbour fail, it is
        run again alone, so it must change nothing but the database.
        """
        if self.path:
            result: _T = await self._commits.submit(work)
        else:
            [result] = await self.outside_transaction(lambda engine: _commit(engine, [work]))
        return result

    async def outside_transaction(self, work: Callable[[sa.Engine], _T]) -> _T:
        """Run `work` on the database's thread, with no transaction open."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, self._engine)
        except (IntegrityError, DataError):
            raise
        except (DBAPIError, PoolTimeout, sqlite3.Error) as error:
            raise DatabaseUnavailable(first_line(error)) from None

    async def close(self) -> None:
        await self._commits.drain()
        await self.outside_transaction(sa.Engine.dispose)
        self._threads.shutdown(wait=False)

    async def _commit_together(self, works: Sequence[_Work]) -> Sequence[Any]:
        try:
            return await self.outside_transaction(lambda engine: _commit(engine, works))
        except Exception as error:
            if len(works) == 1 or "locked" in str(error):
                return [error] * len(works)
        return [(await self._commit_together([work]))[0] for work in works]


def _commit(engine: sa.Engine, works: Sequence[_Work]) -> list[Any]:
    with engine.begin() as connection:
        return [work(connection) for work in works]


def run_sql(connection: sa.Connection, statement: str, /, **values: object) -> Rows:
    """Execute a statement that has `:name` placeholders."""
    return connection.execute(_parsed(statement), values)


_parsed = functools.cache(sa.text)


def insert(connection: sa.Connection, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`, on either database."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


@asynccontextmanager
async def open_database(url: str, *, create: bool = True) -> AsyncIterator[Database]:
    """The database at `url`, with its schema brought up to date. One that cannot be used is BadInput."""
    database = Database(url)
    try:
        if database.path and not create and not database.path.exists():
            raise BadInput(
                f"DATABASE_URL names {database.path}, which does not exist: "
                "run this in the service's folder, or set DATABASE_URL as the service has it."
            )
        try:
            await database.run(upgrade)
        except DatabaseUnavailable as error:
            fix = (
                f"check that {database.path} is firstreply's database, in a writable folder with free space"
                if database.path
                else "check that the server is up, and that the user may log in and create tables"
            )
            raise BadInput(f"DATABASE_URL cannot be used ({error}): {fix}.") from None
        yield database
    finally:
        await database.close()
