"""The HTTP server, and its routes `GET /healthz` and `GET /metrics`."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from bot.model import BadInput
from bot.service.metrics import Metrics
from bot.store.database import Batches, Database, DatabaseUnavailable
from bot.store.parked_jobs import count_failed_jobs
from bot.store.periodic_tasks import PeriodicTasks
from bot.store.queue import Queue

_SECONDS_TO_FINISH_REQUESTS = 1.0
_TIMEOUT = 3.0


@asynccontextmanager
async def listen(routes: Sequence[web.RouteDef], host: str | None, port: int) -> AsyncIterator[int]:
    """Serve the routes, and give the port, which the system chooses if `port` is 0."""
    app = web.Application()
    app.add_routes(routes)
    # GitHub compresses nothing, and a stranger's small body must not unpack into a large one.
    runner = web.AppRunner(
        app,
        access_log=None,
        auto_decompress=False,
        read_bufsize=32 * 1024,
        shutdown_timeout=_SECONDS_TO_FINISH_REQUESTS,
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except socket.gaierror:
            raise BadInput(
                f"HOST is {host!r}, which is no address: unset it to listen on all interfaces."
            ) from None
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else "it is not an address of this machine"
            raise BadInput(
                f"Cannot listen on {host or 'all interfaces'}, port {port} ({cause}): change HOST or PORT."
            ) from None
        yield min(runner.addresses, key=len)[1]
    finally:
        await runner.cleanup()


@dataclass
class Status:
    """Answers the two routes. Anyone may ask, so requests that arrive together share one query."""

    database: Database
    queue: Queue
    metrics: Metrics
    worker_is_healthy: Callable[[], bool]
    database_fails_work: Callable[[], bool]
    dry_run: bool

    def __post_init__(self) -> None:
        self._probes: Batches[None, bool] = Batches(self._probe)
        self._scrapes: Batches[None, bytes] = Batches(self._scrape)

    async def healthz(self, request: web.Request) -> web.Response:
        parts = {
            "database": await self._probes.submit(None) and not self.database_fails_work(),
            "worker": self.worker_is_healthy(),
        }
        healthy = all(parts.values())
        body = {name: "ok" if ok else "failing" for name, ok in {"status": healthy, **parts}.items()}
        return web.json_response(body, status=200 if healthy else 503)

    async def scrape(self, request: web.Request) -> web.Response:
        return web.Response(
            body=await self._scrapes.submit(None), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    async def _probe(self, requests: Sequence[None]) -> list[bool]:
        # It writes, since a full disk and a read-only replica both answer reads.
        try:
            await asyncio.wait_for(PeriodicTasks(self.database).cover("health", time.time()), _TIMEOUT)
        except (DatabaseUnavailable, TimeoutError):
            return [False] * len(requests)
        return [True] * len(requests)

    async def _scrape(self, requests: Sequence[None]) -> list[bytes]:
        try:
            async with asyncio.timeout(_TIMEOUT):
                backlog = await self.queue.backlog(dry_run=self.dry_run)
                self.metrics.queue_seen(backlog, await count_failed_jobs(self.database))
        except (DatabaseUnavailable, TimeoutError):
            self.metrics.queue_unseen()
        return [self.metrics.render()] * len(requests)
