"""Checks each installation, and the own files of each repository in it."""

import asyncio
from collections.abc import AsyncIterator

from bot.admin.doctor.app import CheckResult, lacking, unanswered
from bot.github.api import Api
from bot.github.app import App
from bot.github.app_calls import (
    Installation,
    InstalledRepository,
    Registration,
    installations,
    installed_repositories,
)
from bot.github.errors import GitHubError, Refused
from bot.github.own_files import OwnFilesReader, fetch_own_files
from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.rulebooks import RulebookRunner, with_shared_files
from bot.jobs.sandbox.pool import SandboxPool
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATH
from bot.model import Fault
from bot.text import counted

_AT_ONCE = 8


async def check_installations(github: App, app: Registration) -> AsyncIterator[CheckResult]:
    try:
        found = [installation async for installation in installations(github.own_api)]
    except GitHubError as error:
        yield unanswered("installations", error)
        return
    if not found:
        where = f"at {app.install_url}" if app.install_url else "from its settings"
        yield CheckResult("fault", "installations", f"the App is installed nowhere. Install it {where}")
    for installation in found:
        async for result in _check_installation(github.api(installation.id), installation, app):
            yield result


async def _check_installation(
    api: Api, installation: Installation, app: Registration
) -> AsyncIterator[CheckResult]:
    subject, page = installation.account, installation.url or "the account's settings"
    if installation.suspended:
        yield CheckResult("fault", subject, f"the installation is suspended. Unsuspend it in {page}")
        return
    accepted = app.permissions if installation.permissions is None else installation.permissions
    if unaccepted := [each for each in lacking(accepted) if each not in lacking(app.permissions)]:
        names = ", ".join(f"{each.name}: {each.level}" for each in unaccepted)
        yield CheckResult(
            "fault", subject, f"the installation lacks {names}. An owner must accept that in {page}"
        )
    try:
        repositories = [repository async for repository in installed_repositories(api)]
    except GitHubError as error:
        yield unanswered(subject, error)
        return
    if repositories:
        yield CheckResult(
            "ok", subject, f"installed on {counted(len(repositories), 'repository', 'repositories')}"
        )
    else:
        yield CheckResult("note", subject, f"the installation has no repository. Choose some in {page}")
    sandboxes = SandboxPool()
    for start in range(0, len(repositories), _AT_ONCE):
        some = repositories[start : start + _AT_ONCE]
        for results in await asyncio.gather(
            *(_check_repository(api, repository, sandboxes) for repository in some)
        ):
            for result in results:
                yield result


async def _check_repository(
    api: Api, repository: InstalledRepository, sandboxes: SandboxPool
) -> list[CheckResult]:
    name = repository.name
    if not repository.takes_issues:
        return [
            CheckResult(
                "note", name, "it is archived or has issues switched off, so there is nothing to answer."
            )
        ]
    try:
        files = await with_shared_files(
            api, RulebookFiles(await fetch_own_files(api, name), name), OwnFilesReader()
        )
    except GitHubError as error:
        return [unanswered(name, error)]
    try:
        outline = (await RulebookRunner.of(files, sandboxes, None)).summary
    except Refused:
        text = "its responses take too much time or memory to load. Run `firstreply test` on a checkout."
        return [CheckResult("fault", name, text)]
    if outline.faults:
        effect = "Nothing is written here" if outline.settings_broken else "That response is silent"
        return [
            CheckResult("fault", name, f"{_sentence(fault)} {effect} until then.") for fault in outline.faults
        ]
    if (mode := outline.settings.mode) != "live":
        return [
            CheckResult(
                "note", name, f"mode is {mode}, so nothing is written. Set `mode: live` in {SETTINGS_PATH}."
            )
        ]
    own = sum(path.endswith(RESPONSE_SUFFIX) for path in files.own)
    responses = f"{counted(own, 'response file')} of its own" if own else "the built-in responses"
    return [CheckResult("ok", name, f"live, with {responses}")]


def _sentence(fault: Fault) -> str:
    return str(fault) if fault.mend.endswith((".", "?")) else f"{fault}."
