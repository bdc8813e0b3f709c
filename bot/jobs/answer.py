"""Brings one issue to the state it should have: load, assess, plan, write."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.decide import MAX_ROUNDS, Posted
from bot.github.auth import GitHub
from bot.github.errors import NotFound, Refused
from bot.github.issues import IssueCalls
from bot.jobs.commands import PendingCommands, collect_commands
from bot.jobs.feedback import FeedbackRecorder
from bot.jobs.fetch_facts import FactFetcher
from bot.jobs.job import Job, Outcome, WriteLimiter
from bot.jobs.labels import LabelMaker
from bot.jobs.load_issue import Rights, load_issue_state
from bot.jobs.rulebooks import RulebookRunner
from bot.model import BadInput, Finding, Issue
from bot.planning.assessment import Assessment, assess, assess_request
from bot.planning.commands import Request
from bot.planning.draft import UpdatePolicy
from bot.planning.issue_state import IssueState
from bot.planning.plan import (
    AddLabels,
    DeleteComment,
    Plan,
    RemoveLabel,
    Write,
    WriteComment,
    needs_facts,
    plan,
    would_ask,
)
from bot.planning.timeline import Post

# After lookups that took this long, the issue is loaded again before any write.
_STALE_SECONDS = 1.0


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
    fetcher: FactFetcher
    limiter: WriteLimiter
    labels: LabelMaker
    has_records: bool
    withheld: str | None
    on_reply: Callable[[Outcome], None] | None

    _assessed: tuple[object, Assessment] | None = None
    _done: list[Write] = field(default_factory=list)
    _written: Post | None = None
    _outcome: Outcome | None = None

    async def run(self) -> Outcome:
        if self.job.opened:
            decision = (await self._assess(self.job.opened, {}, with_facts=True)).decision
            if not decision.findings and not decision.shadowed:
                return Outcome(reason=decision.reason, retry_after=self.fetcher.retry_after)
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
        if self.has_records and self.job.opened and not self._written:
            # An attempt that never learnt of its own reply could not name the findings for the log.
            outcome = replace(outcome, findings=(*inputs.state.marker.findings, *outcome.findings))
        return replace(
            outcome,
            reason=self._reason(inputs.commands, outcome.reason),
            shadowed=planned.shadowed,
            retry_after=self._retry_after(inputs),
            writes=(*map(str, self._done), *("react" for _ in inputs.commands.unanswered)),
        )

    @property
    def _policy(self) -> UpdatePolicy:
        return "tend" if self.job.kind == "check" else self.job.kind

    async def _assess(self, issue: Issue, posted: Posted, *, with_facts: bool = False) -> Assessment:
        """Runs the rulebook, unless the issue is as it was last time. It runs again after each round of lookups."""
        key = replace(issue, comments=issue.comments or (), url=None, state=None, created_at=None), posted
        if self._assessed and self._assessed[0] == key:
            assessment = self._assessed[1]
        else:
            assessment = await self.rulebook.run(assess, issue, self.fetcher.facts, posted)
        for _ in range(MAX_ROUNDS if with_facts else 0):
            if assessment.decision.wanted:
                await self.fetcher.fetch(issue, assessment.decision.wanted)
                assessment = await self.rulebook.run(assess, issue, self.fetcher.facts, posted)
        self._assessed = key, assessment
        return assessment

    async def _requested(self, issue: Issue, request: Request) -> Finding:
        """The finding that a maintainer asks for. Raises BadInput."""
        for _ in range(MAX_ROUNDS + 1):
            found = await self.rulebook.run(assess_request, issue, self.fetcher.facts, request)
            if isinstance(found, Finding):
                return found
            await self.fetcher.fetch(issue, found)
        raise BadInput(f"{request.id} needs too many lookups")

    async def _load(self) -> _Inputs:
        knows_past = self.has_records or self.job.opened is not None
        recorded_id = await self.recorder.comment_id()
        state = await load_issue_state(self.github, self.calls, recorded_id, knows_past=knows_past)
        assessment, spent = await self._assess(state.issue, state.marker.posted), self.fetcher.seconds
        if would_ask(state, self.rulebook.summary, assessment, self._policy):
            state = await self.rights.verify_reporter(state)
        with_facts = needs_facts(state, self.rulebook.summary, assessment, self._policy)
        assessment = await self._assess(state.issue, state.marker.posted, with_facts=with_facts)
        commands = await collect_commands(self.job, state, self.calls, self.rights, self._requested)
        if self.fetcher.seconds - spent > _STALE_SECONDS:
            return await self._load()
        inputs = _Inputs(state, assessment, commands)
        if state.unverified_commenters and ((planned := self._plan(inputs)).text or planned.shadowed):
            return replace(inputs, state=await self.rights.verify_commenters(state))
        return inputs

    def _plan(self, inputs: _Inputs) -> Plan:
        return plan(
            inputs.state, self.rulebook.summary, inputs.assessment, self._policy, inputs.commands.accepted
        )

    def _retry_after(self, inputs: _Inputs) -> float | None:
        """A failed lookup is tried again, unless the comment already answers the reporter's text as it is."""
        return (
            None if inputs.state.marker.issue == inputs.assessment.text_digest else self.fetcher.retry_after
        )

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
        outcome = self._outcome or Outcome(reason=planned.reason)
        match write:
            case WriteComment(id, body):
                self._written = await self.calls.write_comment(id, body)
                self._outcome = Outcome(
                    reason=planned.reason,
                    posted=id is None,
                    findings=planned.findings,
                    comment=planned.text,
                    comment_url=state.issue.url and f"{state.issue.url}#issuecomment-{self._written.id}",
                )
                if id is None and self.on_reply:
                    self.on_reply(self._outcome)
                state = state.with_post(self._written)
                await self.recorder.record_feedback(state, self.rulebook.summary)
            case DeleteComment(id):
                await self.calls.delete_comment(id)
            case AddLabels(names):
                await self.calls.add_labels(names)
                self._outcome = replace(outcome, findings=(*outcome.findings, *planned.rules), labels=names)
                if planned.rules:
                    await self.recorder.record_feedback(state.with_labels(names), self.rulebook.summary)
            case RemoveLabel(name):
                await self.calls.remove_label(name)
                if planned.text is None:
                    self._outcome = replace(outcome, reason=f"took off the label {name} ({outcome.reason})")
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
        unsaid = (id for id in planned.findings if id not in state.marker.findings)
        shadowed = (*unsaid, *planned.rules, *planned.shadowed)
        await self.recorder.record_shadowed(state, shadowed)
        reason = (
            f"{why}, or it would have {planned.reason}" if planned.text or planned.rules else planned.reason
        )
        return Outcome(
            reason=self._reason(inputs.commands, reason),
            shadowed=shadowed,
            comment=planned.text,
            retry_after=None if planned.text else self._retry_after(inputs),
        )

    def _reason(self, commands: PendingCommands, otherwise: str) -> str:
        if refusal := commands.unanswered.get(self.job.comment_id or 0):
            return f"the command was refused: {refusal}"
        if commands.from_stranger and not self._outcome:
            return "the command is ignored, since its author has no triage rights"
        return otherwise
