"""The hidden last line of the bot's comment, which is all that the bot needs to remember of an issue."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, get_args

from bot.model import Finding, ResponseKind

MARKER_PREFIX = "<!-- firstreply:"
_VERSION = "1"
# At the start of a line only, so a quoted marker is none.
_MARKER = re.compile(rf"^{MARKER_PREFIX}(\d+) (.*) -->[ \t]*$", re.MULTILINE)
_UNSAFE_IN_MARKER = re.compile(r"[<>@#&`]|-(?=-)")


@dataclass(frozen=True, kw_only=True, slots=True)
class AskedQuestion:
    """A question that the bot asked. It is `open` unless it was known to be answered at the last write.

    `after` is the id of the reporter's last comment before it. `labels` gives, for each of its labels that
    is ours to add, how many times that label had gone on or off before.
    """

    id: str
    after: int
    labels: Mapping[str, int]
    open: bool = True


@dataclass(frozen=True, kw_only=True, slots=True)
class Marker:
    """What the bot remembers of an issue. docs/developing.md describes each field.

    `requested` and `looked_up` hold whole findings, so that they outlast a change to a response or a fact.
    """

    findings: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    issue: str = ""
    requested: tuple[Finding, ...] = ()
    command: int = 0
    silenced: bool = False
    wrong: tuple[str, ...] = ()
    questions: tuple[AskedQuestion, ...] = ()
    looked_up: tuple[Finding, ...] = ()
    lookups: str = ""

    @property
    def posted(self) -> dict[str, Finding | None]:
        return dict.fromkeys(self.findings) | {finding.id: finding for finding in self.looked_up}


@dataclass(frozen=True, kw_only=True, slots=True)
class Marked:
    """A comment taken apart. `marker` is None if it was damaged, or written by a newer release."""

    text: str
    marker: Marker | None
    edited: bool


def digest(text: str) -> str:
    """A short hash that ignores line ends and outer space, which GitHub's editor changes by itself."""
    return hashlib.sha256(_normalised(text).encode(errors="replace")).hexdigest()[:16]


def with_marker(text: str, marker: Marker) -> str:
    text = _normalised(text)
    optional = {
        "dropped": marker.dropped,
        "requested": [_packed(finding) for finding in marker.requested],
        "command": marker.command,
        "silenced": marker.silenced,
        "wrong": marker.wrong,
        "questions": [asdict(question) for question in marker.questions],
        "looked_up": [_packed(finding) for finding in marker.looked_up],
        "lookups": marker.lookups,
    }
    data = {
        "findings": marker.findings,
        "labels": marker.labels,
        "issue": marker.issue,
        "comment": digest(text),
        **{key: value for key, value in optional.items() if value},
    }
    encoded = json.dumps(data, separators=(",", ":"))
    encoded = _UNSAFE_IN_MARKER.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)
    return f"{text}\n\n{MARKER_PREFIX}{_VERSION} {encoded} -->"


def read_marker(body: str) -> Marked | None:
    """Takes a comment apart. The last marker counts: evidence quoted above it may hold a forged one."""
    if MARKER_PREFIX not in body:
        return None
    body = _normalised(body)
    found = list(_MARKER.finditer(body))
    if not found:
        return None
    last = found[-1]
    text = (body[: last.start()] + body[last.end() :]).strip()
    if last[1] != _VERSION:
        return Marked(text=text, marker=None, edited=False)
    try:
        data = json.loads(last[2])
        return Marked(text=text, marker=_marker(data), edited=data["comment"] != digest(text))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return Marked(text=text, marker=None, edited=True)


def _normalised(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _marker(data: Any) -> Marker:
    return Marker(
        findings=_names(data["findings"]),
        labels=_names(data["labels"]),
        dropped=_names(data.get("dropped", [])),
        issue=str(data["issue"]),
        requested=tuple(_unpacked(item) for item in data.get("requested", [])),
        command=int(data.get("command", 0)),
        silenced=bool(data.get("silenced")),
        wrong=_names(data.get("wrong", [])),
        questions=tuple(_question(item) for item in data.get("questions", [])),
        looked_up=tuple(_unpacked(item) for item in data.get("looked_up", [])),
        lookups=str(data.get("lookups", "")),
    )


def _question(data: Any) -> AskedQuestion:
    labels = {name: int(changes) for name, changes in data["labels"].items()}
    return AskedQuestion(id=str(data["id"]), after=int(data["after"]), labels=labels, open=bool(data["open"]))


def _names(items: Any) -> tuple[str, ...]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise TypeError
    return tuple(items)


def _packed(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "title": finding.title,
        "certainty": finding.certainty,
        "labels": finding.labels,
        "text": base64.b64encode(finding.text.encode(errors="replace")).decode(),
        **({} if finding.kind == "cause" else {"kind": finding.kind}),
    }


def _unpacked(data: Any) -> Finding:
    return Finding(
        id=str(data["id"]),
        kind=data["kind"] if data.get("kind") in get_args(ResponseKind) else "cause",
        title=str(data["title"]),
        certainty="certain" if data["certainty"] == "certain" else "likely",
        labels=_names(data["labels"]),
        text=base64.b64decode(data["text"], validate=True).decode(),
    )
