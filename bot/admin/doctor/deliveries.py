"""Checks GitHub's log for deliveries that failed and that the service has not taken up since."""

from contextlib import suppress

from bot.admin.doctor.results import Result, unanswered
from bot.github.api import Api
from bot.github.app_calls import Attempt, attempts
from bot.github.errors import GitHubError
from bot.jobs.events import may_need_job
from bot.store.chores import Chores
from bot.store.database import Database, DatabaseUnavailable
from bot.text import counted

_MAX_READ = 1000
_MENDS = {
    401: "Give the App's webhook and GITHUB_WEBHOOK_SECRET the same secret",
    404: "The webhook's address must lead to the service's /webhook",
    405: "The webhook's address must lead to the service's /webhook",
    503: "See the service's log and /healthz: it is down, or its database is",
}
_OTHERWISE = "Check that `firstreply serve` runs, and that GitHub can reach the webhook's address"


async def check_deliveries(own_api: Api, database: Database | None) -> Result:
    try:
        recent = await _recent(own_api)
    except GitHubError as error:
        return unanswered("deliveries", error)
    if not recent:
        return Result("ok", "deliveries", "GitHub has sent none lately")
    arrived = {attempt.guid for attempt in recent if attempt.succeeded}
    failed = {each.guid: each for each in reversed(recent) if each.guid not in arrived}
    waiting = [
        attempt
        for attempt in failed.values()
        if may_need_job(attempt.event, attempt.action) and not await _is_caught_up(database, attempt)
    ]
    if waiting:
        last = max(waiting, key=lambda attempt: attempt.delivered_at)
        text = f"{counted(len(waiting), 'delivery', 'deliveries')} failed, the last {_told(last)}"
        return Result("fault", "deliveries", f"{text} A running service takes them up within minutes.")
    if not recent[0].succeeded:
        return Result("note", "deliveries", f"none is waiting, but the newest failed {_told(recent[0])}")
    return Result("ok", "deliveries", f"of the last {counted(len(recent), 'attempt')}, none is waiting")


async def _recent(own_api: Api) -> list[Attempt]:
    recent = []
    async for attempt in attempts(own_api):
        recent.append(attempt)
        if len(recent) == _MAX_READ:
            break
    return recent


async def _is_caught_up(database: Database | None, attempt: Attempt) -> bool:
    with suppress(DatabaseUnavailable):
        return database is not None and await Chores(database).is_caught_up(attempt.guid)
    return False


def _told(attempt: Attempt) -> str:
    answer = f"status {attempt.status_code}" if attempt.status_code else "no answer"
    mend = _MENDS.get(attempt.status_code, _OTHERWISE)
    return f"at {attempt.delivered_at:%Y-%m-%d %H:%M %Z} with {answer}. {mend}."
