"""The real service, as a process, held to GitHub's description and to its recorded webhooks."""

import os
import subprocess
import sys
import uuid

import pytest

from tests.support.octokit import webhook_examples
from tests.support.proposals import BAD_PATTERN, GOOD, QUOTA_ISSUE, RESPONSE_PATH, response
from tests.support.service import KNOWN_CAUSE, Process, is_answered, settings_for
from tests.support.standin.state import Delivery


@pytest.fixture
def service(github, tmp_path):
    return Process(settings_for(github, f"sqlite:///{tmp_path}/bot.db"), tmp_path / "log")


def test_every_call_of_a_whole_conversation_fits(github, contract, repo, service):
    missed = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    github.record_attempt(missed.delivery, 0)
    with service:
        github.app.webhook_url = service.webhook
        mended = github.reporter.open_issue(repo, *KNOWN_CAUSE)
        github.wait_for(lambda: is_answered(missed) and is_answered(mended))

        github.reporter.edit(mended, body="It was something else.")
        command = github.maintainer.comment(missed, "/firstreply wrong")
        github.person("contributor").open_pull(repo, BAD_PATTERN, fork=True)
        github.wait_for(lambda: command.reactions and repo.check_runs and not mended.labels + missed.labels)
        service.wait_until_idle()

    assert repo.check_runs[0].annotations[0]["path"] == RESPONSE_PATH
    assert {(method, route.removeprefix("/repos/{owner}/{repo}")) for method, route in contract.answered} >= {
        ("GET", "/app/hook/deliveries/{delivery_id}"),
        ("POST", "/app/installations/{installation_id}/access_tokens"),
        ("GET", "/contents/{path}"),
        ("GET", "/issues/{issue_number}/timeline"),
        ("GET", "/collaborators/{username}/permission"),
        ("POST", "/labels"),
        ("POST", "/issues/{issue_number}/comments"),
        ("POST", "/issues/{issue_number}/labels"),
        ("PATCH", "/issues/comments/{comment_id}"),
        ("DELETE", "/issues/{issue_number}/labels/{name}"),
        ("POST", "/issues/comments/{comment_id}/reactions"),
        ("POST", "/check-runs"),
    }


def test_every_call_of_a_dry_run_on_history_fits(github, contract, repo, tmp_path):
    for _ in range(101):
        issue = github.add_issue(repo, *KNOWN_CAUSE)
    github.reporter.comment(issue, "It fails every time.")
    settings = {"GITHUB_API_URL": github.url, "GITHUB_TOKEN": github.personal_token()}
    environment = os.environ | settings | dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    command = [sys.executable, "-m", "bot", "dry-run", repo.full_name, "--json"]

    # The second run asks only for what changed.
    for _ in range(2):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stdout.count("\n")) == (0, 101), done.stderr


def test_each_installation_gets_its_own_reply_and_none_from_a_pull_request(github, contract, service):
    one = github.add_repository("one/provider", GOOD)
    two = github.add_repository("two/provider", {RESPONSE_PATH: response(text="Try another region.")})
    three = github.add_repository("three/provider")
    with service:
        github.app.webhook_url = service.webhook
        github.person("contributor").open_pull(three, GOOD)
        github.wait_for(lambda: three.check_runs)
        issues = [github.reporter.open_issue(repo, *QUOTA_ISSUE) for repo in (one, two, three)]
        github.wait_for(lambda: issues[2].delivery in [attempt.delivery for attempt in github.attempts])
        github.wait_for(lambda: all(map(is_answered, issues[:2])))
        service.wait_until_idle()

    first, second = (issue.bot_comments[0].body for issue in issues[:2])
    assert "Ask for more in `west`." in first and "Try another region." not in first
    assert "Try another region." in second and "Ask for more" not in second
    assert issues[2].comments == []


def test_the_receiver_takes_every_recorded_payload(github, service):
    recorded = [
        (event, payload)
        for event in ("issues", "issue_comment", "pull_request", "installation", "ping")
        for payload in webhook_examples()[event]
    ]
    installation = {"installation": {"id": github.install("example").id}}
    with service:
        # Most were recorded from a plain webhook, so each is also sent as it would come to an App.
        statuses = {
            (event, payload.get("action"), bool(more)): github.deliver(
                Delivery(guid=str(uuid.uuid4()), event=event, payload=payload | more, app=github.app),
                service.webhook,
            )
            for event, payload in recorded
            for more in ({}, installation)
        }
        service.wait_until_idle()

        assert len(github.attempts) == 2 * len(recorded) > 100
        assert {attempt.status_code for attempt in github.attempts} == {200, 202}
        assert statuses["issues", "opened", True] == statuses["issues", "edited", True] == 202
        assert service.get("/healthz")[0] == 200
    assert '"level": "error"' not in service.log and "Traceback" not in service.log
    assert github.writes == []
