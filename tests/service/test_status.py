import asyncio

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.store.database import open_database
from tests.support.service import KNOWN_CAUSE, is_answered


async def scrape(http, service):
    async with http.get(f"{service.url}/metrics") as answer:
        text = await answer.text()
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return text, {(it.name.removeprefix("firstreply_"), *it.labels.values()): it.value for it in samples}


async def test_metrics_count_the_work_and_name_no_repository(start, database_url, http, github, repo):
    service = await start(database_url, api_timeout=60)
    await service.deliver(github.reporter.open_issue(repo, *KNOWN_CAUSE).delivery)
    await service.idle()
    github.faults.add("hang", on="timeline", seconds=60)
    await service.deliver(github.reporter.open_issue(repo, *KNOWN_CAUSE).delivery)
    await http.post(f"{service.url}/webhook", headers={"X-GitHub-Event": "made-up"})
    text, values = await scrape(http, service)
    assert values["deliveries_total", "issues", "stored"] == 2
    assert values["deliveries_total", "other", "bad_signature"] == 1
    assert values[("queue_depth",)] == 1
    assert values[("queue_age_seconds",)] > 0
    assert values[("time_to_reply_seconds_count",)] == 1
    assert values["findings_total", "live", "azure-ssh-key-ed25519"] == 1
    assert values["api_calls_total", "POST", "/repos/{repo}/issues/{number}/comments", "201"] == 1
    assert 4900 < values["api_quota_remaining", str(repo.installation.id)] < 5000
    assert repo.name not in text and "made-up" not in text


async def test_healthz_fails_when_the_worker_dies(start, http):
    service = await start()
    async with http.get(f"{service.url}/healthz") as answer:
        assert (answer.status, await answer.json()) == (
            200,
            {"status": "ok", "database": "ok", "worker": "ok"},
        )
    [worker] = [task for task in asyncio.all_tasks() if task.get_coro().__qualname__ == "Worker.work"]
    worker.cancel()
    async with http.get(f"{service.url}/healthz") as answer:
        assert (answer.status, (await answer.json())["worker"]) == (503, "failing")


@pytest.mark.parametrize("table", ["replies", "decisions", "recent_writes"])
async def test_healthz_fails_while_jobs_keep_failing_on_the_database(
    start, database_url, http, github, repo, table
):
    async def health_becomes(status):
        async with asyncio.timeout(20):
            while True:
                async with http.get(f"{service.url}/healthz") as answer:
                    if answer.status == status:
                        return await answer.json()
                await asyncio.sleep(0.05)

    async def rename(old, new):
        await database.run(lambda it: it.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}").close())

    service = await start(database_url)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    async with open_database(database_url) as database:
        await rename(table, "elsewhere")
        assert await service.deliver(issue.delivery) == 202
        assert (await health_becomes(503))["database"] == "failing"
        await rename("elsewhere", table)
    await health_becomes(200)
    assert is_answered(issue)
