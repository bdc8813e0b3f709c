"""Writes the report: one file that needs no network, in which the text of an issue stays text."""

import hashlib
import os
import tempfile
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from statistics import median

import nh3
import pyromark
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.history.answers import first_answer
from bot.history.counts import KINDS, DryRunCounts, ending_of, kinds_of
from bot.history.page.excerpt import marked_title, sections
from bot.history.recurring.groups import Group
from bot.history.result import IssueResult, kind_or_certainty
from bot.history.sources.exports import STANDARD_INPUT, on_disk
from bot.model import BadInput, Issue
from bot.reading.report import Report
from bot.text import counted, issue_name, printable

_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)
# An image would be fetched from the network.
_CLEANER = nh3.Cleaner(tags=nh3.ALLOWED_TAGS - {"img", "area", "map"}, url_schemes={"http", "https"})
_MOST_COLUMNS = 48


class PageWriter:
    """Builds the report from results as they come. Cards wait in a temporary file for the final counts."""

    def __init__(self, path: Path, sources: Sequence[str], against: str | None) -> None:
        if path.exists() and any(on_disk(source) and path.samefile(source) for source in sources):
            raise BadInput(f"--html {printable(str(path))} would overwrite a source. Give another file")
        self._path = path
        self._sources = sources
        self._against = against
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise BadInput(
                f"--html {printable(str(path))} cannot be written. Give a file in a folder that exists"
            )
        self._templates = _templates()
        self._card = self._templates.get_template("card.html")
        self._cards = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", newline="")  # noqa: SIM115
        self._count = 0
        self._leads: Counter[str] = Counter()
        self._all_endings: set[str] = set()
        self._endings: Counter[str] = Counter()
        self._waits: list[float] = []

    def close(self) -> None:
        self._cards.close()

    def add(self, issue: Issue, result: IssueResult) -> None:
        reply, change = result.reply, result.change
        lost = [old for old in result.before.findings if old.id in change.lost] if result.before else []
        findings = [*reply.findings, *reply.shadowed, *lost]
        if not findings:
            return
        evidence = [seen for finding in findings for seen in finding.evidence]
        lead = kind_or_certainty(reply.findings[0]) if reply.findings else ""
        answer = first_answer(issue.comments, issue.author)
        wait = (
            answer.created_at - issue.created_at
            if answer and answer.created_at and issue.created_at
            else None
        )
        ending = ending_of(issue)
        self._count += 1
        self._all_endings.add(ending)
        if reply.comment:
            self._leads[lead] += 1
            self._endings[ending] += 1
            self._waits += [] if wait is None else [wait.total_seconds()]
        report = Report(issue)
        # Label rules may apply to nearly every issue, so their cards leave out its text.
        is_brief = all(finding.kind == "label" for finding in findings)
        card = self._card.render(
            issue=issue,
            title=marked_title(issue.title, evidence, report.redactor),
            evidence=evidence if is_brief else (),
            sections=() if is_brief else sections(report.body, evidence, report.redactor),
            month=month_of(issue.created_at) if issue.created_at else "",
            ending=ending,
            answer=result.answer,
            wait=None if any(link.confirmed for link in result.links) else wait,
            reply=reply,
            before=result.before,
            findings=findings,
            lead=lead,
            kinds=kinds_of(reply),
            links=result.links,
            change=change,
        )
        self._cards.write(card)

    def write(self, counts: DryRunCounts, groups: Sequence[Group], remarks: Sequence[str]) -> None:
        script = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
        self._cards.seek(0)
        parts = self._templates.get_template("page.html").generate(
            counts=counts,
            sources=list(map(_source_name, self._sources)),
            against=self._against,
            remarks=remarks,
            groups=groups,
            periods=periods(counts.first, counts.last) if counts.first and counts.last else [],
            kinds=KINDS,
            leads=self._leads,
            all_endings=self._all_endings,
            endings=self._endings,
            waits=len(self._waits),
            median_wait=timedelta(seconds=median(self._waits)) if self._waits else None,
            card_count=self._count,
            cards=map(Markup, iter(lambda: self._cards.read(1 << 16), "")),
            script=Markup(script),
            script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        try:
            with self._path.open("w", encoding="utf-8", errors="replace", newline="") as page:
                page.writelines(parts)
        except OSError as error:
            raise BadInput(
                f"--html {self._path} cannot be written ({error.strerror}). Choose another"
            ) from None


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        counted=counted,
        figure="{:,}".format,
        issue_name=issue_name,
        length_of_time=_length_of_time,
        markdown=_markdown,
        printable=printable,
        ending=ending_of,
        kind_or_certainty=kind_or_certainty,
    )
    templates.tests["web_address"] = lambda url: str(url).lower().startswith(("https://", "http://"))
    return templates


def _source_name(source: str) -> str:
    if source == STANDARD_INPUT:
        return "standard input"
    return Path(source).resolve().name if on_disk(source) else source


def _markdown(text: str) -> Markup:
    return Markup(_CLEANER.clean(_MARKDOWN.html(text.encode(errors="replace").decode())))


def _length_of_time(time: timedelta) -> str:
    minutes = max(round(time.total_seconds() / 60), 1)
    if minutes < 120:
        return counted(minutes, "minute")
    return (
        counted(round(minutes / 60), "hour") if minutes < 48 * 60 else counted(round(minutes / 1440), "day")
    )


@dataclass(frozen=True, slots=True)
class Period:
    """A column of the chart, from month `first` to `last` as `month_of` counts. `tick` is its axis label."""

    name: str
    tick: str
    first: int
    last: int


def month_of(time: datetime) -> int:
    return time.year * 12 + time.month - 1


def periods(first: datetime, last: datetime) -> list[Period]:
    """The chart's columns: months, quarters or years, whichever fits."""
    span = month_of(last) - month_of(first) + 1
    months = next((months for months in (1, 3) if span <= months * _MOST_COLUMNS), 12)
    starts = range(month_of(first) // months * months, month_of(last) + 1, months)
    tick_every = next(step for step in (1, 3, 6, 12, 24, 60, 120, 600, 24000) if span <= step * 7)
    return [
        Period(
            name=_name(start, months),
            tick=_name(start, 12 if tick_every >= 12 else 1) if start % tick_every == 0 else "",
            first=start,
            last=start + months - 1,
        )
        for start in starts
    ]


def _name(start: int, months: int) -> str:
    year, month = divmod(start, 12)
    return {1: f"{date(year, month + 1, 1):%b} {year}", 3: f"Q{month // 3 + 1} {year}", 12: str(year)}[months]
