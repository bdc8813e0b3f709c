"""Adds up the records, for `firstreply stats`. Times are seconds since the epoch."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.record_tables import (
    FEEDBACK_COUNTS,
    commands,
    label_rules,
    replies,
    reply_responses,
    repositories,
    same_issue,
    shadowed,
    with_repository,
)


@dataclass(frozen=True, kw_only=True, slots=True)
class ResponseStats:
    """One response in one repository. What happened to a comment counts for each response in it.

    `rejected` counts the replies that were deleted, called wrong, unlabelled, or given more 👎 than 👍.
    For a label rule, a reply is an issue that it labelled.
    """

    repository: str
    response: str
    kind: str
    replies: int
    thumbs_up: int
    thumbs_down: int
    deleted: int
    edited: int
    labels_removed: int
    wrong: int
    closed_by_reporter: int
    rejected: int
    rejected_issues: tuple[int, ...]
    checked: date | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Shadowed:
    repository: str
    number: int
    responses: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, slots=True)
class RefusedCommand:
    repository: str
    number: int
    comment_id: int
    reason: str


def _posted() -> sa.Subquery:
    """One row for each response on each issue, be it in the comment or a label rule."""
    reply, part, rule = replies.c, reply_responses.c, label_rules.c
    rejected = (reply.deleted + reply.labels_removed + part.wrong > 0) | (reply.thumbs_down > reply.thumbs_up)
    in_comments = sa.select(
        *part["repository_id", "number", "response", "kind", "checked", "wrong"],
        *reply["at", *FEEDBACK_COUNTS],
        sa.case((rejected, 1), else_=0).label("rejected"),
    ).select_from(replies.join(reply_responses, same_issue(replies, reply_responses)))
    as_labels = sa.select(
        *rule["repository_id", "number", "response"],
        *(sa.literal("label"), sa.null(), sa.literal(0), rule.at),
        *(rule.removed if name == "labels_removed" else sa.literal(0) for name in FEEDBACK_COUNTS),
        rule.removed.label("rejected"),
    )
    return in_comments.union_all(as_labels).subquery()


posted = _posted()


async def response_stats(database: Database, since: float = 0) -> list[ResponseStats]:
    key, recent = (repositories.c.name, posted.c.response, posted.c.kind), posted.c.at >= since
    totals = (
        sa.select(
            repositories.c.name.label("repository"),
            *key[1:],
            sa.func.count().label("replies"),
            sa.func.max(posted.c.checked).label("checked"),
            *(sa.func.sum(posted.c[name]).label(name) for name in (*FEEDBACK_COUNTS, "wrong", "rejected")),
        )
        .select_from(with_repository(posted))
        .where(recent)
        .group_by(*key)
    )
    rejections = sa.select(*key, posted.c.number).select_from(with_repository(posted))
    rejections = rejections.where(recent, posted.c.rejected > 0).order_by(posted.c.number)

    def work(connection: sa.Connection) -> list[ResponseStats]:
        numbers = defaultdict(list)
        for row in connection.execute(rejections):
            numbers[row.name, row.response, row.kind].append(row.number)
        return [
            ResponseStats(
                **row._mapping, rejected_issues=tuple(numbers[row.repository, row.response, row.kind])
            )
            for row in connection.execute(totals)
        ]

    return sorted(await database.run(work), key=lambda row: (row.repository, -row.replies, row.response))


async def shadowed_issues(database: Database, since: float = 0) -> list[Shadowed]:
    query = (
        sa.select(repositories.c.name, shadowed.c.number, shadowed.c.response)
        .select_from(with_repository(shadowed))
        .where(shadowed.c.at >= since)
    )
    rows = await database.run(lambda connection: connection.execute(query).all())
    return [
        Shadowed(repository=name, number=number, responses=tuple(row[2] for row in group))
        for (name, number), group in groupby(sorted(map(tuple, rows)), key=lambda row: row[:2])
    ]


async def refused_commands(database: Database, since: float = 0) -> list[RefusedCommand]:
    command = commands.c
    query = (
        sa.select(repositories.c.name, command.number, command.comment_id, command.refusal)
        .select_from(with_repository(commands))
        .where(command.refusal.is_not(None), command.at >= since)
        .order_by(command.comment_id)
    )
    rows = await database.run(lambda connection: connection.execute(query).all())
    return [
        RefusedCommand(repository=name, number=number, comment_id=comment_id, reason=reason)
        for name, number, comment_id, reason in rows
    ]
