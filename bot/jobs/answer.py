"""Brings one issue to the state it should have: load, assess, plan, write."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.github.auth import GitHub
from bot.github.errors import NotFound, Refused
from bot.github.issues import IssueCalls
from bot.jobs.commands import PendingCommands, collect_commands
from bot.jobs.feedback import FeedbackRecorder
from bot.jobs.job import Job, Outcome
from bot.jobs.labels import LabelMaker
from bot.jobs.load_issue import Rights, load_issue_state
from bot.jobs.ports import WriteLimiter
from bot.jobs.rulebooks import RulebookRunner
from bot.model import Issue
from bot.planning.assessment import Assessment, assess
from bot.planning.issue_state import IssueState
from bot.planning.plan import AddLabels, DeleteComment, Plan, RemoveLabel, Write, WriteComment, plan
from bot.planning.timeline import Post


@dataclass(frozen=True, slots=True)
class _Inputs:
    """All that a plan is made from."""

    state: IssueState
    assessment: Assessment
    commands: PendingCommands


@dataclass(kw_only=True)
class IssueJob:
    """One run of one job on an issue. `withheld` says why nothing may be written, if that is so."""

    job: Job
    github: GitHub
    calls: IssueCalls
    rights: Rights
    recorder: FeedbackRecorder
    rulebook: RulebookRunner
    limiter: WriteLimiter
    labels: LabelMaker
    withheld: str | None
    on_reply: Callable[[Outcome], None] | None

    _assessed: tuple[object, Assessment] | None = None
    _done: list[Write] = field(default_factory=list)
    _written: Post | None = None
    _outcome: Outcome | None = None

    async def run(self) -> Outcome:
        if self.job.opened:
            decision = (await self._assess(self.job.opened)).decision
            if not decision.findings and not decision.shadowed:
                return Outcome(reason=decision.reason)
            if decision.findings and not self.withheld:
                # A write is all but sure. Waiting for it now saves loading the issue twice.
                await self.limiter.reserve()
        inputs = await self._load()
        await self.recorder.record_feedback(inputs.state, self.rulebook.summary)
        if self.withheld:
            return await self._withhold(inputs, self.withheld)
        try:
            inputs, planned = await self._write_all(inputs)
        except Refused as error:
            # A 404 may pass, and the commands must then still be open.
            if not isinstance(error, NotFound):
                await self._acknowledge(inputs.state, dict.fromkeys(inputs.commands.unanswered, str(error)))
            raise
        await self._acknowledge(inputs.state, inputs.commands.unanswered)
        await self.recorder.record_shadowed(inputs.state, planned.shadowed)
        outcome = self._outcome or Outcome(reason=planned.reason)
        return replace(
            outcome,
            reason=self._reason(inputs.commands, outcome.reason),
            shadowed=planned.shadowed,
            writes=(*map(str, self._done), *("react" for _ in inputs.commands.unanswered)),
        )

    async def _assess(self, issue: Issue) -> Assessment:
        """Runs the rulebook, unless the issue is still as it was delivered or last loaded."""
        key = replace(issue, comments=issue.comments or (), url=None, state=None, created_at=None)
        if not self._assessed or self._assessed[0] != key:
            self._assessed = key, await self.rulebook.run(assess, issue)
        return self._assessed[1]

    async def _load(self) -> _Inputs:
        state = await load_issue_state(self.github, self.calls, await self.recorder.comment_id())
        assessment = await self._assess(state.issue)
        commands = await collect_commands(self.job, state, self.calls, self.rights, self.rulebook)
        inputs = _Inputs(state, assessment, commands)
        if state.unverified_commenters and ((planned := self._plan(inputs)).text or planned.shadowed):
            return replace(inputs, state=await self.rights.verify_commenters(state))
        return inputs

    def _plan(self, inputs: _Inputs) -> Plan:
        policy = "tend" if self.job.kind == "check" else self.job.kind
        return plan(inputs.state, self.rulebook.summary, inputs.assessment, policy, inputs.commands.accepted)

    async def _write_all(self, inputs: _Inputs) -> tuple[_Inputs, Plan]:
        """Makes the plan's writes. After a wait for the rate limit it loads the issue and plans again."""
        while True:
            planned = self._plan(inputs)
            unanswered = inputs.commands.unanswered
            unanswered.update({id: refusal for id, refusal in planned.refused.items() if id in unanswered})
            for write in (write for write in planned.writes if write not in self._done):
                if await self._reserve(write):
                    inputs = await self._reload(inputs, write)
                    break
                await self.limiter.spend()
                inputs = replace(inputs, state=await self._write(inputs.state, planned, write))
                self._done.append(write)
            else:
                return inputs, planned

    async def _reserve(self, write: Write) -> bool:
        """Creates the labels that a write needs, and reserves it. Returns True if that took a wait."""
        names = write.names if isinstance(write, AddLabels) else ()
        settings = self.rulebook.summary.settings
        waited = await self.labels.ensure(self.calls, self.limiter, self.job.repository_id, settings, names)
        return await self.limiter.reserve() or waited

    async def _reload(self, inputs: _Inputs, write: Write) -> _Inputs:
        if isinstance(write, WriteComment):
            return await self._load()
        # What becomes of labels depends on the timeline alone, which saves a call.
        state = replace(inputs.state, timeline=await self.calls.timeline())
        # GitHub's reads can lag behind its writes, and our new comment must not pass for a deleted one.
        return replace(inputs, state=state.with_post(self._written) if self._written else state)

    async def _write(self, state: IssueState, planned: Plan, write: Write) -> IssueState:
        match write:
            case WriteComment(id, body):
                self._written = await self.calls.write_comment(id, body)
                self._outcome = Outcome(
                    reason=planned.reason, posted=id is None, findings=planned.findings, comment=planned.text
                )
                if id is None and self.on_reply:
                    self.on_reply(self._outcome)
                state = state.with_post(self._written)
                await self.recorder.record_feedback(state, self.rulebook.summary)
            case DeleteComment(id):
                await self.calls.delete_comment(id)
            case AddLabels(names):
                await self.calls.add_labels(names)
            case RemoveLabel(name):
                await self.calls.remove_label(name)
        return state

    async def _acknowledge(self, state: IssueState, refusals: dict[int, str | None]) -> None:
        """Reacts to each command, by its comment's id."""
        for id, refusal in refusals.items():
            await self.recorder.record_command(state, id, refusal)
            await self.limiter.spend()
            # The command may have been deleted, or the issue locked.
            with suppress(Refused):
                await self.calls.react(id, "confused" if refusal else "+1")

    async def _withhold(self, inputs: _Inputs, why: str) -> Outcome:
        state, planned = inputs.state, self._plan(inputs)
        for id in inputs.commands.unanswered:
            await self.recorder.record_command(state, id, f"nothing is written in {why}")
        shadowed = (*(id for id in planned.findings if id not in state.marker.findings), *planned.shadowed)
        await self.recorder.record_shadowed(state, shadowed)
        reason = (
            f"{why}, or it would have {planned.reason}"
            if planned.findings or planned.text
            else planned.reason
        )
        return Outcome(reason=self._reason(inputs.commands, reason), shadowed=shadowed, comment=planned.text)

    def _reason(self, commands: PendingCommands, otherwise: str) -> str:
        if refusal := commands.unanswered.get(self.job.comment_id or 0):
            return f"the command was refused: {refusal}"
        if commands.from_stranger and not self._outcome:
            return "the command is ignored, since its author has no triage rights"
        return otherwise
