"""Checks the App as GitHub has it: key, permissions, events, webhook and deliveries."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from bot.admin.manifest import PERMISSIONS, PLACEHOLDER_WEBHOOK_URL, Permission
from bot.github.api import Api
from bot.github.app_calls import Attempt, Registration, attempts, read_webhook_url
from bot.github.errors import GitHubError, NotFound, RateLimited
from bot.jobs.events import EVENTS, may_need_job
from bot.settings import AppSettings
from bot.store.database import Database, DatabaseUnavailable
from bot.store.periodic_tasks import PeriodicTasks
from bot.store.queue import partition_prefix
from bot.text import counted

_MAX_READ = 1000
_FIXES = {
    401: "Give the App's webhook and GITHUB_WEBHOOK_SECRET the same secret",
    404: "The webhook's address must lead to the service's /webhook",
    405: "The webhook's address must lead to the service's /webhook",
    503: "See the service's log and /healthz: it is down, or its database is",
}
_OTHERWISE = "Check that `firstreply serve` runs, and that GitHub can reach the webhook's address"
_LEVELS = {"read": 1, "write": 2, "admin": 3}
# GitHub sends these to any App that may write checks, and need not list them.
_SENT_WITH_CHECKS = ("check_run", "check_suite")
_WHERE = 'the App\'s settings, under "Permissions & events"'


@dataclass(frozen=True, slots=True)
class CheckResult:
    """One line of doctor's report. With a `note` the bot still works. `text` ends with any fix."""

    level: Literal["ok", "note", "fault"]
    subject: str
    text: str


def unanswered(subject: str, error: GitHubError) -> CheckResult:
    fix = "Check GITHUB_API_URL and the network, then run doctor again"
    if isinstance(error, RateLimited):
        fix = f"Run doctor again in {error.wait:.0f} seconds"
    elif error.status == 403:
        fix = "Fix the App's permissions, then run doctor again"
    return CheckResult("fault", subject, f"cannot be checked: {error}. {fix}.")


def key_fault(error: GitHubError, settings: AppSettings) -> CheckResult:
    """Why GitHub would not say which App we are."""
    if error.status == 401:
        text = (
            f"GitHub rejects the private key for App {settings.app_id} ({error}). "
            "Generate a key in that App's settings and put it in GITHUB_PRIVATE_KEY. "
            "Check GITHUB_APP_ID and this machine's clock too."
        )
    elif error.status == 404:
        text = (
            f"{settings.api_url} knows no App {settings.app_id}. Check GITHUB_APP_ID, and GITHUB_API_URL, "
            "which on Enterprise Server ends in /api/v3."
        )
    else:
        return unanswered("key", error)
    return CheckResult("fault", "key", text)


def lacking(granted: Mapping[str, str]) -> list[Permission]:
    """The needed permissions that are not granted. Every App has `metadata`, listed or not."""
    granted = {"metadata": "read", **granted}
    return [each for each in PERMISSIONS if _LEVELS.get(granted.get(each.name, ""), 0) < _LEVELS[each.level]]


def check_permissions(app: Registration) -> Iterator[CheckResult]:
    missing = lacking(app.permissions)
    for each in missing:
        text = f"the App lacks {each.name}: {each.level}, which it needs to {each.purpose}."
        yield CheckResult("fault", "permissions", f"{text} Grant it in {_WHERE}.")
    if not missing:
        yield CheckResult(
            "ok", "permissions", ", ".join(f"{each.name}: {each.level}" for each in PERMISSIONS)
        )
    needed = {each.name: _LEVELS[each.level] for each in PERMISSIONS}
    spare = [
        f"{name}: {to}" for name, to in app.permissions.items() if _LEVELS.get(to, 0) > needed.get(name, 0)
    ]
    if spare:
        yield CheckResult(
            "note", "permissions", f"more than it needs: {', '.join(spare)}. Lower them in {_WHERE}."
        )


def check_events(app: Registration) -> CheckResult:
    if app.events is None:
        return CheckResult("note", "events", f"GitHub does not list them. It needs {', '.join(EVENTS)}.")
    if missing := [event for event in EVENTS if event not in (*app.events, *_SENT_WITH_CHECKS)]:
        return CheckResult(
            "fault", "events", f"the App is not sent {', '.join(missing)}. Subscribe in {_WHERE}."
        )
    return CheckResult("ok", "events", ", ".join(EVENTS))


async def check_webhook(own_api: Api) -> CheckResult:
    fix = "In the App's settings, set the webhook to https://YOUR-HOST/webhook and tick Active."
    try:
        url = await read_webhook_url(own_api)
    except NotFound:
        return CheckResult("note", "webhook", f"GitHub shows none, so it may be switched off. {fix}")
    except GitHubError as error:
        return unanswered("webhook", error)
    if url in ("", PLACEHOLDER_WEBHOOK_URL):
        return CheckResult("fault", "webhook", f"it has no address yet. {fix}")
    parts = urlsplit(url)
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    if not parts.path.endswith("/webhook"):
        return CheckResult("note", "webhook", f"{shown} works only if a proxy passes it on to /webhook.")
    return CheckResult("ok", "webhook", shown)


async def check_deliveries(own_api: Api, database: Database | None) -> CheckResult:
    try:
        recent = await _recent(own_api)
    except GitHubError as error:
        return unanswered("deliveries", error)
    if not recent:
        return CheckResult("ok", "deliveries", "GitHub has sent none lately")
    arrived = {attempt.guid for attempt in recent if attempt.succeeded}
    failed = {each.guid: each for each in reversed(recent) if each.guid not in arrived}
    waiting = [
        attempt
        for attempt in failed.values()
        if may_need_job(attempt.event, attempt.action) and not await _is_caught_up(database, attempt)
    ]
    if waiting:
        last = max(waiting, key=lambda attempt: attempt.delivered_at)
        text = f"{counted(len(waiting), 'delivery', 'deliveries')} failed, the last {_told(last)}"
        return CheckResult("fault", "deliveries", f"{text} A running service takes them up within minutes.")
    if not recent[0].succeeded:
        return CheckResult("note", "deliveries", f"none is waiting, but the newest failed {_told(recent[0])}")
    return CheckResult("ok", "deliveries", f"of the last {counted(len(recent), 'attempt')}, none is waiting")


async def _recent(own_api: Api) -> list[Attempt]:
    recent = []
    async for attempt in attempts(own_api):
        recent.append(attempt)
        if len(recent) == _MAX_READ:
            break
    return recent


async def _is_caught_up(database: Database | None, attempt: Attempt) -> bool:
    with suppress(DatabaseUnavailable):
        return database is not None and await PeriodicTasks(database).is_caught_up(
            partition_prefix(False) + attempt.guid
        )
    return False


def _told(attempt: Attempt) -> str:
    answer = f"status {attempt.status_code}" if attempt.status_code else "no answer"
    fix = _FIXES.get(attempt.status_code, _OTHERWISE)
    return f"at {attempt.delivered_at:%Y-%m-%d %H:%M %Z} with {answer}. {fix}."
