"""What the commands that read the service's database share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer

from bot.github.issue_json import time_from_json
from bot.model import BadInput
from bot.settings import load_database_url
from bot.store.database import Database, DatabaseUnavailable, open_database
from bot.text import printable

Since = Annotated[str | None, typer.Option(metavar="DATE", help="Only from this day on, in UTC.")]


def start_time(since: str | None) -> float:
    """The value of `--since` in seconds since the epoch."""
    if since is None:
        return 0
    if (start := time_from_json(since)) is None:
        raise BadInput(f"--since {printable(since)} is not a date. Write it like 2026-01-31")
    return start.timestamp()


@asynccontextmanager
async def service_database() -> AsyncIterator[Database]:
    try:
        async with open_database(load_database_url(), create=False) as database:
            yield database
    except DatabaseUnavailable as error:
        raise BadInput(f"The database is unavailable ({error}): run this again once it is back.") from None
