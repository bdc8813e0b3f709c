import asyncio

import pytest

from tests.support.service import KNOWN_CAUSE, is_answered


async def open_issues(services, github, repo, count):
    issues = [github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(count)]
    await asyncio.gather(*(services[n % len(services)].deliver(it.delivery) for n, it in enumerate(issues)))
    return issues


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize("kind", ["primary", "secondary"])
async def test_a_rate_limit_holds_its_installation_and_no_other(start, github, repo, kind, status):
    service = await start()
    github.faults.add(kind, on="POST .*/comments$", status=status, seconds=2)
    first = await open_issues([service], github, repo, 1)
    limit = await github.wait_for_async(lambda: next((c for c in github.calls if c.status == status), None))
    later = await open_issues([service], github, repo, 3)
    others = await open_issues([service], github, github.add_repository("other/provider"), 1)
    await service.idle()
    assert all(map(is_answered, first + later + others))
    after = [call for call in github.writes if call.at > limit.at]
    assert after[0].installation != limit.installation
    assert min(call.at for call in after if call.installation == limit.installation) >= limit.at + 2


async def test_a_hold_outlasts_a_restart(start, database_url, github, repo):
    service = await start(database_url)
    github.faults.add("secondary", on="POST .*/comments$", seconds=2)
    issues = await open_issues([service], github, repo, 1)
    limit = await github.wait_for_async(lambda: next((c for c in github.calls if c.status == 403), None))
    await service.stop()
    service = await start(database_url)
    issues += await open_issues([service], github, repo, 1)
    await service.idle()
    assert all(map(is_answered, issues))
    assert min(call.at for call in github.calls if call.installation and call.at > limit.at) >= limit.at + 2


async def test_processes_share_one_pace(start, postgres_url, github, repo):
    services = [await start(postgres_url, writes_per_minute=600) for _ in range(3)]
    issues = await open_issues(services, github, repo, 12)
    await services[0].idle()
    assert all(map(is_answered, issues))
    times = [call.at for call in github.writes]
    # A burst of 3, one more for the time that a call takes to arrive, then ten a second.
    assert times[-1] - times[0] >= (len(times) - 4) * 0.1 - 0.2


async def test_the_plan_is_made_after_the_wait(start, github, repo):
    service = await start(writes_per_minute=40)
    await open_issues([service], github, repo, 2)
    await github.wait_for_async(lambda: len(github.writes) >= 3)
    [waiting] = await open_issues([service], github, repo, 1)
    await asyncio.sleep(0.4)
    github.maintainer.comment(waiting, "Use an RSA key.")
    await service.idle()
    assert not waiting.bot_comments
