"""Writes the report: one file that needs no network, in which the text of an issue stays text."""

import hashlib
import os
import tempfile
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from statistics import median

import nh3
import pyromark
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.history.answers import first_answer
from bot.history.backtest import Verdict
from bot.history.page.excerpt import marked_title, passages
from bot.history.page.periods import month_of, periods
from bot.history.recurring.groups import Group
from bot.history.sources.exports import on_disk
from bot.history.tally import Tally
from bot.model import BadInput, Issue
from bot.reading.follow_ups import reporter_text
from bot.reading.secrets import redact
from bot.text import counted, issue_name, printable

_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)
# An image would be fetched from the network.
_CLEANER = nh3.Cleaner(tags=nh3.ALLOWED_TAGS - {"img", "area", "map"}, url_schemes={"http", "https"})


class PageWriter:
    """Takes the verdicts as they come. Their cards wait in a temporary file until the counts are known."""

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
        self._certainties: Counter[str] = Counter()
        self._endings: Counter[str] = Counter()
        self._waits: list[float] = []

    def close(self) -> None:
        self._cards.close()

    def add(self, issue: Issue, verdict: Verdict) -> None:
        reply, change = verdict.reply, verdict.change
        lost = [old for old in verdict.before.findings if old.id in change.lost] if verdict.before else []
        findings = [*reply.findings, *reply.shadowed, *lost]
        if not findings:
            return
        evidence = [seen for finding in findings for seen in finding.evidence]
        certainty = reply.findings[0].certainty if reply.findings else ""
        answer = first_answer(issue.comments, issue.author)
        wait = (
            answer.created_at - issue.created_at
            if answer and answer.created_at and issue.created_at
            else None
        )
        ending = _ending(issue)
        self._count += 1
        if certainty:
            self._certainties[certainty] += 1
            self._endings[ending] += 1
            self._waits += [] if wait is None else [wait.total_seconds()]
        card = self._card.render(
            issue=issue,
            title=marked_title(issue.title, evidence),
            passages=passages(reporter_text(issue), evidence),
            month=month_of(issue.created_at) if issue.created_at else "",
            ending=ending,
            answer=answer,
            wait=wait,
            reply=reply,
            before=verdict.before,
            findings=findings,
            certainty=certainty,
            change=change,
        )
        self._cards.write(card)

    def write(self, tally: Tally, groups: Sequence[Group], remarks: Sequence[str]) -> None:
        script = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
        self._cards.seek(0)
        parts = self._templates.get_template("page.html").generate(
            tally=tally,
            sources=[Path(source).resolve().name if on_disk(source) else source for source in self._sources],
            against=self._against,
            remarks=remarks,
            groups=groups,
            periods=periods(tally.first, tally.last) if tally.first and tally.last else [],
            certainties=self._certainties,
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
        redact=redact,
    )
    templates.tests["web_address"] = lambda url: str(url).lower().startswith(("https://", "http://"))
    return templates


def _markdown(text: str) -> Markup:
    return Markup(_CLEANER.clean(_MARKDOWN.html(text.encode(errors="replace").decode())))


def _ending(issue: Issue) -> str:
    if issue.state == "closed" and issue.state_reason:
        return f"closed as {printable(issue.state_reason, 20).replace('_', ' ')}"
    return issue.state or "state unknown"


def _length_of_time(time: timedelta) -> str:
    minutes = max(round(time.total_seconds() / 60), 1)
    if minutes < 120:
        return counted(minutes, "minute")
    return (
        counted(round(minutes / 60), "hour") if minutes < 48 * 60 else counted(round(minutes / 1440), "day")
    )
