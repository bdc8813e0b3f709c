"""The log of the service's decisions, for `firstreply log`. It holds ids and reasons, and no issue text."""

import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from bot.planning.feedback import IssueRef
from bot.store.database import Batches, Database
from bot.store.record_tables import decisions, repositories, same_issue, with_repository
from bot.store.records import record_repository
from bot.store.stats import posted
from bot.text import printable

_LISTS = ("findings", "shadowed", "labels")
_MAX_REASON = 500
# On SQLite a query shuts out the service, so a long list is read in parts.
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True, kw_only=True, slots=True)
class LogEntry:
    """What one job did on an issue, or why it did nothing. `at` is in seconds since the epoch."""

    at: float
    issue: IssueRef
    reason: str
    findings: tuple[str, ...] = ()
    shadowed: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class LogFilter:
    """Which entries to read. `rejected` keeps those with a finding that people rejected."""

    repository: str | None = None
    number: int | None = None
    since: float = 0
    response: str | None = None
    rejected: bool = False


class DecisionLog:
    """Writes and reads the log. Entries that arrive together share one statement."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._additions: Batches[LogEntry, None] = Batches(self._add_all)

    async def add(self, entry: LogEntry) -> None:
        await self._additions.submit(entry)

    async def _add_all(self, entries: Sequence[LogEntry]) -> list[None]:
        rows = [
            {
                "repository_id": entry.issue.repository_id,
                "number": entry.issue.number,
                "at": entry.at,
                "reason": printable(entry.reason, _MAX_REASON),
                **{name: json.dumps(getattr(entry, name)) for name in _LISTS},
            }
            for entry in entries
        ]

        def work(connection: sa.Connection) -> None:
            for _, issue in sorted({entry.issue.repository_id: entry.issue for entry in entries}.items()):
                record_repository(connection, issue)
            connection.execute(decisions.insert(), rows)

        await self._database.run(work)
        return [None] * len(entries)

    async def read(self, wanted: LogFilter) -> AsyncIterator[LogEntry]:
        """The entries, newest first. They go by their order of arrival, which no clock can disturb."""
        query = (
            sa.select(decisions, repositories.c.name, repositories.c.installation)
            .select_from(with_repository(decisions))
            .where(*_conditions(wanted))
            .order_by(decisions.c.id.desc())
            .limit(_ROWS_AT_ONCE)
        )
        part = query
        while rows := await self._database.run(lambda connection: connection.execute(part).all()):  # noqa: B023
            for row in rows:
                issue = IssueRef(
                    installation=row.installation,
                    repository_id=row.repository_id,
                    repository=row.name,
                    number=row.number,
                )
                lists = {name: tuple(json.loads(getattr(row, name))) for name in _LISTS}
                yield LogEntry(at=row.at, issue=issue, reason=row.reason, **lists)
            part = query.where(decisions.c.id < rows[-1].id)


def _conditions(wanted: LogFilter) -> list[sa.ColumnElement[bool]]:
    conditions = [decisions.c.at >= wanted.since]
    if wanted.repository:
        conditions.append(sa.func.lower(repositories.c.name) == wanted.repository.lower())
    if wanted.number is not None:
        conditions.append(decisions.c.number == wanted.number)
    if wanted.response:
        ids = decisions.c.findings + decisions.c.shadowed
        conditions.append(ids.contains(json.dumps(wanted.response), autoescape=True))
    if wanted.rejected:
        is_named = decisions.c.findings.contains('"' + posted.c.response + '"')
        is_wanted = posted.c.response == wanted.response if wanted.response else sa.true()
        conditions.append(
            sa.exists().where(same_issue(decisions, posted), posted.c.rejected > 0, is_named, is_wanted)
        )
    return conditions
