"""Reads a repository's issues from GitHub into the cache, fetching only what the cache lacks.

Past issues are read newest first, from a position that a later run resumes. Changed issues and comments are
read oldest first, from a bookmark: the time before which the cache has every change.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta

from bot.github.issue_json import time_from_json
from bot.history.sources.api import HistoryApi, RequestRefused, ResultPage, list_url
from bot.history.sources.cache import IssueCache, Position, timestamp
from bot.history.sources.records import Selection
from bot.model import BadInput, Issue

# What is being read, how much of it is done, and how much there is, if that is known.
Progress = Callable[[str, int, int | None], None]
# GitHub's lists may trail its clock a little.
_LAG = timedelta(minutes=1)
# GitHub ends a list of comments at 300 pages without a word, so a long list is started again further on.
_PAGES_OF_ONE_LIST = 100


class LiveRepository:
    """The selected issues of one repository."""

    def __init__(self, name: str, api: HistoryApi, cache: IssueCache, selection: Selection) -> None:
        self._name = name
        self._api = api
        self._cache = cache
        self._selection = selection

    def fetch(self, progress: Progress) -> None:
        self._fetch_changes("issues", progress)
        self._fetch_history(progress)
        if self._selection.comments and (oldest := self._cache.oldest(self._selection)) is not None:
            start = self._cache.bookmark("start of comments")
            if start is None or oldest < start:
                self._cache.put_bookmark("start of comments", oldest)
                self._cache.put_bookmark("comments", oldest)
            self._fetch_changes("comments", progress)

    def issues(self) -> Iterator[Issue]:
        return self._cache.issues(self._name, self._selection)

    def _url(self, name: str, direction: str, since: str = "", state: str = "all") -> str:
        """A list in order of creation, which no edit during the run can disturb."""
        path, query = (
            f"/repos/{self._name}/issues",
            {"sort": "created", "direction": direction, "since": since},
        )
        return (
            list_url(f"{path}/comments", **query)
            if name == "comments"
            else list_url(path, state=state, **query)
        )

    def _fetch_changes(self, name: str, progress: Progress) -> None:
        since, done, complete_until = self._cache.bookmark(name), 0, ""
        started: ResultPage | None = None
        while since is not None:
            pages, start, since = self._api.pages(self._url(name, "asc", since)), since, None
            for count, page in enumerate(pages, 1):
                started = started or page
                (self._cache.put_issues if name == "issues" else self._cache.put_comments)(page.items)
                # What is still to come was created, and so last changed, no earlier than this.
                reached = page.items[-1].get("created_at") or ""
                complete_until = max(complete_until, _complete_until(page, started))
                self._cache.advance_bookmark(
                    name, min(reached, complete_until) if page.next_url else complete_until
                )
                self._cache.commit()
                progress(
                    "Changed issues" if name == "issues" else "Comments", done := done + len(page.items), None
                )
                if count >= _PAGES_OF_ONE_LIST and page.next_url and reached > start:
                    since = reached
                    break

    def _fetch_history(self, progress: Progress) -> None:
        since = timestamp(self._selection.since)
        position = self._cache.position(self._url("issues", "desc", since, self._selection.state))
        if self._suffices(self._cache.position(self._url("issues", "desc"))) or self._suffices(position):
            return
        try:
            for page in self._api.pages(str(position.next_url)):
                oldest = min(item.get("created_at") or "" for item in page.items)
                position = Position(position.first_url, page.next_url, oldest)
                self._cache.put_issues(page.items)
                self._cache.put_position(position)
                if self._cache.bookmark("issues") is None:
                    self._cache.put_bookmark("issues", _complete_until(page, page))
                self._cache.commit()
                done = self._cache.count(self._selection)
                total = done + _issues_left(page)
                total = min(total, self._selection.limit or total)
                progress("Issues", min(done, total), None if since else total)
                if self._suffices(position):
                    return
        except RequestRefused as refusal:
            if not position.oldest or refusal.status not in (400, 404, 422):
                raise
            self._cache.put_position(Position(position.first_url, position.first_url))
            self._cache.commit()
            raise BadInput(f"{self._name}: GitHub refused its link to the next page. Run again") from None

    def _suffices(self, position: Position) -> bool:
        """Whether the list has been read far enough to hold every selected issue."""
        if position.next_url is None or "" < position.oldest < timestamp(self._selection.since):
            return True
        limit = self._selection.limit
        return bool(
            limit and position.oldest and self._cache.count(self._selection, position.oldest) >= limit
        )


def _complete_until(page: ResultPage, first: ResultPage) -> str:
    """A time before which a list that began with the page `first` misses no change."""
    latest = time_from_json(max(item.get("updated_at") or "" for item in page.items)) or first.served_at
    return timestamp(min(first.served_at - _LAG, latest + timedelta(seconds=1)))


def _issues_left(page: ResultPage) -> int:
    """An estimate of the issues after this page. GitHub gives no total, but the numbers count down to 1."""
    numbers = [item["number"] for item in page.items if isinstance(item.get("number"), int)] or [1]
    issues = sum("pull_request" not in item for item in page.items)
    return (min(numbers) - 1) * issues // (max(numbers) - min(numbers) + 1) if page.next_url else 0
