from dataclasses import replace
from datetime import date

import pytest
import sqlalchemy as sa

from bot.planning.feedback import Feedback, IssueRef
from bot.planning.timeline import Thumbs
from bot.store import record_tables
from bot.store.database import open_database
from bot.store.records import Records
from bot.store.stats import RefusedCommand, Shadowed, refused_commands, response_stats, shadowed_issues
from tests.support.postgres import database_url  # noqa: F401

DAY = 86_400
PLACE = IssueRef(installation=1, repository_id=2**40, repository="o/r", number=7)
REPLY = Feedback(comment_id=2**50, responses={"a": date(2026, 1, 2), "b": None})
TABLES = [table for table in vars(record_tables).values() if isinstance(table, sa.Table)]


@pytest.fixture
async def database(database_url):  # noqa: F811
    async with open_database(database_url) as opened:
        yield opened


@pytest.fixture
def records(database):
    return Records(database)


async def test_the_tables_are_as_the_migrations_make_them(database):
    def columns(connection):
        inspector = sa.inspect(connection)
        return [{column["name"] for column in inspector.get_columns(table.name)} for table in TABLES]

    assert await database.run(columns) == [set(table.c.keys()) for table in TABLES]


async def test_a_reply_counts_once_however_often_it_is_noted_and_under_the_latest_name(database, records):
    assert await records.comment_id(PLACE) is None
    for thumbs in (Thumbs(up=5), Thumbs(up=1, down=2), None):
        await records.record_feedback(PLACE, replace(REPLY, thumbs=thumbs), 0)
    await records.record_feedback(replace(PLACE, repository="o/new", number=8), REPLY, 0)
    assert await records.comment_id(PLACE) == 2**50
    a, b = await response_stats(database)
    assert (a.repository, a.replies, a.thumbs_up, a.thumbs_down, a.rejected) == ("o/new", 2, 1, 2, 1)
    assert (a.checked, b.checked) == (date(2026, 1, 2), None)


async def test_an_edit_a_wrong_and_a_deletion_stay_counted(database, records):
    await records.record_feedback(PLACE, replace(REPLY, edited=True, wrong=("a",)), 0)
    await records.record_feedback(PLACE, Feedback(comment_id=None, responses={}), 0)
    assert await records.comment_id(PLACE) == 2**50
    await records.record_feedback(PLACE, replace(REPLY, comment_id=9), 0)
    counts = [(t.response, t.edited, t.deleted, t.wrong, t.rejected) for t in await response_stats(database)]
    assert counts == [("a", 1, 1, 1, 1), ("b", 1, 1, 0, 1)]


async def test_a_reply_is_looked_at_ever_less_often_and_then_no_more(records):
    await records.record_feedback(PLACE, REPLY, 0)
    moments = [1.25**step for step in range(75)]
    looks = [now for now in moments if await records.take_due(now, 10)]
    assert 15 <= looks[0] < 20 and 30 * DAY < looks[-1] < 50 * DAY and len(looks) < 32
    assert await records.take_due(moments[-1], 10, everything=True) == []


async def test_each_installation_gets_its_own_share_of_looks_newest_first(records):
    other = IssueRef(installation=2, repository_id=3, repository="p/q", number=1)
    await records.record_feedback(other, REPLY, 0)
    for number in range(1, 6):
        await records.record_feedback(replace(PLACE, number=number), REPLY, number)
    taken = await records.take_due(100, 2)
    assert set(taken) == {other, replace(PLACE, number=5), replace(PLACE, number=4)}
    assert [place.number for place in await records.take_due(100, 9)] == [3, 2, 1]


async def test_notes_are_listed_and_in_the_end_everything_is_pruned(database, records):
    await records.record_feedback(PLACE, REPLY, 0)
    for responses in (["b"], ["a", "b"]):
        await records.record_shadowed(PLACE, responses, 0)
    await records.record_command(PLACE, 1, "no such id", 0)
    await records.record_command(PLACE, 2, "no such id", 0)
    await records.record_command(PLACE, 2, None, 0)
    await records.prune(89 * DAY)
    assert await shadowed_issues(database) == [Shadowed(repository="o/r", number=7, responses=("a", "b"))]
    assert await refused_commands(database) == [
        RefusedCommand(repository="o/r", number=7, comment_id=1, reason="no such id")
    ]
    await records.prune(364 * DAY)
    assert (await shadowed_issues(database), len(await response_stats(database))) == ([], 2)
    await records.prune(366 * DAY)
    left = await database.run(lambda it: [it.execute(sa.select(table)).all() for table in TABLES])
    assert not any(left)
