"""`firstreply doctor`."""

import asyncio

import typer

from bot.admin.doctor.checkup import check_up
from bot.cli.terminal import say
from bot.text import counted, printable

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def run() -> None:
    """Check the settings, the database, the App and each repository's own files. Exits 1 on a fault."""
    faults = asyncio.run(_show_results())
    say(f"{counted(faults, 'fault')}." if faults else "No faults.")
    raise typer.Exit(1 if faults else 0)


async def _show_results() -> int:
    faults = 0
    async for result in check_up():
        faults += result.level == "fault"
        level = typer.style(f"{result.level:<5}", fg=_COLOURS[result.level])
        typer.echo(f"{level}  {printable(f'{result.subject}: {result.text}')}")
    return faults
