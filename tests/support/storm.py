"""Opens issues while the service is killed again and again and API calls fail, then counts the replies."""

import random
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass

from tests.support.postgres import free_port
from tests.support.service import KNOWN_CAUSE, Process, settings_for
from tests.support.standin.server import StandIn

_FAULTS = ("error", "html", "drop", "hang", "kept", "kept-hang", "late")


def _response(kind, word):
    text = "" if kind == "label" else f"About the {word}.\n"
    return f"---\nkind: {kind}\ntitle: The {word}\nlabels: [{word}]\nwhen: [{{text: {word}}}]\n---\n{text}"


_FILES = {
    f".github/firstreply/{word}.md": _response(kind, word)
    for kind, word in {"note": "cog", "question": "widget", "label": "sprocket"}.items()
}


@dataclass(frozen=True)
class _Case:
    """An issue's text, and the labels and the number of comments that it should end with."""

    title: str
    body: str
    labels: set[str]
    comments: int = 1

    def is_met(self, issue):
        return len(issue.bot_comments) == self.comments and set(issue.labels) == self.labels


_CAUSE = _Case(*KNOWN_CAUSE, {"known-cause"})
_MIX = (
    _CAUSE,
    _Case("It fails", "The cog is stuck.", {"cog"}),
    _Case("It fails", "The widget is stuck.", {"widget"}),
    _Case("Feature request: a blue sprocket", "Please add it.", {"sprocket"}, comments=0),
    _Case("It fails", "The cog, the widget and the sprocket are stuck.", {"cog", "widget", "sprocket"}),
    _Case(_CAUSE.title, f"{_CAUSE.body}\nIt has a cog and a sprocket.", {"known-cause", "cog", "sprocket"}),
)


@dataclass(frozen=True)
class StormResult:
    lost: int
    posted_twice: int
    unlabelled: int
    kills: int
    missed_deliveries: int
    calls: int
    failed_calls: int


def run_storm(database_url, folder, *, issues, kills, seed, fast=True, patience=120):
    """Runs one storm, whose faults and kills the seed fixes. On PostgreSQL a `worker` runs beside `serve`.

    Half the kills come when GitHub has stored a write and not yet answered it, the rest at a random moment.
    Every comment that GitHub stores is counted, so deleting a duplicate afterwards would not hide it.
    """
    chance = random.Random(seed)
    with StandIn(seed=seed, latency=0.01) as github, ExitStack() as stack:
        github.limits.per_hour = 10**9
        plain = [github.add_repository(f"owner{n}/plain") for n in range(2)]
        with_files = [github.add_repository(f"owner{n % 3}/provider{n}", _FILES) for n in range(4)]
        settings = settings_for(github, database_url, PORT=str(free_port()))
        processes = [stack.enter_context(Process(settings, folder / "serve.log", fast=fast))]
        if database_url.startswith("postgres"):
            worker = Process(settings | {"PORT": "0"}, folder / "worker.log", "worker", fast=fast)
            processes.append(stack.enter_context(worker))
        github.app.webhook_url = processes[0].webhook
        github.faults.add(*_FAULTS, rate=0.2, seconds=5 if not fast else 0.2)
        github.faults.add("unseen", "new-token", on=" /repos/", rate=0.04)
        github.faults.add("unresolved", "unresolved", "throttled", on="POST /repos/", rate=0.03)
        opened = []
        for done in range(1, kills + 1):
            victim = chance.choice(processes)
            after_write = done % 2 == 1
            if after_write:
                github.faults.after_write = _kill_at_write(victim, chance.randint(1, 5))
            while len(opened) < issues * done // kills:
                repository = chance.choice(plain + with_files)
                case = _CAUSE if repository in plain else chance.choice(_MIX)
                opened.append((github.reporter.open_issue(repository, case.title, case.body), case))
                time.sleep(0.003)
            deadline = time.monotonic() + (3 if after_write else chance.uniform(0, 1))
            while time.monotonic() < deadline and victim.child.poll() is None:
                time.sleep(0.01)
            github.faults.after_write = None
            victim.kill()
            victim.spawn().ready()
        deadline = time.monotonic() + patience
        while not all(case.is_met(issue) for issue, case in opened) and time.monotonic() < deadline:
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
    return StormResult(
        lost=sum(len(issue.bot_comments) < case.comments for issue, case in opened),
        posted_twice=sum(
            max(len(issue.bot_comments), created[issue.repository.id, issue.number]) > case.comments
            for issue, case in opened
        ),
        unlabelled=sum(set(issue.labels) != case.labels for issue, case in opened),
        kills=kills,
        missed_deliveries=sum(not attempt.ok for attempt in github.attempts),
        calls=len(github.calls),
        failed_calls=sum(call.fault is not None for call in github.calls),
    )
