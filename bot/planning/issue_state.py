"""The state of an issue, read from its timeline: the bot's comment, its labels, and what people did."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.model import MAINTAINER_ASSOCIATIONS, Finding, Issue
from bot.planning.marker import Marked, Marker, read_marker
from bot.planning.timeline import Account, LabelChange, Post, Timeline, same_name

MAX_AGE = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class OwnComment:
    post: Post
    marked: Marked


@dataclass(frozen=True, kw_only=True)
class IssueState:
    """An issue with its timeline, as the bot's `account` sees it.

    `recorded_id` is our comment's id, where there are records. `maintainers` are logins that GitHub said have
    triage rights.
    """

    issue: Issue
    timeline: Timeline
    account: Account
    now: datetime
    recorded_id: int | None = None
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

    def why_no_first_reply(self) -> str | None:
        issue = self.issue
        turns = [post for post in self.people if self._is_answer(post) or self.is_reporter(post.author)]
        too_old = issue.created_at is not None and self.now - issue.created_at >= MAX_AGE
        obstacles = (
            (self.answered_by_another_bot, "another installation of the bot has replied"),
            (issue.state == "closed", "the issue is closed"),
            (issue.locked, "the issue is locked"),
            (too_old, f"the issue is over {MAX_AGE.days} days old"),
            (bool(turns) and self._is_answer(turns[-1]), "a maintainer has answered"),
        )
        return next((reason for holds, reason in obstacles if holds), None)

    def admitted(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """The findings that may be shown. Once a maintainer has answered, a likely one is no longer added."""
        return tuple(
            finding
            for finding in findings
            if finding.certainty == "certain"
            or finding.id in self.marker.findings
            or not self.answered_by_maintainer
        )

    def changes_of(self, label: str) -> list[LabelChange]:
        return [change for change in self.timeline.label_changes if same_name(change.name, label)]

    def removed_by_someone(self, label: str) -> bool:
        """Whether anyone else took a label off. Under a shared account, only the marker shows that we did."""
        could_be_us = not self.account.shared or has_name(self.marker.dropped, label)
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


def has_name(names: Iterable[str], name: str) -> bool:
    return any(same_name(other, name) for other in names)
