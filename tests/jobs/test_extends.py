"""Files that repositories share through `extends`, as the App and as a workflow."""

import pytest

from bot.github.errors import Transient
from tests.support.jobs import FILES, QUOTA, SETTINGS, TIMEOUT, response, response_path

SHARED = "example/shared"


@pytest.fixture
def shared(github):
    return github.add_repository(
        SHARED, files=FILES | {SETTINGS: "footer: Shared words.\nlabels: {likely: [maybe]}"}
    )


@pytest.fixture
def repo(github, shared):
    return github.add_repository(
        "example/one", files={SETTINGS: f"extends: {SHARED}\nlabels: {{certain: [sure]}}"}
    )


async def test_shared_files_lie_under_the_repositorys_own(github, repo, shared, bot, contract):
    github.maintainer.push(repo, {response_path("timeout"): "Our own words.\n"})
    issue = await bot.opened(repo, f"{QUOTA}\n\n{TIMEOUT}")
    assert all(
        words in issue.comments[0].body for words in ("Ask for more", "Our own words.", "Shared words.")
    )
    assert issue.labels == ["sure", "maybe"]

    github.maintainer.push(shared, {response_path("quota"): response("widget quota", "Changed for all.")})
    assert "Changed for all." in (await bot.opened(repo)).comments[0].body


async def test_a_fault_names_its_layer(github, repo, shared, bot):
    told = []
    bot.restart(on_fault=lambda _, fault: told.append(fault.path))
    github.maintainer.push(shared, {response_path("quota"): response("widget quota", "TODO: write it.")})
    assert (await bot.opened(repo, f"{QUOTA}\n\n{TIMEOUT}")).labels == ["maybe"]
    assert told == [f"{SHARED}:{response_path('quota')}"]


@pytest.mark.parametrize(
    ("name", "why"), [("example/missing", "does not exist"), ("other/shared", "another owner")]
)
async def test_nothing_is_written_without_the_shared_files(github, repo, bot, name, why):
    github.add_repository("other/shared", files=FILES)
    github.maintainer.push(repo, FILES | {SETTINGS: f"extends: {name}"})
    reason = await bot.writes_nothing(github.reporter.open_issue(repo, "It fails", QUOTA))
    assert name in reason and why in reason
    assert not any("/other/" in call.path for call in github.calls)


async def test_only_the_app_can_extend_a_private_repository(github, repo, bot):
    github.add_repository("example/private", files=FILES, private=True)
    github.maintainer.push(repo, {SETTINGS: "extends: example/private"})
    outcome = await bot.handle(github.reporter.open_issue(repo, "It fails", QUOTA))
    assert outcome.posted == (bot.records is not None) != ("only public" in outcome.reason)


async def test_an_outage_or_a_passing_404_there_costs_no_reply(github, repo, bot):
    bot.restart(fresh_seconds=60)
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    github.faults.add("error", on=f"{SHARED}/contents", status=502)
    with pytest.raises(Transient):
        await bot.handle(issue)
    # The folder, the tree and the repository itself are asked for before a 404 is believed.
    github.faults.add("error", on=SHARED, status=404, times=3)
    assert ((await bot.handle(issue)).retry_after, issue.comments) == (0, [])
    assert (await bot.handle(issue)).posted
