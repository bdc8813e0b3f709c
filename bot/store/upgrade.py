"""Brings a database's schema up to date, safely when several processes start at once."""

from pathlib import Path

import sqlalchemy as sa

from bot.model import BadInput

VERSION_TABLE = "firstreply_version"

_MIGRATIONS = Path(__file__).with_name("migrations")
_UPGRADE_LOCK = int.from_bytes(b"1streply")


def upgrade(connection: sa.Connection) -> None:
    """Apply what is missing, in the caller's transaction: all of it or none."""
    if connection.dialect.name == "postgresql":
        # Held until the commit. On SQLite the transaction itself shuts others out.
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
    # Each migration's file name starts with its revision, so an ordinary start need not load Alembic.
    known = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    current = _current_revision(connection)
    if current is not None and current not in known:
        raise BadInput(
            f"DATABASE_URL names a database that a newer firstreply has upgraded (schema {current}): "
            "install that version, or restore the backup from before the upgrade."
        )
    if current != known[-1]:
        _migrate(connection)
    if connection.dialect.name == "postgresql":
        _upgrade_procrastinate(connection)


def _current_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    return revision


def _migrate(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _upgrade_procrastinate(connection: sa.Connection) -> None:
    """Applies procrastinate's migrations, which it ships as SQL files with no record of which have run."""
    from procrastinate.schema import SchemaManager

    noted = sa.table("queue_migrations", sa.column("name"))
    applied = set(connection.scalars(sa.select(noted.c.name)))
    files = sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql"))
    missing = [path for path in files if path.name not in applied]
    if not missing:
        return
    scripts = [path.read_text("utf-8") for path in missing] if applied else [SchemaManager.get_schema()]
    for script in scripts:
        connection.exec_driver_sql(script, execution_options={"no_parameters": True})
    # Without it, claiming one job reads the whole backlog.
    connection.exec_driver_sql("CREATE INDEX IF NOT EXISTS firstreply_jobs_lock ON procrastinate_jobs (lock)")
    connection.execute(noted.insert(), [{"name": path.name} for path in missing])
