"""From what the bot would say and what already stands, to the writes that are still missing.

Once its writes are made, a plan for the same inputs is empty. Cut short at any point, the next plan is the
rest of it. So a job can run twice, late or out of order.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.model import Finding
from bot.planning import own_labels
from bot.planning.assessment import Assessment, RulebookSummary
from bot.planning.issue_state import IssueState, OwnComment
from bot.planning.marker import Marker, with_marker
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
class WriteComment:
    """Updates the comment with this id, or with None posts one."""

    id: int | None
    body: str

    def __str__(self) -> str:
        return "post comment" if self.id is None else "update comment"


@dataclass(frozen=True, slots=True)
class DeleteComment:
    id: int

    def __str__(self) -> str:
        return "delete duplicate"


@dataclass(frozen=True, slots=True)
class AddLabels:
    names: tuple[str, ...]

    def __str__(self) -> str:
        return "add labels"


@dataclass(frozen=True, slots=True)
class RemoveLabel:
    name: str

    def __str__(self) -> str:
        return "remove label"


Write = WriteComment | DeleteComment | AddLabels | RemoveLabel


@dataclass(frozen=True, slots=True)
class AcceptedCommand:
    """A maintainer's command, by its comment's id: show this finding or, with None, the reply is wrong."""

    id: int
    finding: Finding | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Plan:
    """The writes to make, and why.

    `text` and `findings` are those of a comment to be written. `shadowed` holds the responses in shadow that
    would be shown, were they live. `refused` gives the reason for each command that is not carried out.
    """

    reason: str
    writes: tuple[Write, ...] = ()
    text: str | None = None
    findings: tuple[str, ...] = ()
    shadowed: tuple[str, ...] = ()
    refused: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Draft:
    text: str
    marker: Marker
    reason: str


def plan(
    state: IssueState,
    rulebook: RulebookSummary,
    assessment: Assessment,
    policy: UpdatePolicy,
    commands: Sequence[AcceptedCommand] = (),
) -> Plan:
    """Plans the comment first, then the labels.

    `commands` holds the requests not yet acknowledged, and every `wrong` on the timeline: where the bot has no
    comment to keep a marker in, that command itself is what keeps it silent.
    """
    own, decision = state.comment, assessment.decision
    commands = sorted((each for each in commands if each.id > state.marker.command), key=lambda each: each.id)
    if own and own.marked.marker is None and not own.marked.edited:
        reason = "a newer release of the bot wrote the reply"
        return Plan(reason=reason, refused={command.id: reason for command in commands})
    drafter = _Drafter(state, rulebook, assessment, policy)
    refused = _refusals(state, commands)
    if obeyed := [each for each in commands if each.finding is None or each.id not in refused]:
        draft = drafter.as_commanded(obeyed)
    else:
        draft = drafter.update(own) if own else drafter.first_reply()

    duplicates = tuple(DeleteComment(c.post.id) for c in state.own_comments[1:] if not c.marked.edited)
    may_speak = policy != "tend" and (own or not (drafter.deleted or state.why_no_first_reply()))
    shadowed = tuple(finding.id for finding in state.admitted(decision.shadowed)) if may_speak else ()
    if isinstance(draft, str):
        labels = () if decision.by_settings and not state.marker.command else _labels(state, state.marker)
        return Plan(reason=draft, writes=(*duplicates, *labels), shadowed=shadowed, refused=refused)
    comment = WriteComment(own.post.id if own else None, with_marker(draft.text, draft.marker))
    return Plan(
        reason=draft.reason,
        writes=(comment, *duplicates, *_labels(state, draft.marker)),
        text=draft.text,
        findings=draft.marker.findings,
        shadowed=shadowed,
        refused=refused,
    )


def _refusals(state: IssueState, commands: Sequence[AcceptedCommand]) -> dict[int, str]:
    own = state.comment
    edited = own is not None and own.marked.edited
    refused = {}
    for command in commands:
        if command.finding is None:
            edited = False
            if own is None and state.answered_by_another_bot:
                refused[command.id] = "the reply is that of another installation of the bot"
        elif edited:
            refused[command.id] = "someone edited the reply, so it is left as it is"
    return refused


def _labels(state: IssueState, marker: Marker) -> tuple[Write, ...]:
    missing = own_labels.to_add(state, marker)
    removals = tuple(RemoveLabel(name) for name in own_labels.to_remove(state, marker))
    return (AddLabels(missing), *removals) if missing else removals


class _Drafter:
    """Drafts the comment. Each method gives a draft, or the reason that there is none."""

    def __init__(
        self, state: IssueState, rulebook: RulebookSummary, assessment: Assessment, policy: UpdatePolicy
    ) -> None:
        self._state, self._rulebook, self._policy = state, rulebook, policy
        self._decision, self._digest = assessment.decision, assessment.text_digest
        self._found = state.admitted(self._decision.findings)
        self.deleted = own_labels.shows_deleted_comment(state, rulebook, self._decision)

    def first_reply(self) -> _Draft | str:
        if self.deleted:
            return "someone deleted the reply"
        if not self._decision.findings:
            return self._decision.reason
        if obstacle := self._state.why_no_first_reply():
            return obstacle
        if not self._found:
            return "a maintainer has answered, and no finding is certain"
        if self._policy == "tend":
            return "this event changed nothing that the reporter wrote"
        return self._showing(Marker(), self._found, "replied")

    def update(self, own: OwnComment) -> _Draft | str:
        marker = self._state.marker
        requested = {finding.id for finding in marker.requested}
        unjudged = [id for id in marker.findings if id not in requested and self._is_unjudged(id)]
        obstacles = (
            (own.marked.edited, "someone edited the reply"),
            (marker.silenced, "a maintainer has the last word on this issue"),
            (marker.issue == self._digest or self._policy == "tend", "already replied"),
            (self._decision.by_settings, self._decision.skipped),
            (self._state.issue.locked, "the issue is locked"),
            (bool(unjudged), f"the reply stays, since {', '.join(unjudged)} is off or broken"),
        )
        if obstacle := next((reason for holds, reason in obstacles if holds), None):
            return obstacle
        if marker.requested or self._found:
            draft = self._showing(marker, self._found, "updated the reply")
        else:
            draft = self._folded(own, marker, _RETRACTED, "retracted the reply")
        same_findings = draft.marker.findings == marker.findings
        if same_findings and (draft.text.strip() == own.marked.text or self._policy == "review"):
            return "the change to the issue leaves the reply as it is"
        return draft

    def as_commanded(self, commands: Sequence[AcceptedCommand]) -> _Draft | str:
        own = self._state.comment
        marker = replace(self._state.marker, command=commands[-1].id)
        if own is None and (self.deleted or self._state.answered_by_another_bot):
            # What was deleted, or said by another, must not come back with the next edit.
            marker = replace(marker, silenced=True)
        for command in commands:
            if command.finding is None:
                wrong = tuple(dict.fromkeys((*marker.wrong, *marker.findings)))
                marker = replace(marker, findings=(), requested=(), silenced=True, wrong=wrong)
            else:
                marker = replace(marker, requested=select((command.finding, *marker.requested))[0])
        if marker.requested:
            found = () if marker.silenced else self._found
            if own is None or marker.issue == self._digest:
                found = tuple(finding for finding in found if finding.id in marker.findings)
            return self._showing(marker, found, "replied as asked")
        if own is None:
            return "a maintainer silenced the bot on this issue"
        return self._folded(own, marker, _CALLED_WRONG, "folded the reply away as asked")

    def _is_unjudged(self, id: str) -> bool:
        """Whether a response is off or broken, and so must not pass for one that stopped applying."""
        result = self._decision.results.get(id)
        return id not in self._rulebook.live or (result is not None and result.undecided)

    def _showing(self, marker: Marker, found: Iterable[Finding], reason: str) -> _Draft:
        reply = compose(select((*marker.requested, *found))[0], self._rulebook.settings.footer)
        marker = replace(marker, findings=tuple(finding.id for finding in reply.findings), issue=self._digest)
        return _Draft(reply.comment or "", own_labels.claim(self._state, marker, reply.labels), reason)

    def _folded(self, own: OwnComment, marker: Marker, notice: str, reason: str) -> _Draft:
        earlier = own.marked.text
        for known in (_RETRACTED, _CALLED_WRONG):
            if earlier.startswith(known + _FOLD_OPEN) and earlier.endswith(_FOLD_CLOSE):
                earlier = earlier.removeprefix(known + _FOLD_OPEN).removesuffix(_FOLD_CLOSE)
        marker = own_labels.claim(self._state, replace(marker, findings=(), issue=self._digest), ())
        return _Draft(notice + _FOLD_OPEN + earlier + _FOLD_CLOSE, marker, reason)
