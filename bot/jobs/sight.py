"""Reads an issue and its timeline into a Standing, and counts how the reply was received."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime

from bot.github.api import gather_all
from bot.github.auth import GitHub
from bot.github.issues import IssueCalls
from bot.jobs.commands import Rights
from bot.jobs.ports import Records
from bot.model import Comment
from bot.planning.feedback import Feedback, IssueRef, closed_by_reporter, feedback_of
from bot.planning.issue_state import IssueState
from bot.planning.marker import read_marker
from bot.planning.timeline import Post, Thumbs


class Sight:
    """One job's view of one issue. Without records, or without a place in them, nothing is noted."""

    def __init__(
        self, github: GitHub, calls: IssueCalls, records: Records | None, place: IssueRef | None
    ) -> None:
        self._github = github
        self._calls = calls
        self._kept = (records, place) if records and place else None
        self._noted: Feedback | None = None
        self.rights = Rights(calls)

    async def recorded_id(self) -> int | None:
        return await self._kept[0].comment_id(self._kept[1]) if self._kept else None

    async def read(self, recorded_id: int | None) -> IssueState:
        """One round trip. The record is read first, so that a reply posted in between is not missed."""
        issue, timeline, account = await gather_all(
            self._calls.issue(), self._calls.timeline(), self._github.account()
        )
        state = IssueState(
            issue=issue,
            timeline=timeline,
            account=account,
            now=datetime.now(UTC),
            recorded_id=recorded_id,
            maintainers=self.rights.maintainers,
        )
        comments = tuple(_as_comment(state, post) for post in timeline.posts)
        return replace(state, issue=replace(issue, comments=comments))

    async def with_hidden_maintainers(self, state: IssueState) -> IssueState:
        for login in state.unverified_commenters:
            await self.rights.can_triage(login)
        return replace(state, maintainers=self.rights.maintainers)

    async def record_feedback(
        self, state: IssueState, checked: Mapping[str, date | None], *, count_reactions: bool = False
    ) -> None:
        if not self._kept:
            return
        if state.comment and closed_by_reporter(state) and not state.answered_by_maintainer:
            state = await self.with_hidden_maintainers(state)
        feedback = feedback_of(state, checked)
        if feedback and feedback.comment_id and feedback.thumbs is None and count_reactions:
            given = [reaction.content for reaction in await self._calls.reactions(feedback.comment_id)]
            feedback = replace(feedback, thumbs=Thumbs(up=given.count("+1"), down=given.count("-1")))
        if feedback and feedback != self._noted:
            await self._kept[0].record_feedback(self._place(), feedback, state.now.timestamp())
            self._noted = feedback

    async def note_shadowed(self, state: IssueState, responses: tuple[str, ...]) -> None:
        if self._kept and responses:
            await self._kept[0].note_shadowed(self._place(), responses, state.now.timestamp())

    async def note_command(self, state: IssueState, comment_id: int, refusal: str | None) -> None:
        if self._kept:
            await self._kept[0].note_command(self._place(), comment_id, refusal, state.now.timestamp())

    def _place(self) -> IssueRef:
        assert self._kept
        return replace(self._kept[1], repository=self._calls.repository)


def _as_comment(state: IssueState, post: Post) -> Comment:
    return Comment(
        id=post.id,
        body=post.body,
        author=post.author,
        association=post.association,
        # With a personal token the bot writes as a person, who may be the reporter.
        by_bot=post.by_bot or (state.is_us(post.author) and read_marker(post.body) is not None),
        created_at=post.created_at,
    )
