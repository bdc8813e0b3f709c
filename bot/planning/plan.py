"""From what the bot would say and what already stands, to the writes that are still missing.

Once its writes are made, a plan for the same inputs is empty. Cut short at any point, the next plan is the
rest of it. So a job can run twice, late or out of order.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.model import Finding, Reply
from bot.planning import own_labels
from bot.planning.issue_state import IssueState, OwnComment
from bot.planning.marker import Marker, with_marker
from bot.replying.compose import select

UpdatePolicy = Literal["answer", "review", "tend"]
"""How much a job may say unasked.

answer: the reporter's text changed, so anything. review: it may have, so a first reply or other findings,
but no new wording for the same ones. tend: nothing; it carries out commands and finishes what was begun.
"""

_RETRACTED = "The issue has changed, and this automatic reply no longer applies."
_CALLED_WRONG = "A maintainer marked this automatic reply as wrong."
_FOLD_OPEN = "\n\n<details>\n<summary>Earlier reply</summary>\n\n"
_FOLD_CLOSE = "\n\n</details>"


@dataclass(frozen=True, slots=True)
class WriteComment:
    """With no id, a new comment."""

    id: int | None
    body: str


@dataclass(frozen=True, slots=True)
class DeleteComment:
    id: int


@dataclass(frozen=True, slots=True)
class AddLabels:
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RemoveLabel:
    name: str


Write = WriteComment | DeleteComment | AddLabels | RemoveLabel


@dataclass(frozen=True, slots=True)
class Order:
    """A maintainer's command, by its comment's id: show this finding or, with None, the reply is wrong."""

    id: int
    finding: Finding | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Verdict:
    """What the rulebook makes of the issue as it is now.

    `digest` is that of the reporter's text. `unjudged` holds the ids in the comment whose response is
    now off or broken, and must not pass for one that stopped applying. `hands_off` says why the
    settings leave this issue alone. `compose` gives the reply of exactly the findings that it is handed.
    """

    reply: Reply
    digest: str
    unjudged: Collection[str]
    compose: Callable[[tuple[Finding, ...]], Reply]
    hands_off: str | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Plan:
    """`text` and `findings` are those of a comment to be written. `refused` is by Order id."""

    reason: str
    writes: tuple[Write, ...] = ()
    text: str | None = None
    findings: tuple[str, ...] = ()
    refused: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Draft:
    text: str
    marker: Marker
    reason: str


def plan(state: IssueState, verdict: Verdict, policy: UpdatePolicy, orders: Sequence[Order] = ()) -> Plan:
    """The comment comes first, then the labels.

    `orders` holds the requests not yet acknowledged, and every `wrong` on the timeline: where the bot has no
    comment to keep a marker in, that command itself is what keeps it silent.
    """
    own = state.comment
    orders = sorted((order for order in orders if order.id > state.marker.command), key=lambda o: o.id)
    if own and own.marked.marker is None and not own.marked.edited:
        reason = "a newer release of the bot wrote the reply"
        return Plan(reason=reason, refused={order.id: reason for order in orders})
    refused = _refusals(state, orders)
    obeyed = [order for order in orders if order.finding is None or order.id not in refused]
    if obeyed:
        draft = _as_ordered(state, verdict, obeyed)
    elif own:
        draft = _updated(state, own, verdict, policy)
    else:
        draft = _first(state, verdict, policy)

    duplicates = tuple(DeleteComment(c.post.id) for c in state.own_comments[1:] if not c.marked.edited)
    if isinstance(draft, str):
        labels = () if verdict.hands_off and not state.marker.command else _labels(state, state.marker)
        return Plan(reason=draft, writes=(*duplicates, *labels), refused=refused)
    comment = WriteComment(own.post.id if own else None, with_marker(draft.text, draft.marker))
    return Plan(
        reason=draft.reason,
        writes=(comment, *duplicates, *_labels(state, draft.marker)),
        text=draft.text,
        findings=draft.marker.findings,
        refused=refused,
    )


def _first(state: IssueState, verdict: Verdict, policy: UpdatePolicy) -> _Draft | str:
    reply = verdict.reply
    if state.deleted:
        return "someone deleted the reply"
    if not reply.findings:
        return why_silent(reply)
    if obstacle := state.why_no_first_reply():
        return obstacle
    if not (findings := state.admitted(reply.findings)):
        return "a maintainer has answered, and no finding is certain"
    if policy == "tend":
        return "this event changed nothing that the reporter wrote"
    return _showing(state, verdict, Marker(), findings, "replied")


def why_silent(reply: Reply) -> str:
    return reply.skipped or ("only responses in shadow apply" if reply.shadowed else "no known cause")


def _updated(state: IssueState, own: OwnComment, verdict: Verdict, policy: UpdatePolicy) -> _Draft | str:
    marker = state.marker
    requested = {finding.id for finding in marker.requested}
    unjudged = [id for id in marker.findings if id not in requested and id in verdict.unjudged]
    obstacles = (
        (own.marked.edited, "someone edited the reply"),
        (marker.silenced, "a maintainer has the last word on this issue"),
        (marker.issue == verdict.digest or policy == "tend", "already replied"),
        (verdict.hands_off is not None, verdict.hands_off),
        (state.issue.locked, "the issue is locked"),
        (bool(unjudged), f"the reply stays, since {', '.join(unjudged)} is off or broken"),
    )
    if obstacle := next((reason for holds, reason in obstacles if holds), None):
        return obstacle
    findings = _merged(marker.requested, state.admitted(verdict.reply.findings))
    if findings:
        draft = _showing(state, verdict, marker, findings, "updated the reply")
    else:
        draft = _folded(state, verdict, own, marker, _RETRACTED, "retracted the reply")
    same_findings = draft.marker.findings == marker.findings
    if same_findings and (draft.text.strip() == own.marked.text or policy == "review"):
        return "the change to the issue leaves the reply as it is"
    return draft


def _refusals(state: IssueState, orders: Sequence[Order]) -> dict[int, str]:
    own = state.comment
    edited = own is not None and own.marked.edited
    refused = {}
    for order in orders:
        if order.finding is None:
            edited = False
            if own is None and state.answered_by_another_bot:
                refused[order.id] = "the reply is that of another installation of the bot"
        elif edited:
            refused[order.id] = "someone edited the reply, so it is left as it is"
    return refused


def _as_ordered(state: IssueState, verdict: Verdict, orders: Sequence[Order]) -> _Draft | str:
    own = state.comment
    marker = replace(state.marker, command=orders[-1].id)
    if own is None and (state.deleted or state.answered_by_another_bot):
        # What was deleted, or said by another, must not come back with the next edit.
        marker = replace(marker, silenced=True)
    for order in orders:
        if order.finding is None:
            wrong = tuple(dict.fromkeys((*marker.wrong, *marker.findings)))
            marker = replace(marker, findings=(), requested=(), silenced=True, wrong=wrong)
        else:
            marker = replace(marker, requested=_merged((order.finding,), marker.requested))
    if marker.requested:
        found = () if marker.silenced else state.admitted(verdict.reply.findings)
        if own is None or marker.issue == verdict.digest:
            found = tuple(finding for finding in found if finding.id in marker.findings)
        return _showing(state, verdict, marker, _merged(marker.requested, found), "replied as asked")
    if own is None:
        return "a maintainer silenced the bot on this issue"
    return _folded(state, verdict, own, marker, _CALLED_WRONG, "folded the reply away as asked")


def _merged(first: Sequence[Finding], then: Sequence[Finding]) -> tuple[Finding, ...]:
    return select((*first, *then))[0]


def _showing(
    state: IssueState, verdict: Verdict, marker: Marker, findings: tuple[Finding, ...], reason: str
) -> _Draft:
    reply = verdict.reply if findings == verdict.reply.findings else verdict.compose(findings)
    marker = replace(marker, findings=tuple(finding.id for finding in reply.findings), issue=verdict.digest)
    return _Draft(reply.comment or "", own_labels.claim(state, marker, reply.labels), reason)


def _folded(
    state: IssueState, verdict: Verdict, own: OwnComment, marker: Marker, notice: str, reason: str
) -> _Draft:
    earlier = own.marked.text
    for known in (_RETRACTED, _CALLED_WRONG):
        if earlier.startswith(known + _FOLD_OPEN) and earlier.endswith(_FOLD_CLOSE):
            earlier = earlier.removeprefix(known + _FOLD_OPEN).removesuffix(_FOLD_CLOSE)
    marker = own_labels.claim(state, replace(marker, findings=(), issue=verdict.digest), ())
    return _Draft(notice + _FOLD_OPEN + earlier + _FOLD_CLOSE, marker, reason)


def _labels(state: IssueState, marker: Marker) -> tuple[Write, ...]:
    missing = own_labels.to_add(state, marker)
    removals = tuple(RemoveLabel(name) for name in own_labels.to_remove(state, marker))
    return (AddLabels(missing), *removals) if missing else removals
