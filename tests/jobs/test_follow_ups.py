from tests.support.jobs import NOTHING, QUOTA, TIMEOUT


async def test_an_error_pasted_in_a_comment_gets_a_reply_if_the_reporter_pasted_it(github, repo, bot):
    issue = await bot.opened(repo, "It does not work.")
    github.person("stranger").comment(issue, QUOTA)
    await bot.writes_nothing(issue)
    github.reporter.comment(issue, f"```\n{QUOTA}\n```")
    assert (await bot.handle(issue)).findings == ("quota",)
    assert issue.labels == ["known-cause"]


async def test_a_maintainers_answer_blocks_until_the_reporter_comments_again(github, repo, bot):
    issue = await bot.opened(repo, NOTHING)
    github.maintainer.comment(issue, "Please paste the whole error.")
    assert await bot.writes_nothing(github.reporter.edit(issue, body=QUOTA)) == "a maintainer has answered"
    github.reporter.comment(issue, "I have added it.")
    assert (await bot.handle(issue)).posted


async def test_after_a_maintainers_answer_only_certain_findings_post(github, repo, bot):
    issue = await bot.opened(repo, NOTHING)
    github.maintainer.comment(issue, "Please paste the whole error.")
    github.reporter.comment(issue, TIMEOUT)
    assert await bot.writes_nothing(issue) == "a maintainer has answered, and no cause is certain"
    github.reporter.comment(issue, QUOTA)
    assert (await bot.handle(issue)).findings == ("quota",)
    github.reporter.comment(issue, "Any news?")
    await bot.writes_nothing(issue)
    assert issue.labels == ["known-cause"]


async def test_a_maintainers_answer_does_not_retract_a_likely_finding(github, repo, bot):
    issue = await bot.opened(repo, TIMEOUT)
    github.maintainer.comment(issue, "Did that help?")
    github.reporter.comment(issue, "I will look tomorrow.")
    await bot.writes_nothing(issue)


async def test_deleting_the_follow_up_retracts_the_reply_though_it_was_quoted(github, repo, bot):
    issue = await bot.opened(repo, NOTHING)
    follow_up = github.reporter.comment(issue, QUOTA)
    await bot.handle(issue)
    [reply] = issue.bot_comments
    github.reporter.comment(issue, "> " + reply.body.replace("\n", "\n> ") + "\n\nHm.")
    await bot.writes_nothing(issue)
    await bot.handle(github.reporter.delete_comment(follow_up))
    assert ("no longer applies" in reply.body, issue.labels) == (True, [])


async def test_a_maintainer_who_reports_does_not_answer_themselves(github, repo, bot):
    issue = github.maintainer.open_issue(repo, "It fails", NOTHING)
    github.maintainer.comment(issue, TIMEOUT)
    assert (await bot.handle(issue)).findings == ("timeout",)
