import pytest

from bot.github.errors import RateLimited
from bot.service.write_limiter import SharedWriteLimiter, held_installations, hold_writes, prune_write_counts
from bot.store.database import open_database
from tests.support.postgres import database_url  # noqa: F401


class Clock:
    now = 1_000_000.0


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("bot.service.write_limiter.clock", lambda connection: clock.now)
    return clock


@pytest.fixture
async def database(database_url, clock):  # noqa: F811
    async with open_database(database_url) as database:
        yield database


def limiter(database, installation=1):
    return SharedWriteLimiter(
        database=database, installation=installation, writes_per_minute=6, on_write=lambda connection: None
    )


async def wait_for(step, database, installation=1):
    """The seconds that a step asks to wait, be it for the pace or for a hold."""
    try:
        result = await database.run(getattr(limiter(database, installation), step))
    except RateLimited as hold:
        return hold.wait
    return getattr(result, "wait", result)


async def test_turns_come_evenly_after_a_burst_of_three(database):
    assert [await wait_for("book_turn", database) for _ in range(6)] == [0, 0, 0, 10, 20, 30]
    assert await wait_for("book_turn", database, 2) == 0


async def test_writes_keep_to_the_pace_and_to_the_cap_in_every_hour(database, clock):
    times = []
    while len(times) < 100:
        if seconds := await wait_for("count_write", database):
            clock.now += seconds
        else:
            times.append(clock.now - 1_000_000)
        await prune_write_counts(database, clock.now)
    assert times[:6] == [0, 0, 0, 10, 20, 30]
    assert times[47] == 450
    assert min(later - earlier for earlier, later in zip(times, times[48:], strict=False)) == 3600


async def test_the_longest_hold_stands_for_its_installation_alone(database, clock):
    await hold_writes(database, 1, 60)
    await hold_writes(database, 1, 5)
    assert await held_installations(database) == {1}
    assert await wait_for("count_write", database) == 60
    with pytest.raises(RateLimited) as hold:
        await limiter(database).reserve()
    assert hold.value.wait == 60
    assert await wait_for("count_write", database, 2) == 0
    clock.now += 60
    assert await wait_for("count_write", database) == 0
    assert await held_installations(database) == set()


async def test_old_rows_are_pruned(database, clock):
    await limiter(database).spend()
    await prune_write_counts(database, clock.now + 86_400)
    query = "SELECT (SELECT count(*) FROM pacing) + (SELECT count(*) FROM recent_writes)"
    assert await database.run(lambda it: it.exec_driver_sql(query).scalar()) == 0
