"""`firstreply log` on what the real service decided."""

import asyncio
import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.planning.feedback import Feedback, IssueRef
from bot.store.database import open_database
from bot.store.log import DecisionLog, LogEntry, LogFilter
from bot.store.records import Records
from tests.support.service import KNOWN_CAUSE, NO_CAUSE

RESPONSE = "azure-ssh-key-ed25519"
ISSUE = IssueRef(installation=1, repository_id=2**40, repository="O/r", number=7)
DAY = 86_400


def log(url, *arguments):
    command = [sys.executable, "-m", "bot", "log", *arguments]
    return subprocess.run(command, env=os.environ | {"DATABASE_URL": url}, capture_output=True, text=True)


async def read(database, **wanted):
    return [entry async for entry in DecisionLog(database).read(LogFilter(**wanted))]


async def test_replies_and_silences_are_listed_newest_first_with_no_issue_text(
    start, database_url, github, repo
):
    service = await start(database_url)
    shadow = github.add_repository("other/shadow", {".github/firstreply.yml": "mode: shadow"})
    texts = [(repo, NO_CAUSE), (repo, KNOWN_CAUSE), (shadow, KNOWN_CAUSE)]
    for where, text in texts:
        issue = github.reporter.open_issue(where, *text)
        await service.deliver(issue.delivery)
        await service.idle()
    await service.deliver(github.reporter.close(issue))
    await service.idle()

    done = await asyncio.to_thread(log, database_url, "--json")

    withheld, replied, silent = map(json.loads, done.stdout.splitlines())
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ", replied.pop("at"))
    assert replied == {
        "repository": repo.full_name,
        "number": 2,
        "findings": [RESPONSE],
        "labels": ["known-cause"],
        "reason": "replied",
    }
    assert (silent["number"], silent["findings"], silent["labels"]) == (1, [], []) and silent["reason"]
    assert (withheld["findings"], withheld["shadowed"]) == ([], [RESPONSE])
    assert "shadow mode" in withheld["reason"]
    assert not any(title in done.stdout for _, (title, _) in texts)
    one = await asyncio.to_thread(log, database_url, f"{repo.full_name}#2", "--since", "2020-01-01")
    assert one.stdout.endswith(f"Z  {repo.full_name}#2  replied  findings: {RESPONSE}  labels: known-cause\n")
    assert one.stdout.count("\n") == 1


@pytest.mark.parametrize(
    ("kind", "on"),
    [("error", r"issues/\d+/labels$"), ("unseen", r"issues/\d+/labels$"), ("kept", "POST .*/comments$")],
)
async def test_a_reply_that_took_two_attempts_is_logged_with_its_finding(
    start, sqlite_url, github, repo, kind, on
):
    github.faults.add(kind, on=on)
    service = await start()
    await service.deliver(github.reporter.open_issue(repo, *KNOWN_CAUSE).delivery)
    await service.idle()

    async with open_database(sqlite_url) as database:
        entries = await read(database)
    assert {id for entry in entries for id in entry.findings} == {RESPONSE}
    assert [label for entry in entries for label in entry.labels] == ["known-cause"]


async def test_a_job_that_failed_or_found_its_issue_gone_is_logged(start, sqlite_url, github, repo):
    repo.installation.permissions = repo.installation.permissions | {"issues": "read"}
    service = await start()
    refused, gone = (github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(2))
    deliveries = [refused.delivery, gone.delivery]
    github.maintainer.delete(gone)
    for delivery in deliveries:
        await service.deliver(delivery)
        await service.idle()

    async with open_database(sqlite_url) as database:
        deleted, failed = (entry.reason for entry in await read(database))
    assert "deleted" in deleted and failed.startswith("the job failed: ") and "403" in failed


async def test_each_filter_and_the_end_after_90_days(database_url, monkeypatch):
    monkeypatch.setattr("bot.store.log._ROWS_AT_ONCE", 2)
    other = replace(ISSUE, repository_id=3, repository="p/q")
    entries = [
        LogEntry(at=1 * DAY, issue=ISSUE, reason="replied", findings=("a_b", "rule"), labels=("größe",)),
        LogEntry(at=2 * DAY, issue=ISSUE, reason="nothing"),
        LogEntry(at=3 * DAY, issue=replace(ISSUE, number=8), reason="replied", findings=("a-b", "a_b2")),
        LogEntry(at=4 * DAY, issue=other, reason="shadow mode", shadowed=("a_b",)),
        LogEntry(at=5 * DAY, issue=replace(other, number=9), reason="labelled", findings=("rule",)),
    ]
    async with open_database(database_url) as database:
        for entry in entries:
            await DecisionLog(database).add(entry)
        records = Records(database)
        wrong = Feedback(comment_id=1, responses={"a_b": None}, wrong=("a_b",), label_rules={"rule": False})
        await records.record_feedback(ISSUE, wrong, DAY)
        await records.record_feedback(
            entries[4].issue, Feedback(comment_id=None, responses={}, label_rules={"rule": True}), DAY
        )

        async def days(**wanted):
            return [entry.at // DAY for entry in await read(database, **wanted)]

        assert await read(database) == entries[::-1]
        assert await days(repository="o/R") == [3, 2, 1]
        assert await days(repository="o/r", number=7) == [2, 1]
        assert await days(since=4 * DAY) == [5, 4]
        assert await days(response="a_b") == [4, 1]
        assert await days(rejected=True) == [5, 1]
        assert await days(rejected=True, response="rule") == [5]
        await records.prune(93.5 * DAY)
        assert await days() == [5, 4]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["just-a-name"], "OWNER/REPO"), (["--since", "soon"], "--since"), ([], "DATABASE_URL")],
)
def test_bad_input_gets_one_line(sqlite_url, arguments, named):
    done = log(sqlite_url, *arguments)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert named in done.stderr


async def test_a_rules_label_that_a_person_removes_counts_as_rejected(start, sqlite_url, github):
    rule = "---\nkind: label\ntitle: Cogs\nlabels: [cog]\nwhen: [{text: cog}]\n---\n"
    repo = github.add_repository(files={".github/firstreply/cogs.md": rule})
    service = await start()
    kept, removed = (github.reporter.open_issue(repo, "Please add a cog") for _ in range(2))
    for delivery in (
        lambda: kept.delivery,
        lambda: removed.delivery,
        lambda: github.maintainer.unlabel(removed, "cog"),
    ):
        await service.deliver(delivery())
        await service.idle()

    async with open_database(sqlite_url) as database:
        [entry] = await read(database, rejected=True)
    assert (entry.issue.number, entry.findings, entry.labels) == (removed.number, ("cogs",), ("cog",))
