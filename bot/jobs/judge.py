"""Asks one repository's rulebook about issues, where a slow answer can stall no other repository."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

from bot.github.own_files import OwnFiles
from bot.jobs import questions
from bot.jobs.sandbox.pool import AVAILABLE, Sandbox, SandboxPool
from bot.matching.paths import SETTINGS_PATH
from bot.matching.rulebook import Rulebook
from bot.model import Finding, Issue, Reply
from bot.planning.commands import Request
from bot.planning.plan import Verdict

_T = TypeVar("_T")

# Settings of this size can do no harm, and without responses of its own a repository needs no process.
_HARMLESS_BYTES = 4096
# Up to this size, the built-in responses take less time than a handover to a thread.
_QUICK_CHARACTERS = 16_384


class RulebookRunner:
    def __init__(self, holder: Rulebook | Sandbox, outline: questions.RulebookSummary) -> None:
        self._holder = holder
        self._thread = asyncio.Lock()
        self.outline = outline

    @classmethod
    async def of(cls, files: OwnFiles, sandboxes: SandboxPool, installation: int | None) -> Self:
        harmless = all(path == SETTINGS_PATH and len(data) <= _HARMLESS_BYTES for path, data in files.items())
        if harmless or not AVAILABLE:
            rulebook = await asyncio.to_thread(questions.rulebook_of, files)
            return cls(rulebook, questions.outline(rulebook))
        cell = Sandbox(sandboxes, installation, files)
        return cls(cell, await cell.ask(questions.outline))

    @property
    def switched_off(self) -> str | None:
        """Why the bot does nothing at all in this repository."""
        if self.outline.settings_broken:
            return "the repository's settings are broken: `firstreply test` shows how"
        return "mode is off" if self.outline.settings.mode == "off" else None

    def bot_only_labels(self, reply: Reply) -> tuple[str, ...]:
        """A response's own labels, such as `bug`, may be another workflow's too: they are a last resort."""
        labels = (*self.outline.settings.labels.certain, *self.outline.settings.labels.likely)
        return labels if set(labels) & set(reply.labels) else (*labels, *reply.labels)

    async def reply(self, issue: Issue) -> Reply:
        return await self._ask(questions.reply, issue)

    async def verdict(self, issue: Issue, shown: Sequence[str]) -> Verdict:
        """`shown` holds the ids in the bot's comment."""
        return await self._ask(questions.verdict, issue, shown)

    async def requested(self, issue: Issue, request: Request) -> Finding:
        """Raises BadInput."""
        return await self._ask(questions.requested, issue, request)

    async def _ask(self, question: Callable[..., _T], issue: Issue, *more: Any) -> _T:
        if isinstance(self._holder, Sandbox):
            return await self._holder.ask(question, issue, *more)
        if len(issue.body) + sum(len(comment.body) for comment in issue.comments or ()) <= _QUICK_CHARACTERS:
            return question(self._holder, issue, *more)
        async with self._thread:
            return await asyncio.to_thread(question, self._holder, issue, *more)
