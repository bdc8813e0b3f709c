"""Runs a function on each issue, on every core once the input proves large."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import fields
from itertools import islice
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from bot.model import BadInput, Issue

_R = TypeVar("_R")

_BATCH_ISSUES = 200
_BATCH_CHARS = 2_000_000
_BATCHES_BEFORE_WORKERS = 2
# Windows can wait on no more.
_MOST_WORKERS = 60

# A tuple is pickled several times faster than a frozen dataclass.
_FIELDS = tuple(field.name for field in fields(Issue))
to_tuple: Callable[[Issue], tuple[Any, ...]] = attrgetter(*_FIELDS)
_work: Callable[..., Any]


class Task(NamedTuple, Generic[_R]):
    """An issue with further `arguments` for the work, or with the result if that is `done` already."""

    issue: Issue
    arguments: tuple[Any, ...] = ()
    done: _R | None = None


def from_tuple(values: tuple[Any, ...]) -> Issue:
    return Issue(**dict(zip(_FIELDS, values, strict=True)))


def in_order(
    work: Callable[[Issue], _R], issues: Iterable[Issue], workers: int | None = None
) -> Iterator[tuple[Issue, _R]]:
    """Each issue with its result, in input order. Only a few batches are held, and `work` must pickle.

    When reading fails, the results for all that was read come before the error.
    """
    return run_in_order(work, map(Task, issues), workers)


def run_in_order(
    work: Callable[..., _R], tasks: Iterable[Task[_R]], workers: int | None
) -> Iterator[tuple[Issue, _R]]:
    """The same for tasks."""
    # The responses never become garbage, and a report leaves little, so collecting often only costs time.
    gc.freeze()
    gc.set_threshold(50_000)
    workers = workers or min(_usable_cores(), _MOST_WORKERS)
    batches = _Batches(tasks)
    for batch in batches if workers == 1 else islice(batches, _BATCHES_BEFORE_WORKERS):
        for issue, arguments, done in batch:
            yield issue, work(issue, *arguments) if done is None else done
    if not batches.ended:
        yield from _on_workers(work, batches, workers)
    if batches.failure:
        raise batches.failure


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Batches(Generic[_R]):
    def __init__(self, tasks: Iterable[Task[_R]]) -> None:
        self._tasks = iter(tasks)
        self.ended = False
        self.failure: BadInput | None = None

    def __iter__(self) -> Iterator[list[Task[_R]]]:
        while not self.ended:
            yield self._next()

    def _next(self) -> list[Task[_R]]:
        batch, size = [], 0
        try:
            for task in self._tasks:
                batch.append(task)
                size += len(task.issue.body)
                if len(batch) == _BATCH_ISSUES or size > _BATCH_CHARS:
                    return batch
        except BadInput as failure:
            self.failure = failure
        self.ended = True
        return batch


def _on_workers(work: Callable[..., _R], batches: _Batches[_R], workers: int) -> Iterator[tuple[Issue, _R]]:
    # A forked worker starts at once, with the responses compiled. Forking is safe on Linux with no thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(work,))
    pending: deque[tuple[list[Task[_R]], Future[list[_R]]]] = deque()
    try:
        for batch in batches:
            calls = [(to_tuple(issue), arguments) for issue, arguments, done in batch if done is None]
            pending.append((batch, pool.submit(_run, calls)))
            while pending and (len(pending) > 3 * workers or batches.ended):
                tasks, future = pending.popleft()
                results = iter(future.result())
                for issue, _, done in tasks:
                    yield issue, next(results) if done is None else done
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[..., Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Ends a worker whose parent was killed, which would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(calls: list[tuple[tuple[Any, ...], tuple[Any, ...]]]) -> list[Any]:
    return [_work(from_tuple(values), *arguments) for values, arguments in calls]
