"""When a job looks something up, and what it does when that fails. The rulebook is in a sandbox throughout."""

import pytest

from bot.github.errors import UnknownOutcome
from bot.jobs import fetch_facts
from tests.support.jobs import SETTINGS, TIMEOUT

FAILURE = "```\nError: creating Sprocket: FlangeMisaligned: the flange rotor cannot mesh with a helical spindle\n```"
OTHER_FAILURE = (
    "```\nError: creating Cog: CogToothChipped: the pinion bracket was sheared by a reversed camshaft\n```"
)
BOTH = f"{FAILURE}\n\n{TIMEOUT}"


def searches(github):
    return sum(call.path == "/search/issues" for call in github.calls)


@pytest.fixture
def original(github, repo):
    return github.add_issue(repo, "The first report", FAILURE)


async def test_an_issue_costs_one_search_whatever_follows(github, repo, original, bot):
    issue = github.reporter.open_issue(repo, "It fails", FAILURE)
    opened = issue.delivery
    github.faults.add("error", on="POST .*/comments$")
    with pytest.raises(UnknownOutcome):
        await bot.handle(opened)
    assert (await bot.handle(opened)).findings == ("earlier-issue",)

    bot.restart()
    github.reporter.comment(issue, "Any news?")
    await bot.writes_nothing(issue)
    assert searches(github) == 1


async def test_an_issue_that_can_get_no_reply_costs_no_search(github, repo, original, bot):
    await bot.opened(repo, "It is slow.")
    await bot.opened(repo, f"This is a feature request.\n\n{FAILURE}")
    await bot.opened(repo, FAILURE, labels=["no-bot"])
    await bot.handle(github.reporter.close(original))
    await bot.handle(github.reporter.edit(original, title="Closed, and edited"))
    github.maintainer.push(repo, {SETTINGS: "disable: [earlier-issue, fixed-in-later-release]"})
    await bot.opened(repo, FAILURE)
    assert searches(github) == 0


async def test_only_a_change_to_the_failure_changes_what_was_looked_up(github, repo, original, bot):
    other = github.add_issue(repo, "Another report", OTHER_FAILURE)
    issue = await bot.opened(repo, FAILURE)
    github.maintainer.close(original)
    bot.restart()
    await bot.writes_nothing(github.reporter.edit(issue, body=f"Hello.\n\n{FAILURE}"))

    await bot.handle(github.reporter.edit(issue, body=OTHER_FAILURE))
    assert other.title in issue.comments[0].body and original.title not in issue.comments[0].body


async def test_a_note_that_gave_way_does_not_appear_with_a_follow_up(github, repo, original, bot):
    note = (
        "---\nkind: note\ntitle: On flanges\nwhen: [{error: flange}]\nyields_to: earlier-issue\n---\nText.\n"
    )
    github.maintainer.push(repo, {".github/firstreply/flanges.md": note})
    issue = await bot.opened(repo, FAILURE)
    assert "On flanges" not in issue.comments[0].body
    github.reporter.comment(issue, "Thanks.")
    await bot.writes_nothing(issue)


async def test_a_failed_lookup_retracts_nothing_and_holds_back_nothing(github, repo, original, bot):
    issue = await bot.opened(repo, FAILURE)
    bot.restart()
    github.faults.add("error", on="/search/")
    outcome = await bot.handle(github.reporter.edit(issue, body=BOTH))
    assert (outcome.findings, outcome.retry_after) == (("timeout", "earlier-issue"), None)
    assert original.title in issue.comments[0].body


async def test_a_hanging_lookup_is_left_behind(github, repo, original, bot, monkeypatch):
    monkeypatch.setattr(fetch_facts, "PATIENCE_SECONDS", 0.3)
    github.faults.add("hang", on="/search/", seconds=30)
    issue = github.reporter.open_issue(repo, "It fails", BOTH)
    opened = issue.delivery
    outcome = await bot.handle(opened)
    assert (outcome.findings, outcome.retry_after) == (("timeout",), None)
    await bot.writes_nothing(opened)


async def test_a_failed_lookup_asks_for_another_run_which_gives_the_first_reply(github, repo, original, bot):
    github.faults.add("error", on="/search/")
    issue = github.reporter.open_issue(repo, "It fails", FAILURE)
    outcome = await bot.handle(issue)
    assert outcome.retry_after == 0 and "earlier-issue may match, but" in outcome.reason
    assert (await bot.handle(issue)).findings == ("earlier-issue",)


async def test_a_command_makes_its_lookup_and_is_refused_if_that_finds_nothing(github, repo, original, bot):
    for body, reaction, replies in ((FAILURE, "+1", 1), (OTHER_FAILURE, "confused", 0)):
        issue = github.add_issue(repo, "It fails", body)
        command = github.maintainer.comment(issue, "/firstreply earlier-issue")
        outcome = await bot.handle(issue)
        assert ([each.content for each in command.reactions], len(issue.bot_comments)) == (
            [reaction],
            replies,
        )
    assert "earlier-issue has nothing to say" in outcome.reason
