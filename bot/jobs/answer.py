"""Brings one issue to the state it should have: read, plan, write."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.github.errors import NotFound, Refused
from bot.github.issues import IssueCalls
from bot.jobs.commands import PendingCommands, collect_commands
from bot.jobs.job import Job, Outcome
from bot.jobs.judge import RulebookRunner
from bot.jobs.labels import LabelMaker
from bot.jobs.ports import WriteLimiter
from bot.jobs.sight import Sight
from bot.planning.issue_state import IssueState
from bot.planning.plan import (
    AddLabels,
    DeleteComment,
    Plan,
    RemoveLabel,
    UpdatePolicy,
    Verdict,
    Write,
    WriteComment,
    plan,
    why_silent,
)
from bot.planning.timeline import Post


@dataclass(frozen=True, slots=True)
class _View:
    state: IssueState
    verdict: Verdict
    heard: PendingCommands


class Answer:
    """One run of one job. `withheld` says why nothing may be written, if that is so."""

    def __init__(
        self,
        job: Job,
        *,
        calls: IssueCalls,
        sight: Sight,
        judge: RulebookRunner,
        limiter: WriteLimiter,
        labels: LabelMaker,
        withheld: str | None,
        on_reply: Callable[[Outcome], None] | None,
    ) -> None:
        self._job = job
        self._licence: UpdatePolicy = "tend" if job.kind == "check" else job.kind
        self._calls = calls
        self._sight = sight
        self._judge = judge
        self._limiter = limiter
        self._labels = labels
        self._withheld = withheld
        self._on_reply = on_reply
        self._done: list[Write] = []
        self._said: Outcome | None = None
        self._written: Post | None = None

    async def run(self) -> Outcome:
        if self._job.opened:
            reply = await self._judge.reply(self._job.opened)
            if not reply.findings and not reply.shadowed:
                return Outcome(reason=why_silent(reply))
            if reply.findings and not self._withheld:
                # A reply is all but sure. Waiting for its turn now saves reading the issue twice.
                await self._limiter.reserve()
        view = await self._look()
        await self._sight.record_feedback(view.state, self._judge.outline.checked)
        if self._withheld:
            return await self._withhold(view, self._withheld)
        try:
            view, outcome = await self._carry_out(view)
        except NotFound:
            # It may pass, and the commands must then still be open.
            raise
        except Refused as error:
            for id in view.heard.unanswered:
                await self._acknowledge(view, id, str(error))
            raise
        for id, refusal in view.heard.unanswered.items():
            await self._acknowledge(view, id, refusal)
        tried = self._tried(view)
        await self._sight.note_shadowed(view.state, tried)
        writes = (*map(_describe, self._done), *("react" for _ in view.heard.unanswered))
        return replace(outcome, reason=self._reason(view, outcome.reason), shadowed=tried, writes=writes)

    async def _look(self) -> _View:
        state = await self._sight.read(await self._sight.recorded_id())
        verdict = await self._judge.verdict(state.issue, state.marker.findings)
        state = replace(state, bot_only_labels=self._judge.bot_only_labels(verdict.reply))
        heard = await collect_commands(self._job, state, self._calls, self._sight.rights, self._judge)
        view = _View(replace(state, maintainers=self._sight.rights.maintainers), verdict, heard)
        if view.state.unverified_commenters and (self._plan(view).text or self._tried(view)):
            view = replace(view, state=await self._sight.with_hidden_maintainers(view.state))
        return view

    def _plan(self, view: _View) -> Plan:
        return plan(view.state, view.verdict, self._licence, view.heard.orders)

    async def _carry_out(self, view: _View) -> tuple[_View, Outcome]:
        while True:
            planned = self._plan(view)
            view.heard.unanswered.update(
                {id: refusal for id, refusal in planned.refused.items() if id in view.heard.unanswered}
            )
            for write in (write for write in planned.writes if write not in self._done):
                if await self._wait_for_turn(write):
                    view = await self._look_again(view, write)
                    break
                await self._limiter.spend()
                view = await self._write(view, planned, write)
                self._done.append(write)
            else:
                return view, self._said or Outcome(reason=planned.reason)

    async def _wait_for_turn(self, write: Write) -> bool:
        """True if there was a wait, after which the plan may be out of date."""
        names = write.names if isinstance(write, AddLabels) else ()
        waited = await self._labels.ensure(
            self._calls, self._limiter, self._job.repository_id, self._judge.outline.settings, names
        )
        return await self._limiter.reserve() or waited

    async def _look_again(self, view: _View, write: Write) -> _View:
        """What becomes of labels depends on the timeline alone, which saves a call."""
        if isinstance(write, WriteComment):
            return await self._look()
        timeline = await self._calls.timeline()
        state = replace(view.state, timeline=timeline)
        # GitHub's reads can lag behind its writes, and our new comment must not pass for a deleted one.
        return replace(view, state=_with_post(state, self._written) if self._written else state)

    async def _write(self, view: _View, planned: Plan, write: Write) -> _View:
        match write:
            case WriteComment(id, body):
                self._written = await self._calls.write_comment(id, body)
                self._said = Outcome(
                    reason=planned.reason, posted=id is None, findings=planned.findings, comment=planned.text
                )
                if id is None and self._on_reply:
                    self._on_reply(self._said)
                view = replace(view, state=_with_post(view.state, self._written))
                await self._sight.record_feedback(view.state, self._judge.outline.checked)
            case DeleteComment(id):
                await self._calls.delete_comment(id)
            case AddLabels(names):
                await self._calls.add_labels(names)
            case RemoveLabel(name):
                await self._calls.remove_label(name)
        return view

    async def _acknowledge(self, view: _View, id: int, refusal: str | None) -> None:
        await self._sight.note_command(view.state, id, refusal)
        await self._limiter.spend()
        # The command may have been deleted, or the issue locked.
        with suppress(Refused):
            await self._calls.react(id, "confused" if refusal else "+1")

    async def _withhold(self, view: _View, why: str) -> Outcome:
        planned = self._plan(view)
        for id in view.heard.unanswered:
            await self._sight.note_command(view.state, id, f"nothing is written in {why}")
        unsaid = tuple(id for id in planned.findings if id not in view.state.marker.findings)
        shadowed = (*unsaid, *self._tried(view))
        await self._sight.note_shadowed(view.state, shadowed)
        reason = f"{why}, or it would have {planned.reason}" if planned.text else planned.reason
        return Outcome(reason=self._reason(view, reason), shadowed=shadowed, comment=planned.text)

    def _tried(self, view: _View) -> tuple[str, ...]:
        """The responses in shadow that would have been shown, were they live."""
        state = view.state
        if self._licence == "tend" or (state.comment is None and state.why_no_first_reply()):
            return ()
        return tuple(finding.id for finding in state.admitted(view.verdict.reply.shadowed))

    def _reason(self, view: _View, otherwise: str) -> str:
        if refusal := view.heard.unanswered.get(self._job.comment_id or 0):
            return f"the command was refused: {refusal}"
        if view.heard.from_stranger and not self._said:
            return "the command is ignored, since its author has no triage rights"
        return otherwise


def _with_post(state: IssueState, post: Post) -> IssueState:
    posts = {other.id: other for other in state.timeline.posts} | {post.id: post}
    return replace(state, timeline=replace(state.timeline, posts=tuple(posts.values())))


def _describe(write: Write) -> str:
    match write:
        case WriteComment(id):
            return "post comment" if id is None else "update comment"
        case DeleteComment():
            return "delete duplicate"
        case AddLabels():
            return "add labels"
        case RemoveLabel():
            return "remove label"
