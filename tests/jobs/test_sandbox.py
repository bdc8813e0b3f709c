"""Slow calls in the sandbox wait apart from quick ones."""

import asyncio

import pytest

from bot.github.errors import Refused
from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.sandbox.pool import Sandbox, SandboxPool
from tests.support.sandbox_calls import burn


async def test_a_quick_call_passes_the_slow_calls_of_its_own_installation():
    pool = SandboxPool(seconds=1)
    slow = [asyncio.create_task(Sandbox(pool, 1, RulebookFiles()).ask(burn, 60)) for _ in range(3)]
    await asyncio.sleep(0)

    assert await Sandbox(pool, 1, RulebookFiles()).ask(burn, 0) == 0

    assert not any(task.done() for task in slow)
    for task in slow:
        with pytest.raises(Refused, match="need over 1 s"):
            await task


async def test_a_call_that_outlasts_the_first_tiers_gets_the_whole_time():
    assert await Sandbox(SandboxPool(seconds=1), 1, RulebookFiles()).ask(burn, 0.4) == 0.4
