"""One call's way through the stand-in: route, caller, faults, limits, answer."""

import asyncio
import inspect
import json
import re
import time
from collections.abc import Callable
from hashlib import sha256

from aiohttp import web

from tests.support.standin import access
from tests.support.standin.exchange import Answer, Refusal, Request, Route, invalid, not_found
from tests.support.standin.faults import Call, Fault, Faults
from tests.support.standin.limits import Limits
from tests.support.standin.routes import (
    apps,
    checks,
    comments,
    contents,
    issues,
    labels,
    listing,
    manifest,
    search,
    tags,
)
from tests.support.standin.world import World

ROUTES = [
    route
    for module in (issues, comments, labels, contents, tags, listing, checks, apps, manifest, search)
    for route in module.routes
]

_PROXY_PAGE = b"<!DOCTYPE html><html><body><h1>No server is available.</h1></body></html>"
_NO_NODE = "Could not resolve to a node with the global id of 'I_1'."
_REFUSALS = {
    "unseen": not_found(),
    "unresolved": invalid("Label", "data", "unprocessable", message=_NO_NODE),
    "throttled": invalid("IssueComment", "base", "abuse", message="was submitted too quickly"),
    "new-token": Refusal(401, "Bad credentials"),
    "retired": Refusal(410, "API version 2022-11-28 is no longer supported."),
    "gone": Refusal(410, "Gone"),
}


class Api:
    """`watchers` see each call with its answer, unless a fault replaced that."""

    def __init__(self, world: World, faults: Faults, limits: Limits) -> None:
        self.latency = 0.0
        self.calls: list[Call] = []
        self.watchers: list[Callable[[Call, Answer], object]] = []
        self._world, self._faults, self._limits = world, faults, limits

    async def handle(self, raw: web.BaseRequest, path: str) -> web.Response:
        body = await raw.read()
        call = Call(method=raw.method, path=path, query=dict(raw.query), data=None, at=time.time())
        self.calls.append(call)
        # Half the latency is the way in, so a write is stored before its caller can know.
        await asyncio.sleep(self.latency / 2)
        try:
            route, request = self._read(raw, body, call)
        except Refusal as refusal:
            answer: Answer | None = self._seen(call, refusal.answer)
        else:
            await _run_hook(self._faults.before, call)
            answer = await self._answer(call, route, request, raw.headers.get("If-None-Match"))
        await asyncio.sleep(self.latency / 2)
        if answer is None:
            if raw.transport:
                raw.transport.abort()
            return web.Response()
        call.status = answer.status
        headers = {"Content-Type": "application/json; charset=utf-8", **answer.headers}
        return web.Response(status=answer.status, headers=headers, body=_encoded(answer))

    def _read(self, raw: web.BaseRequest, body: bytes, call: Call) -> tuple[Route, Request]:
        path = call.path
        if (found := re.match(r"/repositories/(\d+)", path)) and int(found[1]) in self._world.repositories:
            path = f"/repos/{self._world.repositories[int(found[1])].full_name}{path[found.end() :]}"
        matches = ((route, route.match(call.method, path)) for route in ROUTES)
        route, parts = next((match for match in matches if match[1] is not None), (None, None))
        if route is None or parts is None:
            raise not_found()
        call.route = route.template
        if not raw.headers.get("User-Agent"):
            raise Refusal(403, "Request forbidden by administrative rules: no User-Agent header.")
        try:
            call.data = json.loads(body) if body else None
        except ValueError:
            raise Refusal(400, "Problems parsing JSON") from None
        request = Request(
            world=self._world,
            method=call.method,
            path=path,
            parts=parts,
            query=call.query,
            accept=raw.headers.get("Accept", ""),
            data=call.data,
        )
        access.identify(request, route, raw.headers.get("Authorization", ""))
        if request.token and request.token.installation:
            call.installation = request.token.installation.id
        return route, request

    async def _answer(self, call: Call, route: Route, request: Request, etag: str | None) -> Answer | None:
        async def perform() -> Answer:
            answer = self._perform(call, route, request, etag)
            if call.is_write and answer.status < 300:
                await _run_hook(self._faults.after_write, call)
            return answer

        fault = self._faults.choose(call)
        if fault is None or (request.app and fault.kind in ("primary", "secondary")):
            return self._seen(call, await perform())
        call.fault = fault.kind
        match fault.kind:
            case "primary" | "secondary":
                impose = self._limits.primary if fault.kind == "primary" else self._limits.secondary
                impose(call.installation, fault.seconds, status=fault.status or 403)
                return await perform()
            case "slow":
                await asyncio.sleep(fault.seconds)
                return await perform()
            case "kept" | "kept-hang":
                await perform()
            case "late":
                loop = asyncio.get_running_loop()
                loop.call_later(fault.seconds, self._perform, call, route, request, None)
        return await _failure(fault)

    def _perform(self, call: Call, route: Route, request: Request, etag: str | None) -> Answer:
        searching = route.template.startswith("/search/")
        counted = request.app is None and not searching
        with self._world.lock:
            try:
                if searching:
                    self._limits.charge_search(call.installation)
                elif counted:
                    self._limits.charge(call.installation, write=call.is_write)
                access.admit(request, route)
                answer = route.handler(request)
            except Refusal as refusal:
                answer = refusal.answer
        if call.method == "GET" and answer.status == 200:
            tag = answer.headers["ETag"] = f'W/"{sha256(_encoded(answer) or b"").hexdigest()}"'
            if etag and etag.removeprefix("W/") == tag.removeprefix("W/"):
                answer = Answer(None, 304, {"ETag": tag})
                if counted:
                    self._limits.refund(call.installation)
        if searching:
            answer.headers |= self._limits.search_headers(call.installation)
        elif counted:
            answer.headers |= self._limits.headers(call.installation)
        return answer

    def _seen(self, call: Call, answer: Answer) -> Answer:
        for watcher in self.watchers:
            watcher(call, answer)
        return answer


async def _failure(fault: Fault) -> Answer | None:
    if fault.kind in ("hang", "kept-hang"):
        await asyncio.sleep(fault.seconds)
        return None
    if fault.kind in _REFUSALS:
        return _REFUSALS[fault.kind].answer
    if fault.kind == "html":
        return Answer(_PROXY_PAGE, fault.status or 503, {"Content-Type": "text/html; charset=utf-8"})
    return None if fault.kind == "drop" else Refusal(fault.status or 502, "Server Error").answer


async def _run_hook(hook: Callable[[Call], object] | None, call: Call) -> None:
    if hook and inspect.isawaitable(result := hook(call)):
        await result


def _encoded(answer: Answer) -> bytes | None:
    if answer.data is None or isinstance(answer.data, bytes):
        return answer.data
    return json.dumps(answer.data, separators=(",", ":")).encode()
