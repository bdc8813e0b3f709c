"""Reads issues and comments from GitHub. PyGithub does the paging, and waits out limits and outages."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from github import Auth, Github, GithubException, GithubRetry
from github.PaginatedList import PaginatedList
from requests.utils import parse_header_links

from bot.github.issue_json import comment_from_json, is_pull_request, issue_from_json
from bot.model import BadInput, Comment, Issue
from bot.settings import DEFAULT_API_URL, ApiSettings, load_api_settings
from bot.text import printable

# Copied for each use, since PyGithub adds the token to the headers that it is given.
_HEADERS = {"X-GitHub-Api-Version": "2022-11-28"}
_FIXES = {
    401: "Set GITHUB_TOKEN to a valid token",
    404: "Check the name; a private repository needs a GITHUB_TOKEN that can read its issues",
    410: "The issue was deleted, or the repository has issues switched off",
}


class RequestRefused(BadInput):
    """An error status from GitHub, which asking again will not change."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True, slots=True)
class ResultPage:
    """One page of a list. `next_url` lets a later run resume, and `served_at` is by GitHub's clock."""

    items: list[dict[str, Any]]
    next_url: str | None
    served_at: datetime


class _RawItem(NamedTuple):
    """A list's item as JSON. PyGithub's own classes would fetch each issue a second time."""

    requester: object
    headers: dict[str, str]
    data: Any


def list_url(path: str, **query: str | None) -> str:
    return f"{path}?{urlencode({name: value for name, value in query.items() if value} | {'per_page': 100})}"


class HistoryApi:
    """A client that can only read."""

    def __init__(
        self, settings: ApiSettings, say: Callable[[str], None], sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.url = settings.api_url
        self._requester = Github(
            auth=Auth.Token(settings.token) if settings.token else None,
            base_url=settings.api_url,
            user_agent="firstreply",
            timeout=30,
            retry=_announced_retry(say, sleep, has_token=settings.token is not None),
            seconds_between_requests=None,
        ).requester

    def current_name(self, repository: str) -> str:
        """The repository's name today, which differs once it is renamed."""
        data = self._get(f"/repos/{repository}")
        return str((isinstance(data, dict) and data.get("full_name")) or repository)

    def issue(self, repository: str, number: int) -> Issue:
        """One issue with its comments."""
        data = self._get(f"/repos/{repository}/issues/{number}")
        issue = issue_from_json(data, repository)
        if is_pull_request(data):
            raise BadInput(f"{repository}#{number} is a pull request. Give an issue")
        if issue.comments is not None:
            return issue
        return replace(issue, comments=self.comments(issue.repository or repository, issue.number or number))

    def comments(self, repository: str, number: int) -> tuple[Comment, ...] | None:
        """An issue's comments, or None if it has been deleted since it was listed."""
        pages = self.pages(list_url(f"/repos/{repository}/issues/{number}/comments"))
        try:
            return tuple(comment_from_json(item) for page in pages for item in page.items)
        except RequestRefused as refusal:
            if refusal.status in (404, 410):
                return None
            raise

    def pages(self, url: str) -> Iterator[ResultPage]:
        """The pages of a list that have items. Each is valid only until the next is asked for."""
        raw: Any = _RawItem
        with self._errors_explained(url):
            for page in filter(
                None, PaginatedList(raw, self._requester, url, headers=dict(_HEADERS)).pages()
            ):
                items, headers = [each.data for each in page], page[0].headers
                links = {link.get("rel"): link["url"] for link in parse_header_links(headers.get("link", ""))}
                if not all(isinstance(item, dict) for item in items):
                    raise BadInput(f"{self.url} did not answer with a list. Check GITHUB_API_URL")
                if urlsplit(links.get("next", "")).hostname not in (None, urlsplit(self.url).hostname):
                    raise BadInput(f"{self.url} links to its next page on another host. Check GITHUB_API_URL")
                date = headers.get("date")
                yield ResultPage(
                    items, links.get("next"), parsedate_to_datetime(date) if date else datetime.now(UTC)
                )
                for item in items:  # PyGithub keeps every page that it has fetched.
                    item.clear()

    def _get(self, url: str) -> Any:
        with self._errors_explained(url):
            return self._requester.requestJsonAndCheck("GET", url, headers=dict(_HEADERS))[1]

    @contextmanager
    def _errors_explained(self, url: str) -> Iterator[None]:
        try:
            yield
        except BadInput:
            raise
        except GithubException as error:
            message = error.data.get("message", "") if isinstance(error.data, dict) else ""
            fix = _FIXES.get(error.status, "Check that GITHUB_TOKEN can read the repository's issues")
            answer = f"GitHub answered {error.status} ({printable(str(message), 120).rstrip('.')})"
            raise RequestRefused(error.status, f"{urlsplit(url).path}: {answer}. {fix}") from None
        except (OSError, ValueError) as error:  # The errors of `requests`, and JSON that is cut short.
            failure = type(error).__name__
            raise BadInput(
                f"{self.url} is not answering ({failure}). Check GITHUB_API_URL, or run again"
            ) from None
        except (AssertionError, RuntimeError):
            raise BadInput(f"{self.url} points to another address. Check GITHUB_API_URL") from None


def connect(source: str, say: Callable[[str], None]) -> HistoryApi:
    """A client for the API of the settings. A URL never chooses the host, which would hand it the token."""
    settings = load_api_settings()
    host = urlsplit(source).hostname
    if settings.api_url == DEFAULT_API_URL and host and not f".{host}".endswith(".github.com"):
        raise BadInput(f"{printable(source)} is not on github.com. Set GITHUB_API_URL to its server's API")
    return HistoryApi(settings, say)


def _announced_retry(
    say: Callable[[str], None], wait: Callable[[float], None], has_token: bool
) -> GithubRetry:
    """PyGithub's retries, with a message before each wait."""

    class AnnouncedRetry(GithubRetry):
        def increment(self, *request: Any, **outcome: Any) -> Any:
            # PyGithub knows a rate limit only as a 403.
            if (response := outcome.get("response")) and response.status == 429:
                response.status = 403
            return super().increment(*request, **outcome)

        def sleep(self, response: Any = None) -> None:
            seconds = (response and self.get_retry_after(response)) or max(self.get_backoff_time(), 1)
            length = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} minutes"
            if response and response.status == 403:
                hint = "" if has_token else " With GITHUB_TOKEN set, the limit is far higher."
                say(
                    f"GitHub's rate limit is reached. Waiting {length}; what was read is kept if you stop.{hint}"
                )
            else:
                say(f"GitHub did not answer. Trying again in {length}.")
            wait(seconds)

    return AnnouncedRetry(total=4, backoff_factor=1, status_forcelist=[429, *range(500, 600)])
