"""Reads the selected issues of all the sources on a command line, in order."""

import pickle
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

from bot.history.sources.exports import STANDARD_INPUT, SUFFIXES, on_disk, read_export
from bot.history.sources.records import BrokenRecord, IssueEvent, Record, Selection
from bot.model import BadInput, Comment, Issue
from bot.text import counted, printable

if TYPE_CHECKING:
    from bot.history.sources.api import HistoryApi
    from bot.history.sources.live import Progress

# Shows the progress of fetching the repository of this name.
ProgressBars = Callable[[str], AbstractContextManager["Progress"]]
_REPOSITORY = re.compile(
    r"(?:https?://[^/]+/)?(\w[\w-]{0,99}/(?!\.+$)[\w.-]{1,100}?)(?:\.git|/issues)?/?", re.ASCII
)


class Sources:
    """The issues of files and repositories, to be read once. Broken records are reported, and counted."""

    def __init__(
        self, sources: Sequence[str], selection: Selection, say: Callable[[str], None], bars: ProgressBars
    ) -> None:
        self._say, self._bars = say, bars
        self.broken = 0
        self._selection = selection
        self._sources = [(source, _repository_in(source)) for source in sources]
        self._apis: dict[str, HistoryApi] = {}
        self._undecided = 0
        self._bodies_seen = False
        self._comments_seen = False
        self._comments_unknown = 0

    def __iter__(self) -> Iterator[Issue]:
        return self.selected()

    def selected(self, left_out: Callable[[Issue], None] | None = None) -> Iterator[Issue]:
        """The selected issues. `left_out` is given each one that is read, but has another date or state."""
        return islice(self._selected(left_out), self._selection.limit)

    @property
    def is_partial(self) -> bool:
        """Whether the selection keeps some of the sources' issues from being read at all."""
        is_filtered = bool(self._selection.since) or self._selection.state != "all"
        return bool(self._selection.limit) or (is_filtered and bool(self._apis))

    @property
    def has_files(self) -> bool:
        return any(repository is None for _, repository in self._sources)

    @cached_property
    def repositories(self) -> dict[str, str]:
        """The name today of each repository among the sources, by its source. This asks GitHub."""
        names = {}
        for source, repository in self._sources:
            if repository is not None:
                # Imported here, so that a run on files starts sooner.
                from bot.history.sources.api import connect

                api = connect(source, self._say)
                names[source] = api.current_name(repository)
                self._apis[names[source]] = api
        return names

    def comments_on(self, issue: Issue) -> tuple[Comment, ...] | None:
        """An issue's comments. For an issue of a live repository this costs a request."""
        api = self._apis.get(issue.repository or "")
        if issue.comments is None and api and issue.repository and issue.number:
            return api.comments(issue.repository, issue.number)
        return issue.comments

    def remarks(self) -> list[str]:
        """What the reader of the results should know about the sources."""
        remarks = []
        if self._comments_unknown and not self._bodies_seen:
            remarks.append('No issue has a body, so only titles were read. Export the field "body" too.')
        if self._comments_unknown:
            some = f" for {counted(self._comments_unknown, 'issue')}" if self._comments_seen else ""
            fix = " Add --comments to fetch them." if self._apis else ""
            remarks.append(f"The source has no comments{some}, so reporters' follow-ups were not read.{fix}")
        if self._undecided:
            remarks.append(
                f"Left out {counted(self._undecided, 'issue')} with no state or ISO 8601 date to go by."
            )
        if self.broken:
            remarks.append(f"Left out {counted(self.broken, 'broken record')}.")
        return remarks

    def _selected(self, left_out: Callable[[Issue], None] | None) -> Iterator[Issue]:
        records = chain.from_iterable(self._records(*source) for source in self._sources)
        for record in merge_events(records):
            if isinstance(record, BrokenRecord):
                self.broken += 1
                self._say(f"firstreply: {record}")
            elif taken := self._selection.takes(record):
                self._comments_unknown += record.comments is None
                self._comments_seen = self._comments_seen or bool(record.comments)
                self._bodies_seen = self._bodies_seen or bool(record.body)
                yield record
            else:
                self._undecided += taken is None
                if left_out:
                    left_out(record)

    def _records(self, source: str, repository: str | None) -> Iterator[Record]:
        return read_export(source) if repository is None else self._live(self.repositories[source])

    def _live(self, name: str) -> Iterator[Issue]:
        from bot.history.sources.cache import IssueCache, cache_path
        from bot.history.sources.live import LiveRepository

        api = self._apis[name]
        path = cache_path(api.url, name)
        try:
            with closing(IssueCache(path)) as cache:
                live = LiveRepository(name, api, cache, self._selection)
                with self._bars(printable(name)) as progress:
                    live.fetch(progress)
                yield from live.issues()
        except (OSError, sqlite3.Error) as error:
            raise BadInput(
                f"the cache {path} cannot be used ({error}). Make room there, or delete it"
            ) from None


def _repository_in(source: str) -> str | None:
    """The repository that a source names. A file or folder of the same name wins, and gives None."""
    if source == STANDARD_INPUT or on_disk(source):
        return None
    found = _REPOSITORY.fullmatch(source)
    if found and not found[1].lower().endswith(SUFFIXES):
        return found[1]
    raise BadInput(
        f"{printable(source)}: no such file. Give a file, a folder, owner/repo, or - for standard input"
    )


def merge_events(records: Iterable[Record]) -> Iterator[Issue | BrokenRecord]:
    """Turns a run of events into issues: each where it first came, in its last state, with its comments."""
    with closing(_PendingEvents()) as held:
        for record in records:
            if isinstance(record, IssueEvent):
                held.add(record)
                continue
            if held.count and isinstance(record, Issue):
                yield from held.release()
            yield record
        yield from held.release()


class _PendingEvents:
    """The merged events so far, in a temporary SQLite file, so that a year of archives fits in memory."""

    def __init__(self) -> None:
        self.count = 0
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE held (place INTEGER PRIMARY KEY, name TEXT UNIQUE, event BLOB)")

    def add(self, event: IssueEvent) -> None:
        self.count += 1
        name = None if event.issue.number is None else ascii((event.issue.repository, event.issue.number))
        row = self._db.execute("SELECT event FROM held WHERE name = ?", (name,)).fetchone()
        merged = _merged(pickle.loads(row[0]) if row else event, event)
        self._db.execute(
            "INSERT INTO held (name, event) VALUES (?, ?)"
            " ON CONFLICT (name) DO UPDATE SET event = excluded.event",
            (name, pickle.dumps(merged)),
        )

    def release(self) -> Iterator[Issue]:
        for (event,) in self._db.execute("SELECT event FROM held ORDER BY place"):
            yield pickle.loads(event).issue
        self._db.execute("DELETE FROM held")
        self.count = 0

    def close(self) -> None:
        self._db.close()


def _merged(known: IssueEvent, event: IssueEvent) -> IssueEvent:
    # A shell lists the hourly files out of order (1, 10, 11, 2), so the last event may not be the latest.
    latest = event if event.updated_at >= known.updated_at else known
    comments = list(known.issue.comments or ())
    if comment := event.comment:
        comments = [other for other in comments if other.id is None or other.id != comment.id]
        comments += [] if event.comment_deleted else [comment]
        comments.sort(key=lambda other: other.id or 0)
    issue = replace(latest.issue, comments=tuple(comments)) if comments else latest.issue
    return IssueEvent(issue, updated_at=latest.updated_at)
