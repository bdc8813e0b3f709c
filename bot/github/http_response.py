"""Reads one HTTP response from GitHub as data, or as the error that it means. No I/O."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

from gidgethub import sansio

from bot.github.errors import (
    API_VERSION,
    GitHubError,
    NotFound,
    RateLimited,
    Refused,
    Transient,
    UnknownOutcome,
    VersionRetired,
)
from bot.text import printable

_SECONDARY_WAIT = 60.0
# A 422 with the code `abuse` throttles for seconds only.
_THROTTLED_WAIT = 2.0
_LONGEST_WAIT = 3660.0


@dataclass(frozen=True, kw_only=True, slots=True)
class HttpResponse:
    """One response. `call` names its request, and `risky` marks a write that must not simply be repeated."""

    call: str
    risky: bool
    status: int
    headers: Mapping[str, str]
    body: bytes

    def decoded(self) -> tuple[Any, str | None]:
        """The data of a successful answer, and the URL of the next page."""
        try:
            data, _, following = sansio.decipher_response(self.status, self.headers, self.body)
        except (ValueError, LookupError, RecursionError):
            raise self.garbled() from None
        # A proxy's page, or JSON cut off before its first byte.
        if isinstance(data, str) or (data is None and self.status in (200, 201)):
            raise self.garbled()
        return data, following

    def garbled(self) -> GitHubError:
        return no_answer(f"{self.call}: the answer ({self.status}) is not GitHub's JSON", risky=self.risky)

    def failure(self, *, now: float, strikes: int) -> GitHubError:
        """The error for a status that is no success. `strikes` counts the rate limits just before it."""
        said = self._message()
        message = f"{self.call}: {self.status} {said or 'with no message from GitHub'}"
        if (wait := self._rate_limit_wait(said or "", now, strikes)) is not None:
            return RateLimited(message, wait=min(max(wait, 1.0), _LONGEST_WAIT), status=self.status)
        if self.status >= 500 or self.status == 408:
            return (UnknownOutcome if self.risky else Transient)(message, status=self.status)
        if said is None:
            # Something in between answered, so its 404 does not show that anything is missing.
            return (UnknownOutcome if self.risky else Transient)(message, status=self.status)
        if self.status == 422 and "could not resolve to a node" in said.lower():
            # The issue is so new that a part of GitHub does not know it yet.
            return Transient(message, status=self.status)
        # Of all that the bot asks for, only issues can be gone.
        if self.status == 410 and ("version" in said.lower() or "/issues" not in self.call):
            fix = f"GitHub has retired API version {API_VERSION}: upgrade firstreply"
            return VersionRetired(f"{message}. {fix}", status=self.status)
        if self.status in (404, 410):
            return NotFound(message, status=self.status)
        if needed := self.headers.get("x-accepted-github-permissions") if self.status == 403 else None:
            message += f" (needs {printable(needed, 300)})"
        return Refused(message, status=self.status)

    def number(self, header: str) -> int | None:
        value = self.headers.get(header, "").strip()
        return int(value) if value.isdecimal() and len(value) < 20 else None

    def seconds_until(self, moment: float, now: float) -> float:
        """The time left to a moment on GitHub's clock, from which ours may differ."""
        return moment - (self._date("date") or now)

    def _rate_limit_wait(self, said: str, now: float, strikes: int) -> float | None:
        throttled = self.status == 422 and "abuse" in (error.get("code") for error in self._errors())
        if self.status not in (403, 429) and not throttled:
            return None
        if (seconds := self.number("retry-after")) is not None:
            return seconds
        if (until := self._date("retry-after")) is not None:
            return until - now
        exhausted = self.number("x-ratelimit-remaining") == 0
        if exhausted and (reset := self.number("x-ratelimit-reset")) is not None:
            return self.seconds_until(reset, now)
        if throttled:
            return _THROTTLED_WAIT * 2.0 ** min(strikes, 10)
        if exhausted or self.status == 429 or "rate limit" in said.lower() or "abuse" in said.lower():
            return _SECONDARY_WAIT * 2.0 ** min(strikes, 6)
        return None

    def _date(self, header: str) -> float | None:
        try:
            moment = parsedate_to_datetime(self.headers.get(header, ""))
        except ValueError:
            return None
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    def _json(self) -> dict[str, Any] | None:
        try:
            data = json.loads(self.body)
        except (ValueError, RecursionError):
            return None
        return data if isinstance(data, dict) else None

    def _errors(self) -> list[dict[str, Any]]:
        errors = (self._json() or {}).get("errors")
        listed = errors if isinstance(errors, list) else []
        return [error if isinstance(error, dict) else {"message": error} for error in listed]

    def _message(self) -> str | None:
        """GitHub's message, with the details of a validation failure. None if the body is not GitHub's."""
        if (data := self._json()) is None:
            return None
        details = (str(error.get("message") or error.get("code")) for error in self._errors())
        return printable(": ".join([str(data.get("message") or ""), *details]), 300)


def no_answer(message: str, *, risky: bool) -> GitHubError:
    return UnknownOutcome(message) if risky else Transient(message)
