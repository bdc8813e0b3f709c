"""Checks the App as GitHub has it: key, permissions, events and webhook."""

from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from bot.admin.doctor.results import Result, unanswered
from bot.admin.manifest import PERMISSIONS, PLACEHOLDER_WEBHOOK_URL, Permission
from bot.github.api import Api
from bot.github.app_calls import Registration, read_webhook_url
from bot.github.errors import GitHubError, NotFound
from bot.jobs.events import EVENTS
from bot.settings import AppSettings

_LEVELS = {"read": 1, "write": 2, "admin": 3}
# GitHub sends these to any App that may write checks, and need not list them.
_SENT_WITH_CHECKS = ("check_run", "check_suite")
_WHERE = 'the App\'s settings, under "Permissions & events"'


def key_fault(error: GitHubError, settings: AppSettings) -> Result:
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
    return Result("fault", "key", text)


def lacking(granted: Mapping[str, str]) -> list[Permission]:
    """GitHub gives every App the metadata, and does not always say so."""
    granted = {"metadata": "read", **granted}
    return [each for each in PERMISSIONS if _LEVELS.get(granted.get(each.name, ""), 0) < _LEVELS[each.level]]


def check_permissions(app: Registration) -> Iterator[Result]:
    missing = lacking(app.permissions)
    for each in missing:
        text = f"the App lacks {each.name}: {each.level}, which it needs to {each.purpose}."
        yield Result("fault", "permissions", f"{text} Grant it in {_WHERE}.")
    if not missing:
        yield Result("ok", "permissions", ", ".join(f"{each.name}: {each.level}" for each in PERMISSIONS))
    needed = {each.name: _LEVELS[each.level] for each in PERMISSIONS}
    spare = [
        f"{name}: {to}" for name, to in app.permissions.items() if _LEVELS.get(to, 0) > needed.get(name, 0)
    ]
    if spare:
        yield Result(
            "note", "permissions", f"more than it needs: {', '.join(spare)}. Lower them in {_WHERE}."
        )


def check_events(app: Registration) -> Result:
    if app.events is None:
        return Result("note", "events", f"GitHub does not list them. It needs {', '.join(EVENTS)}.")
    if missing := [event for event in EVENTS if event not in (*app.events, *_SENT_WITH_CHECKS)]:
        return Result("fault", "events", f"the App is not sent {', '.join(missing)}. Subscribe in {_WHERE}.")
    return Result("ok", "events", ", ".join(EVENTS))


async def check_webhook(own_api: Api) -> Result:
    mend = "In the App's settings, set the webhook to https://YOUR-HOST/webhook and tick Active."
    try:
        url = await read_webhook_url(own_api)
    except NotFound:
        return Result("note", "webhook", f"GitHub shows none, so it may be switched off. {mend}")
    except GitHubError as error:
        return unanswered("webhook", error)
    if url in ("", PLACEHOLDER_WEBHOOK_URL):
        return Result("fault", "webhook", f"it has no address yet. {mend}")
    parts = urlsplit(url)
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    if not parts.path.endswith("/webhook"):
        return Result("note", "webhook", f"{shown} works only if a proxy passes it on to /webhook.")
    return Result("ok", "webhook", shown)
