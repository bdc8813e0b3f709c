"""Calls GitHub's REST API under one identity, and gives back typed values.

gidgethub builds the requests and reads the answers. Sending is done here, because its own client lets a
redirected POST become a GET, and shares one unbounded cache among all tokens.
"""

import asyncio
import copy
import json
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar
from urllib.parse import urljoin, urlsplit

import aiohttp
from gidgethub import sansio

from bot.github.errors import API_VERSION, RateLimited, Refused, Transient
from bot.github.http_response import HttpResponse, no_answer
from bot.github.retry import RetryPolicy, retry

T = TypeVar("T")
Parse = Callable[[Any], T]
Variable = str | int | Sequence[str] | None

DEFAULT_URL = "https://api.github.com"
# GitHub gives up on a request after 10 s, so no answer comes much later.
TIMEOUT_SECONDS = 12.0
_MAX_ANSWER_BYTES = 32 * 1024 * 1024
_MAX_REDIRECTS = 3
_QUOTA_KEPT_FOR_REPLIES = 0.05
_ONCE = RetryPolicy()


class Credentials(Protocol):
    """What authenticates a call."""

    async def headers(self) -> dict[str, str]:
        """gidgethub's request headers, with the authorization if there is any."""

    def accepted(self, headers: Mapping[str, str]) -> None:
        """Notes that GitHub took the credential in these headers."""

    def renew(self, rejected: Mapping[str, str]) -> bool:
        """Handles a 401 for the credential in these headers. Returns whether a later call may succeed."""


class Observer(Protocol):
    """Is told of every call, for the metrics."""

    def api_called(self, method: str, route: str, status: int | None, seconds: float) -> None:
        """Counts a call. `route` is the template, and `status` is None when no answer came."""

    def quota_seen(self, installation: int, remaining: int) -> None: ...


def ignore(_: Any) -> None:
    """The parser for an answer that is not needed."""


@dataclass(slots=True)
class _Hold:
    """A rate limit that was met: when it ends on the monotonic clock, and how many came in a row."""

    until: float = 0.0
    strikes: int = 0


