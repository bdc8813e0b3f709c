"""Reads the issues in a JSON export: bare, in search or GraphQL pages, or in archive and webhook events."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.github.issue_json import comment_from_json, is_pull_request, issue_from_json
from bot.history.sources.records import MAX_RECORD_CHARS, BrokenRecord, IssueEvent, Record
from bot.model import BadInput, Issue

_PAGE_KEYS = ("items", "data", "repository", "search", "issues", "issue", "nodes", "edges", "node")
_ISSUE_EVENTS = ("IssuesEvent", "IssueCommentEvent")
# Not strict: an editor may leave a raw tab in a string.
_decode = json.JSONDecoder(strict=False).raw_decode
_LOOKAHEAD = 1 << 14
# Files that were joined with `cat` have a byte order mark in the middle.
_GAP = re.compile(r"[\s,\ufeff\x1e\x1a]*")
_SCALAR_MEMBER = r'"(?!title")\w+"\s*:\s*(?:[\w.-]+|"[^"\\]*")\s*'
_PAGE_START = re.compile(rf'\{{\s*(?:{_SCALAR_MEMBER},\s*)*"(?:items|issues)"\s*:\s*\[')
_NEXT_MEMBER = re.compile(r'\s*,\s*"\w+"\s*:\s*')
_OBJECT_END = re.compile(r"\s*\}")
_NEXT_OBJECT = re.compile(r'(?<=[,\[\]}])\s*(?=\{\s*")')
_RECORD_KEYS = frozenset({"title", "issue", "payload", "items"})


def read_json(source: str, pieces: Iterable[str]) -> Iterator[Record]:
    """The records of a JSON text, without pull requests and events that are not about an issue."""
    reported = None
    for item in JsonStream(source, pieces):
        if isinstance(item, BrokenRecord):
            yield item
            continue
        line, value = item
        for member in _members(value):
            try:
                if record := _record(member):
                    yield record
            except BadInput as error:
                if (broken := BrokenRecord(source, line, str(error))) != reported:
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


def _record(data: Any) -> Issue | IssueEvent | None:
    if isinstance(data, dict) and "title" not in data:
        if "payload" in data and "type" in data:
            return _archived(data) if data["type"] in _ISSUE_EVENTS else None
        if isinstance(data.get("issue"), dict):
            return _event(data)
        if isinstance(data.get("message"), str) and "documentation_url" in data:
            raise BadInput(f"this is an error from GitHub ({data['message'][:80]}). Export the issues again")
    issue = issue_from_json(data)
    return None if is_pull_request(data) else issue


def _archived(event: dict[str, Any]) -> IssueEvent | None:
    payload = event["payload"]
    if isinstance(payload, str):  # As BigQuery has it.
        try:
            payload = json.loads(payload)
        except (ValueError, RecursionError):
            raise BadInput("the event's payload is not valid JSON. Fix or remove it") from None
    if not isinstance(payload, dict) or not isinstance(payload.get("issue"), dict):
        raise BadInput("the event holds no issue, as before 2015. Use a later archive")
    return _event({"repo": event.get("repo"), **payload})


def _event(payload: dict[str, Any]) -> IssueEvent | None:
    if is_pull_request(payload["issue"]):
        return None
    comment = payload.get("comment")
    return IssueEvent(
        issue=issue_from_json(payload),
        comment=comment_from_json(comment) if comment else None,
        comment_deleted=payload.get("action") == "deleted",
        updated_at=str(payload["issue"].get("updated_at") or ""),
    )


class JsonStream:
    """Yields `(line, value)` for each record of a JSON text of any size, or a BrokenRecord in its place.

    Arrays are opened rather than parsed, so one array, nested pages, back-to-back documents and JSON Lines
    are all the same thing: a run of objects.
    """

    def __init__(self, source: str, pieces: Iterable[str]) -> None:
        self._source = source
        self._pieces = iter(pieces)
        self._text = ""
        self._at = 0
        self._ended = False
        self._line = 1
        self._counted = 0
        self._open: list[bool] = []  # For each open array, whether a page's object wraps it.

    def __iter__(self) -> Iterator[tuple[int, Any] | BrokenRecord]:
        damaged = False
        while self._skip_gap():
            if self._text[self._at] == "[":
                self._open.append(False)
                self._at += 1
            elif self._text[self._at] == "]" and (self._open or damaged):
                self._close_array()
            elif page := _PAGE_START.match(self._text, self._at):
                self._open.append(True)
                self._at = page.end()
            else:
                line = self._line_here()
                try:
                    value = self._value()
                except (ValueError, RecursionError) as error:
                    damaged = True
                    yield BrokenRecord(self._source, line, _problem(error))
                    self._skip_broken()
                else:
                    yield line, value
        if self._open and not damaged:
            yield BrokenRecord(
                self._source, self._line_here(), "the file ends inside an array. Export it again"
            )

    def _read_more(self) -> None:
        """Reads on. It at least doubles what is held, so a long record is parsed only a few times over."""
        self._line_here()
        keep = max(self._at - 80, 0)  # The indent of the record tells where the next one starts.
        held = [self._text[keep:]]
        wanted = max(len(held[0]), _LOOKAHEAD)
        while wanted > 0 and (piece := next(self._pieces, None)) is not None:
            held.append(piece)
            wanted -= len(piece)
        self._ended = wanted > 0
        self._text = "".join(held)
        self._at = self._counted = self._at - keep

    def _line_here(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def _skip_gap(self) -> bool:
        while True:
            self._at = _GAP.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._text) - self._at >= _LOOKAHEAD:
                return self._at < len(self._text)
            self._read_more()

    def _value(self) -> Any:
        value, self._at = self._peek()
        return value

    def _peek(self) -> tuple[Any, int]:
        """The value that starts here, and where it ends."""
        while True:
            try:
                return _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_off = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
                if not cut_off or self._ended:
                    raise
                if len(self._text) - self._at > MAX_RECORD_CHARS:
                    raise ValueError(f"it is over {MAX_RECORD_CHARS:,} characters long") from None
                self._read_more()

    def _close_array(self) -> None:
        self._at += 1
        if not (self._open and self._open.pop()):
            return
        try:
            while member := _NEXT_MEMBER.match(self._text, self._at):
                self._at = member.end()
                self._value()
        except (ValueError, RecursionError):
            return  # What is left is reported as a broken record.
        if end := _OBJECT_END.match(self._text, self._at):
            self._at = end.end()

    def _skip_broken(self) -> None:
        """Moves to the next line indented as the broken record was, or to a whole record before that."""
        lead = self._text[self._text.rfind("\n", 0, self._at) + 1 : self._at]
        indent = lead if lead.isspace() else ""
        # Between JSON Lines anything but a blank is a record; elsewhere a line may go on with the broken one.
        start = r"[{\]]" if self._open else r"[^\s}\]]"
        next_line = re.compile(rf"\n{indent}(?={start})|\n(?=[\[\]])")
        shares_its_line = bool(lead.strip()) or (bool(self._open) and not lead)
        while True:
            line = next_line.search(self._text, self._at)
            end = line.end() if line else len(self._text) - (0 if self._ended else 80)
            found = _NEXT_OBJECT.search(self._text, self._at + 1, end) if shares_its_line else None
            if found:
                self._at = found.end()
                if self._at_record():
                    return
                continue
            self._at = max(end, self._at)
            if line or self._ended:
                return
            self._read_more()

    def _at_record(self) -> bool:
        try:
            return not _RECORD_KEYS.isdisjoint(self._peek()[0])
        except (ValueError, RecursionError):
            return False


def _problem(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    else:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    return f"the record that starts here is not valid JSON ({cause}). Fix or remove it"
