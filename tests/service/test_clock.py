"""A clock that steps back pauses nothing, and is logged."""

import asyncio
import time

import pytest

from bot.service.write_limiter import held_installations, hold_writes
from bot.store.clock import tick
from bot.store.database import open_database, run_sql
from bot.store.queue import Capacity, Partition, QueuedJob, queue_on
from tests.support.service import KNOWN_CAUSE, is_answered

HOUR = 3600


@pytest.mark.parametrize("restart", [False, True])
async def test_replies_go_on_when_the_clock_steps_back(start, github, repo, monkeypatch, capsys, restart):
    service = await start(writes_per_minute=600)
    first, second = (github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(2))
    await service.deliver(first.delivery)
    await service.idle()
    if restart:
        await service.stop()
    # A JWT from further back would have expired for the stand-in, whose library keeps the true time.
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 300)
    if restart:
        service = await start(writes_per_minute=600)

    await service.deliver(second.delivery)

    await github.wait_for_async(lambda: is_answered(second))
    assert capsys.readouterr().err.count("clock stepped back") == 1


async def test_stored_deadlines_move_back_with_the_clock_and_no_further(database_url):
    """An hour is added to what is stored, since a test cannot set the clock of PostgreSQL."""
    async with open_database(database_url) as database, (queue := queue_on(database)).working():
        await queue.add(QueuedJob(partition=Partition(1, 1), lock="a", payload="{}", received_at=0))
        [claim] = await queue.claim(Capacity())
        await queue.postpone(claim, HOUR, failed=False)
        await hold_writes(database, 1, HOUR)
        await hold_writes(database, 2, HOUR + 60)
        await database.run(tick)
        ahead = "UPDATE chores SET covered_until = covered_until + :step WHERE name = 'clock'"
        await database.run(lambda it: run_sql(it, ahead, step=HOUR + 30).close())

        await asyncio.gather(*(database.run(tick) for _ in range(4)))

        assert await held_installations(database) == {2}
        assert len(await queue.claim(Capacity())) == 1
