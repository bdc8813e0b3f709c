"""What jobs need from whoever runs them. A workflow, which has no database, supplies none of it."""

from collections.abc import Sequence
from typing import Protocol

from bot.planning.feedback import Feedback, IssueRef


class WriteLimiter:
    """Keeps one job's writes under its installation's rate limit. As it stands here, it sets no limit."""

    async def reserve(self) -> bool:
        """Reserves one write. Returns True if it waited; the caller must then read the issue again.

        It may raise RateLimited instead, so that a long wait is spent in the queue.
        """
        return False

    async def spend(self) -> bool:
        """Uses the reserved write, or else reserves one and uses it. Call it just before each write."""
        return False


class Records(Protocol):
    """The database's records of replies. Storing a thing twice changes nothing.

    Times are seconds since the epoch.
    """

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
