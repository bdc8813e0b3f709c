"""Refusals that pass within seconds cost no reply, and those that do not pass end as they should.

Each test runs as the App, through the real service, and as a workflow step.
"""
# ruff: noqa: F811

import asyncio
import json

import pytest

from bot.action import run_step
from bot.store.database import open_database
from bot.store.parked_jobs import failed_jobs
from tests.service.conftest import sqlite_url, start  # noqa: F401
from tests.support.service import KNOWN_CAUSE, is_answered
from tests.support.standin import github, repo  # noqa: F401

ISSUE, COMMENT, LABELS = r"GET .*/issues/\d+$", r"POST .*/comments$", r"POST .*/issues/\d+/labels$"


@pytest.fixture(params=["app", "workflow"])
def handle(request, start, sqlite_url, github, repo, tmp_path, monkeypatch):
    """Handles a delivery to its end, and gives the reason for the failure if there is one."""
    monkeypatch.setattr("bot.github.http_response._THROTTLED_WAIT", 0)

    async def as_app(delivery):
        service = await start()
        await service.deliver(delivery)
        await service.idle()
        async with open_database(sqlite_url) as database:
            return next((job.reason for job in await failed_jobs(database)), None)

    async def as_workflow(delivery):
        (tmp_path / "event.json").write_text(json.dumps(delivery.payload))
        environment = {
            "GITHUB_API_URL": github.url,
            "GITHUB_TOKEN": github.workflow_token(repo),
            "GITHUB_EVENT_NAME": delivery.event,
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        }
        result = await run_step(
            environment, sleep=lambda seconds: asyncio.sleep(min(seconds, 1) if throttled() else 0)
        )
        return result.line if result.failed else None

    def throttled():
        return github.calls[-1].fault == "throttled"

    return as_app if request.param == "app" else as_workflow


@pytest.fixture
def issue(github, repo):
    return github.reporter.open_issue(repo, *KNOWN_CAUSE)


@pytest.mark.parametrize(
    ("kind", "calls", "times"),
    [
        ("unseen", [ISSUE, "timeline", COMMENT, LABELS], 1),
        ("unseen", ["POST /repos/[^/]+/[^/]+/labels$"], 1),
        ("unseen", [" /repos/"], 5),
        ("unresolved", [COMMENT, LABELS], 2),
        ("throttled", [COMMENT, LABELS], 1),
        ("new-token", [" /repos/"], 5),
        ("new-token", [COMMENT, LABELS], 2),
    ],
)
async def test_a_passing_refusal_costs_no_reply_and_no_label(github, handle, issue, kind, calls, times):
    for call in calls:
        github.faults.add(kind, on=call, times=times)

    assert await handle(issue.delivery) is None

    assert is_answered(issue) and issue.repository.labels["known-cause"].color == "0e8a16"
    assert sum(call.fault == kind for call in github.calls) == len(calls) * times
    assert sum(call.path.endswith("/access_tokens") for call in github.calls) <= 1


@pytest.mark.parametrize("kind", ["unseen", "gone"])
async def test_an_issue_that_stays_away_ends_quietly(github, handle, issue, kind):
    github.faults.add(kind, on="/issues/", rate=1)

    assert (await handle(issue.delivery), github.writes) == (None, [])


@pytest.mark.parametrize("times", [1, 2, 3, 4, 1000])
async def test_a_repository_that_cannot_be_read_does_not_pass_for_one_without_settings(
    github, repo, handle, issue, times
):
    github.maintainer.push(repo, {".github/firstreply.yml": "mode: off"})
    github.faults.add("unseen", on=" /repos/(?!.*/issues)", times=times)

    await handle(issue.delivery)

    assert github.writes == []


@pytest.mark.parametrize(
    ("kind", "on"), [("retired", ""), ("gone", ""), ("retired", "/issues/"), ("retired", COMMENT)]
)
async def test_a_retired_api_version_is_a_loud_failure(github, handle, issue, kind, on):
    github.faults.add(kind, on=on, rate=1)

    assert "upgrade firstreply" in await handle(issue.delivery)


async def test_a_command_outlasts_a_passing_404(github, repo, handle):
    issue = github.reporter.open_issue(repo, "It fails", "Somehow.")
    command = github.maintainer.comment(issue, "/firstreply azure-features-block-missing")
    github.faults.add("unseen", on=COMMENT)

    await handle(issue.delivery)

    assert (len(issue.bot_comments), [reaction.content for reaction in command.reactions]) == (1, ["+1"])
