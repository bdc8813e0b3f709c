"""Which labels are the bot's to add and to take off. Any label that someone else touched is theirs."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.decide import Decision
from bot.model import Finding
from bot.planning.assessment import RulebookSummary
from bot.planning.issue_state import IssueState, has_name
from bot.planning.marker import AskedQuestion, Marker


def shows_deleted_comment(state: IssueState, rulebook: RulebookSummary, decision: Decision) -> bool:
    """Whether the bot had a comment that is gone.

    A cause's label goes on only after the comment, so it is a sign. One that another kind can give is none.
    """
    if state.comment or state.recorded_id is not None:
        return not state.comment
    added = {c.name.casefold() for c in state.timeline.label_changes if c.added and state.is_us(c.actor)}
    if not added:
        return False
    signs = {
        name.casefold() for name in (*rulebook.settings.labels.certain, *rulebook.settings.labels.likely)
    }
    found = {name.casefold() for each in decision.findings if each.kind == "cause" for name in each.labels}
    if not state.account.shared:
        signs |= rulebook.labels_of("cause")
    elif not signs & found:
        # A cause's own labels, such as `bug`, may be another workflow's too: they are a last resort.
        signs |= found
    return bool(added & signs - rulebook.labels_of("note", "question", "label"))


def claim(state: IssueState, marker: Marker, wanted: Iterable[str], of_rules: Collection[str]) -> Marker:
    """The marker with those of the wanted labels that may be ours, and with the rest of ours given up.

    One that a label rule gives too is left to that rule, and so never comes off.
    """
    earlier = state.marker
    labels = distinct(
        label
        for label in wanted
        if has_name(earlier.labels, label)
        or (not state.removed_by_someone(label) and not has_name(state.issue.labels, label))
        or (has_name(earlier.dropped, label) and _still_ours(state, label))
    )
    given_up = (label for label in earlier.labels if not has_name((*labels, *of_rules), label))
    return replace(marker, labels=labels, dropped=distinct((*earlier.dropped, *given_up)))


def to_add(state: IssueState, wanted: Iterable[str]) -> tuple[str, ...]:
    # A label that went on and is gone with no event was deleted from the repository.
    return tuple(
        label
        for label in wanted
        if not has_name(state.issue.labels, label)
        and not state.removed_by_someone(label)
        and not any(change.added for change in state.changes_of(label)[-1:])
    )


def never_touched(state: IssueState, wanted: Iterable[str]) -> list[str]:
    """A rule's labels that may go on. Each goes on once at most."""
    return [
        label for label in wanted if not has_name(state.issue.labels, label) and not state.changes_of(label)
    ]


def to_remove(state: IssueState, marker: Marker) -> tuple[str, ...]:
    return tuple(
        label
        for label in marker.dropped
        if not has_name(marker.labels, label)
        and has_name(state.issue.labels, label)
        and _still_ours(state, label, newly_dropped=has_name(state.marker.labels, label))
    )


def ask(state: IssueState, finding: Finding) -> AskedQuestion:
    """The record of a question that is asked now, with those of its labels that may be ours."""
    labels = {}
    for label in finding.labels:
        changes = len(state.changes_of(label))
        if not has_name(state.issue.labels, label):
            if not state.removed_by_someone(label):
                labels[label] = changes
        elif has_name(question_labels_on(state, state.marker.questions), label):
            labels[label] = changes - 1
    return AskedQuestion(id=finding.id, after=state.reporters_last_comment, labels=labels)


def question_labels_due(state: IssueState, questions: Iterable[AskedQuestion]) -> list[str]:
    """The questions' labels that nobody has touched since they were asked."""
    return [
        label
        for question in questions
        for label, before in question.labels.items()
        if len(state.changes_of(label)) == before and not has_name(state.issue.labels, label)
    ]


def question_labels_on(state: IssueState, questions: Iterable[AskedQuestion]) -> list[str]:
    """The questions' labels that we added, and that nobody has touched since."""
    return [
        label
        for question in questions
        for label, before in question.labels.items()
        if has_name(state.issue.labels, label)
        and [change.added and state.is_us(change.actor) for change in state.changes_of(label)[before:]]
        == [True]
    ]


def _still_ours(state: IssueState, label: str, *, newly_dropped: bool = False) -> bool:
    changes = state.changes_of(label)
    if not changes or not changes[-1].added or not state.is_us(changes[-1].actor):
        return False
    if not state.account.shared or newly_dropped or len(changes) == 1:
        return True
    # It came off and went on again. If that was since our last word, another workflow did it.
    written = state.comment.post.updated_at if state.comment else None
    return written is not None and changes[-1].at is not None and changes[-1].at <= written


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for label in labels:
        first.setdefault(label.casefold(), label)
    return tuple(first.values())
