"""How people received a reply, and the other facts that are kept for `stats`. None holds issue text."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot.planning.issue_state import IssueState, has_name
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
    `responses` gives the date on which each shown response's facts were checked, where that is known.
    """

    comment_id: int | None
    responses: Mapping[str, date | None]
    wrong: tuple[str, ...] = ()
    thumbs: Thumbs | None = None
    edited: bool = False
    labels_removed: int = 0
    closed_by_reporter: bool = False


def feedback_of(state: IssueState, checked: Mapping[str, date | None]) -> Feedback | None:
    """Reads the feedback from an issue. None if the bot never replied."""
    own, marker = state.comment, state.marker
    if own is None and state.recorded_id is None:
        return None
    ours = {change.name for change in state.timeline.label_changes if state.is_us(change.actor)}
    removed = {
        change.name.casefold()
        for change in state.timeline.label_changes
        if not change.added and not state.is_us(change.actor) and has_name(ours, change.name)
    }
    return Feedback(
        comment_id=own.post.id if own else None,
        responses={id: checked.get(id) for id in (*marker.findings, *marker.wrong)},
        wrong=marker.wrong,
        thumbs=own.post.thumbs if own else None,
        edited=own is not None and own.marked.edited,
        labels_removed=len(removed),
        closed_by_reporter=closed_by_reporter(state) and not state.answered_by_maintainer,
    )


def closed_by_reporter(state: IssueState) -> bool:
    return state.issue.state == "closed" and state.is_reporter(state.timeline.closed_by)
