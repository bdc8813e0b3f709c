"""Runs a function on each issue, on every core once the input proves large."""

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
from typing import Any, TypeVar

from bot.model import BadInput, Issue

_R = TypeVar("_R")

_BATCH_ISSUES = 200
_BATCH_CHARS = 2_000_000
_BATCHES_BEFORE_WORKERS = 2
# Windows can wait on no more.
_MOST_WORKERS = 60

# A tuple crosses to a worker several times faster than a frozen dataclass does.
_FIELDS = tuple(field.name for field in fields(Issue))
_as_tuple = attrgetter(*_FIELDS)
_work: Callable[[Issue], Any]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Issue], _R], issues: Iterable[Issue], workers: int | None = None
) -> Iterator[tuple[Issue, _R]]:
    """Each issue with its result, in input order. Only a few batches are held, and `work` must pickle.

    When reading fails, the results for all that was read come before the error.
    """
    workers = workers or min(_usable_cores(), _MOST_WORKERS)
    batches = _Batches(issues)
    for batch in batches if workers == 1 else islice(batches, _BATCHES_BEFORE_WORKERS):
        for issue in batch:
            yield issue, work(issue)
    if not batches.ended:
        yield from _on_workers(work, batches, workers)
    if batches.failure:
        raise batches.failure


class _Batches:
    def __init__(self, issues: Iterable[Issue]) -> None:
        self._issues = iter(issues)
        self.ended = False
        self.failure: BadInput | None = None

    def __iter__(self) -> Iterator[list[Issue]]:
        while not self.ended:
            yield self._next()

    def _next(self) -> list[Issue]:
        batch, size = [], 0
        try:
            for issue in self._issues:
                batch.append(issue)
                size += len(issue.body)
                if len(batch) == _BATCH_ISSUES or size > _BATCH_CHARS:
                    return batch
        except BadInput as failure:
            self.failure = failure
        self.ended = True
        return batch


def _on_workers(work: Callable[[Issue], _R], batches: _Batches, workers: int) -> Iterator[tuple[Issue, _R]]:
    # A forked worker starts at once, with the responses compiled. Forking is safe on Linux with no thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(work,))
    pending: deque[tuple[list[Issue], Future[list[_R]]]] = deque()
    try:
        for batch in batches:
            pending.append((batch, pool.submit(_run, list(map(_as_tuple, batch)))))
            while pending and (len(pending) > 3 * workers or batches.ended):
                done, results = pending.popleft()
                yield from zip(done, results.result(), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Issue], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Ends a worker whose parent was killed, which would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: list[tuple[Any, ...]]) -> list[Any]:
    return [_work(Issue(**dict(zip(_FIELDS, values, strict=True)))) for values in batch]
