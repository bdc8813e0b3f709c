"""Reads one issue from a file, standard input or its address on GitHub."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from bot.history.sources.exports import STANDARD_INPUT, on_disk, read_export
from bot.history.sources.records import BrokenRecord, IssueEvent
from bot.model import BadInput, Issue
from bot.text import printable

_URL = re.compile(r"https?://\S+?/([\w.-]+/[\w.-]+)/issues/(\d+)/?(?:[?#]\S*)?", re.ASCII)
_SHORT_NAME = re.compile(r"([\w.-]+/[\w.-]+)#(\d+)", re.ASCII)


def is_on_github(source: str) -> bool:
    """Whether a source can only be an issue's address. A file of the same name wins."""
    return source != STANDARD_INPUT and not on_disk(source)


def read_one_issue(source: str, say: Callable[[str], None]) -> Issue:
    """The issue in a file of any format that `dry-run` reads, at a URL, or at `owner/repo#7`."""
    if is_on_github(source):
        return _fetch(source, say)
    name = "standard input" if source == STANDARD_INPUT else printable(source)
    if Path(source).is_dir():
        raise BadInput(f"{name} is a folder. Give one file, or use `firstreply dry-run` for many")
    issues = []
    for record in islice(read_export(source), 2):
        if isinstance(record, BrokenRecord):
            raise BadInput(str(record))
        issues.append(record.issue_with_comment() if isinstance(record, IssueEvent) else record)
    if not issues:
        raise BadInput(f"{name}:1: there is no issue here. Put its title on the first line, then its body")
    if len(issues) > 1:
        raise BadInput(f"{name} holds more than one issue. Give one, or use `firstreply dry-run` for many")
    return issues[0]


def _fetch(source: str, say: Callable[[str], None]) -> Issue:
    place = _URL.fullmatch(source) or _SHORT_NAME.fullmatch(source)
    if place is None and "://" in source:
        raise BadInput(
            f"{printable(source)} is not an issue's URL. It should end in /OWNER/REPO/issues/NUMBER"
        )
    if place is None:
        raise BadInput(
            f"{printable(source)}: no such file. Give a file, an issue's URL, or - for standard input"
        )

    # Imported here, so that checking a file loads no GitHub library.
    from bot.history.sources.api import connect

    return connect(source, say).issue(place[1], int(place[2]))
