"""Caches the issues and comments of one repository, in a SQLite file under the user's cache folder."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from bot.github.issue_json import comment_from_json, is_pull_request, issue_from_json
from bot.history.sources.records import Selection
from bot.model import Issue

# A change to the tables takes a new folder, and the old one is simply not read.
_FORMAT = "history-2"
_TABLES = """
CREATE TABLE IF NOT EXISTS issues (number INTEGER PRIMARY KEY, created_at TEXT, state TEXT, json TEXT);
CREATE INDEX IF NOT EXISTS issues_by_age ON issues (created_at, number);
CREATE TABLE IF NOT EXISTS comments (id INTEGER PRIMARY KEY, number INTEGER, json TEXT);
CREATE INDEX IF NOT EXISTS comments_by_issue ON comments (number, id);
CREATE TABLE IF NOT EXISTS positions (first_url TEXT PRIMARY KEY, next_url TEXT, oldest TEXT);
CREATE TABLE IF NOT EXISTS bookmarks (name TEXT PRIMARY KEY, time TEXT);
"""
_SELECTED = "FROM issues WHERE created_at >= ? AND ? IN ('all', state)"
_KEPT = (
    *("id", "number", "title", "body", "html_url", "author_association", "created_at"),
    *("state", "state_reason", "locked", "comments", "closed_at"),
)


@dataclass(frozen=True, slots=True)
class Position:
    """How far a list of issues has been read. It is finished when `next_url` is None."""

    first_url: str
    next_url: str | None
    oldest: str = ""


def cache_path(api_url: str, repository: str) -> Path:
    server = re.sub(r"[^\w.-]+", "_", api_url.partition("://")[2])
    name = re.sub(r"[^\w.-]+", "+", repository.lower())
    return user_cache_path("firstreply") / _FORMAT / server / f"{name}.sqlite"


def timestamp(time: datetime | None) -> str:
    """A time as GitHub writes it, which sorts as text."""
    return f"{time:%Y-%m-%dT%H:%M:%SZ}" if time else ""


class IssueCache:
    """One repository's cache. Nothing is stored until `commit`, so a page and its position stay together."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # The issues may be private.
        try:
            self._db = _connect(path)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # Damaged, and only a copy.
            path.write_bytes(b"")
            self._db = _connect(path)

    def close(self) -> None:
        self._db.close()

    def commit(self) -> None:
        self._db.commit()

    def position(self, first_url: str) -> Position:
        row = self._db.execute("SELECT * FROM positions WHERE first_url = ?", (first_url,)).fetchone()
        return Position(*row) if row else Position(first_url, first_url)

    def put_position(self, position: Position) -> None:
        self._db.execute("REPLACE INTO positions VALUES (?, ?, ?)", astuple(position))

    def bookmark(self, name: str) -> str | None:
        row = self._db.execute("SELECT time FROM bookmarks WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def put_bookmark(self, name: str, time: str) -> None:
        self._db.execute("REPLACE INTO bookmarks VALUES (?, ?)", (name, time))

    def advance_bookmark(self, name: str, time: str) -> None:
        self._db.execute("UPDATE bookmarks SET time = max(time, ?) WHERE name = ?", (time, name))

    def put_issues(self, items: Iterable[dict[str, Any]]) -> None:
        rows = (
            (item.get("number"), item.get("created_at") or "", item.get("state"), _trimmed(item))
            for item in items
            if not is_pull_request(item)
        )
        self._db.executemany("REPLACE INTO issues VALUES (?, ?, ?, ?)", rows)

    def put_comments(self, items: Iterable[dict[str, Any]]) -> None:
        rows = (
            (item.get("id"), str(item.get("issue_url")).rpartition("/")[2], _trimmed(item)) for item in items
        )
        self._db.executemany("REPLACE INTO comments VALUES (?, ?, ?)", rows)

    def count(self, selection: Selection, not_before: str = "") -> int:
        values = (max(timestamp(selection.since), not_before), selection.state)
        return int(self._db.execute(f"SELECT count(*) {_SELECTED}", values).fetchone()[0])

    def oldest(self, selection: Selection) -> str | None:
        """When the oldest of the selected issues was opened."""
        query = (
            f"SELECT min(created_at) FROM (SELECT created_at {_SELECTED} ORDER BY created_at DESC LIMIT ?)"
        )
        row = self._db.execute(
            query, (timestamp(selection.since), selection.state, selection.limit or -1)
        ).fetchone()
        return None if row[0] is None else str(row[0])

    def issues(self, repository: str, selection: Selection) -> Iterator[Issue]:
        """The selected issues, newest first, as GitHub lists them."""
        query = f"SELECT json {_SELECTED} ORDER BY created_at DESC, number DESC"
        for (text,) in self._db.execute(query, (timestamp(selection.since), selection.state)):
            issue = replace(issue_from_json(json.loads(text)), repository=repository)
            if selection.comments and issue.comments is None:
                rows = self._db.execute(
                    "SELECT json FROM comments WHERE number = ? ORDER BY id", (issue.number,)
                )
                issue = replace(issue, comments=tuple(comment_from_json(json.loads(row[0])) for row in rows))
            yield issue


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=60)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    db.executescript(_TABLES)
    return db


def _trimmed(item: dict[str, Any]) -> str:
    user = item.get("user") or {}
    labels = [label.get("name") if isinstance(label, dict) else label for label in item.get("labels") or ()]
    kept = {key: item[key] for key in _KEPT if key in item}
    if milestone := item.get("milestone"):
        kept["milestone"] = {key: milestone.get(key) for key in ("title", "state", "closed_at")}
    return json.dumps(
        kept | {"labels": labels, "user": {"login": user.get("login"), "type": user.get("type")}}
    )
