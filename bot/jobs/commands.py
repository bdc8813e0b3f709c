"""Finds the `/firstreply` commands on an issue that are still to be carried out or acknowledged."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta

from bot.github.issues import IssueCalls
from bot.jobs.job import Job
from bot.jobs.load_issue import Rights
from bot.model import MAINTAINER_ASSOCIATIONS, BadInput, Finding, Issue
from bot.planning.commands import Command, Malformed, Request, Wrong, command_in
from bot.planning.draft import AcceptedCommand
from bot.planning.issue_state import IssueState
from bot.planning.timeline import Post

# Long enough to take up the command of a cancelled workflow run, and too short to dig up history.
_TAKEN_UP_WITHIN = timedelta(hours=1)

_Find = Callable[[Issue, Request], Awaitable[Finding]]


@dataclass(kw_only=True, slots=True)
class PendingCommands:
    """The commands on an issue. `unanswered` maps each that awaits a reaction to why it is refused, if it is."""

    accepted: list[AcceptedCommand] = field(default_factory=list)
    unanswered: dict[int, str | None] = field(default_factory=dict)
    from_stranger: bool = False


async def collect_commands(
    job: Job, state: IssueState, calls: IssueCalls, rights: Rights, find: _Find
) -> PendingCommands:
    """Reads the maintainers' commands. Our reaction on one is the record that it was dealt with."""
    pending = PendingCommands()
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
            pending.from_stranger |= own
            continue
        if silences:
            pending.accepted.append(AcceptedCommand(post.id, None))
        if recent and not await _dealt_with(job, state, post, calls):
            pending.unanswered[post.id] = await _accept(pending, state, post, command, find)
    return pending


async def _accept(
    pending: PendingCommands, state: IssueState, post: Post, command: Command, find: _Find
) -> str | None:
    """Adds a request to the accepted commands, or returns why it is refused."""
    if isinstance(command, Malformed):
        return command.problem
    if isinstance(command, Request):
        if post.id <= state.marker.command:
            return None if command.id in state.marker.findings else "a later command took its place"
        try:
            pending.accepted.append(AcceptedCommand(post.id, await find(state.issue, command)))
        except BadInput as error:
            return str(error)
    return None


async def _dealt_with(job: Job, state: IssueState, post: Post, calls: IssueCalls) -> bool:
    if post.thumbs and not (post.thumbs.up or post.thumbs.confused):
        return False
    ours = {reaction.content for reaction in await calls.reactions(post.id) if state.is_us(reaction.login)}
    corrected = post.id == job.comment_id and job.event == "issue_comment.edited"
    return "+1" in ours or ("confused" in ours and not corrected)
