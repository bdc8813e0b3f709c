"""Issues and comments from GitHub's JSON: REST, GraphQL, webhooks, GH Archive and the `gh` command."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Literal

from bot.model import BadInput, Comment, Issue, Milestone

_STATES: dict[str, Literal["open", "closed"]] = {"open": "open", "closed": "closed"}
_ISSUE_URL = re.compile(r"/([\w.-]+/[\w.-]+)/issues/(\d{1,18})(?:$|[/?#])")
_REPOSITORY_URL = re.compile(r"/repos/([\w.-]+/[\w.-]+)$")
_PULL_REQUEST_URL = re.compile(r"/pull/\d+/?$")
_REST_URL = re.compile(r"/(?:repos/[^/]+/[^/]+|repositories/\d+)/issues/(?:comments/)?\d+$")


def issue_from_json(data: Any, repository: str | None = None) -> Issue:
    """The issue in `data`, which is an issue object or a webhook payload that holds one.

    Only the title is required. `repository` is used when the object does not name its own.
    """
    if not isinstance(data, dict):
        raise BadInput(f'{_kind(data)} is not an issue. Give an object with a "title"')
    if "title" not in data and isinstance(data.get("issue"), dict):
        repository = _repository(data) or repository
        data = data["issue"]
    title = data.get("title")
    if not isinstance(title, str):
        problem = "has no title" if title is None else f"has {_kind(title)} for a title"
        raise BadInput(f'the issue {problem}. Give it a "title" that is text')
    url = _web_url(data)
    place = _ISSUE_URL.search(url or _text(data.get("url")) or "")
    author, by_bot = _person(data)
    state_reason = _text(data.get("state_reason") or data.get("stateReason"))
    return Issue(
        title=title,
        body=_body(data, "issue"),
        repository=_repository(data) or (place[1] if place else repository),
        number=_integer(data.get("number")) or (int(place[2]) if place else None),
        url=url,
        author=author,
        association=_association(data),
        by_bot=by_bot,
        labels=_labels(data.get("labels")),
        state=_state(data),
        state_reason=state_reason and state_reason.strip().lower().replace(" ", "_"),
        locked=data.get("locked") is True,
        created_at=time_from_json(data.get("created_at") or data.get("createdAt")),
        comments=_comments(data.get("comments")),
        closed_at=_closed_at(data),
        milestone=_milestone(data.get("milestone")),
    )


def comment_from_json(data: Any) -> Comment:
    if not isinstance(data, dict):
        raise BadInput(f'{_kind(data)} is not a comment. Give an object with a "body"')
    author, by_bot = _person(data)
    return Comment(
        body=_body(data, "comment"),
        id=_integer(data.get("id")) or _integer(data.get("databaseId")),
        url=_web_url(data),
        author=author,
        association=_association(data),
        by_bot=by_bot,
        created_at=time_from_json(data.get("created_at") or data.get("createdAt")),
    )


def is_pull_request(data: Mapping[str, Any]) -> bool:
    """Whether an object from a list of issues is a pull request, as GitHub mixes them in."""
    return (
        data.get("pull_request") not in (None, False)
        or data.get("isPullRequest") is True
        or _PULL_REQUEST_URL.search(_text(data.get("html_url") or data.get("url")) or "") is not None
    )


def time_from_json(value: Any) -> datetime | None:
    """An ISO 8601 time, taken as UTC when it names no zone. Anything else is unknown."""
    try:
        time = datetime.fromisoformat(value)
        if time.year == 1:  # How programs in Go, such as `gh`, write that there is none.
            return None
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        return None


def _kind(value: object) -> str:
    kinds = {str: "text", list: "a list", dict: "an object", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) and value else None


def _integer(value: Any) -> int | None:
    if isinstance(value, str) and value.isdecimal() and len(value) < 20:
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _body(data: Mapping[str, Any], owner: str) -> str:
    body = data.get("body")
    if body is None or isinstance(body, str):
        return body or ""
    raise BadInput(f'the {owner} has {_kind(body)} for a body. Make "body" text or null')


def _state(data: Mapping[str, Any]) -> Literal["open", "closed"] | None:
    return _STATES.get(str(data.get("state")).strip().lower())


def _closed_at(data: Mapping[str, Any]) -> datetime | None:
    value = data.get("closed_at") or data.get("closedAt")
    return time_from_json(value) if value else None


def _milestone(value: Any) -> Milestone | None:
    """A milestone from its object, or from its title alone."""
    if not isinstance(value, dict):
        return Milestone(title=value) if _text(value) else None
    title = _text(value.get("title"))
    return Milestone(title=title, state=_state(value), closed_at=_closed_at(value)) if title else None


def _web_url(data: Mapping[str, Any]) -> str | None:
    """REST's `url` is the API's address; that of `gh` and GraphQL is the page."""
    if page := _text(data.get("html_url")):
        return page
    url = _text(data.get("url"))
    return None if url is None or _REST_URL.search(url) else url


def _repository(data: Mapping[str, Any]) -> str | None:
    named = data.get("repository") or data.get("repo")
    if isinstance(named, dict):
        names = (_text(named.get(key)) for key in ("full_name", "nameWithOwner", "name"))
        named = next((name for name in names if name and "/" in name), None)
    if name := _text(named):
        return name
    found = _REPOSITORY_URL.search(_text(data.get("repository_url")) or "")
    return found[1] if found else None


def _person(data: Mapping[str, Any]) -> tuple[str | None, bool]:
    """The author's login, and whether it is a bot's."""
    person = data.get("user") or data.get("author")
    if not isinstance(person, dict):
        person = {"login": person}
    login = _text(person.get("login"))
    if login == "app/":  # How `gh` writes a deleted account, which it also calls a bot.
        return None, False
    if login and login.startswith("app/"):
        login = f"{login.removeprefix('app/')}[bot]"
    marked = person.get("is_bot") is True or "Bot" in (person.get("type"), person.get("__typename"))
    return login, marked or (login or "").endswith("[bot]")


def _association(data: Mapping[str, Any]) -> str | None:
    association = _text(data.get("author_association") or data.get("authorAssociation"))
    return association and association.upper()


def _members(value: Any) -> list[Any] | None:
    """A list's items, also when GraphQL wraps them."""
    if isinstance(value, dict):
        if isinstance(value.get("edges"), list):
            return [edge.get("node") for edge in value["edges"] if isinstance(edge, dict)]
        value = value.get("nodes")
    return value if isinstance(value, list) else None


def _labels(value: Any) -> tuple[str, ...]:
    labels = [name.strip() for name in value.split(",")] if isinstance(value, str) else _members(value) or ()
    names = (label.get("name") if isinstance(label, dict) else label for label in labels)
    return tuple(name for name in names if isinstance(name, str) and name)


def _comments(value: Any) -> tuple[Comment, ...] | None:
    """REST gives only a count, which tells all there is to know when it is 0."""
    comments = _members(value)
    if comments is None:
        return () if value == 0 else None
    return tuple(comment_from_json(comment) for comment in comments if isinstance(comment, dict))
