"""The tables of the records, as the latest migration leaves them. Flags are 0 or 1, so that they add up."""

from typing import Any

import sqlalchemy as sa

FEEDBACK_COUNTS = ("thumbs_up", "thumbs_down", "deleted", "edited", "labels_removed", "closed_by_reporter")

_METADATA = sa.MetaData()


def _by_issue(name: str, *columns: sa.Column[Any]) -> sa.Table:
    key = (sa.Column(column, sa.BigInteger, primary_key=True) for column in ("repository_id", "number"))
    return sa.Table(name, _METADATA, *key, *columns)


repositories = sa.Table(
    "repositories",
    _METADATA,
    sa.Column("id", sa.BigInteger, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("installation", sa.BigInteger),
)
replies = _by_issue(
    "replies",
    sa.Column("comment_id", sa.BigInteger),
    sa.Column("at", sa.Double),
    sa.Column("look_at", sa.Double),
    *(sa.Column(name, sa.Integer) for name in FEEDBACK_COUNTS),
)
reply_responses = _by_issue(
    "reply_responses",
    sa.Column("response", sa.Text, primary_key=True),
    sa.Column("checked", sa.Date),
    sa.Column("wrong", sa.Integer),
    sa.Column("kind", sa.Text),
)
label_rules = _by_issue(
    "label_rules",
    sa.Column("response", sa.Text, primary_key=True),
    sa.Column("at", sa.Double),
    sa.Column("removed", sa.Integer),
)
shadowed = _by_issue("shadowed", sa.Column("response", sa.Text, primary_key=True), sa.Column("at", sa.Double))
commands = _by_issue(
    "commands",
    sa.Column("comment_id", sa.BigInteger, primary_key=True),
    sa.Column("refusal", sa.Text),
    sa.Column("at", sa.Double),
)
# `findings`, `shadowed` and `labels` are JSON lists.
decisions = sa.Table(
    "decisions",
    _METADATA,
    sa.Column("id", sa.BigInteger, primary_key=True),
    *(sa.Column(name, sa.BigInteger) for name in ("repository_id", "number")),
    sa.Column("at", sa.Double),
    *(sa.Column(name, sa.Text) for name in ("findings", "shadowed", "labels", "reason")),
)


def with_repository(table: sa.FromClause) -> sa.Join:
    return table.join(repositories, repositories.c.id == table.c.repository_id)


def same_issue(one: sa.FromClause, other: sa.FromClause) -> sa.ColumnElement[bool]:
    return (one.c.repository_id == other.c.repository_id) & (one.c.number == other.c.number)
