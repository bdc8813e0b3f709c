"""What has happened on an issue, as far as the bot needs to know."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, kw_only=True, slots=True)
class Thumbs:
    up: int = 0
    down: int = 0
    confused: int = 0


@dataclass(frozen=True, kw_only=True, slots=True)
class Post:
    """A comment that stands. `author` is None for a deleted account, and `thumbs` if GitHub did not say."""

    id: int
    body: str
    author: str | None = None
    association: str | None = None
    by_bot: bool = False
    created_at: datetime | None = None
    updated_at: datetime | None = None
    thumbs: Thumbs | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class LabelChange:
    name: str
    added: bool
    actor: str | None = None
    at: datetime | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Timeline:
    """An issue's comments and label changes, oldest first. `closed_by` is None once it is reopened."""

    posts: tuple[Post, ...] = ()
    label_changes: tuple[LabelChange, ...] = ()
    closed_by: str | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Account:
    """Whom GitHub shows as the author of our writes. It is `shared` if others write under it too."""

    login: str
    shared: bool


def same_name(one: str | None, other: str | None) -> bool:
    """Compares logins or labels as GitHub does, ignoring case. An unknown name equals no other."""
    return one is not None and other is not None and one.casefold() == other.casefold()
