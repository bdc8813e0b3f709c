"""The things that the stand-in remembers. Tests read them directly."""

from __future__ import annotations

import hmac
import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from tests.support.standin.git import Objects

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class User:
    id: int
    login: str
    type: str = "User"


@dataclass(eq=False, kw_only=True)
class App:
    id: int
    slug: str
    owner: User
    bot: User
    permissions: dict[str, str]
    events: list[str]
    private_key: str = field(default="", repr=False)
    webhook_secret: str = field(default="", repr=False)
    webhook_url: str | None = None

    @property
    def client_id(self) -> str:
        return f"Iv1.{self.id:016x}"


@dataclass(eq=False, kw_only=True)
class Installation:
    id: int
    app: App
    account: User
    permissions: dict[str, str]
    suspended: bool = False


@dataclass(eq=False, kw_only=True)
class Token:
    """An installation's token, a workflow's (for one `repository`), or a person's (with no `app`)."""

    user: User
    app: App | None = None
    installation: Installation | None = None
    repository: Repository | None = None
    permissions: dict[str, str] | None = None
    expires: float = float("inf")


@dataclass(eq=False, kw_only=True)
class Label:
    id: int
    name: str
    color: str = "ededed"
    description: str | None = None


@dataclass(eq=False, kw_only=True, repr=False)
class Repository:
    """`roles` maps a login to read, triage, write, maintain or admin.

    A login in `private_members` has its role, yet shows as a stranger in `author_association`.
    """

    id: int
    owner: User
    name: str
    installation: Installation | None = None
    private: bool = False
    archived: bool = False
    default_branch: str = "main"
    roles: dict[str, str] = field(default_factory=dict)
    private_members: set[str] = field(default_factory=set)
    issues: dict[int, Issue] = field(default_factory=dict)
    comments: dict[int, Comment] = field(default_factory=dict)
    labels: dict[str, Label] = field(default_factory=dict)  # by casefolded name
    check_runs: list[CheckRun] = field(default_factory=list)
    git: Objects = field(default_factory=Objects)

    @property
    def full_name(self) -> str:
        return f"{self.owner.login}/{self.name}"


@dataclass(frozen=True, slots=True)
class Reaction:
    id: int
    user: User
    content: str
    created_at: datetime


@dataclass(eq=False, kw_only=True)
class Comment:
    id: int
    issue: Issue = field(repr=False)
    user: User
    app: App | None = field(repr=False)
    body: str
    created_at: datetime
    updated_at: datetime
    reactions: list[Reaction] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    id: int
    event: str
    actor: User
    app: App | None = field(repr=False)
    created_at: datetime
    details: Json


@dataclass(eq=False, kw_only=True)
class Pull:
    base_sha: str
    head_sha: str
    fork: bool
    merged: bool = False


@dataclass(eq=False)
class Milestone:
    title: str
    closed_at: datetime | None = None


@dataclass(eq=False, kw_only=True)
class Issue:
    """An issue, or with `pull` a pull request. `delivery` is the latest webhook about it."""

    id: int
    repository: Repository = field(repr=False)
    number: int
    title: str
    body: str | None = field(repr=False)
    user: User
    created_at: datetime
    updated_at: datetime
    state: str = "open"
    state_reason: str | None = None
    closed_at: datetime | None = None
    closed_by: User | None = None
    milestone: Milestone | None = None
    locked: bool = False
    deleted: bool = False
    moved_to: Issue | None = None
    pull: Pull | None = None
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    delivery: Delivery | None = field(default=None, repr=False)

    @property
    def bot_comments(self) -> list[Comment]:
        return [comment for comment in self.comments if comment.user.type == "Bot"]


@dataclass(eq=False, kw_only=True)
class CheckRun:
    id: int
    app: App = field(repr=False)
    name: str
    head_sha: str
    started_at: datetime
    status: str = "queued"
    conclusion: str | None = None
    external_id: str | None = None
    output: dict[str, str] = field(default_factory=dict)
    annotations: list[Json] = field(default_factory=list)


@dataclass(frozen=True, eq=False, kw_only=True)
class Delivery:
    """A webhook as GitHub would send it."""

    guid: str
    event: str
    payload: Json = field(repr=False)
    app: App = field(repr=False)

    @property
    def body(self) -> bytes:
        return json.dumps(self.payload, separators=(",", ":")).encode()

    @property
    def headers(self) -> dict[str, str]:
        signature = hmac.new(self.app.webhook_secret.encode(), self.body, "sha256").hexdigest()
        return {
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/stand-in",
            "X-GitHub-Event": self.event,
            "X-GitHub-Delivery": self.guid,
            "X-GitHub-Hook-ID": "1",
            "X-GitHub-Hook-Installation-Target-ID": str(self.app.id),
            "X-GitHub-Hook-Installation-Target-Type": "integration",
            "X-Hub-Signature-256": f"sha256={signature}",
        }


@dataclass(frozen=True, kw_only=True, slots=True)
class Attempt:
    """One try at a delivery. `status_code` is 0 when nothing answered."""

    id: int
    delivery: Delivery
    delivered_at: datetime
    status_code: int
    redelivery: bool = False

    @property
    def ok(self) -> bool:
        return 200 <= self.status_code < 300
