"""A job whose lookup failed runs again later, and holds up nothing meanwhile."""

from bot.store.database import open_database, run_sql
from tests.support.service import KNOWN_CAUSE, is_answered

EXTENDS = {".github/firstreply.yml": "extends: example/shared"}


async def reruns(url):
    async with open_database(url) as database:
        return await database.run(lambda it: run_sql(it, "SELECT payload FROM reruns").scalars().all())


async def test_a_job_that_waits_for_a_rerun_keeps_no_text_and_outlasts_a_restart(start, database_url, github):
    repo = github.add_repository("example/provider", EXTENDS)
    service = await start(database_url, first_rerun=1)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    await service.deliver(issue.delivery)
    await service.idle()
    await service.stop()
    [payload] = await reruns(database_url)
    assert "ed25519" not in payload and not issue.comments

    github.add_repository("example/shared", {".github/firstreply.yml": "mode: live"})
    await start(database_url)

    await github.wait_for_async(lambda: is_answered(issue))


async def test_the_issues_other_jobs_do_not_wait_for_a_rerun(start, database_url, github):
    repo = github.add_repository("example/provider", EXTENDS)
    service = await start(database_url, first_rerun=3600)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    await service.deliver(issue.delivery)
    await service.idle()
    github.add_repository("example/shared", {".github/firstreply.yml": "mode: live"})

    await service.deliver(github.reporter.edit(issue, title="Still no Linux VM"))

    await github.wait_for_async(lambda: is_answered(issue))


async def test_reruns_come_to_an_end(start, sqlite_url, github, monkeypatch, capsys):
    monkeypatch.setattr("bot.service.worker._MAX_RERUNS", 2)
    repo = github.add_repository("example/provider", EXTENDS)
    service = await start(first_rerun=0)
    await service.deliver(github.reporter.open_issue(repo, *KNOWN_CAUSE).delivery)
    log = []

    def jobs_done():
        log.extend(capsys.readouterr().err.splitlines())
        return [line for line in log if "job done" in line]

    await github.wait_for_async(lambda: len(jobs_done()) == 3)
    await service.idle()

    assert ['"rerun": true' in line for line in jobs_done()] == [True, True, False]
    assert await reruns(sqlite_url) == []
