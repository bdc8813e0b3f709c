"""Checks each installation, and each repository's files and providers."""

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
from bot.lookups.provider.probe import probe
from bot.lookups.provider.source import Unreadable, provider_of
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATH, id_of
from bot.matching.schema import Settings
from bot.model import Fault
from bot.planning.assessment import RulebookSummary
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
    checker = _RepositoryChecker(api)
    for start in range(0, len(repositories), _AT_ONCE):
        for results in await asyncio.gather(*map(checker.check, repositories[start : start + _AT_ONCE])):
            for result in results:
                yield result


class _RepositoryChecker:
    """Checks the repositories of one installation, and tries each provider once for all of them."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._sandboxes = SandboxPool()
        self._probes: dict[str, asyncio.Task[str]] = {}

    async def check(self, repository: InstalledRepository) -> list[CheckResult]:
        name = repository.name
        if not repository.takes_issues:
            return [
                CheckResult(
                    "note", name, "it is archived or has issues switched off, so there is nothing to answer."
                )
            ]
        try:
            own = RulebookFiles(await fetch_own_files(self._api, name), name)
            files = await with_shared_files(self._api, own, OwnFilesReader())
        except GitHubError as error:
            return [unanswered(name, error)]
        try:
            summary = (await RulebookRunner.of(files, self._sandboxes, None)).summary
        except Refused:
            text = "its responses take too much time or memory to load. Run `firstreply test` on a checkout."
            return [CheckResult("fault", name, text)]
        results = [
            CheckResult("fault", name, _sentence(fault) + _effect(fault, summary)) for fault in summary.faults
        ]
        results = results or [_describe(name, files, summary.settings)]
        if not summary.settings_broken and summary.settings.mode != "off":
            named = summary.settings.providers
            for provider in dict.fromkeys(filter(None, (provider_of(name), *named))):
                results.append(await self._check_provider(name, provider, is_named=provider in named))
        return results

    async def _check_provider(self, name: str, provider: str, *, is_named: bool) -> CheckResult:
        """A provider that cannot be read is a fault only if the settings ask for it."""
        if provider not in self._probes:
            self._probes[provider] = asyncio.create_task(probe(self._api.for_lookups(), provider))
        try:
            return CheckResult("ok", name, f"the provider {await self._probes[provider]}")
        except (Unreadable, GitHubError) as error:
            text = f"the provider {provider} cannot be read: {error}. Nothing is answered from its releases."
            return CheckResult("fault" if is_named else "note", name, text)


def _describe(name: str, files: RulebookFiles, settings: Settings) -> CheckResult:
    if settings.mode != "live":
        text = f"mode is {settings.mode}, so nothing is written. Set `mode: live` in {SETTINGS_PATH}."
        return CheckResult("note", name, text)
    own, shared = (
        sum(path.endswith(RESPONSE_SUFFIX) for path in layer or ()) for layer in (files.own, files.shared)
    )
    text = (
        f"live, with {counted(own, 'response file')} of its own"
        if own
        else "live, with the built-in responses"
    )
    if files.shared is not None:
        text += f"; it extends {settings.extends}, which has {counted(shared, 'response file')}"
    return CheckResult("ok", name, text)


def _effect(fault: Fault, summary: RulebookSummary) -> str:
    if summary.settings_broken:
        return " Nothing is written here until then."
    is_silent = fault.path.endswith(RESPONSE_SUFFIX) and id_of(fault.path) not in summary.responses
    return " That response is silent until then." if is_silent else ""


def _sentence(fault: Fault) -> str:
    return str(fault) if fault.mend.endswith((".", "?")) else f"{fault}."
