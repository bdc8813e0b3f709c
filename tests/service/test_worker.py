import asyncio
import json
import time

import pytest

from bot.service.timings import Timings
from bot.store.database import open_database, run_sql
from bot.store.parked_jobs import failed_jobs, retry_failed_jobs
from tests.support.service import KNOWN_CAUSE, NO_CAUSE, is_answered

COMMENT, LABELS = r"POST .*/comments$", r"POST .*/issues/\d+/labels$"


async def answer(service, github, repo):
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    assert await service.deliver(issue.delivery) == 202
    await service.idle()
    return issue


@pytest.mark.parametrize("kind", ["error", "html", "drop", "hang", "kept", "kept-hang", "late"])
async def test_every_kind_of_fault_on_every_call_ends_in_one_reply(start, github, repo, kind):
    for call in ("access_tokens", "GET /app$", "GET .*/contents", "GET .*/timeline", COMMENT, LABELS):
        github.faults.add(kind, on=call, seconds=0.1)
    issue = await answer(await start(settle=0.4), github, repo)
    assert is_answered(issue)
    assert sum(call.fault == kind for call in github.calls) == 6
    assert not [call for call in github.writes if call.method == "DELETE"]


async def test_a_write_that_outlasts_our_timeout_is_not_repeated(start, github, repo):
    github.faults.add("kept-hang", on=COMMENT, seconds=60)
    assert is_answered(await answer(await start(api_timeout=0.7), github, repo))


async def test_no_job_touches_an_issue_while_its_write_may_still_land(start, database_url, github, repo):
    service = await start(database_url)
    github.faults.add("late", on=COMMENT, seconds=0.5)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    await asyncio.gather(*(service.deliver(issue.delivery) for _ in range(3)))
    await service.idle()
    assert is_answered(issue)
    assert sum(call.path.endswith("/comments") for call in github.writes) == 1


def test_retries_start_within_two_seconds_double_and_last_a_day():
    timings = Timings()
    waits = [timings.back_off(failures) for failures in range(200) if timings.has_retries_left(failures)]
    assert waits[:7] == [0.5, 1, 2, 4, 8, 16, 32]
    assert waits == sorted(waits) and waits[-1] == 1800
    assert 86_400 <= sum(waits) < 2 * 86_400


async def test_a_job_that_keeps_failing_is_kept_without_its_text_and_can_be_retried(
    start, database_url, github, repo
):
    github.faults.add("error", on="timeline", rate=1)
    service = await start(database_url, give_up_after=0.1)
    issue = await answer(service, github, repo)
    async with open_database(database_url) as database:
        [job] = await failed_jobs(database)
        assert job.description == f"{repo.full_name}#{issue.number} (issues.opened)"
        assert job.reason.startswith("gave up after 4 attempts: GET")
        rows = await database.run(lambda it: it.exec_driver_sql("SELECT * FROM failed_jobs").all())
        assert "ed25519" not in str(rows)
        github.faults.clear()
        await retry_failed_jobs(database, [job.id])
        await service.idle()
        assert is_answered(issue)
        assert await failed_jobs(database) == []


async def test_an_expired_token_and_a_renamed_repository_are_followed(start, github, repo, monkeypatch):
    monkeypatch.setattr("bot.github.app._NEW_SECONDS", 0.2)
    service = await start()
    await answer(service, github, repo)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    github.expire_tokens()
    github.rename(repo, "renamed")
    await service.deliver(issue.delivery)
    await service.idle()
    assert is_answered(issue)


@pytest.mark.parametrize("fate", ["deleted", "transferred", "locked", "suspended"])
async def test_an_issue_out_of_reach_ends_its_job_with_a_reason(
    start, sqlite_url, github, repo, fate, capsys
):
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    opened = issue.delivery
    {
        "deleted": lambda: github.maintainer.delete(issue),
        "transferred": lambda: github.maintainer.transfer(issue, github.add_repository("other/place")),
        "locked": lambda: github.maintainer.lock(issue),
        "suspended": lambda: setattr(repo.installation, "suspended", True),
    }[fate]()
    service = await start()
    await service.deliver(opened)
    await service.idle()
    [end] = [line for line in map(json.loads, capsys.readouterr().err.splitlines()) if "job" in line["event"]]
    assert fate in end["reason"]
    assert not github.writes
    async with open_database(sqlite_url) as database:
        assert await failed_jobs(database) == []


