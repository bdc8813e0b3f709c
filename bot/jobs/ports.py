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

    async def comment_id(self, issue: IssueRef) -> int | None: ...

    async def has_label_rules(self, issue: IssueRef) -> bool: ...

    async def record_feedback(self, issue: IssueRef, feedback: Feedback, now: float) -> None: ...

    async def record_shadowed(self, issue: IssueRef, responses: Sequence[str], now: float) -> None: ...

    async def record_command(self, issue: IssueRef, comment_id: int, refusal: str | None, now: float) -> None:
        """Stores a command. `refusal` says why it was not carried out."""

    async def take_due(
        self, now: float, per_installation: int, *, everything: bool = False
    ) -> list[IssueRef]:
        """Recent replies that are due another look, or with `everything` any recent ones, newest first.

        Taking one puts off its next look.
        """
