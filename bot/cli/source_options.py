"""The options of the commands that read history."""

from enum import StrEnum
from typing import Annotated

import typer

from bot.cli.terminal import progress_bars, say
from bot.github.issue_json import time_from_json
from bot.history.sources.reader import Sources
from bot.history.sources.records import Selection
from bot.model import BadInput
from bot.text import printable


class StateChoice(StrEnum):
    ALL = "all"
    OPEN = "open"
    CLOSED = "closed"


SourceNames = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...", help="owner/repo, an export file, a folder of them, or - for standard input."
    ),
]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="Only issues opened on or after this day.")]
State = Annotated[StateChoice, typer.Option(case_sensitive=False, help="Only issues in this state.")]
Limit = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only the first N; of a repository, the newest.")
]
Comments = Annotated[
    bool, typer.Option("--comments", help="Fetch a repository's comments too, 100 a request.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=60, metavar="N", help="Processes to use.", show_default="every core")
]


def open_sources(
    names: list[str], since: str | None, state: StateChoice, limit: int | None, comments: bool
) -> Sources:
    start = time_from_json(since)
    if since is not None and start is None:
        raise BadInput(f"--since {printable(since)} is not a date. Write it like 2024-01-31")
    return Sources(
        names, Selection(since=start, state=state.value, limit=limit, comments=comments), say, progress_bars
    )
