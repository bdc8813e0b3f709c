"""What the bot does on an issue, as the App and as a workflow."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.jobs import NOTHING, QUOTA, SETTINGS, TIMEOUT, response, response_path


async def test_one_comment_then_its_labels_and_nothing_the_second_time(github, repo, bot, contract):
    issue = github.reporter.open_issue(repo, "It fails", f"{TIMEOUT}\n\n{QUOTA}")
    opened = issue.delivery
    outcome = await bot.handle(opened)
    [comment] = issue.comments
    assert (outcome.posted, outcome.findings) == (True, ("quota", "timeout"))
    assert comment.body.startswith(outcome.comment) and "Ask for more in `north`." in comment.body
    assert issue.labels == ["known-cause", "possible-cause"]
    assert github.writes[0].path.endswith("/comments")
    assert await bot.writes_nothing(opened) == "already replied"


async def test_a_new_label_gets_a_colour_and_an_existing_one_keeps_its_own(github, repo, bot):
    github.maintainer.label(github.add_issue(repo, "Earlier", ""), "Possible-Cause")
    await bot.opened(repo, f"{QUOTA}\n\n{TIMEOUT}")
    made, kept = repo.labels["known-cause"], repo.labels["possible-cause"]
    assert made.color != "ededed" and made.description
    assert (kept.color, kept.description) == ("ededed", None)


async def test_with_warm_caches_a_reply_costs_four_calls_and_a_silence_none(github, repo, app_bot):
    app_bot.restart(fresh_seconds=60)
    await app_bot.opened(repo)
    github.calls.clear()
    await app_bot.opened(repo, NOTHING)
    assert github.calls == []
    issue = await app_bot.opened(repo)
    github.maintainer.edit_comment(issue.comments[0], issue.comments[0].body)
    echo = issue.delivery
    echo.payload["action"] = "created"
    assert (await app_bot.handle(echo)).reason == "the comment is the bot's own"
    assert [call.method for call in github.calls] == ["GET", "GET", "POST", "POST"]


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda github, issue: github.reporter.close(issue), "the issue is closed"),
        (lambda github, issue: github.maintainer.lock(issue), "the issue is locked"),
        (lambda github, issue: github.maintainer.comment(issue, "Looking."), "a maintainer has answered"),
        (lambda github, issue: github.reporter.edit(issue, body=NOTHING), "no known cause"),
    ],
)
async def test_a_late_job_goes_by_the_issue_as_it_is_now(github, repo, bot, act, reason):
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    opened = issue.delivery
    act(github, issue)
    assert await bot.writes_nothing(opened) == reason


async def test_a_private_members_answer_counts_and_a_strangers_does_not(github, repo, bot):
    repo.roles["insider"] = "triage"
    repo.private_members.add("insider")
    for login, replies in (("insider", 0), ("stranger", 1), ("other[bot]", 1)):
        issue = github.reporter.open_issue(repo, "It fails", QUOTA)
        opened = issue.delivery
        github.person(login).comment(issue, "Hello.")
        await bot.handle(opened)
        assert len(issue.comments) == 1 + replies


async def test_an_old_issue_and_a_bots_issue_get_no_reply(github, repo, bot):
    week_ago = datetime.now(UTC) - timedelta(days=7)
    old = github.add_issue(repo, "It fails", NOTHING, created_at=week_ago)
    assert await bot.writes_nothing(github.reporter.edit(old, body=QUOTA)) == "the issue is over 7 days old"
    assert await bot.writes_nothing(github.person("x[bot]").open_issue(repo, "T", QUOTA)) == "opened by a bot"
    young = github.add_issue(repo, "It fails", NOTHING, created_at=week_ago + timedelta(hours=1))
    assert (await bot.handle(github.reporter.edit(young, body=QUOTA))).posted


async def test_edits_update_retract_and_restore_the_one_comment(github, repo, bot, contract):
    issue = await bot.opened(repo, labels=["bug"])
    [comment] = issue.comments
    await bot.handle(github.reporter.edit(issue, body=TIMEOUT))
    assert "Try again later." in comment.body and "Ask for more" not in comment.body
    assert issue.labels == ["bug", "possible-cause"]

    await bot.handle(github.reporter.edit(issue, body=NOTHING))
    notice, _, folded = comment.body.partition("<details>")
    assert "no longer applies" in notice and "Try again later." in folded
    assert issue.labels == ["bug"]
    await bot.writes_nothing(github.reporter.edit(issue, body=NOTHING + " again"))

    await bot.handle(github.reporter.edit(issue, body=QUOTA))
    assert "<details>" not in comment.body
    assert (issue.comments, issue.labels) == ([comment], ["bug", "known-cause"])


async def test_an_edit_that_changes_no_finding_writes_nothing(github, repo, bot):
    issue = await bot.opened(repo, f"Hello.\n\n{QUOTA}")
    await bot.writes_nothing(github.reporter.edit(issue, body=f"Hello.\r\n\r\n{QUOTA}\r\n"))
    await bot.writes_nothing(github.reporter.edit(issue, body=f"Hello, all.\n\n{QUOTA}"))
    github.maintainer.push(repo, {response_path("quota"): response("widget quota", "Reworded.")})
    await bot.writes_nothing(github.reporter.close(issue))
    await bot.writes_nothing(github.reporter.reopen(issue))


async def test_a_rewording_alone_updates_nothing(github, repo, bot):
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    opened = issue.delivery
    await bot.handle(opened)
    github.maintainer.push(repo, {response_path("quota"): response("widget quota", "Reworded.")})
    await bot.writes_nothing(opened)
    await bot.writes_nothing(github.reporter.edit(issue))


@pytest.mark.parametrize(
    "change",
    [
        {SETTINGS: "disable: [timeout]"},
        {SETTINGS: "shadow: [timeout]"},
        {SETTINGS: "min_certainty: certain"},
        {SETTINGS: "skip: {authors: [reporter]}"},
        {SETTINGS: "mode: off"},
        {SETTINGS: "mode: shadow"},
        {SETTINGS: "mode: ["},
        {response_path("timeout"): "---\nbroken"},
        {response_path("timeout"): None},
    ],
)
async def test_a_response_that_is_off_or_broken_retracts_nothing(github, repo, app_bot, change):
    issue = await app_bot.opened(repo, TIMEOUT)
    github.maintainer.push(repo, change)
    await app_bot.writes_nothing(github.reporter.edit(issue, body=f"{TIMEOUT}\n\nA typo fixed."))


async def test_a_label_that_someone_removed_stays_off(github, repo, bot):
    issue = await bot.opened(repo)
    await bot.writes_nothing(github.maintainer.unlabel(issue, "known-cause"))
    for body in (NOTHING, QUOTA):
        await bot.handle(github.reporter.edit(issue, body=body))
    assert issue.labels == []


async def test_a_label_that_someone_else_added_stays_on(github, repo, bot):
    issue = await bot.opened(repo, labels=["Known-Cause"])
    await bot.handle(github.reporter.edit(issue, body=NOTHING))
    assert "no longer applies" in issue.comments[0].body
    assert issue.labels == ["Known-Cause"]


async def test_a_deleted_comment_is_not_posted_again(github, repo, bot):
    issue = await bot.opened(repo)
    await bot.writes_nothing(github.maintainer.delete_comment(issue.comments[0]))
    assert await bot.writes_nothing(github.reporter.edit(issue, body=TIMEOUT)) == "someone deleted the reply"


async def test_the_records_know_of_a_deleted_comment_that_had_no_label(github, repo, app_bot):
    github.maintainer.push(repo, {SETTINGS: "labels: {certain: [], likely: []}"})
    issue = await app_bot.opened(repo)
    github.maintainer.delete_comment(issue.comments[0])
    app_bot.restart()
    await app_bot.writes_nothing(github.reporter.edit(issue, body=TIMEOUT))


@pytest.mark.parametrize("edit", [lambda body: f"Not quite.\n\n{body}", lambda body: "All new words."])
async def test_an_edited_comment_is_left_as_it_is(github, repo, bot, edit):
    issue = await bot.opened(repo)
    await bot.writes_nothing(github.maintainer.edit_comment(issue.comments[0], edit(issue.comments[0].body)))
    await bot.writes_nothing(github.reporter.edit(issue, body=NOTHING))
    await bot.writes_nothing(github.reporter.edit(issue, body=TIMEOUT))


async def test_a_pasted_marker_means_nothing_and_another_bots_blocks(github, repo, bot):
    reply = (await bot.opened(repo)).comments[0].body
    for login, replies in (("stranger", 1), ("other[bot]", 0)):
        issue = github.reporter.open_issue(repo, "It fails", QUOTA)
        opened = issue.delivery
        pasted = github.person(login).comment(issue, reply)
        await bot.handle(opened)
        assert (len(issue.comments), pasted.body) == (1 + replies, reply)


async def test_a_transferred_issue_keeps_its_one_comment(github, repo, app_bot):
    issue = await app_bot.opened(repo)
    moved = github.maintainer.transfer(issue, github.add_repository(f"{repo.owner.login}/other"))
    await app_bot.handle(moved)
    assert len(moved.comments) == 1


async def test_an_event_that_is_not_the_reporters_posts_nothing_on_an_earlier_issue(github, repo, app_bot):
    issue = github.add_issue(repo, "It fails", QUOTA, labels=["bug"])
    await app_bot.writes_nothing(github.maintainer.unlabel(issue, "bug"))
    assert github.calls == []


async def test_shadow_mode_gives_the_reply_and_writes_nothing(github, repo, bot):
    github.maintainer.push(repo, {SETTINGS: "mode: shadow"})
    outcome = await bot.handle(github.reporter.open_issue(repo, "It fails", QUOTA))
    assert (outcome.reason, outcome.shadowed) == ("shadow mode, or it would have replied", ("quota",))
    assert "Ask for more" in outcome.comment
    assert github.writes == []


async def test_a_dry_run_writes_nothing_even_on_command(github, repo, bot):
    bot.restart(dry_run=True)
    issue = await bot.opened(repo)
    github.maintainer.comment(issue, "/firstreply timeout")
    assert (await bot.handle(issue)).shadowed == ("timeout",)
    assert github.writes == []


async def test_a_response_in_shadow_stays_out_of_a_live_reply(github, repo, bot):
    github.maintainer.push(repo, {SETTINGS: "shadow: [quota]"})
    issue = github.reporter.open_issue(repo, "It fails", f"{QUOTA}\n\n{TIMEOUT}")
    outcome = await bot.handle(issue)
    assert (outcome.findings, outcome.shadowed, issue.labels) == (
        ("timeout",),
        ("quota",),
        ["possible-cause"],
    )
