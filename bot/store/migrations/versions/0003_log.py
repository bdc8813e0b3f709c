"""The log of decisions, the kinds of response, and the jobs that wait to try a lookup again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "decisions",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("repository_id", sa.BigInteger, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("findings", "shadowed", "labels", "reason")),
    )
    op.add_column("reply_responses", sa.Column("kind", sa.Text, nullable=False, server_default="cause"))
    op.create_table(
        "label_rules",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("response", sa.Text, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("removed", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "reruns",
        sa.Column("lock", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("lane", sa.Text, nullable=False),
        sa.Column("received_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("payload", sa.Text, nullable=False),
    )
