"""Finds the `/firstreply` commands on an issue that still call for something, and who may give them."""

from dataclasses import dataclass, field
from datetime import timedelta

from bot.github.errors import Refused
from bot.github.issues import IssueCalls
from bot.jobs.job import Job
from bot.jobs.judge import RulebookRunner
from bot.model import MAINTAINER_ASSOCIATIONS, BadInput
from bot.planning.commands import Command, Malformed, Request, Wrong, command_in
from bot.planning.issue_state import IssueState
from bot.planning.plan import Order
from bot.planning.timeline import Post

# Long enough to take up the command of a cancelled workflow run, and too short to dig up history.
_TAKEN_UP_WITHIN = timedelta(hours=1)
_MAX_LOOKUPS = 10


class Rights:
    """Who has triage rights. GitHub is asked afresh in each job, and a crowd cannot spend the quota."""

    def __init__(self, calls: IssueCalls) -> None:
        self._calls = calls
        self._known: dict[str, bool] = {}

    @property
    def maintainers(self) -> frozenset[str]:
        return frozenset(login for login, can in self._known.items() if can)

    async def can_triage(self, login: str, *, always: bool = False, needed: bool = False) -> bool:
        """If GitHub refuses to say, that is a no, unless the answer is `needed` for the job's own command."""
        if login not in self._known and (always or needed or len(self._known) < _MAX_LOOKUPS):
            try:
                self._known[login] = await self._calls.can_triage(login)
            except Refused:
                if needed:
                    raise
                self._known[login] = False
        return self._known.get(login, False)


@dataclass(kw_only=True, slots=True)
class PendingCommands:
    """`unanswered` maps each command that awaits a reaction to why it is refused, if it is."""

    orders: list[Order] = field(default_factory=list)
    unanswered: dict[int, str | None] = field(default_factory=dict)
    from_stranger: bool = False


async def collect_commands(
    job: Job, state: IssueState, calls: IssueCalls, rights: Rights, judge: RulebookRunner
) -> PendingCommands:
    """Our reaction on a command is the record that it was dealt with."""
    heard = PendingCommands()
    for post in state.people:
        command = command_in(post.body)
        if command is None or post.author is None or post.id <= state.obeyed_by_another_bot:
            continue
        own = post.id == job.comment_id
        recent = own or (post.created_at is not None and state.now - post.created_at < _TAKEN_UP_WITHIN)
        silences = isinstance(command, Wrong) and post.id > state.marker.command
        if not (recent or silences):
            continue
        is_associate = post.association in MAINTAINER_ASSOCIATIONS
        if not await rights.can_triage(post.author, always=is_associate, needed=own):
            heard.from_stranger |= own
            continue
        if silences:
            heard.orders.append(Order(post.id, None))
        if recent and not await _dealt_with(job, state, post, calls):
            heard.unanswered[post.id] = await _take(heard, state, post, command, judge)
    return heard


async def _take(
    heard: PendingCommands, state: IssueState, post: Post, command: Command, judge: RulebookRunner
) -> str | None:
    """Add the order that a request makes, or say why there is none."""
    if isinstance(command, Malformed):
        return command.problem
    if isinstance(command, Request):
        if post.id <= state.marker.command:
            return None if command.id in state.marker.findings else "a later command took its place"
        try:
            heard.orders.append(Order(post.id, await judge.requested(state.issue, command)))
        except BadInput as error:
            return str(error)
    return None


async def _dealt_with(job: Job, state: IssueState, post: Post, calls: IssueCalls) -> bool:
    if post.thumbs and not (post.thumbs.up or post.thumbs.confused):
        return False
    ours = {reaction.content for reaction in await calls.reactions(post.id) if state.is_us(reaction.login)}
    corrected = post.id == job.comment_id and job.event == "issue_comment.edited"
    return "+1" in ours or ("confused" in ours and not corrected)
