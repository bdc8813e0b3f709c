"""The bot's jobs run against the stand-in with no queue, as the App or as a workflow."""

from pathlib import Path

import aiohttp
import pytest

from bot.github.app import App
from bot.github.auth import Token
from bot.jobs.events import Ignored, job_from_event
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.runner import Runner
from bot.store.database import open_database
from bot.store.records import Records

SETTINGS = ".github/firstreply.yml"
QUOTA = "Error: widget quota exceeded in north"
TIMEOUT = "Error: gadget timed out"
NOTHING = "Error: something new"


def response_path(id):
    return f".github/firstreply/{id}.md"


def response(error, text, *, certainty="certain", more=""):
    return f"---\ntitle: A cause\ncertainty: {certainty}\n{more}when:\n  - error: '{error}'\n---\n{text}\n"


FILES = {
    response_path("quota"): response(
        r"widget quota exceeded in (?P<region>\w+)", "Ask for more in {{ region }}."
    ),
    response_path("timeout"): response("gadget timed out", "Try again later.", certainty="likely"),
}


class Bot:
    """Sees every change to a repository's files at once, unless `restart` says otherwise."""

    def __init__(self, github, identity, database=None):
        self.github, self.database, self._identity = github, database, identity
        self.records = database and Records(database)
        self.restart()

    def restart(self, *, fresh_seconds=0, on_fault=None, sandboxes=None, limiter=None, **options):
        self._limiter = limiter
        rulebooks = Rulebooks(fresh_seconds=fresh_seconds, on_fault=on_fault, sandboxes=sandboxes)
        self.runner = Runner(self._identity, records=self.records, rulebooks=rulebooks, **options)

    async def handle(self, subject):
        """A delivery, or an issue's latest. Returns the Outcome, or Ignored."""
        delivery = getattr(subject, "delivery", subject)
        job = job_from_event(delivery.event, delivery.payload, in_workflow=self.records is None)
        return job if isinstance(job, Ignored) else await self.runner.run(job, limiter=self._limiter)

    async def writes_nothing(self, subject):
        """The reason for the silence."""
        before = len(self.github.writes)
        outcome = await self.handle(subject)
        assert self.github.writes[before:] == []
        return outcome.reason

    async def opened(self, repo, body=QUOTA, **more):
        issue = self.github.reporter.open_issue(repo, "It fails", body, **more)
        await self.handle(issue)
        return issue


@pytest.fixture
def repo(github):
    return github.add_repository(files=FILES)


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as opened:
        yield opened


@pytest.fixture
async def database(tmp_path: Path):
    async with open_database(f"sqlite:///{tmp_path}/firstreply.db") as opened:
        yield opened


@pytest.fixture
def app(session, github):
    credentials = {"app_id": str(github.app.id), "private_key": github.app.private_key}
    return App(session, **credentials, base_url=github.url)


@pytest.fixture
def app_bot(github, app, database):
    return Bot(github, app, database)


@pytest.fixture(params=["app", "workflow"])
def bot(request, github, repo, session, app_bot):
    if request.param == "app":
        return app_bot
    return Bot(github, Token(session, github.workflow_token(repo), base_url=github.url))
