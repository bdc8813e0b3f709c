"""What periodic tasks remember: when each last ran anywhere, and which deliveries were caught up."""

from collections.abc import Callable

import sqlalchemy as sa

from bot.store.clock import clock
from bot.store.database import Database, run_sql


class PeriodicTasks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, name: str, every: float) -> bool:
        """Claims this period's run. Only one process gets it, so more workers spend no more quota."""
        statement = """
            INSERT INTO chores (name, started_at) VALUES (:name, :now)
            ON CONFLICT (name) DO UPDATE SET started_at = :now WHERE chores.started_at <= :now - :every
            RETURNING name
        """
        return await self._database.run(
            lambda it: run_sql(it, statement, name=name, now=clock(it), every=every).first() is not None
        )

    async def covered_until(self, name: str) -> float | None:
        """How far the task got, the last time that it finished."""
        query = "SELECT covered_until FROM chores WHERE name = :name"
        return await self._database.run(lambda connection: run_sql(connection, query, name=name).scalar())

    async def cover(self, name: str, until: float) -> None:
        statement = """
            INSERT INTO chores (name, covered_until) VALUES (:name, :until)
            ON CONFLICT (name) DO UPDATE SET covered_until = :until
        """
        await self._database.run(lambda it: run_sql(it, statement, name=name, until=until).close())

    async def is_caught_up(self, guid: str) -> bool:
        query = "SELECT 1 FROM caught_up WHERE guid = :guid"
        return await self._database.run(lambda it: run_sql(it, query, guid=guid).first() is not None)

    async def catch_up(self, guid: str, store: Callable[[sa.Connection], None]) -> None:
        """Note the delivery and `store` its job in one transaction, unless another process has."""
        statement = "INSERT INTO caught_up VALUES (:guid, :now) ON CONFLICT DO NOTHING RETURNING guid"

        def work(connection: sa.Connection) -> None:
            if run_sql(connection, statement, guid=guid, now=clock(connection)).first():
                store(connection)

        await self._database.run(work)

    async def prune(self, seen_before: float) -> None:
        statement = "DELETE FROM caught_up WHERE seen_at < :before"
        await self._database.run(lambda it: run_sql(it, statement, before=seen_before).close())
