"""How a reply's reception reaches the records."""

import time

from bot.jobs.feedback import LOOKS_PER_HOUR, ReactionPoll
from bot.store.stats import refused_commands, response_stats, shadowed_issues
from tests.support.jobs import QUOTA, SETTINGS, TIMEOUT


async def test_the_poll_counts_reactions_and_notices_what_no_webhook_told(
    github, repo, app, app_bot, contract
):
    gone, liked, deleted, unlabelled = [await app_bot.opened(repo) for _ in range(4)]
    github.maintainer.delete(gone)
    for login, content in (
        ("reporter", "+1"),
        ("stranger", "+1"),
        ("maintainer", "-1"),
        ("stranger", "eyes"),
    ):
        github.person(login).react(liked.comments[0], content)
    github.maintainer.delete_comment(deleted.comments[0])
    github.maintainer.unlabel(unlabelled, "known-cause")
    github.calls.clear()
    assert await ReactionPoll(app, app_bot.records).look_at_latest(10) == []
    [tally] = await response_stats(app_bot.database)
    assert (tally.replies, tally.thumbs_up, tally.thumbs_down) == (4, 2, 1)
    assert (tally.deleted, tally.labels_removed, tally.rejected) == (1, 1, 2)
    assert [call.method for call in github.calls] == ["GET"] * 8


async def test_the_poll_keeps_to_its_share_of_the_quota(github, repo, app, app_bot):
    for _ in range(10):
        await app_bot.opened(repo)
    github.calls.clear()
    poll = ReactionPoll(app, app_bot.records)
    for _ in range(LOOKS_PER_HOUR // 10 + 2):
        await poll.look_at_latest(10)
    assert len(github.calls) == 2 * LOOKS_PER_HOUR < 5000 * 0.05


async def test_the_poll_stands_back_when_quota_is_short(github, repo, app, app_bot):
    github.limits.per_hour = 12
    await app_bot.opened(repo)
    github.calls.clear()
    assert await ReactionPoll(app, app_bot.records).look_at_latest(10) == [
        "the quota is being kept for replies"
    ]
    assert github.calls == []


async def test_a_failed_look_raises_nothing_and_the_reply_stays_watched(github, repo, app, app_bot):
    await app_bot.opened(repo)
    github.faults.add("error", on="/timeline")
    [problem] = await ReactionPoll(app, app_bot.records).look_at_latest(10)
    assert "timeline" in problem
    assert len(await app_bot.records.take_due(time.time() + 60, 10)) == 1


async def test_only_a_reporters_close_with_no_maintainers_comment_counts(github, repo, app_bot):
    repo.roles["insider"] = "write"
    repo.private_members.add("insider")
    for commenter, closer, reopened, total in (
        ("stranger", "reporter", False, 1),
        ("maintainer", "reporter", False, 1),
        ("insider", "reporter", False, 1),
        ("stranger", "maintainer", False, 1),
        ("stranger", "reporter", True, 1),
    ):
        issue = await app_bot.opened(repo)
        github.person(commenter).comment(issue, "Hello.")
        await app_bot.handle(github.person(closer).close(issue))
        if reopened:
            await app_bot.handle(github.reporter.reopen(issue))
        assert (await response_stats(app_bot.database))[0].closed_by_reporter == total


async def test_the_bots_own_retraction_is_no_rejection(github, repo, app, app_bot):
    issue = await app_bot.opened(repo)
    await app_bot.handle(github.reporter.edit(issue, body="Never mind."))
    await ReactionPoll(app, app_bot.records).look_at_latest(10)
    [tally] = await response_stats(app_bot.database)
    assert (tally.replies, tally.edited, tally.labels_removed, tally.rejected) == (1, 0, 0, 0)


async def test_shadow_mode_records_only_what_would_have_been_posted(github, repo, app_bot):
    github.maintainer.push(repo, {SETTINGS: "mode: shadow"})
    answered = await app_bot.opened(repo, f"{QUOTA}\n\n{TIMEOUT}")
    closed = github.reporter.open_issue(repo, "It fails", QUOTA)
    opened = closed.delivery
    github.reporter.close(closed)
    await app_bot.handle(opened)
    github.maintainer.comment(closed, "/firstreply wrong")
    await app_bot.handle(closed)
    [listed] = await shadowed_issues(app_bot.database)
    assert (listed.number, listed.responses) == (answered.number, ("quota", "timeout"))
    assert [one.reason for one in await refused_commands(app_bot.database)] == [
        "nothing is written in shadow mode"
    ]
    assert await response_stats(app_bot.database) == []


async def test_reactions_are_asked_for_when_github_leaves_their_counts_out(
    github, repo, app, app_bot, monkeypatch
):
    whole = github.shapes.comment
    optional = ("reactions", "performed_via_github_app", "author_association")
    monkeypatch.setattr(
        github.shapes, "comment", lambda *given: {k: v for k, v in whole(*given).items() if k not in optional}
    )
    issue = await app_bot.opened(repo)
    github.maintainer.comment(issue, "/firstreply timeout")
    asked = issue.delivery
    await app_bot.handle(asked)
    await app_bot.writes_nothing(asked)
    github.reporter.react(issue.comments[0], "-1")
    await ReactionPoll(app, app_bot.records).look_at_latest(10)
    assert github.calls[-1].path.endswith("/reactions")
    assert [tally.thumbs_down for tally in await response_stats(app_bot.database)] == [1, 1]
