"""Repeats a piece of upkeep for as long as the service runs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from bot.github.errors import RateLimited, Refused
from bot.service.logs import describe
from bot.service.timings import Timings
from bot.store.periodic_tasks import PeriodicTasks

_LONGEST_RETRY = 30.0


@dataclass
class Repeater:
    """Runs a task once in each period: with `shared`, in just one of the processes on the database."""

    name: str
    task: Callable[[], Awaitable[object]]
    every: float
    timings: Timings
    shared: PeriodicTasks | None = None
    _wanted: asyncio.Event = field(default_factory=asyncio.Event)

    def run_soon(self) -> None:
        """Run in this process, whoever's turn it is. Calls within `Timings.soon` share one run."""
        self._wanted.set()

    async def run_once(self) -> None:
        """Runs the task now, and ignores a failure."""
        with suppress(Exception):
            await self.task()

    async def repeat(self) -> None:
        failures = 0
        while True:
            forced = failures > 0 or self._wanted.is_set()
            self._wanted.clear()
            try:
                # A little under the period, or a timer that fires early would skip a whole one.
                if not self.shared or await self.shared.start(self.name, self.every * 0.9) or forced:
                    await self.task()
                failures = 0
            except Exception as error:
                structlog.get_logger().warning("upkeep failed", task=self.name, reason=describe(error))
                await asyncio.sleep(self._wait_after(error, failures))
                failures += 1
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(self.every):
                    await self._wanted.wait()
                    await asyncio.sleep(self.timings.soon)

    def _wait_after(self, error: Exception, failures: int) -> float:
        if isinstance(error, RateLimited):
            return error.wait
        if isinstance(error, Refused):
            return self.every
        return min(self.timings.back_off(failures), _LONGEST_RETRY, self.every)
