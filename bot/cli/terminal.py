"""Prints plain lines: results on standard output, remarks and progress on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_T = TypeVar("_T")


def show(line: str) -> None:
    """Prints a line of the results. A character that the output cannot encode is replaced."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding), flush=True)


def say(line: str) -> None:
    """Prints a remark on standard error, which leaves standard output to results."""
    print(line, file=sys.stderr, flush=True)


def with_counter(issues: Iterable[_T]) -> Iterator[_T]:
    """Counts the issues on a terminal as they go by, in a line that the next output writes over."""
    if not sys.stderr.isatty():
        yield from issues
        return
    for count, issue in enumerate(issues, 1):
        if count % 1000 == 0:
            print(f"{count:,} issues…", end="\r", file=sys.stderr, flush=True)
        yield issue
    print(" " * 20, end="\r", file=sys.stderr, flush=True)


@contextmanager
def progress_bars(title: str) -> Iterator[Callable[[str, int, int | None], None]]:
    """Shows a bar for each list being fetched. It starts no thread, so workers can still be forked."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

    tasks: dict[str, TaskID] = {}
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,}"),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, redirect_stdout=False) as bars:

        def update(what: str, done: int, total: int | None) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(f"{title}: {what.lower()}", total=None)
            bars.update(tasks[what], completed=done, total=total, refresh=True)

        yield update
        for task in bars.tasks:
            bars.update(task.id, total=task.completed)
