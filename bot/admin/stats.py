"""How replies were received, and which responses need a maintainer's attention."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta

from bot.github.app import App
from bot.github.auth import open_session
from bot.jobs.feedback import ReactionPoll
from bot.settings import AppSettings
from bot.store.database import Database
from bot.store.records import Records
from bot.store.stats import (
    RefusedCommand,
    ResponseStats,
    Shadowed,
    refused_commands,
    response_stats,
    shadowed_issues,
)
from bot.text import counted, printable, table

_FACTS_KEEP = timedelta(days=365)
_FEWEST_REJECTIONS = 3
_REJECTED_SHARE = 1 / 4
_ISSUES_NAMED = 20
_REFRESHED_REPLIES = 30
_REFRESH_SECONDS = 15

_COLUMNS = {
    "replies": "replies",
    "thumbs_up": "up",
    "thumbs_down": "down",
    "deleted": "deleted",
    "edited": "edited",
    "labels_removed": "labels removed",
    "wrong": "wrong",
    "closed_by_reporter": "closed by reporter",
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Flag:
    """A response that is "rejected" (on `issues`) or "outdated". With no repository it is so everywhere."""

    kind: str
    response: str
    repository: str | None
    reason: str
    issues: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Stats:
    responses: Sequence[ResponseStats]
    flags: Sequence[Flag]
    shadow: Sequence[Shadowed]
    refused_commands: Sequence[RefusedCommand]


async def refresh(database: Database, settings: AppSettings) -> list[str]:
    """Count the reactions to the latest replies now. Returns what kept it from doing so."""
    async with open_session(settings.api_url) as session:
        app = App(
            session, app_id=settings.app_id, private_key=settings.private_key, base_url=settings.api_url
        )
        try:
            async with asyncio.timeout(_REFRESH_SECONDS):
                return await ReactionPoll(app, Records(database)).look_at_latest(_REFRESHED_REPLIES)
        except TimeoutError:
            return [f"GitHub took over {_REFRESH_SECONDS} s"]


async def gather(database: Database, checked: Mapping[str, date], today: date, since: float = 0) -> Stats:
    """Reads the statistics. `checked` has the dates in the files at hand, and the records know the rest."""
    found = [
        replace(row, checked=max(filter(None, (row.checked, checked.get(row.response))), default=None))
        for row in await response_stats(database, since)
    ]
    return Stats(
        responses=found,
        flags=[*_rejected(found), *_outdated(found, checked, today)],
        shadow=await shadowed_issues(database, since),
        refused_commands=await refused_commands(database, since),
    )


def as_json(stats: Stats) -> str:
    return json.dumps(asdict(stats), default=date.isoformat)


def as_lines(stats: Stats, since: str | None = None) -> list[str]:
    sections = []
    for repository in dict.fromkeys(row.repository for row in stats.responses):
        rows = [
            [row.response, row.kind, *(getattr(row, name) for name in _COLUMNS)]
            for row in stats.responses
            if row.repository == repository
        ]
        sections.append((repository, table(["response", "kind", *_COLUMNS.values()], rows)))
    flags = [f"{f.response}{f' in {f.repository}' if f.repository else ''}: {f.reason}" for f in stats.flags]
    shadow = [f"{issue.repository}#{issue.number}  {', '.join(issue.responses)}" for issue in stats.shadow]
    refused = [f"{one.repository}#{one.number}  {one.reason}" for one in stats.refused_commands]
    rejected = [
        f"{row.response} in {row.repository}: {_newest(row.rejected_issues)}"
        for row in stats.responses
        if row.rejected
    ]
    sections += [
        ("Needs attention", flags),
        ("Rejected on", rejected),
        ("Shadow mode would have answered", shadow),
    ]
    sections.append(("Commands that were refused", refused))
    lines = (
        [] if stats.responses else ["", f"The bot has not replied {f'since {since}' if since else 'yet'}."]
    )
    for heading, body in sections:
        if body:
            lines += ["", heading, *(f"  {line}" for line in body)]
    return [printable(line) for line in lines[1:]]


def _newest(numbers: Sequence[int]) -> str:
    shown = ", ".join(f"#{number}" for number in numbers[::-1][:_ISSUES_NAMED])
    more = len(numbers) - _ISSUES_NAMED
    return f"{shown} and {more} more (`firstreply log --rejected`)" if more > 0 else shown


def _rejected(found: Sequence[ResponseStats]) -> list[Flag]:
    """Flags the responses that are often rejected, in one repository or else across all of them."""
    rejected: defaultdict[tuple[str, str | None], list[str]] = defaultdict(list)
    replies: Counter[tuple[str, str | None]] = Counter()
    for row in found:
        for key in ((row.response, row.repository), (row.response, None)):
            rejected[key] += (f"{row.repository}#{number}" for number in row.rejected_issues)
            replies[key] += row.replies
    often = [
        key
        for key in replies
        if len(rejected[key]) >= max(_FEWEST_REJECTIONS, replies[key] * _REJECTED_SHARE)
    ]
    placed = {response for response, repository in often if repository}
    return [
        Flag(
            kind="rejected",
            response=key[0],
            repository=key[1],
            reason=f"people rejected {len(rejected[key])} of {counted(replies[key], 'reply', 'replies')}",
            issues=tuple(rejected[key]),
        )
        for key in often
        if key[1] or key[0] not in placed
    ]


def _outdated(found: Sequence[ResponseStats], checked: Mapping[str, date], today: date) -> list[Flag]:
    dates: list[tuple[str, str | None, date | None]] = [
        (id, None, day) for id, day in sorted(checked.items())
    ]
    dates += [(one.response, one.repository, one.checked) for one in found if one.response not in checked]
    return [
        Flag(
            kind="outdated",
            response=id,
            repository=repository,
            reason=f"its facts were last checked on {day}",
        )
        for id, repository, day in dates
        if day and today - day > _FACTS_KEEP
    ]
