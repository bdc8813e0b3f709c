"""Loads an issue and its timeline, and asks who has triage rights."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.github.api import gather_all
from bot.github.auth import GitHub
from bot.github.errors import Refused
from bot.github.issues import IssueCalls
from bot.model import MAINTAINER_ASSOCIATIONS, Comment
from bot.planning.issue_state import IssueState
from bot.planning.marker import read_marker
from bot.planning.timeline import Account, Post, same_name

_MAX_RIGHTS_CHECKS = 10


async def load_issue_state(
    github: GitHub, calls: IssueCalls, recorded_id: int | None, *, knows_past: bool = True
) -> IssueState:
    """Takes one round trip. Read `recorded_id` first, so that a reply posted in between is not missed."""
    issue, timeline, account = await gather_all(calls.issue(), calls.timeline(), github.account())
    return IssueState(
        issue=replace(issue, comments=tuple(_as_comment(post, account) for post in timeline.posts)),
        timeline=timeline,
        account=account,
        now=datetime.now(UTC),
        recorded_id=recorded_id,
        knows_past=knows_past,
    )


def _as_comment(post: Post, account: Account) -> Comment:
    # With a personal token the bot writes as a person, who may be the reporter.
    is_ours = same_name(post.author, account.login) and read_marker(post.body) is not None
    return Comment(
        id=post.id,
        body=post.body,
        author=post.author,
        association=post.association,
        by_bot=post.by_bot or is_ours,
        created_at=post.created_at,
    )


class Rights:
    """Asks GitHub who has triage rights, afresh in each job. A crowd of commenters cannot spend the quota."""

    def __init__(self, calls: IssueCalls) -> None:
        self._calls = calls
        self._known: dict[str, bool] = {}

    async def can_triage(self, login: str, *, always: bool = False, needed: bool = False) -> bool:
        """If GitHub refuses to say, that is a no, unless the answer is `needed` for the job's own command."""
        if login not in self._known and (always or needed or len(self._known) < _MAX_RIGHTS_CHECKS):
            try:
                self._known[login] = await self._calls.can_triage(login)
            except Refused:
                if needed:
                    raise
                self._known[login] = False
        return self._known.get(login, False)

    async def verify_reporter(self, state: IssueState) -> IssueState:
        """The state with the reporter as a member if they have triage rights, which a private member's issue hides."""
        issue = state.issue
        if (
            issue.author
            and issue.association not in MAINTAINER_ASSOCIATIONS
            and await self.can_triage(issue.author)
        ):
            return replace(state, issue=replace(issue, association="MEMBER"))
        return state

    async def verify_commenters(self, state: IssueState) -> IssueState:
        """The state with the maintainers whose comments do not show it. Each costs a call."""
        maintainers = [login for login in state.unverified_commenters if await self.can_triage(login)]
        return replace(state, maintainers=state.maintainers.union(maintainers))
