"""Opens issues while the service is killed again and again and API calls fail, then counts the replies."""

import random
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass

from tests.support.postgres import free_port
from tests.support.service import KNOWN_CAUSE, Process, is_answered, settings_for
from tests.support.standin.server import StandIn

_FAULTS = ("error", "html", "drop", "hang", "kept", "kept-hang", "late")


@dataclass(frozen=True)
class Toll:
    lost: int
    posted_twice: int
    unlabelled: int
    kills: int
    missed_deliveries: int
    calls: int
    failed_calls: int


def run_storm(database_url, folder, *, issues, kills, seed, fast=True, patience=120):
    """The seed fixes the faults, and where each kill falls. On PostgreSQL a `worker` runs beside `serve`.

    Half the kills come when GitHub has stored a write and not yet answered it, the rest at a random moment.
    Every comment that GitHub stores is counted, so deleting a duplicate afterwards would not hide it.
    """
    chance = random.Random(seed)
    with StandIn(seed=seed, latency=0.01) as github, ExitStack() as stack:
        github.limits.per_hour = 10**9
        repositories = [github.add_repository(f"owner{n % 3}/provider{n}") for n in range(6)]
        settings = settings_for(github, database_url, PORT=str(free_port()))
        processes = [stack.enter_context(Process(settings, folder / "serve.log", fast=fast))]
        if database_url.startswith("postgres"):
            worker = Process(settings | {"PORT": "0"}, folder / "worker.log", "worker", fast=fast)
            processes.append(stack.enter_context(worker))
        github.app.webhook_url = processes[0].webhook
        github.faults.add(*_FAULTS, rate=0.2, seconds=5 if not fast else 0.2)
        opened = []
        for done in range(1, kills + 1):
            victim = chance.choice(processes)
            after_write = done % 2 == 1
            if after_write:
                github.faults.after_write = _kill_at_write(victim, chance.randint(1, 5))
            while len(opened) < issues * done // kills:
                opened.append(github.reporter.open_issue(chance.choice(repositories), *KNOWN_CAUSE))
                time.sleep(0.003)
            deadline = time.monotonic() + (3 if after_write else chance.uniform(0, 1))
            while time.monotonic() < deadline and victim.child.poll() is None:
                time.sleep(0.01)
            github.faults.after_write = None
            victim.kill()
            victim.spawn().ready()
        deadline = time.monotonic() + patience
        while not all(map(is_answered, opened)) and time.monotonic() < deadline:
            time.sleep(0.2)
        processes[0].wait_until_idle(patience)
        return _count(github, opened, kills)


def _kill_at_write(victim, nth):
    writes = iter(range(1, 10**9))
    return lambda call: next(writes) == nth and victim.child.kill()


def _count(github, opened, kills):
    created = Counter(
        (payload["repository"]["id"], payload["issue"]["number"])
        for payload in {a.delivery.guid: a.delivery.payload for a in github.attempts}.values()
        if payload["action"] == "created"
    )
    return Toll(
        lost=sum(not issue.bot_comments for issue in opened),
        posted_twice=sum(
            len(issue.bot_comments) > 1 or created[issue.repository.id, issue.number] > 1 for issue in opened
        ),
        unlabelled=sum(issue.labels != ["known-cause"] for issue in opened),
        kills=kills,
        missed_deliveries=sum(not attempt.ok for attempt in github.attempts),
        calls=len(github.calls),
        failed_calls=sum(call.fault is not None for call in github.calls),
    )
