"""How people received a reply, and the other facts that are kept for `stats`. None holds issue text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from bot.model import ResponseKind
from bot.planning.assessment import ResponseSummary
from bot.planning.issue_state import IssueState
from bot.planning.timeline import Thumbs


@dataclass(frozen=True, kw_only=True, slots=True)
class IssueRef:
    """Names an issue in the records. The repository's id outlasts a rename."""

    installation: int
    repository_id: int
    repository: str
    number: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Feedback:
    """How people received one reply.

    `comment_id` is None once the comment is deleted, and `thumbs` when they were not counted.
    `responses` gives the date on which each shown response's facts were checked, where that is known,
    and `kinds` its kind. `label_rules` holds the rules whose labels we added: true if a person took one off.
    """

    comment_id: int | None
    responses: Mapping[str, date | None]
    wrong: tuple[str, ...] = ()
    thumbs: Thumbs | None = None
    edited: bool = False
    labels_removed: int = 0
    closed_by_reporter: bool = False
    kinds: Mapping[str, ResponseKind] = field(default_factory=dict)
    label_rules: Mapping[str, bool] = field(default_factory=dict)


def feedback_of(state: IssueState, responses: Mapping[str, ResponseSummary]) -> Feedback | None:
    """Reads the feedback from an issue. None if the bot neither replied nor applied a label rule."""
    own, marker, changes = state.comment, state.marker, state.timeline.label_changes
    added = {change.name.casefold() for change in changes if state.is_us(change.actor)}
    removed = added & {c.name.casefold() for c in changes if not c.added and not state.is_us(c.actor)}
    by_rule = {
        id: labels
        for id, each in responses.items()
        if each.kind == "label" and (labels := added.intersection(map(str.casefold, each.labels)))
    }
    if own is None and state.recorded_id is None and not by_rule:
        return None
    of_reply = {name.casefold() for name in (*marker.labels, *marker.dropped)}
    if not marker.issue:
        # The marker is gone, so the reply's labels are those that no rule or question gives.
        others = (each for each in responses.values() if each.kind in ("label", "question"))
        of_reply = added - {name.casefold() for each in others for name in each.labels}
    shown = (*marker.findings, *marker.wrong)
    return Feedback(
        comment_id=own.post.id if own else None,
        responses={id: responses[id].checked if id in responses else None for id in shown},
        kinds={id: responses[id].kind for id in (*shown, *by_rule) if id in responses},
        label_rules={id: bool(labels & removed) for id, labels in by_rule.items()},
        wrong=marker.wrong,
        thumbs=own.post.thumbs if own else None,
        edited=own is not None and own.marked.edited,
        labels_removed=len(removed & of_reply),
        closed_by_reporter=closed_by_reporter(state) and not state.answered_by_maintainer,
    )


def closed_by_reporter(state: IssueState) -> bool:
    return state.issue.state == "closed" and state.is_reporter(state.timeline.closed_by)
