"""`POST /webhook`: checks a delivery's signature, and answers 202 only once its job is stored."""

import asyncio
import hmac
import io
import json
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import IO
from urllib.parse import parse_qs

import orjson
import structlog
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from bot.jobs.events import Ignored, job_from_event
from bot.jobs.job import Job
from bot.model import BadInput
from bot.service.logs import describe
from bot.service.metrics import Metrics
from bot.store.database import DatabaseUnavailable

# GitHub sends nothing larger.
MAX_BODY_BYTES = 25 * 1024 * 1024
_SMALL_BODY_BYTES = 128 * 1024
_LARGE_BODIES_READ_AT_ONCE = 8
_LARGE_BODIES_AT_ONCE = 128
_DELIVERIES_AT_ONCE = 1024
_REFUSAL_COUNTS_FOR = 5.0

_RESULTS = {200: "ignored", 400: "malformed", 401: "bad_signature", 413: "too_large", 503: "unavailable"}


class NotStored(Exception):
    """The status and the reason with which a delivery is answered, when it becomes no job."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class SignedBodies:
    """Reads a body and checks its signature, in bounded memory: a large one waits on disk until then."""

    def __init__(self, secret: str) -> None:
        self._signer = hmac.new(secret.encode(errors="surrogateescape"), digestmod="sha256")
        self._reading_large = asyncio.Semaphore(_LARGE_BODIES_READ_AT_ONCE)
        self._large = 0

    async def read(self, request: web.Request) -> bytes:
        length = request.content_length
        _check_size(length or 0)
        signature = request.headers.get("X-Hub-Signature-256", "")
        if not (signature.startswith("sha256=") and signature.isascii()):
            raise NotStored(401, "X-Hub-Signature-256 is missing or malformed: give the App a webhook secret")
        if length is not None and length <= _SMALL_BODY_BYTES:
            return await self._read_through(io.BytesIO(), request, signature)
        if self._large >= _LARGE_BODIES_AT_ONCE:
            raise NotStored(503, "too many large deliveries at once")
        self._large += 1
        try:
            async with self._reading_large:
                with tempfile.SpooledTemporaryFile(_SMALL_BODY_BYTES) as spool:
                    return await self._read_through(spool, request, signature)
        except OSError:
            raise NotStored(503, "the temporary folder has no room for the body") from None
        finally:
            self._large -= 1

    async def _read_through(self, spool: IO[bytes], request: web.Request, signature: str) -> bytes:
        signer = self._signer.copy()
        try:
            while chunk := await request.content.readany():
                _check_size(spool.tell() + len(chunk))
                signer.update(chunk)
                spool.write(chunk)
        except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
            raise NotStored(400, "the body was cut off") from None
        if not hmac.compare_digest(signature, f"sha256={signer.hexdigest()}"):
            raise NotStored(401, "the signature is wrong: GITHUB_WEBHOOK_SECRET is not the App's secret")
        spool.seek(0)
        return spool.read()


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise NotStored(413, "the body is larger than GitHub's limit of 25 MB")


@dataclass
class Receiver:
    """Turns deliveries into stored jobs. `missed` is called when a good one had to be turned away."""

    store: Callable[[Job], Awaitable[None]]
    bodies: SignedBodies
    metrics: Metrics
    missed: Callable[[], None]
    timeout: float
    in_progress: int = 0
    _refusing_until: float = 0.0

    def __post_init__(self) -> None:
        self._log = structlog.get_logger().bind()

    @property
    def is_refusing(self) -> bool:
        """Whether the last delivery could not be stored. A nearly full disk may still take a small write."""
        return time.monotonic() < self._refusing_until

    async def handle(self, request: web.Request) -> web.Response:
        event = request.headers.get("X-GitHub-Event", "")[:64]
        delivery = request.headers.get("X-GitHub-Delivery", "")[:64]
        self.in_progress += 1
        try:
            job = await self._take(request, event, delivery)
        except NotStored as refusal:
            return self._answer_not_stored(refusal, event, delivery)
        finally:
            self.in_progress -= 1
        self.metrics.delivered(event, "stored")
        self._log.info(
            "delivery stored",
            delivery=delivery,
            trigger=job.event,
            repository=job.repository,
            number=job.number,
        )
        return web.Response(status=202, text="stored\n")

    def _answer_not_stored(self, refusal: NotStored, event: str, delivery: str) -> web.Response:
        status, reason = refusal.status, str(refusal)
        self.metrics.delivered(event, _RESULTS[status])
        if status == 200:
            self._log.info("delivery ignored", delivery=delivery, trigger=event, reason=reason)
        else:
            cause = describe(refusal.__cause__) if refusal.__cause__ else None
            self._log.warning(
                "delivery refused", delivery=delivery, status=status, reason=reason, cause=cause
            )
        if status == 503:
            self.missed()
        return web.Response(status=status, text=f"{reason}\n")

    async def _take(self, request: web.Request, event: str, delivery: str) -> Job:
        if self.in_progress > _DELIVERIES_AT_ONCE:
            raise NotStored(503, "too many deliveries at once")
        job = None
        try:
            async with asyncio.timeout(self.timeout):
                job = _job_in(await self.bodies.read(request), event, delivery)
                await self.store(job)
        except (DatabaseUnavailable, TimeoutError) as error:
            if job is None:
                raise NotStored(503, "the body could not be read in time") from None
            self._refusing_until = time.monotonic() + _REFUSAL_COUNTS_FOR
            raise NotStored(503, "the delivery could not be stored") from error
        self._refusing_until = 0.0
        return job


def _job_in(body: bytes, event: str, delivery: str) -> Job:
    if not (event and delivery):
        raise NotStored(400, "the X-GitHub-Event or X-GitHub-Delivery header is missing")
    try:
        payload = _parse(body)
    except (ValueError, KeyError, RecursionError):
        raise NotStored(400, "the body is not JSON") from None
    try:
        job = job_from_event(event, payload)
    except BadInput as error:
        raise NotStored(400, str(error)) from None
    if isinstance(job, Ignored):
        raise NotStored(200, job.reason)
    return job


def _parse(body: bytes) -> object:
    if body.startswith(b"payload="):
        body = parse_qs(body.decode())["payload"][0].encode()
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError:
        # Only the slower parser takes half a surrogate pair, which an issue can hold.
        return json.loads(body)
