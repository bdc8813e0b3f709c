"""`firstreply stats`."""

import asyncio
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.admin import stats
from bot.cli.options import ExtendsDir, RepoDir
from bot.cli.records import Since, service_database, start_time
from bot.cli.rulebooks import load_local
from bot.cli.terminal import say
from bot.settings import AppSettings, BadSettings, load_app_settings
from bot.text import printable


def run(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    refresh: Annotated[
        bool, typer.Option(help="With the App's credentials, first count the latest reactions on GitHub.")
    ] = True,
    since: Since = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Show how replies were received, and what shadow mode would have answered."""
    responses = load_local(repo_dir, extends_dir).responses
    checked = {id: response.checked for id, response in responses.items() if response.checked}
    app = None
    if refresh:
        with suppress(BadSettings):
            app = load_app_settings()
    found = asyncio.run(_gather(app, checked, start_time(since)))
    print(stats.as_json(found) if as_json else "\n".join(stats.as_lines(found, since)))


async def _gather(app: AppSettings | None, checked: dict[str, date], since: float) -> stats.Stats:
    async with service_database() as database:
        for problem in dict.fromkeys(await stats.refresh(database, app) if app else ()):
            say(printable(f"warning: reactions are as the service last counted them ({problem})"))
        return await stats.gather(database, checked, datetime.now(UTC).date(), since)
