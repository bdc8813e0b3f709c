"""`firstreply retry`."""

import asyncio
import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.cli.records import service_database
from bot.model import BadInput
from bot.store.parked_jobs import failed_jobs, retry_failed_jobs


def run(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID", help="Only these jobs.", show_default=False)
    ] = None,
    only_list: Annotated[bool, typer.Option("--list", help="List them, and run nothing.")] = False,
) -> None:
    """List the jobs that failed, and run them again."""
    asyncio.run(_retry(set(ids or ()), only_list))


async def _retry(ids: set[int], only_list: bool) -> None:
    async with service_database() as database:
        jobs = [job for job in await failed_jobs(database) if not ids or job.id in ids]
        if unknown := ids - {job.id for job in jobs}:
            raise BadInput(f"No failed job has the id {min(unknown)}: see `firstreply retry --list`.")
        if not only_list:
            await retry_failed_jobs(database, [job.id for job in jobs])
    for job in jobs:
        failed_at = datetime.fromtimestamp(job.failed_at, UTC)
        print(f"{job.id}\t{failed_at:%Y-%m-%dT%H:%M:%SZ}\t{job.description}\t{job.reason}")
    print(_summary(len(jobs), only_list), file=sys.stderr)


def _summary(count: int, only_list: bool) -> str:
    if not count:
        return "No failed jobs."
    jobs = "1 failed job" if count == 1 else f"{count} failed jobs"
    if only_list:
        return f"{jobs}. Leave out --list to run {'it' if count == 1 else 'them'} again."
    return f"Put {jobs} back in the queue, for `firstreply serve` or `firstreply worker` to run."
