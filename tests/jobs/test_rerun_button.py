"""The Re-run buttons of a check and of its suite."""

import pytest

from tests.support.proposals import BAD_PATTERN


def rerequested(github, pull, event):
    """GitHub lists no pull request for a fork's commit."""
    ends = {"head": {"sha": pull.pull.head_sha}, "base": {"sha": pull.pull.base_sha}}
    pulls = [] if pull.pull.fork else [{"number": pull.number, **ends}]
    payload = {"action": "rerequested", event: {"head_sha": pull.pull.head_sha, "pull_requests": pulls}}
    return github.announce(event, pull.repository, github.user("maintainer"), payload)


@pytest.mark.parametrize("fork", [False, True])
@pytest.mark.parametrize("event", ["check_run", "check_suite"])
async def test_the_button_runs_the_check_again(github, repo, app_bot, event, fork):
    pull = github.person("contributor").open_pull(repo, BAD_PATTERN, fork=fork)
    await app_bot.handle(pull)

    await app_bot.handle(rerequested(github, pull, event))

    first, second = repo.check_runs
    assert (second.conclusion, second.output) == ("failure", first.output)


async def test_the_button_on_an_outdated_commit_of_a_fork_writes_nothing(github, repo, app_bot):
    pull = github.person("contributor").open_pull(repo, BAD_PATTERN, fork=True)
    outdated = rerequested(github, pull, "check_run")
    github.person("contributor").push_to_pull(pull, {"README.md": "More."})

    assert "no open pull request" in await app_bot.writes_nothing(outdated)
