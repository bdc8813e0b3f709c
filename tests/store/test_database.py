import asyncio
import stat

import pytest
from sqlalchemy.exc import IntegrityError

from bot.model import BadInput
from bot.store.database import open_database, run_sql
from bot.store.periodic_tasks import PeriodicTasks
from tests.support.postgres import database_url, free_port  # noqa: F401


async def start_and_stop(url, **options):
    async with open_database(url, **options) as database:
        return await database.run(lambda it: run_sql(it, "SELECT * FROM firstreply_version").all())


async def test_a_failing_neighbour_in_the_same_commit_spoils_nothing(database_url):  # noqa: F811
    async with open_database(database_url) as database:
        results = await asyncio.gather(
            *(
                database.run(
                    lambda it, guid=guid: run_sql(it, "INSERT INTO caught_up VALUES (:g, 0)", g=guid).rowcount
                )
                for guid in ("a", None, "b")
            ),
            return_exceptions=True,
        )
        assert (results[0], type(results[1]), results[2]) == (1, IntegrityError, 1)
        assert await database.run(lambda it: run_sql(it, "SELECT count(*) FROM caught_up").scalar()) == 2


async def test_a_schema_from_a_newer_release_is_refused(database_url):  # noqa: F811
    async with open_database(database_url) as database:
        await database.run(
            lambda it: run_sql(it, "UPDATE firstreply_version SET version_num = '9999'").close()
        )
    with pytest.raises(BadInput, match="newer firstreply"):
        await start_and_stop(database_url)


async def test_a_chore_starts_once_in_each_period(database_url):  # noqa: F811
    async with open_database(database_url) as database:
        tasks = PeriodicTasks(database)
        assert sum(await asyncio.gather(*(tasks.start("poll", 60) for _ in range(4)))) == 1
        assert await tasks.start("poll", 0)


async def test_the_sqlite_file_is_private_and_durable(tmp_path):
    async with open_database(f"sqlite:///{tmp_path}/a.db") as database:
        assert await database.run(lambda it: run_sql(it, "PRAGMA synchronous").scalar()) == 2
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


async def test_a_database_that_cannot_be_used_is_named_with_its_fix(tmp_path):
    (tmp_path / "notes.db").write_text("not a database\n" * 100)
    for url, cause in {
        f"sqlite:///{tmp_path}/notes.db": "not a database",
        f"sqlite:///{tmp_path}/missing/a.db": "writable folder",
        f"postgresql://user:hunter2@127.0.0.1:{free_port()}/name": "server is up",
        "postgresql://user:hunter2%zz@127.0.0.1/name": "percent-encoded",
    }.items():
        with pytest.raises(BadInput, match=f"^DATABASE_URL .*{cause}") as caught:
            await start_and_stop(url)
        assert "hunter2" not in str(caught.value) and "\n" not in str(caught.value)
    with pytest.raises(BadInput, match="does not exist"):
        await start_and_stop(f"sqlite:///{tmp_path}/a.db", create=False)
