"""Reads the issues in a CSV or TSV export, whatever its separator and the names of its columns."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bot.github.issue_json import is_pull_request, issue_from_json
from bot.history.sources.records import MAX_RECORD_CHARS, BrokenRecord, Record

# The headings that exports use for each field, best first, in lower case and with letters only.
_HEADINGS = {
    "title": ("title", "summary", "subject"),
    "body": ("body", "description", "text", "content", "details"),
    "number": ("number", "no", "nr", "#", "id", "issue"),
    "repository": ("repository", "repo", "reponame", "repositoryname"),
    "html_url": ("htmlurl", "weburl", "link"),
    "url": ("url",),
    "state": ("state", "status"),
    "state_reason": ("statereason",),
    "labels": ("labels", "label", "labelnames", "tags"),
    "user": ("author", "authorlogin", "user", "userlogin", "reporter", "creator", "createdby"),
    "author_association": ("authorassociation", "association"),
    "created_at": ("createdat", "created", "createddate", "createdon", "openedat", "opened", "date"),
    "closed_at": ("closedat", "closeddate", "closedon", "closed"),
    "milestone": ("milestone", "milestonetitle", "milestonename"),
    "milestone_state": ("milestonestate",),
    "milestone_closed_at": ("milestoneclosedat",),
    "pull_request": ("pullrequest", "ispullrequest", "pullrequesturl", "pullrequesthtmlurl"),
    "type": ("type",),
}
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 10
_PIPED_GH_ROW = re.compile(r"\d+\t(?:OPEN|CLOSED)\t")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
_NOTHING = ("", "0", "false", "no", "null", "none", "nan", "n/a")


@dataclass(frozen=True, slots=True)
class TableLayout:
    """How a table is written. `columns` gives the place of each field that it has."""

    separator: str
    columns: dict[str, int]
    header: tuple[str, ...]
    lines_before_rows: int
    quoted: bool = True


def find_layout(head: str, *, surely_a_table: bool) -> TableLayout | None:
    """Finds the header. Unless the name says that it is a table, line 1 must have a title and one more field."""
    if _PIPED_GH_ROW.match(head):
        return TableLayout(
            "\t", {"number": 0, "state": 1, "title": 2, "labels": 3}, ("",) * 5, 0, quoted=False
        )
    lines = enumerate(islice(_lines_of([head]), _LINES_ABOVE_HEADER), 1)
    candidates = [(number, line) for number, line in lines if line.strip() and not line.startswith("sep=")]
    layouts = []
    for number, line in candidates if surely_a_table else candidates[:1]:
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                header = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                columns = _columns(header)
                if "title" in columns and (surely_a_table or len(columns) > 1):
                    layouts.append(TableLayout(separator, columns, tuple(header), number))
    return max(layouts, key=lambda layout: len(layout.columns), default=None)


def _columns(header: Sequence[str]) -> dict[str, int]:
    names = [re.sub(r"^issue(?=.)", "", re.sub(r"[^a-z#]", "", cell.lower())) for cell in header]
    found = {field: [name for name in known if name in names] for field, known in _HEADINGS.items()}
    return {field: names.index(known[0]) for field, known in found.items() if known}


def read_table(source: str, pieces: Iterable[str], layout: TableLayout) -> Iterator[Record]:
    csv.field_size_limit(MAX_RECORD_CHARS)
    lines = _Lines(_lines_of(pieces))
    deque(islice(lines, layout.lines_before_rows), maxlen=0)
    quote = '"' if layout.quoted else None
    rows = csv.reader(lines, delimiter=layout.separator, quotechar=quote, skipinitialspace=True, strict=True)
    # After a stray quote, lines of that row's body look like rows, and are passed over until a whole one.
    lost = False
    while True:
        line = lines.start_row()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error:
            if not lost:
                yield BrokenRecord(
                    source, line, 'a quote in this row is not closed or not doubled (""). Fix it'
                )
            lines.retry_from_second()
            lost = True
            continue
        fields = {field: cells[at] for field, at in layout.columns.items() if at < len(cells)}
        if lost and not _is_whole(cells, fields, layout):
            lines.retry_from_second()
            continue
        lost = False
        if not "".join(cells).strip() or tuple(cells) == layout.header:
            continue
        if "".join(cells[len(layout.header) :]).strip():
            problem = f"the row has {len(cells)} cells and the header {len(layout.header)}"
            yield BrokenRecord(source, line, f"{problem}. Quote each cell that holds the separator")
        elif not fields.get("title", "").strip():
            yield BrokenRecord(source, line, "the row has no title. Give it one, or remove it")
        elif not is_pull_request(data := _as_json(fields)):
            yield issue_from_json(data)


def _is_whole(cells: Sequence[str], fields: dict[str, str], layout: TableLayout) -> bool:
    return len(cells) == len(layout.header) and any(map(str.isdigit, fields.get("number", "0")))


def _as_json(fields: dict[str, str]) -> dict[str, Any]:
    data: dict[str, Any] = {field: cell.strip() for field, cell in fields.items()}
    number = re.fullmatch(r"#?(\d+(?:[,.' \u00a0\u202f]\d{3})*)(?:[.,]0{1,2})?", data.get("number", ""))
    return data | {
        "body": fields.get("body"),
        "number": number and re.sub(r"\D", "", number[1]),
        "labels": _labels(data.get("labels", "")),
        "created_at": _iso_time(data.get("created_at", "")),
        "closed_at": _iso_time(data.get("closed_at", "")),
        "milestone": {
            "title": data.get("milestone"),
            "state": data.get("milestone_state"),
            "closed_at": _iso_time(data.get("milestone_closed_at", "")),
        },
        "pull_request": data.get("pull_request", "").lower() not in _NOTHING
        or data.get("type", "").lower() in ("pr", "pull request", "pullrequest", "pull_request"),
    }


def _iso_time(cell: str) -> str:
    return cell.removesuffix(" UTC").replace("/", "-")


def _labels(cell: str) -> Any:
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        return [name.strip(" '\"") for name in cell.strip("[]").split(",")]
    return [name.strip() for name in re.split(r"[,;|\n]", cell)]


def _lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. Only CR and LF end one: a body may hold U+2028 or a form feed."""
    held: list[str] = []
    for piece in pieces:
        held.append(piece)
        if "\n" in piece or "\r" in piece:
            *whole, last = _LINE.findall("".join(held))
            yield from whole
            held = [last]
    yield from _LINE.findall("".join(held))


class _Lines:
    """Numbered lines for the CSV reader, of which those of the last row can be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self._row: list[str] = []
        self._first = 1

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._row.append(line)
        return line

    def start_row(self) -> int:
        self._first += len(self._row)
        self._row = []
        return self._first

    def retry_from_second(self) -> None:
        self._again.extendleft(reversed(self._row[1:]))
        del self._row[1:]
