"""The state of an issue, read from its timeline: the bot's comment, its labels, and what people did."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.decide import Decision
from bot.model import MAINTAINER_ASSOCIATIONS, Finding, Issue
from bot.planning.marker import Marked, Marker, read_marker
from bot.planning.timeline import Account, LabelChange, Post, Timeline, same_name

MAX_AGE = timedelta(days=7)
TOO_OLD = f"the issue is over {MAX_AGE.days} days old"
NOT_CERTAIN = "a maintainer has answered, and no cause is certain"


@dataclass(frozen=True, slots=True)
class OwnComment:
    post: Post
    marked: Marked


@dataclass(frozen=True, kw_only=True)
class IssueState:
    """An issue with its timeline, as the bot's `account` sees it.

    `recorded_id` is our comment's id, where there are records. `maintainers` are logins that GitHub said have
    triage rights. `knows_past` is false where a comment of ours may have been deleted without a trace: with no
    records, on any run but the first for a new issue.
    """

    issue: Issue
    timeline: Timeline
    account: Account
    now: datetime
    recorded_id: int | None = None
    knows_past: bool = True
    maintainers: frozenset[str] = frozenset()

    @cached_property
    def own_comments(self) -> tuple[OwnComment, ...]:
        """The bot's comments, oldest first. One that we have on record is ours even if someone cut its marker out."""
        found = []
        for post in self.timeline.posts:
            if same_name(post.author, self.account.login):
                if marked := read_marker(post.body):
                    found.append(OwnComment(post, marked))
                elif post.id == self.recorded_id:
                    found.append(OwnComment(post, Marked(text=post.body, marker=None, edited=True)))
        return tuple(sorted(found, key=lambda own: own.post.id))

    @property
    def comment(self) -> OwnComment | None:
        return self.own_comments[0] if self.own_comments else None

    @property
    def marker(self) -> Marker:
        return (self.comment and self.comment.marked.marker) or Marker()

    def with_post(self, post: Post) -> "IssueState":
        posts = {other.id: other for other in self.timeline.posts} | {post.id: post}
        return replace(self, timeline=replace(self.timeline, posts=tuple(posts.values())))

    def with_labels(self, names: Iterable[str]) -> "IssueState":
        """The state once we have added these labels."""
        added = (LabelChange(name=name, added=True, actor=self.account.login, at=self.now) for name in names)
        return replace(
            self, timeline=replace(self.timeline, label_changes=(*self.timeline.label_changes, *added))
        )

    @property
    def answered_by_another_bot(self) -> bool:
        return bool(self._marked_by_others)

    @property
    def obeyed_by_another_bot(self) -> int:
        """The id of the last command that another installation carried out."""
        return max((marked.marker.command for marked in self._marked_by_others if marked.marker), default=0)

    @cached_property
    def _marked_by_others(self) -> list[Marked]:
        others = (post for post in self.timeline.posts if post.by_bot and not self.is_us(post.author))
        return [marked for post in others if (marked := read_marker(post.body))]

    @cached_property
    def people(self) -> tuple[Post, ...]:
        """The comments that people wrote."""
        own = {comment.post.id for comment in self.own_comments}
        return tuple(post for post in self.timeline.posts if not post.by_bot and post.id not in own)

    @property
    def answered_by_maintainer(self) -> bool:
        return any(map(self._is_answer, self.people))

    @property
    def unverified_commenters(self) -> list[str]:
        """Commenters who may yet be maintainers, as an organisation's private members are. Latest first."""
        posts = (post for post in reversed(self.people) if not self._is_answer(post))
        return list(dict.fromkeys(p.author for p in posts if p.author and not self.is_reporter(p.author)))

    @property
    def reporters_last_comment(self) -> int:
        """Its id, or 0. Ids grow with time."""
        return max((post.id for post in self.people if self.is_reporter(post.author)), default=0)

    @property
    def too_old(self) -> bool:
        return self.issue.created_at is not None and self.now - self.issue.created_at >= MAX_AGE

    def why_no_first_reply(self) -> str | None:
        issue = self.issue
        turns = [post for post in self.people if self._is_answer(post) or self.is_reporter(post.author)]
        obstacles = (
            (self.answered_by_another_bot, "another installation of the bot has replied"),
            (issue.state == "closed", "the issue is closed"),
            (issue.locked, "the issue is locked"),
            (self.too_old, TOO_OLD),
            (bool(turns) and self._is_answer(turns[-1]), "a maintainer has answered"),
        )
        return next((reason for holds, reason in obstacles if holds), None)

    def admitted(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """The findings that the comment may hold: those that it has, and those that may still be added."""
        return tuple(each for each in findings if each.id in self.marker.findings or self._may_add(each))

    def _may_add(self, finding: Finding) -> bool:
        if finding.kind == "cause":
            return finding.certainty == "certain" or not self.answered_by_maintainer
        if finding.kind == "label" or (finding.kind == "question" and self.marker.questions):
            return False
        return not self.answered_by_maintainer and not self.why_no_first_reply()

    def changes_of(self, label: str) -> list[LabelChange]:
        return [change for change in self.timeline.label_changes if same_name(change.name, label)]

    def removed_by_someone(self, label: str) -> bool:
        """Whether anyone else took a label off. Under a shared account, only the marker shows that we did."""
        given_up = (*self.marker.dropped, *(name for each in self.marker.questions for name in each.labels))
        could_be_us = not self.account.shared or has_name(given_up, label)
        return any(
            not change.added and not (could_be_us and self.is_us(change.actor))
            for change in self.changes_of(label)
        )

    def is_us(self, login: str | None) -> bool:
        return same_name(login, self.account.login)

    def is_reporter(self, login: str | None) -> bool:
        return same_name(login, self.issue.author)

    def _is_answer(self, post: Post) -> bool:
        is_maintainer = post.association in MAINTAINER_ASSOCIATIONS or post.author in self.maintainers
        return is_maintainer and not self.is_reporter(post.author)


def why_held_back(issue: Issue, decision: Decision, now: datetime, mode: str = "live") -> str | None:
    """Why the live bot would not now give an issue its reply, as far as the issue's comments show it."""
    posts = tuple(
        Post(id=n, body=each.body, author=each.author, association=each.association, by_bot=each.by_bot)
        for n, each in enumerate(issue.comments or ())
    )
    state = IssueState(
        issue=issue, timeline=Timeline(posts=posts), account=Account(login="", shared=False), now=now
    )
    said = [each for each in decision.reply.findings if each.kind != "label"]
    if decision.findings and mode == "shadow":
        return "mode is shadow"
    if not said:
        return TOO_OLD if decision.findings and state.too_old else None
    if state.answered_by_another_bot:
        return "the bot has already replied"
    if obstacle := state.why_no_first_reply():
        return obstacle
    if not (admitted := state.admitted(said)):
        return NOT_CERTAIN
    return (
        None if len(admitted) == len(said) else "a maintainer has answered, so only a certain cause is posted"
    )


def has_name(names: Iterable[str], name: str) -> bool:
    return any(same_name(other, name) for other in names)
