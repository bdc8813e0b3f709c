"""What jobs need from whoever runs them. A workflow, which has no database, supplies none of it."""

from collections.abc import Sequence
from typing import Protocol

from bot.planning.feedback import Feedback, IssueRef


class Pacer(Protocol):
    async def turn(self, installation: int) -> bool:
        """Return once the installation may make one write, and say whether that took a wait.

        It may raise RateLimited instead, so that a long wait is spent in the queue.
        """

    async def before_write(self, installation: int) -> None:
        """Called just before each write is sent. It returns at once, or raises to stop the write."""


class Records(Protocol):
    """Noting the same thing twice changes nothing. Times are seconds since the epoch."""

    async def comment_id(self, place: IssueRef) -> int | None: ...

    async def record_feedback(self, place: IssueRef, feedback: Feedback, now: float) -> None: ...

    async def note_shadowed(self, place: IssueRef, responses: Sequence[str], now: float) -> None: ...

    async def note_command(self, place: IssueRef, comment_id: int, refusal: str | None, now: float) -> None:
        """`refusal` says why the command was not carried out."""

    async def take_due(
        self, now: float, per_installation: int, *, everything: bool = False
    ) -> list[IssueRef]:
        """Recent replies that are due another look, or with `everything` any recent ones, newest first.

        Taking one puts off its next look.
        """


class Turns:
    """One job's writes under the pacer, if there is one."""

    def __init__(self, pacer: Pacer | None, installation: int | None) -> None:
        self._paced = (pacer, installation) if pacer and installation is not None else None
        self._in_hand = False

    async def take(self) -> bool:
        """Have a turn in hand. True if that took a wait, in which case what was read before is stale."""
        if self._in_hand or not self._paced:
            return False
        pacer, installation = self._paced
        waited = await pacer.turn(installation)
        self._in_hand = True
        return waited

    async def spend(self) -> bool:
        """Call this just before a write. It takes a turn unless one is in hand, and says if it waited."""
        waited = await self.take()
        self._in_hand = False
        if self._paced:
            pacer, installation = self._paced
            await pacer.before_write(installation)
        return waited
