"""Jobs that are cut short, made to wait, or overtaken by events."""

import pytest

from bot.github.auth import Token
from bot.github.errors import GitHubError, Refused, UnknownOutcome
from bot.jobs.job import WriteLimiter
from tests.support.jobs import NOTHING, QUOTA, TIMEOUT, Bot


class SlowLimiter(WriteLimiter):
    """Every turn takes a wait, during which the next of `meanwhile` happens."""

    def __init__(self, *meanwhile):
        self.meanwhile, self.turns, self.writes = list(meanwhile), 0, 0
        self.reserved = False

    async def reserve(self):
        if self.reserved:
            return False
        self.reserved = True
        self.turns += 1
        if self.meanwhile:
            self.meanwhile.pop(0)()
        return True

    async def spend(self):
        waited = await self.reserve()
        self.reserved, self.writes = False, self.writes + 1
        return waited


async def until_done(bot, delivery):
    for _ in range(200):
        try:
            return await bot.handle(delivery)
        except GitHubError as error:
            assert not isinstance(error, Refused)
    pytest.fail("the job never finished")


async def test_a_whole_conversation_ends_the_same_when_a_fifth_of_the_calls_fail(github, repo, bot):
    github.faults.add("error", "html", "drop", "kept", rate=0.2)
    for _ in range(4):
        issue = github.reporter.open_issue(repo, "It fails", QUOTA)
        await until_done(bot, issue.delivery)
        await until_done(bot, github.reporter.edit(issue, body=TIMEOUT))
        assert issue.labels == ["possible-cause"]
        asked = github.maintainer.comment(issue, "/firstreply wrong")
        await until_done(bot, issue.delivery)
        [reply] = issue.bot_comments
        assert reply.body.count("<details>") == 1
        assert (issue.labels, [reaction.content for reaction in asked.reactions]) == ([], ["+1"])


async def test_labels_are_still_added_when_a_first_reply_would_no_longer_be_allowed(github, repo, bot):
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    opened = issue.delivery
    github.faults.add("kept", on="POST .*/comments$")
    with pytest.raises(UnknownOutcome):
        await bot.handle(opened)
    github.maintainer.comment(issue, "That is it.")
    github.maintainer.close(issue)
    await bot.handle(opened)
    assert (len(issue.bot_comments), issue.labels) == (1, ["known-cause"])


async def test_a_duplicate_that_lands_late_is_deleted_on_its_own_webhook(github, repo, app_bot):
    issue = await app_bot.opened(repo)
    [oldest] = issue.comments
    github.bot.comment(issue, oldest.body)
    assert (await app_bot.handle(issue)).writes == ("delete duplicate",)
    await app_bot.writes_nothing(issue)
    assert issue.comments == [oldest]


async def test_the_plan_is_made_after_the_wait_for_pacing(github, repo, app_bot):
    issue = await app_bot.opened(repo, NOTHING)
    app_bot.restart(limiter=SlowLimiter(lambda: github.maintainer.comment(issue, "I am on it.")))
    assert (
        await app_bot.writes_nothing(github.reporter.edit(issue, body=QUOTA)) == "a maintainer has answered"
    )


async def test_a_label_removed_during_the_wait_is_not_added(github, repo, app_bot):
    def relabel():
        github.maintainer.label(issue, "known-cause")
        github.maintainer.unlabel(issue, "known-cause")

    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    app_bot.restart(limiter=SlowLimiter(lambda: None, relabel))
    await app_bot.handle(issue)
    assert (len(issue.comments), issue.labels) == (1, [])


async def test_a_paced_reply_costs_five_calls_and_every_write_has_its_turn(github, repo, app_bot):
    app_bot.restart(limiter=(limiter := SlowLimiter()), fresh_seconds=60)
    await app_bot.opened(repo)
    await app_bot.opened(repo, NOTHING)
    assert limiter.turns == limiter.writes == len(github.writes) == 3
    github.calls.clear()
    assert (await app_bot.opened(repo)).labels == ["known-cause"]
    assert len(github.calls) == 5


async def test_a_job_from_before_a_rename_is_carried_out(github, repo, app_bot):
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    github.rename(repo, "renamed")
    await app_bot.handle(issue)
    assert (len(issue.comments), issue.labels) == (1, ["known-cause"])


async def test_a_job_from_before_a_transfer_or_a_deletion_ends_with_the_reason(github, repo, app_bot):
    other = github.add_repository(f"{repo.owner.login}/other")
    for reason, act in (
        ("transferred", lambda issue: github.maintainer.transfer(issue, other)),
        ("deleted", github.maintainer.delete),
    ):
        issue = github.reporter.open_issue(repo, "It fails", QUOTA)
        opened = issue.delivery
        act(issue)
        with pytest.raises(Refused, match=reason):
            await app_bot.handle(opened)
    assert github.writes == []


async def test_a_workflow_with_a_personal_token_knows_its_own_comment(github, repo, session):
    bot = Bot(github, Token(session, github.personal_token(), base_url=github.url))
    issue = github.maintainer.open_issue(repo, "It fails", QUOTA)
    opened = issue.delivery
    assert (await bot.handle(opened)).posted
    await bot.writes_nothing(issue)
    await bot.writes_nothing(opened)
