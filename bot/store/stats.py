"""Adds up the records."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.record_tables import (
    FEEDBACK_COUNTS,
    commands,
    replies,
    reply_responses,
    repositories,
    same_issue,
    shadowed,
)


@dataclass(frozen=True, kw_only=True, slots=True)
class ResponseStats:
    """One response in one repository. What happened to a comment counts for each response in it.

    `rejected` counts the replies that were deleted, called wrong, unlabelled, or given more 👎 than 👍.
    """

    repository: str
    response: str
    replies: int
    thumbs_up: int
    thumbs_down: int
    deleted: int
    edited: int
    labels_removed: int
    wrong: int
    closed_by_reporter: int
    rejected: int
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


async def response_stats(database: Database) -> list[ResponseStats]:
    reply, part = replies.c, reply_responses.c
    rejected = (reply.deleted + reply.labels_removed + part.wrong > 0) | (reply.thumbs_down > reply.thumbs_up)
    sums = {name: reply[name] for name in FEEDBACK_COUNTS} | {
        "wrong": part.wrong,
        "rejected": sa.case((rejected, 1), else_=0),
    }
    query = (
        sa.select(
            repositories.c.name.label("repository"),
            part.response,
            sa.func.count().label("replies"),
            sa.func.max(part.checked).label("checked"),
            *(sa.func.sum(column).label(name) for name, column in sums.items()),
        )
        .select_from(_named(replies).join(reply_responses, same_issue(replies, reply_responses)))
        .group_by(repositories.c.name, part.response)
    )
    rows = await database.run(lambda connection: connection.execute(query).mappings().all())
    found = (ResponseStats(**row) for row in rows)
    return sorted(found, key=lambda row: (row.repository, -row.replies, row.response))


async def shadowed_issues(database: Database) -> list[Shadowed]:
    query = sa.select(repositories.c.name, shadowed.c.number, shadowed.c.response).select_from(
        _named(shadowed)
    )
    rows = await database.run(lambda connection: connection.execute(query).all())
    return [
        Shadowed(repository=name, number=number, responses=tuple(row[2] for row in group))
        for (name, number), group in groupby(sorted(map(tuple, rows)), key=lambda row: row[:2])
    ]


async def refused_commands(database: Database) -> list[RefusedCommand]:
    command = commands.c
    query = (
        sa.select(repositories.c.name, command.number, command.comment_id, command.refusal)
        .select_from(_named(commands))
        .where(command.refusal.is_not(None))
        .order_by(command.comment_id)
    )
    rows = await database.run(lambda connection: connection.execute(query).all())
    return [
        RefusedCommand(repository=name, number=number, comment_id=comment_id, reason=reason)
        for name, number, comment_id, reason in rows
    ]


def _named(table: sa.Table) -> sa.Join:
    return table.join(repositories, repositories.c.id == table.c.repository_id)
