"""The groups as `suggest` prints them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.history.answers import first_answer
from bot.history.recurring.groups import Group
from bot.model import Comment, Issue
from bot.text import counted, issue_line, printable

RECENT = timedelta(days=90)
_EXAMPLES = 3
_RESOURCES = 4
_ISSUES_ASKED_ABOUT = 5

CommentsOn = Callable[[Issue], tuple[Comment, ...] | None]


@dataclass(frozen=True, slots=True)
class GroupDetails:
    """A group with its count of recent issues, if the source has dates, and links to maintainers' answers."""

    group: Group
    recent: int | None
    answers: list[str]


def details_of(group: Group, latest: datetime | None, fetch_comments: CommentsOn | None) -> GroupDetails:
    """Counts and links for a group. Comments that the source lacks are fetched for a few issues, closed ones first."""
    issues = group.newest()
    answers = [first_answer(issue.comments, issue.author) for issue in issues]
    if fetch_comments:
        unknown = sorted(
            (issue for issue in issues if issue.comments is None), key=lambda i: i.state != "closed"
        )
        answers += [
            first_answer(fetch_comments(issue), issue.author) for issue in unknown[:_ISSUES_ASKED_ABOUT]
        ]
    ages = [latest - issue.created_at for issue in issues if latest and issue.created_at]
    return GroupDetails(
        group,
        recent=sum(age <= RECENT for age in ages) if ages else None,
        answers=[answer.url for answer in answers if answer and answer.url],
    )


def as_json_line(details: GroupDetails) -> str:
    issues = (member.issue for member in details.group.members)
    return json.dumps(
        {
            "signature": details.group.signature,
            "count": details.group.count,
            "issues": [{"repository": i.repository, "number": i.number, "url": i.url} for i in issues],
            "recent": details.recent,
            "resources": details.group.resources,
            "answers": details.answers,
        }
    )


def as_lines(rank: int, details: GroupDetails) -> Iterator[str]:
    group = details.group
    yield f"{rank}. {group.signature}"
    yield f"   {counted(group.count, 'issue')}" + (
        "" if details.recent is None else f", {details.recent:,} recent"
    )
    if group.resources:
        more = len(group.resources) - _RESOURCES
        yield f"   Resources: {printable(', '.join(group.resources[:_RESOURCES]))}" + f" and {more} more" * (
            more > 0
        )
    for id, count in group.answered.most_common(1):
        yield f"   {id} answers {count:,} more with this error"
    yield from (f"   {issue_line(issue)}" for issue in group.newest(_EXAMPLES))
    yield from (f"   A maintainer's answer: {printable(url, 200)}" for url in details.answers[:_EXAMPLES])
    yield ""