class Api:
    """A client for one identity. Every method raises only GitHubError.

    A route is a URI template, such as `/repos/{repo}/pulls/{number}/files{?per_page}`. `{repo}` takes
    `owner/name`, and `{/path*}` a list of segments. `parse` turns the JSON into a value, and may simply
    index it: an answer of the wrong shape counts as no answer.
    """

    def __init__(
        self,
        session: aiohttp.ClientSession,
        credentials: Credentials,
        *,
        base_url: str = DEFAULT_URL,
        installation: int | None = None,
        observer: Observer | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._session = session
        self._credentials = credentials
        self._base_url = base_url
        self._installation = installation
        self._observer = observer
        self._timeout = aiohttp.ClientTimeout(total=timeout)
        self._holds: defaultdict[tuple[bool, bool], _Hold] = defaultdict(_Hold)
        self._is_for_lookups = False
        self._quota_left = 1.0
        self._quota_resets = 0.0

    def for_lookups(self) -> "Api":
        """The same client for reads that a reply can do without.

        A rate limit that they meet holds back no other call, and they leave the end of the quota to replies.
        """
        twin = copy.copy(self)
        twin._is_for_lookups = True
        return twin

    @property
    def site(self) -> str:
        """The address of this GitHub's web pages."""
        if self._base_url.rstrip("/").endswith("/api/v3"):
            return self._base_url.rstrip("/").removesuffix("/api/v3")
        host = urlsplit(self._base_url).netloc
        return f"https://{host.removeprefix('api.') if host.startswith('api.') else 'github.com'}"

    def quota_left(self) -> float:
        """The share of the hourly quota that is left, as far as the last answer said."""
        return self._quota_left if time.monotonic() < self._quota_resets else 1.0

    async def get(self, route: str, parse: Parse[T], /, **variables: Variable) -> T:
        answer = await self._call("GET", route, self._url(route, variables))
        return _parsed(answer, parse, answer.decoded()[0])

    async def get_if_changed(
        self, route: str, parse: Parse[T], etag: str | None, /, **variables: Variable
    ) -> tuple[T, str | None] | None:
        """The value and its ETag, or None while `etag` still holds, which costs no quota."""
        answer = await self._call("GET", route, self._url(route, variables), etag=etag)
        if answer.status == 304:
            return None
        return _parsed(answer, parse, answer.decoded()[0]), answer.headers.get("etag")

    async def each(
        self,
        route: str,
        parse: Parse[T],
        /,
        *,
        within: str | None = None,
        retries: RetryPolicy = _ONCE,
        **variables: Variable,
    ) -> AsyncGenerator[T, None]:
        """The items of every page. `within` names the key of a list that comes wrapped in an object."""

        async def page(url: str) -> tuple[HttpResponse, list[Any], str | None]:
            answer = await self._call("GET", route, url)
            data, following = answer.decoded()
            items = data.get(within) if within and isinstance(data, dict) else data
            if not isinstance(items, list):
                raise answer.garbled()
            return answer, items, following

        url: str | None = self._url(route, {"per_page": 100, **variables})
        while url:
            answer, items, url = await retry(partial(page, url), retries)
            for item in items:
                yield _parsed(answer, parse, item)

    async def write(
        self,
        method: str,
        route: str,
        parse: Parse[T],
        data: Mapping[str, Any] | None = None,
        /,
        *,
        repeatable: bool = False,
        **variables: Variable,
    ) -> T:
        """Sends a write. A `repeatable` one does no harm twice, so it never fails as UnknownOutcome."""
        body = b"" if data is None else json.dumps(data).encode()
        answer = await self._call(method, route, self._url(route, variables), body, risky=not repeatable)
        if parse is ignore and not answer.body:
            return parse(None)
        return _parsed(answer, parse, answer.decoded()[0])

    def _url(self, route: str, variables: Mapping[str, Variable]) -> str:
        given: dict[str, Any] = {name: value for name, value in variables.items() if value is not None}
        if "{repo}" in route:
            route = route.replace("{repo}", "{owner}/{repo}")
            given["owner"], _, given["repo"] = str(given["repo"]).partition("/")
        given = {name: str(value) if isinstance(value, int) else value for name, value in given.items()}
        url = sansio.format_url(route, given, base_url=self._base_url)
        # Such a segment names another resource: a label called `..` would be the issue itself.
        if {"", ".", ".."} & set(urlsplit(url).path.split("/")[1:]):
            raise Refused(f"{route}: a name in the path is empty or only dots")
        return url

    async def _call(
        self,
        method: str,
        route: str,
        url: str,
        body: bytes = b"",
        *,
        risky: bool = False,
        etag: str | None = None,
    ) -> HttpResponse:
        call = f"{method} {_without_query(route)}"
        hold, renewed, redirects = self._hold(route), False, 0
        while True:
            if _origin(url) != _origin(self._base_url):
                raise Refused(f"{call}: the answer points to another host, which must not get the token")
            headers = await self._credentials.headers() | {"x-github-api-version": API_VERSION}
            if (wait := hold.until - time.monotonic()) > 0:
                raise RateLimited(f"{call}: not sent, since a rate limit still holds", wait=wait)
            if body:
                headers["content-type"] = "application/json; charset=utf-8"
            if etag:
                headers["if-none-match"] = etag
            answer = await self._send(method, route, url, headers, body, risky)
            if answer.status in (200, 201, 202, 204) or (answer.status == 304 and etag):
                self._credentials.accepted(headers)
                if method != "GET" or self._is_for_lookups:
                    hold.strikes = 0
                return answer
            location = answer.headers.get("location")
            if answer.status in (301, 302, 307, 308) and location and redirects < _MAX_REDIRECTS:
                url, redirects = _redirected(url, location), redirects + 1
            elif answer.status == 401 and self._credentials.renew(headers):
                if renewed:
                    raise Transient(str(answer.failure(now=time.time(), strikes=0)), status=401)
                renewed = True
            else:
                raise _failure(answer, hold)

    def _hold(self, route: str) -> _Hold:
        # Search has a small limit of its own.
        return self._holds[self._is_for_lookups, route.startswith("/search/")]

    async def _send(
        self, method: str, route: str, url: str, headers: Mapping[str, str], body: bytes, risky: bool
    ) -> HttpResponse:
        route = _without_query(route)
        call = f"{method} {route}"
        started = time.monotonic()
        status = None
        try:
            async with self._session.request(
                method, url, headers=headers, data=body or None, allow_redirects=False, timeout=self._timeout
            ) as response:
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > _MAX_ANSWER_BYTES:
                        raise no_answer(f"{call}: the answer is too large", risky=risky)
                status = response.status
        except aiohttp.ClientConnectorError as error:
            raise Transient(f"{call}: cannot connect to {error.host}:{error.port}") from None
        except (aiohttp.ClientError, OSError) as error:
            # The library's own message holds the URL and can hold the headers.
            cause = "timed out" if isinstance(error, TimeoutError) else type(error).__name__
            raise no_answer(f"{call}: no answer ({cause})", risky=risky) from None
        finally:
            if self._observer:
                self._observer.api_called(method, route, status, time.monotonic() - started)
        answer = HttpResponse(
            call=call, risky=risky, status=status, headers=response.headers, body=bytes(content)
        )
        self._note_quota(answer, route)
        return answer

    def _note_quota(self, answer: HttpResponse, route: str) -> None:
        remaining, limit = answer.number("x-ratelimit-remaining"), answer.number("x-ratelimit-limit")
        if remaining is None:
            return
        left = remaining / limit if limit else 1.0
        reset = answer.number("x-ratelimit-reset")
        resets = time.monotonic() + (min(answer.seconds_until(reset, time.time()), 3600) if reset else 60)
        is_core = answer.headers.get("x-ratelimit-resource", "core") == "core"
        if self._is_for_lookups and left <= (_QUOTA_KEPT_FOR_REPLIES if is_core else 0):
            hold = self._hold(route)
            hold.until = max(hold.until, resets)
        if is_core:
            self._quota_left, self._quota_resets = left, resets
            if self._observer and self._installation is not None:
                self._observer.quota_seen(self._installation, remaining)


async def gather_all(*calls: Awaitable[Any]) -> list[Any]:
    """Awaits every call, even if one fails. A rate limit is raised first, since it binds other jobs too."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    if errors:
        raise next((error for error in errors if isinstance(error, RateLimited)), errors[0])
    return results


def _failure(answer: HttpResponse, hold: _Hold) -> Exception:
    error = answer.failure(now=time.time(), strikes=hold.strikes)
    if isinstance(error, RateLimited):
        now = time.monotonic()
        # Calls that were already under way meet the same limit, and must not lengthen the next wait.
        hold.strikes += now >= hold.until
        hold.until = max(hold.until, now + error.wait)
    return error


def _parsed(answer: HttpResponse, parse: Parse[T], data: Any) -> T:
    try:
        return parse(data)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise answer.garbled() from None


def _without_query(route: str) -> str:
    return route.partition("{?")[0]


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


def _redirected(url: str, location: str) -> str:
    """Where a redirect leads. The query is kept, or a read at a ref would be one of the default branch."""
    target = urlsplit(urljoin(url, location))
    return target._replace(query=target.query or urlsplit(url).query).geturl()
