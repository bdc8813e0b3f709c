"""Keeps each repository's rulebook for a minute, then asks GitHub whether its files changed."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.github.api import Api
from bot.github.errors import InstallationGone, NotFound, Refused, Transient
from bot.github.own_files import OwnFiles, OwnFilesReader
from bot.jobs.job import Job
from bot.jobs.judge import RulebookRunner
from bot.jobs.sandbox.pool import SandboxPool
from bot.model import Fault

FRESH_SECONDS = 60.0
_MAX_REPOSITORIES = 500
_MAX_BYTES = 32 * 1024 * 1024


@dataclass(kw_only=True)
class _Known:
    reader: OwnFilesReader = field(default_factory=OwnFilesReader)
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    files: OwnFiles | None = None
    judge: RulebookRunner | None = None
    fresh_until: float = 0.0
    size: int = 0


class Rulebooks:
    """When there are too many, the least lately used go. When they are too large together, the largest.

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
        self._cells = sandboxes or SandboxPool()
        self._known: OrderedDict[int, _Known] = OrderedDict()

    async def judge(self, api: Api, job: Job) -> RulebookRunner:
        """When the files cannot be read it raises, since old or no settings might say to write."""
        if job.repository_id not in self._known:
            self._known[job.repository_id] = _Known()
        self._known.move_to_end(job.repository_id)
        known = self._known[job.repository_id]
        async with known.reading:
            if known.judge is None or time.monotonic() >= known.fresh_until:
                try:
                    known.judge = await self._refreshed(known, api, job)
                finally:
                    self._trim(known)
            return known.judge

    async def _refreshed(self, known: _Known, api: Api, job: Job) -> RulebookRunner:
        asked_at = time.monotonic()
        try:
            files = await known.reader.read(api, job.repository)
        except (InstallationGone, NotFound):
            raise
        except Refused as error:
            raise Transient(f"the repository's own files cannot be read: {error}") from None
        judge = known.judge
        if judge is None or files != known.files:
            judge = await RulebookRunner.of(files, self._cells, job.installation)
            if self._on_fault:
                for fault in judge.outline.faults:
                    self._on_fault(job.repository, fault)
        known.files, known.fresh_until = files, asked_at + self._fresh_seconds
        return judge

    def _trim(self, changed: _Known) -> None:
        changed.size = max(changed.reader.size, sum(map(len, (changed.files or {}).values())))
        while len(self._known) > _MAX_REPOSITORIES:
            self._known.popitem(last=False)
        while sum(known.size for known in self._known.values()) > _MAX_BYTES:
            others = {id: known.size for id, known in self._known.items() if known is not changed}
            del self._known[max(others, key=others.__getitem__)]
