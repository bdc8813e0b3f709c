"""Runs doctor's checks in order. One that fails hides only those that depend on it."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.admin.doctor.app import (
    CheckResult,
    check_deliveries,
    check_events,
    check_permissions,
    check_webhook,
    key_fault,
)
from bot.admin.doctor.installations import check_installations
from bot.github.app import App
from bot.github.app_calls import read_registration
from bot.github.auth import open_session
from bot.github.errors import GitHubError
from bot.model import BadInput
from bot.settings import (
    ENV_FILE,
    AppSettings,
    BadSettings,
    load_app_settings,
    load_database_url,
    load_service_settings,
)
from bot.store.database import Database, DatabaseUnavailable, open_database
from bot.store.parked_jobs import failed_jobs
from bot.text import counted


async def check_up() -> AsyncIterator[CheckResult]:
    """Yields each check's result. It writes nothing to GitHub, and makes no SQLite file."""
    for result in _check_settings():
        yield result
    async with AsyncExitStack() as stack:
        database = None
        try:
            url = load_database_url()
            if (absent := _absent_file(url)) is None:
                database = await stack.enter_async_context(open_database(url, create=False))
                yield CheckResult(
                    "ok", "database", f"SQLite in {database.path}" if database.path else "PostgreSQL"
                )
                yield await _check_jobs(database)
            else:
                yield absent
        except BadSettings:
            pass
        except BadInput as error:
            yield CheckResult("fault", "database", str(error))
        except DatabaseUnavailable as error:
            yield CheckResult("fault", "database", f"it stopped answering ({error}). Check that it is up.")
        with suppress(BadSettings):
            async for result in _check_github(load_app_settings(), database):
                yield result


def _check_settings() -> list[CheckResult]:
    try:
        load_service_settings()
        results = [CheckResult("ok", "settings", "all are there and well formed")]
    except BadSettings as error:
        results = [CheckResult("fault", "settings", fault) for fault in error.faults]
    if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o077:
        results.append(
            CheckResult("note", "settings", f"others can read {ENV_FILE}. Run `chmod 600 {ENV_FILE}`.")
        )
    return results


def _absent_file(url: str) -> CheckResult | None:
    path = Path(url.removeprefix("sqlite:///"))
    if not url.startswith("sqlite:") or os.access(path, os.F_OK):
        return None
    if path.parent.is_dir() and os.access(path.parent, os.W_OK):
        text = f"{path} does not exist yet: `serve` makes it. If `serve` runs elsewhere, run doctor there."
        return CheckResult("note", "database", text)
    return CheckResult(
        "fault", "database", f"{path} cannot be made. Point DATABASE_URL into a writable folder."
    )


async def _check_jobs(database: Database) -> CheckResult:
    failed = await failed_jobs(database)
    if not failed:
        return CheckResult("ok", "jobs", "none has failed")
    last = failed[-1]
    text = f"{counted(len(failed), 'job')} failed, the last {last.description}: {last.reason}."
    return CheckResult("fault", "jobs", f"{text} Fix the cause, then use `firstreply retry`.")


async def _check_github(settings: AppSettings, database: Database | None) -> AsyncIterator[CheckResult]:
    async with open_session(settings.api_url) as session:
        github = App(
            session, app_id=settings.app_id, private_key=settings.private_key, base_url=settings.api_url
        )
        try:
            app = await read_registration(github.own_api)
        except GitHubError as error:
            yield key_fault(error, settings)
            return
        yield CheckResult("ok", "key", f"GitHub knows us as {app.slug} (App {app.id})")
        for result in check_permissions(app):
            yield result
        yield check_events(app)
        yield await check_webhook(github.own_api)
        yield await check_deliveries(github.own_api, database)
        async for result in check_installations(github, app):
            yield result
