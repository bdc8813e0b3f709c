"""The frozen values that pass between the layers."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Certainty = Literal["certain", "likely"]
ResponseKind = Literal["cause", "note", "question", "label"]

MAINTAINER_ASSOCIATIONS = frozenset({"OWNER", "MEMBER", "COLLABORATOR"})


class BadInput(ValueError):
    """Input that cannot be used. The message is one line that names the place, the cause and the fix."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Comment:
    """A comment on an issue. What the source did not say is None."""

    body: str
    id: int | None = None
    url: str | None = None
    author: str | None = None
    association: str | None = None
    by_bot: bool = False
    created_at: datetime | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Milestone:
    """An issue's milestone. What the source did not say is None."""

    title: str
    state: Literal["open", "closed"] | None = None
    closed_at: datetime | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Issue:
    """An issue. What the source did not say is None; so `comments` is empty only when there are none."""

    title: str
    body: str = ""
    repository: str | None = None
    number: int | None = None
    url: str | None = None
    author: str | None = None
    association: str | None = None
    by_bot: bool = False
    labels: tuple[str, ...] = ()
    state: Literal["open", "closed"] | None = None
    state_reason: str | None = None
    locked: bool = False
    created_at: datetime | None = None
    comments: tuple[Comment, ...] | None = None
    closed_at: datetime | None = None
    milestone: Milestone | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Evidence:
    """A fragment of the issue that a finding rests on, cleaned and with secrets left out.

    Line 0 is the title and line 1 the body's first. The reporter's follow-ups are counted on from its last.
    """

    line: int
    text: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Finding:
    """One response that applies to an issue. `text` is its part of the comment, as Markdown."""

    id: str
    title: str
    certainty: Certainty
    text: str
    case: str | None = None
    evidence: tuple[Evidence, ...] = ()
    labels: tuple[str, ...] = ()
    kind: ResponseKind = "cause"


@dataclass(frozen=True, kw_only=True, slots=True)
class Reply:
    """What the bot says about an issue. With no finding, or with label rules alone, `comment` is None.

    `skipped` says why the issue was passed over. `shadowed` holds the findings of responses that the
    repository only tries out: they are in neither the comment nor the labels.
    """

    findings: tuple[Finding, ...] = ()
    comment: str | None = None
    labels: tuple[str, ...] = ()
    skipped: str | None = None
    shadowed: tuple[Finding, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Fault:
    """Something wrong in a settings, response or examples file."""

    path: str
    line: int
    problem: str
    mend: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.problem}. {self.mend}"
