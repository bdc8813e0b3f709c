"""The unit of work that a queue holds, the limit on its writes, and what running it came to."""

import json
from dataclasses import dataclass, fields, replace
from typing import Literal, Self

from bot.model import Issue
from bot.planning.draft import UpdatePolicy
from bot.planning.feedback import IssueRef

_VERSION = 1


@dataclass(frozen=True, kw_only=True, slots=True)
class Job:
    """Bring one issue, or one pull request's check, to the state it should have.

    `kind` is "check" for a pull request, and else an UpdatePolicy. `opened` is the new issue as
    delivered, so that one with no finding needs no call. `reruns` counts its earlier runs that lacked a lookup.
    """

    kind: UpdatePolicy | Literal["check"]
    event: str
    installation: int | None
    repository_id: int
    repository: str
    number: int
    opened: Issue | None = None
    comment_id: int | None = None
    head_sha: str | None = None
    base_sha: str | None = None
    reruns: int | None = None

    @property
    def lock(self) -> str:
        """The key of the jobs that must never run at once. It survives a rename."""
        return f"{self.repository_id}#{self.number}"

    @property
    def issue_ref(self) -> IssueRef:
        return IssueRef(
            installation=self.installation or 0,
            repository_id=self.repository_id,
            repository=self.repository,
            number=self.number,
        )

    def without_text(self) -> Self:
        """The same job, fit to keep: it reads the issue from GitHub instead."""
        return replace(self, opened=None)

    def encode(self) -> str:
        """The job as ASCII JSON, so that any database can hold it as text, whatever the issue contains."""
        data = {name: value for name in _PLAIN_FIELDS if (value := getattr(self, name)) is not None}
        if self.opened:
            data["opened"] = {name: getattr(self.opened, name) for name in _OPENED_FIELDS}
        return json.dumps({"version": _VERSION, **data}, separators=(",", ":"))

    @classmethod
    def decode(cls, text: str) -> Self:
        """Reads a stored job. It ignores unknown keys, so two releases can share a queue."""
        data = json.loads(text)
        if data["version"] != _VERSION:
            raise ValueError(f"the job has version {data['version']}, from a newer firstreply. Upgrade")
        opened = None
        if "opened" in data:
            known = {name: data["opened"][name] for name in _OPENED_FIELDS}
            known["labels"] = tuple(known["labels"])
            opened = Issue(repository=data["repository"], number=data["number"], **known)
        return cls(opened=opened, **{name: data.get(name) for name in _PLAIN_FIELDS})


_PLAIN_FIELDS = tuple(field.name for field in fields(Job) if field.name != "opened")
_OPENED_FIELDS = ("title", "body", "author", "association", "by_bot", "labels")


@dataclass(frozen=True, kw_only=True, slots=True)
class Outcome:
    """How a job ended. All but `comment` is fit for a log.

    `reason` says what was done or why nothing was. `findings` are the ids that the job put in the comment, then
    the label rules that it applied; `shadowed` are those it would have, but for shadow mode or a dry run.
    `labels` are those that it added. `comment` is the visible text that it wrote or would have written.
    `posted` is true for a first reply that GitHub took. With `retry_after`, something could not be read that may
    yet change the outcome: run the job again, no sooner than in that many seconds.
    """

    reason: str
    posted: bool = False
    findings: tuple[str, ...] = ()
    shadowed: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    comment: str | None = None
    comment_url: str | None = None
    retry_after: float | None = None


class WriteLimiter:
    """Keeps one job's writes under its installation's rate limit. This one, the workflow's, sets none."""

    async def reserve(self) -> bool:
        """Reserves one write. Returns True if it waited; the caller must then read the issue again.

        It may raise RateLimited instead, so that a long wait is spent in the queue.
        """
        return False

    async def spend(self) -> bool:
        """Uses the reserved write, or else reserves one and uses it. Call it just before each write."""
        return False
