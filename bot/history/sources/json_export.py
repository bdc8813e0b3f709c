"""The issues in a JSON export: bare, in search or GraphQL pages, or in GH Archive and webhook events."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from bot.github.issue_json import comment_from_json, is_pull_request, issue_from_json
from bot.history.sources.json_stream import JsonStream
from bot.history.sources.records import Broken, Event, Record
from bot.model import BadInput, Issue

_PAGE_KEYS = ("items", "data", "repository", "search", "issues", "issue", "nodes", "edges", "node")
_ISSUE_EVENTS = ("IssuesEvent", "IssueCommentEvent")


def read_json(source: str, pieces: Iterable[str]) -> Iterator[Record]:
    """Pull requests, and events that are not about an issue, are left out."""
    reported = None
    for item in JsonStream(source, pieces):
        if isinstance(item, Broken):
            yield item
            continue
        line, value = item
        for member in _members(value):
            try:
                if record := _record(member):
                    yield record
            except BadInput as error:
                if (broken := Broken(source, line, str(error))) != reported:
                    yield (reported := broken)


def _members(value: Any, depth: int = 0) -> list[Any]:
    """The records in a page, which GraphQL nests as the query did."""
    if not isinstance(value, dict) or "title" in value or "payload" in value or depth > len(_PAGE_KEYS):
        return [value]
    if isinstance(value.get("issue"), dict) and depth == 0:
        return [value]
    for key in _PAGE_KEYS:
        inner = value.get(key)
        if isinstance(inner, list):
            return [member for item in inner if item for member in _members(item, depth + 1)]
        if isinstance(inner, dict):
            return _members(inner, depth + 1)
    return [value]


def _record(data: Any) -> Issue | Event | None:
    if isinstance(data, dict) and "title" not in data:
        if "payload" in data and "type" in data:
            return _archived(data) if data["type"] in _ISSUE_EVENTS else None
        if isinstance(data.get("issue"), dict):
            return _event(data)
        if isinstance(data.get("message"), str) and "documentation_url" in data:
            raise BadInput(f"this is an error from GitHub ({data['message'][:80]}). Export the issues again")
    issue = issue_from_json(data)
    return None if is_pull_request(data) else issue


def _archived(event: dict[str, Any]) -> Event | None:
    payload = event["payload"]
    if isinstance(payload, str):  # As BigQuery has it.
        try:
            payload = json.loads(payload)
        except (ValueError, RecursionError):
            raise BadInput("the event's payload is not valid JSON. Fix or remove it") from None
    if not isinstance(payload, dict) or not isinstance(payload.get("issue"), dict):
        raise BadInput("the event holds no issue, as before 2015. Use a later archive")
    return _event({"repo": event.get("repo"), **payload})


def _event(payload: dict[str, Any]) -> Event | None:
    if is_pull_request(payload["issue"]):
        return None
    comment = payload.get("comment")
    return Event(
        issue=issue_from_json(payload),
        comment=comment_from_json(comment) if comment else None,
        comment_deleted=payload.get("action") == "deleted",
        updated_at=str(payload["issue"].get("updated_at") or ""),
    )