async def test_a_missing_permission_keeps_the_job_for_a_retry(start, sqlite_url, github, repo):
    repo.installation.permissions = repo.installation.permissions | {"issues": "read"}
    await answer(await start(), github, repo)
    async with open_database(sqlite_url) as database:
        [job] = await failed_jobs(database)
    assert "403" in job.reason


async def test_one_slow_issue_holds_up_no_other(start, database_url, github, repo):
    service = await start(database_url, api_timeout=60)
    slow, other = (github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(2))
    github.faults.add("hang", on=f"/issues/{slow.number}(/|$)", rate=1, seconds=60)
    await service.deliver(slow.delivery)
    await service.deliver(other.delivery)
    await github.wait_for_async(lambda: is_answered(other))
    assert not slow.comments


async def test_a_flood_in_one_repository_holds_up_no_other(start, database_url, github, repo):
    service = await start(database_url, api_timeout=60)
    github.faults.add("hang", on=f"{repo.full_name}/issues", rate=1, seconds=60)
    flood = [github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(250)]
    await asyncio.gather(*(service.deliver(issue.delivery) for issue in flood))
    neighbour = github.reporter.open_issue(github.add_repository(f"{repo.owner.login}/next"), *KNOWN_CAUSE)
    await service.deliver(neighbour.delivery)
    await github.wait_for_async(lambda: is_answered(neighbour))


async def test_with_warm_caches_a_reply_costs_five_calls_at_most_and_silence_none(start, github, repo):
    service = await start()
    await answer(service, github, repo)
    github.calls.clear()
    await service.deliver(github.reporter.open_issue(repo, *NO_CAUSE).delivery)
    await service.idle()
    assert not [call for call in github.calls if call.installation]
    assert is_answered(await answer(service, github, repo))
    assert len([call for call in github.calls if call.installation]) <= 5


async def test_no_issue_text_stays_in_the_files_or_the_log(start, github, repo, tmp_path, capsys):
    service = await start()
    title, body = KNOWN_CAUSE
    await service.deliver(
        github.reporter.open_issue(repo, title, "a private remark " * 900 + "\n\n" + body).delivery
    )
    await service.idle()
    deadline = time.monotonic() + 10
    while any(b"private remark" in path.read_bytes() for path in tmp_path.iterdir()):
        assert time.monotonic() < deadline
        await asyncio.sleep(0.05)
    log = capsys.readouterr().err
    assert "azure-ssh-key-ed25519" in log
    for secret in ("private remark", title, github.app.webhook_secret, "ghs_", "PRIVATE KEY"):
        assert secret not in log


async def test_old_rows_are_pruned(start, database_url):
    left = "SELECT (SELECT count(*) FROM failed_jobs) + (SELECT count(*) FROM caught_up)"
    async with open_database(database_url) as database:

        def add_old_and_new(connection):
            for id, at in enumerate([time.time() - 31 * 86_400, time.time()]):
                run_sql(connection, "INSERT INTO caught_up VALUES (:id, :at)", id=str(id), at=at)
                run_sql(
                    connection,
                    "INSERT INTO failed_jobs VALUES (:id, '', '', 0, :at, '', '', '')",
                    id=id,
                    at=at,
                )

        await database.run(add_old_and_new)
        await start(database_url)
        async with asyncio.timeout(10):
            while await database.run(lambda connection: run_sql(connection, left).scalar()) != 2:
                await asyncio.sleep(0.02)


async def test_a_dry_run_logs_its_findings_and_writes_nothing(start, github, repo, capsys):
    await answer(await start(dry_run=True), github, repo)
    assert not github.writes
    assert '"shadowed": ["azure-ssh-key-ed25519"]' in capsys.readouterr().err


async def test_a_dry_run_and_a_live_service_leave_each_others_jobs_alone(start, postgres_url, github, repo):
    dry, live = await start(postgres_url, dry_run=True), await start(postgres_url)
    tried = [await answer(dry, github, repo) for _ in range(3)]
    real = [await answer(live, github, repo) for _ in range(3)]
    assert all(map(is_answered, real))
    assert not any(issue.comments for issue in tried)
