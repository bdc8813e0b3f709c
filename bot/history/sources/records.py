"""The records that a source yields, and the selection among them."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from bot.model import Comment, Issue
from bot.text import printable

# Far above an issue with every comment that GitHub allows it; it keeps a stray quote from taking all memory.
MAX_RECORD_CHARS = 32_000_000


@dataclass(frozen=True, slots=True)
class BrokenRecord:
    """A record that could not be read. `problem` gives the cause and the fix."""

    source: str
    line: int
    problem: str

    def __str__(self) -> str:
        return printable(f"{self.source}:{self.line}: {self.problem}")


@dataclass(frozen=True, slots=True)
class IssueEvent:
    """An issue as it stood when something happened to it. An archive has many of these for one issue."""

    issue: Issue
    comment: Comment | None = None
    comment_deleted: bool = False
    updated_at: str = ""

    def issue_with_comment(self) -> Issue:
        if self.comment is None or self.comment_deleted:
            return self.issue
        return replace(self.issue, comments=(self.comment,))


Record = Issue | IssueEvent | BrokenRecord


@dataclass(frozen=True, kw_only=True, slots=True)
class Selection:
    """Which issues are wanted. `since` is about when one was opened; `comments` fetches those too."""

    since: datetime | None = None
    state: Literal["open", "closed", "all"] = "all"
    limit: int | None = None
    comments: bool = False

    def takes(self, issue: Issue) -> bool | None:
        """Whether the issue is wanted, or None when the source lacks its state or date."""
        if self.state != "all" and issue.state != self.state:
            return None if issue.state is None else False
        if self.since is None:
            return True
        return None if issue.created_at is None else issue.created_at >= self.since
