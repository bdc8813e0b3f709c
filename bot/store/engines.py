"""How a connection to each kind of database is made."""

import sqlite3
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa

from bot.model import BadInput

_BUSY_SECONDS = 5

# A server that vanishes must fail a statement in seconds, not after the kernel's quarter of an hour.
_POSTGRES_DEFAULTS = {
    "application_name": "firstreply",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}


def sqlite_engine(path: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        # It holds issue text from private repositories. SQLite names the cause if this fails.
        with suppress(OSError):
            path.touch(0o600, exist_ok=False)
        connection = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        _use_wal(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    engine = sa.create_engine("sqlite://", creator=connect, poolclass=sa.StaticPool, hide_parameters=True)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _use_wal(connection: sqlite3.Connection) -> None:
    # When two processes switch a new file at once, SQLite refuses one without waiting.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def postgres_conninfo(url: str) -> str:
    """The URL as libpq reads it, with our time limits wherever it sets none."""
    if not (find_spec("psycopg") and find_spec("procrastinate")):
        raise BadInput(
            "DATABASE_URL names PostgreSQL, whose libraries are missing: install firstreply again with its extra, "
            "as in pip install 'firstreply[postgres] @ git+https://github.com/OWNER/firstreply'."
        )
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    try:
        given = conninfo_to_dict(url)
    except ProgrammingError:
        raise BadInput(
            "DATABASE_URL is malformed: write it like postgresql://USER:PASSWORD@HOST/NAME, "
            "with the password percent-encoded."
        ) from None
    return make_conninfo(url, **{key: value for key, value in _POSTGRES_DEFAULTS.items() if key not in given})


def postgres_engine(url: str, size: int) -> sa.Engine:
    conninfo = postgres_conninfo(url)
    import psycopg

    return sa.create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(conninfo),
        pool_size=size,
        pool_pre_ping=True,
        hide_parameters=True,
    )
