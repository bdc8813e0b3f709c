"""Keeps what the bot said and how it was received: ids, counts and reasons, and no text of an issue."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from bot.planning.feedback import Feedback, IssueRef
from bot.store.database import Database, insert
from bot.store.record_tables import (
    commands,
    decisions,
    label_rules,
    replies,
    reply_responses,
    repositories,
    same_issue,
    shadowed,
)

_DAY = 86_400
_KEPT_DAYS = {replies: 365, label_rules: 90, shadowed: 90, commands: 90, decisions: 90}
_WATCH = 30 * _DAY
_FIRST_LOOK = 15


class Records:
    """Writes the records. Storing a thing twice changes nothing. Times are seconds since the epoch."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def comment_id(self, issue: IssueRef) -> int | None:
        query = sa.select(replies.c.comment_id).where(_at(replies, issue))
        found: int | None = await self._database.run(lambda connection: connection.scalar(query))
        return found

    async def has_label_rules(self, issue: IssueRef) -> bool:
        query = sa.select(sa.exists().where(_at(label_rules, issue)))
        return bool(await self._database.run(lambda connection: connection.scalar(query)))

    async def record_feedback(self, issue: IssueRef, feedback: Feedback, now: float) -> None:
        """Stores a reply and its feedback. A deletion, an edit or a `wrong` stays counted for good."""
        seen: dict[str, Any] = {
            "labels_removed": feedback.labels_removed,
            "closed_by_reporter": int(feedback.closed_by_reporter),
        }
        if feedback.thumbs:
            seen |= {"thumbs_up": feedback.thumbs.up, "thumbs_down": feedback.thumbs.down}
        if feedback.edited:
            seen["edited"] = 1

        def work(connection: sa.Connection) -> None:
            record_repository(connection, issue)
            for rule, removed in feedback.label_rules.items():
                _put(
                    connection,
                    label_rules,
                    _key(issue, response=rule),
                    {"removed": int(removed)},
                    {"at": now},
                )
            if feedback.comment_id is None:
                connection.execute(replies.update().where(_at(replies, issue)).values(deleted=1, **seen))
                return
            first = {"at": now, "look_at": now + _FIRST_LOOK}
            _put(connection, replies, _key(issue), {"comment_id": feedback.comment_id, **seen}, first)
            for response, checked in feedback.responses.items():
                known = {
                    "checked": checked,
                    "kind": feedback.kinds.get(response),
                    "wrong": int(response in feedback.wrong),
                }
                facts = {name: value for name, value in known.items() if value}
                _put(connection, reply_responses, _key(issue, response=response), facts)

        await self._database.run(work)

    async def record_shadowed(self, issue: IssueRef, responses: Sequence[str], now: float) -> None:
        def work(connection: sa.Connection) -> None:
            record_repository(connection, issue)
            for response in responses:
                _put(connection, shadowed, _key(issue, response=response), {}, {"at": now})

        await self._database.run(work)

    async def record_command(self, issue: IssueRef, comment_id: int, refusal: str | None, now: float) -> None:
        def work(connection: sa.Connection) -> None:
            record_repository(connection, issue)
            _put(connection, commands, _key(issue, comment_id=comment_id), {"refusal": refusal}, {"at": now})

        await self._database.run(work)

    async def take_due(
        self, now: float, per_installation: int, *, everything: bool = False
    ) -> list[IssueRef]:
        """The replies that are due a look for reactions, or with `everything` any recent ones, newest first.

        Taking one puts off its next look by half its age, for 30 days.
        """
        rank = sa.func.row_number().over(
            partition_by=repositories.c.installation, order_by=replies.c.at.desc()
        )
        due = (
            sa.select(replies, repositories.c.name, repositories.c.installation, rank.label("rank"))
            .join(repositories, repositories.c.id == replies.c.repository_id)
            .where(replies.c.look_at.is_not(None) if everything else replies.c.look_at <= now)
            .subquery()
        )

        def work(connection: sa.Connection) -> list[IssueRef]:
            issues = []
            query = sa.select(due).where(due.c.rank <= per_installation).order_by(due.c.rank)
            for row in connection.execute(query).all():
                issue = IssueRef(
                    installation=row.installation,
                    repository_id=row.repository_id,
                    repository=row.name,
                    number=row.number,
                )
                age = now - row.at
                look_at = now + max(_FIRST_LOOK, age / 2) if age < _WATCH else None
                connection.execute(replies.update().where(_at(replies, issue)).values(look_at=look_at))
                issues.append(issue)
            return issues

        return await self._database.run(work)

    async def prune(self, now: float) -> None:
        def work(connection: sa.Connection) -> None:
            for table, days in _KEPT_DAYS.items():
                connection.execute(table.delete().where(table.c.at < now - days * _DAY))
            connection.execute(
                reply_responses.delete().where(~sa.exists().where(same_issue(replies, reply_responses)))
            )
            unused = (~sa.exists().where(table.c.repository_id == repositories.c.id) for table in _KEPT_DAYS)
            connection.execute(repositories.delete().where(*unused))

        await self._database.run(work)


def _at(table: sa.Table, issue: IssueRef) -> sa.ColumnElement[bool]:
    return (table.c.repository_id == issue.repository_id) & (table.c.number == issue.number)


def _key(issue: IssueRef, **more: Any) -> dict[str, Any]:
    return {"repository_id": issue.repository_id, "number": issue.number, **more}


def record_repository(connection: sa.Connection, issue: IssueRef) -> None:
    facts = {"name": issue.repository, "installation": issue.installation}
    known = sa.select(repositories.c.name, repositories.c.installation).filter_by(id=issue.repository_id)
    # Writing the row anew would lock it, and all of a repository's jobs would queue for that.
    if tuple(connection.execute(known).first() or ()) != tuple(facts.values()):
        _put(connection, repositories, {"id": issue.repository_id}, facts)


def _put(
    connection: sa.Connection,
    table: sa.Table,
    key: Mapping[str, Any],
    facts: Mapping[str, Any],
    at_first: Mapping[str, Any] | None = None,
) -> None:
    row = insert(connection, table).values(**key, **facts, **(at_first or {}))
    connection.execute(
        row.on_conflict_do_update(index_elements=list(key), set_=facts)
        if facts
        else row.on_conflict_do_nothing()
    )
