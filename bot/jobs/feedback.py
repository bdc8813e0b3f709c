"""Records how replies were received, as jobs see it and by polling."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.github.auth import GitHub
from bot.github.errors import GitHubError, InstallationGone, Refused
from bot.github.issues import IssueCalls
from bot.jobs.load_issue import Rights, load_issue_state
from bot.planning.assessment import RulebookSummary
from bot.planning.feedback import Feedback, IssueRef, closed_by_reporter, feedback_of
from bot.planning.issue_state import IssueState
from bot.planning.timeline import Thumbs

if TYPE_CHECKING:
    # A workflow has no database, and does not install its libraries.
    from bot.store.records import Records

# A look is two calls, so this is 4% of the smallest quota that an installation has.
LOOKS_PER_HOUR = 100
_LOOKS_PER_ROUND = 20
_SPARE_QUOTA = 0.5
_INSTALLATIONS_AT_ONCE = 4


class FeedbackRecorder:
    """Keeps the records of one issue. With no database, as in a workflow, it does nothing."""

    def __init__(self, records: "Records | None", issue: IssueRef, calls: IssueCalls, rights: Rights) -> None:
        self._records, self._named, self._calls, self._rights = records, issue, calls, rights
        self._recorded: Feedback | None = None

    @property
    def _issue(self) -> IssueRef:
        return replace(self._named, repository=self._calls.repository)

    async def comment_id(self) -> int | None:
        return await self._records.comment_id(self._issue) if self._records else None

    async def record_feedback(self, state: IssueState, rulebook: RulebookSummary | None = None) -> None:
        """A poll gives no `rulebook`, and also counts the reactions if the timeline does not."""
        if not self._records:
            return
        if state.comment and closed_by_reporter(state) and not state.answered_by_maintainer:
            state = await self._rights.verify_commenters(state)
        feedback = feedback_of(state, rulebook.responses if rulebook else {})
        if feedback and feedback.comment_id and feedback.thumbs is None and not rulebook:
            given = [reaction.content for reaction in await self._calls.reactions(feedback.comment_id)]
            feedback = replace(feedback, thumbs=Thumbs(up=given.count("+1"), down=given.count("-1")))
        if feedback and feedback != self._recorded:
            await self._records.record_feedback(self._issue, feedback, state.now.timestamp())
            self._recorded = feedback

    async def record_shadowed(self, state: IssueState, responses: Sequence[str]) -> None:
        if self._records and responses:
            await self._records.record_shadowed(self._issue, responses, state.now.timestamp())

    async def record_command(self, state: IssueState, comment_id: int, refusal: str | None) -> None:
        if self._records:
            await self._records.record_command(self._issue, comment_id, refusal, state.now.timestamp())


class ReactionPoll:
    """Looks at recent replies again, since GitHub sends no webhook for a reaction.

    It only reads, so it needs no lock on the issue, and it raises no GitHubError.
    """

    def __init__(self, github: GitHub, records: "Records") -> None:
        self._github = github
        self._records = records
        self._looks: dict[int, list[float]] = defaultdict(list)
        self._slots = asyncio.Semaphore(_INSTALLATIONS_AT_ONCE)

    async def look_at_due(self) -> None:
        await self._look_at(await self._records.take_due(time.time(), _LOOKS_PER_ROUND))

    async def look_at_latest(self, count: int) -> list[str]:
        """Looks at each installation's latest replies, due or not. Returns what went wrong."""
        return await self._look_at(await self._records.take_due(time.time(), count, everything=True))

    async def _look_at(self, issues: Sequence[IssueRef]) -> list[str]:
        by_installation = defaultdict(list)
        for issue in issues:
            by_installation[issue.installation].append(issue)
        problems = await asyncio.gather(*(self._look_within(*item) for item in by_installation.items()))
        return [problem for problem in problems if problem]

    async def _look_within(self, installation: int, issues: Sequence[IssueRef]) -> str | None:
        api = self._github.api(installation)
        looks = self._looks[installation]
        async with self._slots:
            for issue in issues:
                looks[:] = [at for at in looks if at > time.monotonic() - 3600]
                if len(looks) >= LOOKS_PER_HOUR or api.quota_left() < _SPARE_QUOTA:
                    return "the quota is being kept for replies"
                looks.append(time.monotonic())
                calls = IssueCalls(api, issue.repository, issue.number)
                recorder = FeedbackRecorder(self._records, issue, calls, Rights(calls))
                try:
                    state = await load_issue_state(self._github, calls, await recorder.comment_id())
                    await recorder.record_feedback(state)
                except GitHubError as error:
                    # One issue that is gone says nothing about the next.
                    if isinstance(error, InstallationGone) or not isinstance(error, Refused):
                        return str(error)
        return None
