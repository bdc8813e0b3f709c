"""Decides what the bot's comment should say now: a first reply, an update, or what a maintainer commanded."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.model import Finding
from bot.planning import own_labels
from bot.planning.assessment import Assessment, RulebookSummary
from bot.planning.issue_state import NOT_CERTAIN, IssueState, OwnComment
from bot.planning.marker import AskedQuestion, Marker
from bot.replying.compose import compose, select

UpdatePolicy = Literal["answer", "review", "tend"]
"""How much a job may say unasked. Queued jobs store these strings.

answer: full, as the reporter's text changed. review: findings only, as it may have; so a first reply or other
findings, but no new wording for the same ones. tend: commands only, and finishing what was begun.
"""

_RETRACTED = "The issue has changed, and this automatic reply no longer applies."
_CALLED_WRONG = "A maintainer marked this automatic reply as wrong."
_FOLD_OPEN = "\n\n<details>\n<summary>Earlier reply</summary>\n\n"
_FOLD_CLOSE = "\n\n</details>"


@dataclass(frozen=True, slots=True)
class AcceptedCommand:
    """A maintainer's command, by its comment's id: show this finding or, with None, the reply is wrong."""

    id: int
    finding: Finding | None


@dataclass(frozen=True, slots=True)
class Draft:
    """A comment to write."""

    text: str
    marker: Marker
    reason: str


class Drafter:
    """Drafts the comment on one issue. Where there is nothing to write, its methods give the reason."""

    def __init__(
        self, state: IssueState, rulebook: RulebookSummary, assessment: Assessment, policy: UpdatePolicy
    ) -> None:
        self._state, self._rulebook, self._policy = state, rulebook, policy
        self._decision, self._digest = assessment.decision, assessment.text_digest
        self._lookups = assessment.lookup_digest
        self._found = state.admitted(self._decision.findings)
        self._deleted = own_labels.shows_deleted_comment(state, rulebook, self._decision)

    @property
    def may_speak(self) -> bool:
        """Whether this job may say anything unasked."""
        if own := self._state.comment:
            return not self._why_no_update(own)
        return self._policy != "tend" and not self._deleted and not self._state.why_no_first_reply()

    def first_reply(self) -> Draft | str:
        if self._deleted:
            return "someone deleted the reply"
        if all(finding.kind == "label" for finding in self._decision.findings):
            return self._decision.why_no_comment
        if obstacle := self._state.why_no_first_reply():
            return obstacle
        if not self._found:
            return NOT_CERTAIN
        if self._policy == "tend":
            return "this event changed nothing that the reporter wrote"
        if not self._state.knows_past and all(finding.kind != "cause" for finding in self._found):
            return "with no database, a reply without a cause is posted only on the first run for a new issue"
        return self._showing(Marker(), self._found, "replied")

    def update(self, own: OwnComment) -> Draft | str:
        if obstacle := self._why_no_update(own):
            return obstacle
        marker, found = self._state.marker, self._found
        kept = {finding.id for finding in (*marker.requested, *found)}
        if unjudged := [id for id in marker.findings if id not in kept and self._is_unjudged(id)]:
            return f"the reply stays, since {', '.join(unjudged)} is off or broken"
        if kept:
            draft = self._showing(marker, found, "updated the reply")
        else:
            draft = self._folded(own, marker, _RETRACTED, "retracted the reply")
        same_findings = draft.marker.findings == marker.findings
        if same_findings and (draft.text.strip() == own.marked.text or self._policy == "review"):
            return "the change to the issue leaves the reply as it is"
        return draft

    def as_commanded(self, commands: Sequence[AcceptedCommand]) -> Draft | str:
        own = self._state.comment
        marker = replace(self._state.marker, command=commands[-1].id)
        if own is None and (self._deleted or self._state.answered_by_another_bot):
            # What was deleted, or said by another, must not come back with the next edit.
            marker = replace(marker, silenced=True)
        for command in commands:
            if command.finding is None:
                wrong = tuple(dict.fromkeys((*marker.wrong, *marker.findings)))
                marker = replace(marker, findings=(), requested=(), silenced=True, wrong=wrong)
            else:
                marker = replace(marker, requested=select((), (command.finding, *marker.requested))[0])
        if marker.requested:
            found = () if marker.silenced else self._found
            if own is None or marker.issue == self._digest:
                found = tuple(finding for finding in found if finding.id in marker.findings)
            asked = {command.finding.id for command in commands if command.finding}
            return self._showing(marker, found, "replied as asked", asked)
        if own is None:
            return "a maintainer silenced the bot on this issue"
        return self._folded(own, marker, _CALLED_WRONG, "folded the reply away as asked")

    def questions(self) -> tuple[AskedQuestion, ...]:
        """The questions that were asked, each open or not as the issue stands now."""
        state = self._state
        asked = state.marker.questions
        if state.recorded_id and not state.marker.issue and not state.account.shared:
            # The marker went with the comment, and a label must not go on waiting for an answer that came.
            asked = tuple(
                AskedQuestion(id=id, after=state.recorded_id, labels=dict.fromkeys(each.labels, 0))
                for id, each in self._rulebook.responses.items()
                if each.kind == "question"
            )
        return tuple(replace(each, open=self._is_open(each)) for each in asked)

    def _is_open(self, question: AskedQuestion) -> bool:
        if not question.open or self._state.reporters_last_comment > question.after:
            return False
        unchanged = self._state.marker.issue == self._digest or self._decision.by_settings
        still_applies = any(finding.id == question.id for finding in self._decision.findings)
        return unchanged or still_applies or self._is_unjudged(question.id)

    def _why_no_update(self, own: OwnComment) -> str | None:
        marker = self._state.marker
        obstacles = (
            (own.marked.edited, "someone edited the reply"),
            (marker.silenced, "a maintainer has the last word on this issue"),
            (marker.issue == self._digest or self._policy == "tend", "already replied"),
            (self._decision.by_settings, self._decision.skipped),
            (self._state.issue.locked, "the issue is locked"),
        )
        return next((reason for holds, reason in obstacles if holds), None)

    def _is_unjudged(self, id: str) -> bool:
        """Whether a response is off or broken, and so must not pass for one that stopped applying."""
        response, result = self._rulebook.responses.get(id), self._decision.results.get(id)
        return not (response and response.live) or (result is not None and result.undecided)

    def _showing(
        self, marker: Marker, found: Sequence[Finding], reason: str, asked_again: Collection[str] = ()
    ) -> Draft:
        shown, _ = select(found, marker.requested)
        text = compose(shown, self._rulebook.settings.footer).comment or ""
        return Draft(text, self._marker_for(marker, shown, asked_again), reason)

    def _folded(self, own: OwnComment, marker: Marker, notice: str, reason: str) -> Draft:
        earlier = own.marked.text
        for known in (_RETRACTED, _CALLED_WRONG):
            if earlier.startswith(known + _FOLD_OPEN) and earlier.endswith(_FOLD_CLOSE):
                earlier = earlier.removeprefix(known + _FOLD_OPEN).removesuffix(_FOLD_CLOSE)
        return Draft(notice + _FOLD_OPEN + earlier + _FOLD_CLOSE, self._marker_for(marker, ()), reason)

    def _marker_for(
        self, marker: Marker, shown: Sequence[Finding], asked_again: Collection[str] = ()
    ) -> Marker:
        ids, results = tuple(finding.id for finding in shown), self._decision.results
        questions = {each.id: replace(each, open=each.open and each.id in ids) for each in self.questions()}
        for finding in shown:
            if finding.kind == "question" and (finding.id not in questions or finding.id in asked_again):
                questions[finding.id] = own_labels.ask(self._state, finding)
        all_known = marker.lookups == self._lookups or not any(each.unknown for each in results.values())
        unasked = (each for each in shown if each not in marker.requested)
        marker = replace(
            marker,
            findings=ids,
            issue=self._digest,
            questions=tuple(questions.values()),
            looked_up=tuple(each for each in unasked if each.id in results and results[each.id].facts),
            lookups=self._lookups if all_known else "",
        )
        labels = (label for finding in shown if finding.kind != "question" for label in finding.labels)
        rules = (each for each in self._decision.findings if each.kind == "label")
        return own_labels.claim(self._state, marker, labels, [name for rule in rules for name in rule.labels])
