"""Puts the service together, starts it and stops it."""

import asyncio
import functools
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import aiohttp
import structlog
from aiohttp import web

from bot.files import load_rulebook
from bot.github.app import App
from bot.github.auth import open_session
from bot.jobs.job import Job
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.runner import Runner
from bot.model import Fault
from bot.service.catch_up import KEPT_SECONDS, CatchUp
from bot.service.metrics import Metrics
from bot.service.periodic import Repeater
from bot.service.receiver import Receiver, SignedBodies
from bot.service.server import Status, listen
from bot.service.timings import Timings
from bot.service.worker import Worker, entry_for
from bot.service.write_limiter import prune_write_counts
from bot.settings import ServiceSettings
from bot.store.database import Database, open_database
from bot.store.parked_jobs import prune_failed_jobs
from bot.store.periodic_tasks import PeriodicTasks
from bot.store.queue import queue_on
from bot.store.records import Records

_DELIVERIES_IN_A_BURST = 8
_DAY = 86_400
_FAILED_JOBS_KEPT = 30 * _DAY


class Service:
    """The receiver, the worker and the periodic tasks of one process. `port` is where it listens."""

    def __init__(
        self,
        settings: ServiceSettings,
        database: Database,
        session: aiohttp.ClientSession,
        *,
        dry_run: bool,
        timings: Timings,
    ) -> None:
        self.port = 0
        self._database = database
        self._dry_run = dry_run
        self._tasks: list[asyncio.Task[None]] = []
        metrics = Metrics()
        self._queue = queue = queue_on(database, settle=timings.settle, stalled=timings.stalled)
        self._periodic_tasks = tasks = PeriodicTasks(database)
        self._records = Records(database)
        github = App(
            session,
            app_id=settings.app.app_id,
            private_key=settings.app.private_key,
            base_url=settings.app.api_url,
            observer=metrics,
            timeout=timings.api_timeout,
        )
        runner = Runner(github, self._records, dry_run, Rulebooks(on_fault=_log_fault))
        self._worker = Worker(database, queue, runner, settings.writes_per_minute, metrics, timings, dry_run)
        self._heartbeat = Repeater("heartbeat", queue.heartbeat, timings.heartbeat, timings=timings)
        shared = functools.partial(Repeater, timings=timings, shared=tasks)
        missed = CatchUp(github.own_api, queue, tasks, metrics=metrics, dry_run=dry_run)
        catch_up = shared(missed.name, missed.run, timings.catch_up)
        catch_up.run_soon()
        self._upkeep = [
            catch_up,
            shared("reactions", runner.poll_reactions, timings.poll_reactions),
            shared("prune", self._prune, timings.prune),
        ]
        bodies = SignedBodies(settings.webhook_secret)
        self._receiver = Receiver(self._store, bodies, metrics, catch_up.run_soon, timings.receive)
        self._status = Status(
            database, queue, metrics, self._worker_is_healthy, self._database_fails_work, dry_run
        )

    async def idle(self) -> None:
        """Return once no job is waiting or running."""
        while (await self._queue.backlog(dry_run=self._dry_run)).jobs:
            await asyncio.sleep(0.02)

    @asynccontextmanager
    async def running(self, address: tuple[str | None, int] | None, *, webhooks: bool) -> AsyncIterator[None]:
        """Runs the service. On leaving it first takes no new work, and sends heartbeats to the end."""
        routes = [web.get("/healthz", self._status.healthz), web.get("/metrics", self._status.scrape)]
        if webhooks:
            routes.append(web.post("/webhook", self._receiver.handle))
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._queue.working())
            stack.push_async_callback(self._heartbeat.run_once)
            await stack.enter_async_context(self._background(self._heartbeat.repeat()))
            stack.push_async_callback(self._worker.stop)
            if address:
                self.port = await stack.enter_async_context(listen(routes, *address))
            # The catch-up starts once we listen, so that no delivery falls between the two.
            for work in (self._worker.work, *(task.repeat for task in self._upkeep)):
                await stack.enter_async_context(self._background(work()))
            yield

    @asynccontextmanager
    async def _background(self, work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
        self._tasks.append(task := asyncio.create_task(work))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    def _worker_is_healthy(self) -> bool:
        return self._worker.is_healthy and not any(task.done() for task in self._tasks)

    def _database_fails_work(self) -> bool:
        return self._receiver.is_refusing or self._worker.is_failing_on_database

    async def _store(self, job: Job) -> None:
        if self._receiver.in_progress >= _DELIVERIES_IN_A_BURST:
            self._worker.yield_to_deliveries()
        await self._queue.add(entry_for(job, time.time(), dry_run=self._dry_run))
        self._worker.wake()

    async def _prune(self) -> None:
        now = time.time()
        await prune_failed_jobs(self._database, now - _FAILED_JOBS_KEPT)
        await self._queue.drop_dry_runs(now - 2 * _DAY)
        await self._periodic_tasks.prune(now - KEPT_SECONDS - _DAY)
        await prune_write_counts(self._database, now)
        await self._records.prune(now)


@asynccontextmanager
async def run_service(
    settings: ServiceSettings,
    *,
    dry_run: bool = False,
    webhooks: bool = True,
    listening: bool = True,
    timings: Timings | None = None,
) -> AsyncIterator[Service]:
    """A worker with its upkeep and, unless told otherwise, the HTTP routes."""
    # Compiles the built-in responses now, and not while the first issue waits.
    load_rulebook().candidates("")
    async with (
        open_database(settings.database_url) as database,
        open_session(settings.app.api_url) as session,
    ):
        service = Service(settings, database, session, dry_run=dry_run, timings=timings or Timings())
        async with service.running((settings.host, settings.port) if listening else None, webhooks=webhooks):
            yield service


def _log_fault(repository: str, fault: Fault) -> None:
    structlog.get_logger().warning("broken file", repository=repository, reason=str(fault))
