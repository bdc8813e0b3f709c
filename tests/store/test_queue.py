"""One suite for both queues."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from bot.store.database import DatabaseUnavailable, open_database
from bot.store.parked_jobs import failed_jobs, keep_as_failed, prune_failed_jobs, retry_failed_jobs
from bot.store.queue import Backlog, Capacity, ClaimLost, Limits, Partition, QueuedJob, queue_on
from tests.support.postgres import database_url, postgres_url  # noqa: F401

PARTITION = Partition(2**40, 2**41)


def entry(lock, partition=PARTITION, payload="{}", received_at=1000.0):
    return QueuedJob(partition=partition, lock=lock, payload=payload, received_at=received_at)


@pytest.fixture
async def database(database_url):  # noqa: F811
    async with open_database(database_url) as database:
        yield database


@pytest.fixture
async def queue(database):
    queue = queue_on(database)
    async with queue.working():
        yield queue


async def locks(queue, **capacity):
    return [claim.entry.lock for claim in await queue.claim(Capacity(**capacity))]


async def eventually_claim(queue):
    async with asyncio.timeout(20):
        while not (claims := await queue.claim(Capacity())):
            await queue.heartbeat()
            await asyncio.sleep(0.02)
    return claims


async def test_an_entry_is_claimed_once_and_gone_when_finished(queue):
    await queue.add(added := entry("a", payload='{"text": "\\u0000 100% :x"}'))
    [claim] = await queue.claim(Capacity())
    assert (claim.entry, claim.failures) == (added, 0)
    assert await locks(queue) == []
    assert await queue.backlog() == Backlog(jobs=1, oldest=1000.0)
    await queue.finish(claim)
    await queue.finish(claim)
    assert await queue.backlog() == Backlog(jobs=0, oldest=None)


async def test_many_added_at_once_are_all_stored(queue):
    await asyncio.gather(*(queue.add(entry(str(number))) for number in range(700)))
    assert (await queue.backlog()).jobs == 700


async def test_entries_with_one_lock_run_in_order_even_past_a_wait(queue):
    for payload in "12":
        await queue.add(entry("a", payload=payload))
    [first] = await queue.claim(Capacity())
    started = time.time()
    await queue.postpone(first, 0.3, failed=True)
    [again] = await eventually_claim(queue)
    assert time.time() - started >= 0.3
    assert (again.entry.payload, again.failures) == ("1", 1)
    await queue.postpone(again, 0, failed=False)
    [again] = await eventually_claim(queue)
    assert again.failures == 1
    await queue.finish(again)
    assert [claim.entry.payload for claim in await queue.claim(Capacity())] == ["2"]


async def test_limits_leave_room_for_other_repositories_and_installations(queue):
    partitions = {"a": Partition(1, 1), "b": Partition(1, 2), "c": Partition(2, 3), "d": Partition(3, 4)}
    for name, partition in partitions.items():
        for number in range(4):
            await queue.add(entry(f"{name}{number}", partition))
    limits = Limits(repository=2, installation=3, total=6, reserved=0)
    assert await locks(queue, limits=limits, held={2}) == ["a0", "a1", "b0", "d0", "d1"]
    running = (partitions["a"], partitions["b"], partitions["d"], Partition(9, 9), Partition(9, 9))
    assert await locks(queue, limits=limits, running=running) == ["c0"]


async def test_busy_repositories_leave_places_for_one_that_has_no_job_running(queue):
    for name, repository in {"a": 1, "b": 2}.items():
        for number in range(2):
            await queue.add(entry(f"{name}{number}", Partition(1, repository)))
    limits = Limits(repository=9, installation=6, reserved=2)
    assert await locks(queue, limits=limits, running=(Partition(1, 1),) * 4) == ["b0"]


async def test_scarce_room_is_shared_evenly(queue):
    for name, partition in {"a": Partition(1, 1), "b": Partition(2, 2)}.items():
        for number in range(4):
            await queue.add(entry(f"{name}{number}", partition))
    assert await locks(queue, at_most=4) == ["a0", "a1", "b0", "b1"]


async def test_dry_runs_are_kept_apart_and_dropped_when_old(queue):
    await queue.add(entry("dry", Partition(1, 1, dry_run=True)))
    await queue.add(entry("live", Partition(1, 1)))
    assert await locks(queue) == ["live"]
    await queue.drop_dry_runs(999)
    assert (await queue.backlog(dry_run=True)).jobs == 1
    await queue.drop_dry_runs(1001)
    assert await locks(queue, dry_run=True) == []
    assert (await queue.backlog()).jobs == 1


async def test_after_a_crash_a_job_that_was_writing_waits_for_its_write_to_land(database):
    dead = queue_on(database)
    async with dead.working():
        await dead.add(entry("a"))
        [claim] = await dead.claim(Capacity())
        await database.run(lambda connection: dead.begin_write(connection, claim))
    started = time.time()
    heir = queue_on(database, settle=0.4)
    async with heir.working():
        [taken] = await eventually_claim(heir)
    assert taken.entry == claim.entry
    assert time.time() - started >= 0.4


async def test_failed_jobs_are_listed_retried_once_and_pruned(database, queue):
    for lock in "ab":
        await queue.add(entry(lock))
    for claim in await queue.claim(Capacity()):
        await queue.finish(claim, keep_as_failed(claim.entry, claim.entry.lock, "no luck"))
    first, second = await failed_jobs(database)
    assert (first.description, first.reason) == ("a", "no luck")
    await asyncio.gather(*(retry_failed_jobs(database, [first.id]) for _ in range(2)))
    assert (await queue.backlog()).jobs == 1
    await prune_failed_jobs(database, second.failed_at - 1)
    assert await failed_jobs(database) == [second]
    await prune_failed_jobs(database, second.failed_at + 1)
    assert await failed_jobs(database) == []


@pytest.fixture
async def pair(postgres_url):  # noqa: F811
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(postgres_url))
        queues = [queue_on(database, settle=0, stalled=0.3) for _ in range(2)]
        for queue in queues:
            await stack.enter_async_context(queue.working())
        yield database, *queues


async def test_a_worker_taken_for_dead_can_neither_write_nor_end_the_job(pair):
    database, frozen, heir = pair
    await frozen.add(entry("a"))
    [stale] = await frozen.claim(Capacity())
    [taken] = await eventually_claim(heir)
    with pytest.raises(ClaimLost):
        await database.run(lambda connection: frozen.begin_write(connection, stale))
    await frozen.postpone(stale, 0, failed=True)
    assert await locks(frozen) == []
    await database.run(lambda connection: heir.begin_write(connection, taken))


async def test_a_claim_whose_answer_was_lost_is_made_again(pair, monkeypatch):
    database, queue, _ = pair
    await queue.add(entry("a"))
    run = database.run

    async def commit_and_fail(work):
        await run(work)
        raise DatabaseUnavailable

    with monkeypatch.context() as patch, pytest.raises(DatabaseUnavailable):
        patch.setattr(database, "run", commit_and_fail)
        await queue.claim(Capacity())
    assert [claim.entry.lock for claim in await eventually_claim(queue)] == ["a"]
