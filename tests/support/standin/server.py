"""The stand-in as its users hold it: a server in a thread of its own, which also sends webhooks."""

import asyncio
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Self, TypeVar

import aiohttp
from aiohttp import web

from tests.support.standin.actor import Actor
from tests.support.standin.api import Api
from tests.support.standin.faults import Call, Faults
from tests.support.standin.issue_shapes import IssueShapes
from tests.support.standin.limits import Limits
from tests.support.standin.routes import manifest
from tests.support.standin.state import Delivery
from tests.support.standin.world import World

T = TypeVar("T")

_DELIVERY_SECONDS = 10
_DELIVERIES_AT_ONCE = 32
_POLL_SECONDS = 0.01


class StandIn(World):
    """Use it in a `with` block, from plain or async code. `prefix` may be Enterprise Server's /api/v3.

    While `app.webhook_url` is set, every act's webhook goes there by itself, as do the App's own.
    Without it nothing is sent until `deliver` is called.
    """

    def __init__(self, *, prefix: str = "", latency: float = 0, seed: int = 0) -> None:
        self._socket = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self._prefix = prefix
        self.web_url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        self.url = self.web_url + prefix
        super().__init__(IssueShapes(self.web_url, self.url), self._send_later)
        self.faults, self.limits = Faults(seed), Limits()
        self.api = Api(self, self.faults, self.limits)
        self.api.latency = latency
        self.reporter, self.maintainer = self.person("reporter"), self.person("maintainer")
        self.bot = Actor(self, self.app.bot, self.app)
        self._ready = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._serve()), name="stand-in", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @property
    def calls(self) -> list[Call]:
        return self.api.calls

    @property
    def writes(self) -> list[Call]:
        return [call for call in self.calls if call.is_write]

    def person(self, login: str) -> Actor:
        return Actor(self, self.user(login))

    def environment(self) -> dict[str, str]:
        """The settings that make firstreply this stand-in's App."""
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_APP_ID": str(self.app.id),
            "GITHUB_PRIVATE_KEY": self.app.private_key,
            "GITHUB_WEBHOOK_SECRET": self.app.webhook_secret,
        }

    def deliver(self, delivery: Delivery, url: str | None = None) -> int:
        """Send a webhook and wait for its status, which is 0 if nothing answers."""
        return self._send_later(delivery, False, url).result()

    async def deliver_async(self, delivery: Delivery, url: str | None = None) -> int:
        return await asyncio.wrap_future(self._send_later(delivery, False, url))

    def wait_for(self, condition: Callable[[], T], seconds: float = 30) -> T:
        """The condition's first true value. Raises TimeoutError with the last calls."""
        deadline = time.monotonic() + seconds
        while True:
            with self.lock:
                if value := condition():
                    return value
            if time.monotonic() > deadline:
                last = [f"{call.method} {call.path} {call.status}" for call in self.calls[-8:]]
                raise TimeoutError(f"Not so after {seconds} s. The last calls: {last}")
            time.sleep(_POLL_SECONDS)

    async def wait_for_async(self, condition: Callable[[], T], seconds: float = 30) -> T:
        return await asyncio.to_thread(self.wait_for, condition, seconds)

    def _send_later(self, delivery: Delivery, redelivery: bool, url: str | None = None) -> Future[int]:
        url = url or delivery.app.webhook_url
        return asyncio.run_coroutine_threadsafe(self._send(delivery, redelivery, url), self._loop)

    async def _send(self, delivery: Delivery, redelivery: bool, url: str | None) -> int:
        status = 0
        if url:
            try:
                async with (
                    self._sending,
                    self._session.post(url, data=delivery.body, headers=delivery.headers) as answer,
                ):
                    status = answer.status
            except (aiohttp.ClientError, TimeoutError):
                pass
        self.record_attempt(delivery, status, redelivery=redelivery)
        return status

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.rel_url.raw_path
        if page := await manifest.browser_page(self, request):
            return page
        if not path.startswith(f"{self._prefix}/"):
            return web.Response(status=404, text="<h1>Not Found</h1>", content_type="text/html")
        return await self.api.handle(request, path.removeprefix(self._prefix))

    async def _serve(self) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        self._sending = asyncio.Semaphore(_DELIVERIES_AT_ONCE)
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.05)
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_DELIVERY_SECONDS)) as self._session:
            await runner.setup()
            await web.SockSite(runner, self._socket, backlog=1024).start()
            self._ready.set()
            await self._stop.wait()
            await runner.cleanup()
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
