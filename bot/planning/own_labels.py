"""Which labels are the bot's to add and to take off. Any label that someone else touched is theirs."""

from collections.abc import Iterable
from dataclasses import replace

from bot.decide import Decision
from bot.planning.assessment import RulebookSummary
from bot.planning.issue_state import IssueState, has_name
from bot.planning.marker import Marker


def shows_deleted_comment(state: IssueState, rulebook: RulebookSummary, decision: Decision) -> bool:
    """Whether the bot had a comment that is gone. A label goes on only after the comment, so ours is a sign."""
    if state.comment or state.recorded_id is not None:
        return not state.comment
    signs = (*rulebook.settings.labels.certain, *rulebook.settings.labels.likely)
    found = [label for finding in decision.findings for label in finding.labels]
    # A response's own labels, such as `bug`, may be another workflow's too: they are a last resort.
    signs = signs if set(signs) & set(found) else (*signs, *found)
    return any(
        change.added
        and state.is_us(change.actor)
        and (not state.account.shared or has_name(signs, change.name))
        for change in state.timeline.label_changes
    )


def claim(state: IssueState, marker: Marker, wanted: Iterable[str]) -> Marker:
    """The marker with those of the wanted labels that may be ours, and with the rest of ours given up."""
    earlier = state.marker
    labels = _distinct(
        label
        for label in wanted
        if has_name(earlier.labels, label)
        or (not state.removed_by_someone(label) and not has_name(state.issue.labels, label))
        or (has_name(earlier.dropped, label) and _still_ours(state, label))
    )
    given_up = (label for label in earlier.labels if not has_name(labels, label))
    return replace(marker, labels=labels, dropped=_distinct((*earlier.dropped, *given_up)))


def to_add(state: IssueState, marker: Marker) -> tuple[str, ...]:
    # A label that went on and is gone with no event was deleted from the repository.
    return tuple(
        label
        for label in marker.labels
        if not has_name(state.issue.labels, label)
        and not state.removed_by_someone(label)
        and not any(change.added for change in state.changes_of(label)[-1:])
    )


def to_remove(state: IssueState, marker: Marker) -> tuple[str, ...]:
    return tuple(
        label
        for label in marker.dropped
        if not has_name(marker.labels, label)
        and has_name(state.issue.labels, label)
        and _still_ours(state, label, newly_dropped=has_name(state.marker.labels, label))
    )


def _still_ours(state: IssueState, label: str, *, newly_dropped: bool = False) -> bool:
    changes = state.changes_of(label)
    if not changes or not changes[-1].added or not state.is_us(changes[-1].actor):
        return False
    if not state.account.shared or newly_dropped or len(changes) == 1:
        return True
    # It came off and went on again. If that was since our last word, another workflow did it.
    written = state.comment.post.updated_at if state.comment else None
    return written is not None and changes[-1].at is not None and changes[-1].at <= written


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for label in labels:
        first.setdefault(label.casefold(), label)
    return tuple(first.values())
