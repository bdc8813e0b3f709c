"""GET requests to GitHub through PyGithub, waiting out rate limits and short outages."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlencode, urlsplit

from github import Auth, Github, GithubException

from bot.github.issue_json import comment_from_json, is_pull_request, issue_from_json
from bot.model import BadInput, Comment, Issue
from bot.settings import DEFAULT_API_URL, ApiSettings, load_api_settings
from bot.text import printable

_NEXT = re.compile(r'<([^>]+)>\s*;\s*rel="next"')
_PAUSES_AFTER_FAILURES = (1, 2, 4, 8)
_MOST_LIMITS_IN_A_ROW = 8


class Refused(BadInput):
    """GitHub's answer, which asking again will not change."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True, slots=True)
class Page:
    """`served_at` is by GitHub's clock."""

    items: list[dict[str, Any]]
    next_url: str | None
    served_at: datetime


def list_url(path: str, **query: str | None) -> str:
    return f"{path}?{urlencode({name: value for name, value in query.items() if value} | {'per_page': 100})}"


class Api:
    """It has no way to write. It takes raw JSON, as PyGithub's objects fetch each issue again."""

    def __init__(
        self, settings: ApiSettings, say: Callable[[str], None], sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.url = settings.api_url
        self._has_token = settings.token is not None
        self._say = say
        self._sleep = sleep
        self._requester = Github(
            auth=Auth.Token(settings.token) if settings.token else None,
            base_url=settings.api_url,
            user_agent="firstreply",
            timeout=30,
            retry=None,
            seconds_between_requests=None,
        ).requester

    def current_name(self, repository: str) -> str:
        """The repository's name today, which differs once it is renamed."""
        data = self._get(f"/repos/{repository}")[1]
        return str((isinstance(data, dict) and data.get("full_name")) or repository)

    def issue(self, repository: str, number: int) -> Issue:
        data = self._get(f"/repos/{repository}/issues/{number}")[1]
        issue = issue_from_json(data, repository)
        if is_pull_request(data):
            raise BadInput(f"{repository}#{number} is a pull request. Give an issue")
        if issue.comments is not None:
            return issue
        return replace(issue, comments=self.comments(issue.repository or repository, issue.number or number))

    def comments(self, repository: str, number: int) -> tuple[Comment, ...]:
        comments: list[Comment] = []
        url: str | None = list_url(f"/repos/{repository}/issues/{number}/comments")
        while url:
            page = self.page(url)
            comments += map(comment_from_json, page.items)
            url = page.next_url
        return tuple(comments)

    def comments_if_there(self, repository: str, number: int) -> tuple[Comment, ...] | None:
        """The cache may hold an issue that has since been deleted."""
        try:
            return self.comments(repository, number)
        except Refused as refusal:
            if refusal.status in (404, 410):
                return None
            raise

    def page(self, url: str) -> Page:
        headers, items = self._get(url)
        if not isinstance(items, list):
            raise BadInput(f"{self.url} did not answer with a list. Check GITHUB_API_URL")
        link = _NEXT.search(headers.get("link", ""))
        if link and urlsplit(link[1]).hostname not in (None, urlsplit(self.url).hostname):
            raise BadInput(f"{self.url} links to its next page on another host. Check GITHUB_API_URL")
        return Page([item for item in items if isinstance(item, dict)], link and link[1], _clock(headers))

    def _get(self, url: str) -> tuple[dict[str, Any], Any]:
        pauses = iter(_PAUSES_AFTER_FAILURES)
        limits = 0
        while True:
            try:
                return self._requester.requestJsonAndCheck(
                    "GET", url, headers={"X-GitHub-Api-Version": "2022-11-28"}
                )
            except GithubException as error:
                wait = _limit_wait(error, limits)
                if wait is not None and limits < _MOST_LIMITS_IN_A_ROW:
                    limits += 1
                    self._wait_out(wait)
                    continue
                if error.status < 500:
                    raise self._refusal(url, error) from None
                failure = f"status {error.status}"
            except (OSError, ValueError) as error:  # The errors of `requests`, and JSON that is cut short.
                failure = type(error).__name__
            except (AssertionError, RuntimeError):
                raise BadInput(f"{self.url} points to another address. Check GITHUB_API_URL") from None
            pause = next(pauses, None)
            if pause is None:
                raise BadInput(f"{self.url} is not answering ({failure}). Check GITHUB_API_URL, or run again")
            self._say(f"GitHub did not answer ({failure}). Trying again in {pause} s.")
            self._sleep(pause)

    def _wait_out(self, seconds: float) -> None:
        length = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} minutes"
        hint = "" if self._has_token else " With GITHUB_TOKEN set, the limit is far higher."
        self._say(
            f"GitHub's rate limit is reached. Waiting {length}; what was read is kept if you stop.{hint}"
        )
        self._sleep(seconds)

    def _refusal(self, url: str, error: GithubException) -> Refused:
        mends = {
            401: "Set GITHUB_TOKEN to a valid token",
            404: "Check the name; a private repository needs a GITHUB_TOKEN that can read its issues",
            410: "The issue was deleted, or the repository has issues switched off",
        }
        mend = mends.get(error.status, "Check that GITHUB_TOKEN can read the repository's issues")
        said = printable(_message(error), 120).rstrip(".")
        return Refused(error.status, f"{urlsplit(url).path}: GitHub answered {error.status} ({said}). {mend}")


def connect(source: str, say: Callable[[str], None]) -> Api:
    """The API of the settings. A URL never chooses the host, which would hand it the token."""
    settings = load_api_settings()
    host = urlsplit(source).hostname
    if settings.api_url == DEFAULT_API_URL and host and not f".{host}".endswith(".github.com"):
        raise BadInput(f"{printable(source)} is not on github.com. Set GITHUB_API_URL to its server's API")
    return Api(settings, say)


def _message(error: GithubException) -> str:
    return str(error.data.get("message", "")) if isinstance(error.data, dict) else ""


def _clock(headers: Mapping[str, str]) -> datetime:
    try:
        return parsedate_to_datetime(headers["date"]).astimezone(UTC)
    except (KeyError, ValueError):
        return datetime.now(UTC)


def _limit_wait(error: GithubException, earlier_limits: int) -> float | None:
    """The seconds to wait, in the order that GitHub documents, or None if this is no rate limit."""
    headers = error.headers or {}
    if error.status not in (403, 429):
        return None
    if headers.get("retry-after", "").isdecimal():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(int(headers["x-ratelimit-reset"]) - _clock(headers).timestamp(), 0) + 1
    if error.status == 429 or "rate limit" in _message(error).lower():
        return 60.0 * (1 << earlier_limits)
    return None
