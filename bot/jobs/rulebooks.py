"""Keeps each repository's rulebook for a minute, then asks GitHub whether its files changed."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from bot.github.api import Api
from bot.github.errors import InstallationGone, NotFound, Refused, Transient
from bot.github.own_files import OwnFilesReader
from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.sandbox.pool import AVAILABLE, Sandbox, SandboxPool
from bot.matching.paths import SETTINGS_PATHS
from bot.matching.rulebook import Rulebook
from bot.model import Fault, Issue
from bot.planning.assessment import RulebookSummary, summarise

_T = TypeVar("_T")

FRESH_SECONDS = 60.0
# Settings of this size can do no harm, and without responses of its own a repository needs no process.
_HARMLESS_BYTES = 4096
# Up to this size, the built-in responses take less time than a handover to a thread.
_QUICK_CHARACTERS = 16_384
_MAX_REPOSITORIES = 500
_MAX_BYTES = 32 * 1024 * 1024


class RulebookRunner:
    """Runs functions on one repository's rulebook, where a slow one can stall no other repository."""

    def __init__(self, files: RulebookFiles, holder: Rulebook | Sandbox, summary: RulebookSummary) -> None:
        self._holder = holder
        self._thread = asyncio.Lock()
        self.files = files
        self.summary = summary

    @classmethod
    async def of(cls, files: RulebookFiles, sandboxes: SandboxPool, installation: int | None) -> Self:
        harmless = all(
            path in SETTINGS_PATHS and len(data) <= _HARMLESS_BYTES for path, data in files.entries
        )
        if harmless or not AVAILABLE:
            rulebook = await asyncio.to_thread(files.load)
            return cls(files, rulebook, summarise(rulebook))
        sandbox = Sandbox(sandboxes, installation, files)
        return cls(files, sandbox, await sandbox.ask(summarise))

    async def run(self, function: Callable[..., _T], issue: Issue, *more: Any) -> _T:
        """Returns `function(rulebook, issue, *more)`. All of that must pickle."""
        if isinstance(self._holder, Sandbox):
            return await self._holder.ask(function, issue, *more)
        if len(issue.body) + sum(len(comment.body) for comment in issue.comments or ()) <= _QUICK_CHARACTERS:
            return function(self._holder, issue, *more)
        async with self._thread:
            return await asyncio.to_thread(function, self._holder, issue, *more)


async def with_shared_files(api: Api, files: RulebookFiles, reader: OwnFilesReader) -> RulebookFiles:
    """Adds the files that `extends` names, or why GitHub refuses them. An outage is raised."""
    if not files.own or not (name := await asyncio.to_thread(files.extends)):
        return files
    try:
        return replace(files, shared=await reader.read(api, name))
    except Refused as error:
        if isinstance(error, InstallationGone) or error.status == 401:
            raise
        hidden = "it does not exist, or is hidden from the bot (a workflow can read only public ones)"
        return replace(files, unread=hidden if isinstance(error, NotFound) else str(error))


@dataclass(kw_only=True)
class _Cached:
    reader: OwnFilesReader = field(default_factory=OwnFilesReader)
    shared_reader: OwnFilesReader = field(default_factory=OwnFilesReader)
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    runner: RulebookRunner | None = None
    fresh_until: float = 0.0
    size: int = 0


class Rulebooks:
    """A bounded cache of rulebooks. Past its count the least lately used go, and past its size the largest.

    `on_fault` is told the repository and each fault in its files, once for each version of them.
    """

    def __init__(
        self,
        *,
        on_fault: Callable[[str, Fault], None] | None = None,
        fresh_seconds: float = FRESH_SECONDS,
        sandboxes: SandboxPool | None = None,
    ) -> None:
        self._on_fault = on_fault
        self._fresh_seconds = fresh_seconds
        self._sandboxes = sandboxes or SandboxPool()
        self._cache: OrderedDict[int, _Cached] = OrderedDict()

    async def get(self, api: Api, repository: str, id: int, installation: int | None) -> RulebookRunner:
        """A repository's rulebook. Raises if its files cannot be read, since old settings might say to write."""
        if id not in self._cache:
            self._cache[id] = _Cached()
        self._cache.move_to_end(id)
        cached = self._cache[id]
        async with cached.reading:
            if cached.runner is None or time.monotonic() >= cached.fresh_until:
                try:
                    cached.runner = await self._refreshed(cached, api, repository, installation)
                finally:
                    self._trim(cached)
            return cached.runner

    async def _refreshed(
        self, cached: _Cached, api: Api, repository: str, installation: int | None
    ) -> RulebookRunner:
        asked_at = time.monotonic()
        try:
            files = RulebookFiles(await cached.reader.read(api, repository), repository)
        except (InstallationGone, NotFound):
            raise
        except Refused as error:
            raise Transient(f"the repository's own files cannot be read: {error}") from None
        files = await with_shared_files(api, files, cached.shared_reader)
        runner = cached.runner
        if runner is None or files != runner.files:
            runner = await RulebookRunner.of(files, self._sandboxes, installation)
            if self._on_fault:
                for fault in runner.summary.faults:
                    self._on_fault(repository, fault)
        # A 404 may pass within seconds.
        cached.fresh_until = asked_at + (0 if files.unread else self._fresh_seconds)
        return runner

    def _trim(self, changed: _Cached) -> None:
        held = sum(len(data) for _, data in changed.runner.files.entries) if changed.runner else 0
        changed.size = max(changed.reader.size + changed.shared_reader.size, held)
        while len(self._cache) > _MAX_REPOSITORIES:
            self._cache.popitem(last=False)
        while sum(cached.size for cached in self._cache.values()) > _MAX_BYTES:
            others = {id: cached.size for id, cached in self._cache.items() if cached is not changed}
            del self._cache[max(others, key=others.__getitem__)]
