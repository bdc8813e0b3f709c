"""Links to earlier issues, in the App and in the workflow."""

from datetime import UTC, datetime

from tests.support.jobs import NOTHING, QUOTA, SETTINGS
from tests.support.standin.state import Milestone

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
VERSION = "+ provider registry.terraform.io/example/example v{}\n\n"


def locked(name="web-1", what="resized while a snapshot is pending"):
    return f"```\nError: updating Pool ({name}): PoolLocked: Pool {name} cannot be {what}.\n```"


def searches(github):
    return [call for call in github.calls if call.path == "/search/issues"]


async def test_an_issue_from_before_the_bot_is_found_with_one_search(github, repo, bot):
    original = github.add_issue(repo, "@everyone `x` ![a](https://example.com/a.png)", locked("db-2"))
    github.add_issue(repo, "Look-alike", locked(what="resized or deleted while a snapshot is pending in it"))
    issue = await bot.opened(repo, locked())
    github.maintainer.label(issue, "bug")
    await bot.handle(issue)

    [comment] = issue.comments
    assert f"- `{github.web_url}/{repo.full_name}/issues/1` (open): `@everyone 'x' ![a]" in comment.body
    assert "/issues/2" not in comment.body
    assert (issue.labels, original.comments, len(searches(github))) == (["bug"], [], 1)


async def test_an_issue_without_a_signature_costs_no_search(github, repo, bot):
    for body in (NOTHING, "Error: context deadline exceeded", "Error: Plugin did not respond", "It drifts."):
        await bot.opened(repo, body)
    await bot.handle(github.reporter.open_issue(repo, "Feature request: resizing", locked()))
    github.maintainer.push(repo, {SETTINGS: "disable: [earlier-issue, fixed-in-later-release]"})
    await bot.opened(repo, locked())
    assert searches(github) == []


async def test_an_older_version_is_told_the_release_and_a_newer_one_of_a_regression(github, repo, bot):
    fixed = github.add_issue(repo, "Resizing fails", locked("db-2"), state="closed", created_at=LONG_AGO)
    fixed.milestone = Milestone("v2.10.0", closed_at=LONG_AGO)
    older, newer, unknown = [
        await bot.opened(repo, lead + locked())
        for lead in (VERSION.format("2.9.1"), VERSION.format("2.10.0"), "")
    ]
    assert ('version = ">= 2.10.0, < 3.0.0"' in older.comments[0].body, older.labels) == (
        True,
        ["possible-cause"],
    )
    assert ("may be a regression" in newer.comments[0].body, newer.labels) == (True, [])
    assert "(fixed)" in unknown.comments[0].body and "2.10.0" not in unknown.comments[0].body


async def test_the_note_is_left_out_beside_a_certain_cause(github, repo, bot):
    github.add_issue(repo, "Quota", QUOTA)
    issue = await bot.opened(repo, QUOTA)
    assert "Known cause" in issue.comments[0].body and "reported before" not in issue.comments[0].body


async def test_what_happens_to_the_earlier_issue_does_not_change_a_posted_reply(github, repo, bot):
    original = github.add_issue(repo, "Resizing fails", locked("db-2"))
    issue = await bot.opened(repo, locked())
    github.maintainer.close(original, "not_planned")
    bot.restart()
    github.reporter.close(issue)
    github.reporter.reopen(issue)
    await bot.writes_nothing(issue)
    assert "(open)" in issue.comments[0].body


async def test_running_out_of_searches_delays_the_link_and_nothing_else(github, repo, bot):
    github.add_issue(repo, "Resizing fails", locked("db-2"))
    github.limits.searches = 0
    waiting = github.reporter.open_issue(repo, "It fails", locked())
    outcome = await bot.handle(waiting)
    assert (waiting.comments, 0 < outcome.retry_after <= 62) == ([], True)

    answered = await bot.opened(repo, QUOTA)
    assert (len(answered.comments), answered.labels) == (1, ["known-cause"])
