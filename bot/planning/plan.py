"""From what the bot would say and what already stands, to the writes that are still missing.

Once its writes are made, a plan for the same inputs is empty. Cut short at any point, the next plan is the
rest of it. So a job can run twice, late or out of order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.model import Finding
from bot.planning import own_labels
from bot.planning.assessment import Assessment, RulebookSummary
from bot.planning.draft import AcceptedCommand, Draft, Drafter, UpdatePolicy
from bot.planning.issue_state import TOO_OLD, IssueState, has_name
from bot.planning.marker import AskedQuestion, Marker, with_marker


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


@dataclass(frozen=True, kw_only=True, slots=True)
class Plan:
    """The writes to make, and why.

    `text` and `findings` are those of a comment to be written, and `rules` the label rules whose labels go on.
    `shadowed` holds the responses in shadow that would apply, were they live.
    `refused` gives the reason for each command that is not carried out.
    """

    reason: str
    writes: tuple[Write, ...] = ()
    text: str | None = None
    findings: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    shadowed: tuple[str, ...] = ()
    refused: Mapping[int, str] = field(default_factory=dict)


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
    asked_rules = [each.finding for each in commands if each.finding and each.finding.kind == "label"]
    pending = (
        each for each in commands if each.id > state.marker.command and each.finding not in asked_rules
    )
    commands = sorted(pending, key=lambda each: each.id)
    if own and own.marked.marker is None and not own.marked.edited:
        reason = "a newer release of the bot wrote the reply"
        return Plan(reason=reason, refused={command.id: reason for command in commands})
    drafter = Drafter(state, rulebook, assessment, policy)
    refused = _refusals(state, commands)
    if obeyed := [each for each in commands if each.finding is None or each.id not in refused]:
        draft = drafter.as_commanded(obeyed)
    else:
        draft = drafter.update(own) if own else drafter.first_reply()

    may_label = policy != "tend" and not state.too_old
    rules = _missing_rules(state, (*asked_rules, *(decision.findings if may_label else ())))
    shadowed = (
        *(state.admitted(decision.shadowed) if drafter.may_speak else ()),
        *(_missing_rules(state, decision.shadowed) if may_label else ()),
    )
    planned = partial(
        Plan,
        rules=tuple(dict.fromkeys(rule.id for rule in rules)),
        shadowed=tuple(finding.id for finding in shadowed),
        refused=refused,
    )
    duplicates = [DeleteComment(each.post.id) for each in state.own_comments[1:] if not each.marked.edited]
    if isinstance(draft, Draft):
        comment = WriteComment(own.post.id if own else None, with_marker(draft.text, draft.marker))
        labels = _label_writes(state, draft.marker, draft.marker.questions, rules, decision.findings)
        writes = (comment, *duplicates, *labels)
        return planned(reason=draft.reason, writes=writes, text=draft.text, findings=draft.marker.findings)

    hands_off = decision.by_settings and not state.marker.command and not rules
    labels = (
        [] if hands_off else _label_writes(state, state.marker, drafter.questions(), rules, decision.findings)
    )
    if rules or (not own and decision.reason == "labelled"):
        of_rules = "labelled" if rules else TOO_OLD if state.too_old else "no label is left to add"
        draft = f"{of_rules} (no comment: {draft})"
    return planned(reason=draft, writes=(*duplicates, *labels))


def needs_facts(
    state: IssueState, rulebook: RulebookSummary, assessment: Assessment, policy: UpdatePolicy
) -> bool:
    """Whether the lookups that the decision wants could change any write."""
    waiting = [id for id, result in assessment.decision.results.items() if result.unknown]
    if policy == "tend" or not assessment.decision.wanted:
        return False
    if not state.too_old and any(rulebook.responses[id].kind == "label" for id in waiting):
        return True
    is_new = state.marker.lookups != assessment.lookup_digest
    return is_new and Drafter(state, rulebook, assessment, policy).may_speak


def would_ask(
    state: IssueState, rulebook: RulebookSummary, assessment: Assessment, policy: UpdatePolicy
) -> bool:
    """Whether the reporter may get their first question now."""
    questions = (each for each in assessment.decision.findings if each.kind == "question")
    is_first = not state.marker.questions and bool(state.admitted(questions))
    return is_first and Drafter(state, rulebook, assessment, policy).may_speak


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


def _missing_rules(state: IssueState, findings: Sequence[Finding]) -> list[Finding]:
    """The label rules with a label that is still to go on."""
    return [
        each for each in findings if each.kind == "label" and own_labels.never_touched(state, each.labels)
    ]


def _label_writes(
    state: IssueState,
    marker: Marker,
    questions: Sequence[AskedQuestion],
    rules: Sequence[Finding],
    findings: Sequence[Finding],
) -> list[Write]:
    """A label that a rule gives stays on, whatever becomes of the reply that gave it too."""
    waiting = [question for question in questions if question.open]
    missing = own_labels.distinct(
        (
            *own_labels.to_add(state, marker.labels),
            *own_labels.question_labels_due(state, (each for each in waiting if each.id in marker.findings)),
            *own_labels.never_touched(state, (label for rule in rules for label in rule.labels)),
        )
    )
    staying = [
        *marker.labels,
        *(label for question in waiting for label in question.labels),
        *(label for finding in findings if finding.kind == "label" for label in finding.labels),
    ]
    going = own_labels.distinct(
        (*own_labels.to_remove(state, marker), *own_labels.question_labels_on(state, questions))
    )
    removals = [RemoveLabel(name) for name in going if not has_name(staying, name)]
    return [AddLabels(missing), *removals] if missing else [*removals]
