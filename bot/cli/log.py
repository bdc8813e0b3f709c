"""`firstreply log`."""

import asyncio
import json
import re
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.cli.options import AsJson
from bot.cli.records import Since, service_database, start_time
from bot.cli.terminal import say
from bot.model import BadInput
from bot.store.log import DecisionLog, LogEntry, LogFilter
from bot.text import printable

_TARGET = re.compile(r"(?:https?://[^/]+/)?([\w.-]+/[\w.-]+)(?:(?:#|/issues/)(\d{1,18}))?/?", re.ASCII)


def run(
    target: Annotated[
        str | None,
        typer.Argument(metavar="[OWNER/REPO[#N]]", help="Only this repository or issue.", show_default=False),
    ] = None,
    since: Since = None,
    response: Annotated[
        str | None, typer.Option(metavar="ID", help="Only where this response was a finding.")
    ] = None,
    rejected: Annotated[bool, typer.Option("--rejected", help="Only findings that people rejected.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what the service did on each issue in the last 90 days, or why it did nothing, newest first."""
    named = _TARGET.fullmatch(target.strip()) if target is not None else None
    if target is not None and not named:
        raise BadInput(
            f"{printable(target)} is no repository or issue. Write it like OWNER/REPO or 'OWNER/REPO#7'"
        )
    wanted = LogFilter(
        repository=named[1] if named else None,
        number=int(named[2]) if named and named[2] else None,
        since=start_time(since),
        response=response,
        rejected=rejected,
    )
    if not asyncio.run(_print_log(wanted, as_json)):
        say("The log is empty." if wanted == LogFilter() else "No decision of the last 90 days fits.")


async def _print_log(wanted: LogFilter, as_json: bool) -> bool:
    found = False
    async with service_database() as database:
        async for entry in DecisionLog(database).read(wanted):
            print(_as_json(entry) if as_json else _as_line(entry))
            found = True
    return found


def _time(entry: LogEntry) -> str:
    return f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _as_json(entry: LogEntry) -> str:
    data = {
        "at": _time(entry),
        "repository": entry.issue.repository,
        "number": entry.issue.number,
        "findings": entry.findings,
        "labels": entry.labels,
        "reason": entry.reason,
    }
    return json.dumps(data | {"shadowed": entry.shadowed} if entry.shadowed else data)


def _as_line(entry: LogEntry) -> str:
    lists = {"findings": entry.findings, "labels": entry.labels, "in shadow": entry.shadowed}
    details = [f"{name}: {', '.join(values)}" for name, values in lists.items() if values]
    issue = f"{entry.issue.repository}#{entry.issue.number}"
    return printable("  ".join([_time(entry), issue, entry.reason, *details]))
