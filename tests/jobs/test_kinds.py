"""Notes, questions and label rules on a live issue, as the App and as a workflow."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.jobs import FILES, NOTHING, QUOTA, SETTINGS, TIMEOUT, response_path

WAITING = "needs-information"
VAGUE = "The sprocket is stuck."
KINDS = {
    response_path(
        "sprockets"
    ): "---\nkind: label\ntitle: Sprockets\nlabels: [sprocket]\nwhen: [{text: sprocket}]\n---\n",
    response_path(
        "cogs"
    ): "---\nkind: note\ntitle: On cogs\nlabels: [cog]\nwhen: [{text: cog}]\n---\nCogs are new.\n",
    response_path("size"): (
        f"---\nkind: question\ntitle: Which size?\nlabels: [{WAITING}]\n"
        "when: [{text: stuck}]\nunless: [{text: 'size \\d'}]\n---\nSay which size it is.\n"
    ),
}


@pytest.fixture
def repo(github):
    return github.add_repository(files=FILES | KINDS)


async def test_a_label_rule_adds_its_label_once_and_is_no_sign_of_a_deleted_comment(
    github, repo, bot, contract
):
    issue = github.reporter.open_issue(repo, "Feature request: a blue sprocket", "Please add it.")
    opened = issue.delivery
    outcome = await bot.handle(opened)
    assert (issue.labels, issue.comments) == (["sprocket"], [])
    assert (outcome.findings, outcome.labels, outcome.posted) == (("sprockets",), ("sprocket",), False)
    assert await bot.writes_nothing(opened) == "no label is left to add (no comment: no known cause)"

    await bot.handle(github.reporter.edit(issue, title="It fails", body=QUOTA))
    assert (len(issue.comments), issue.labels) == (1, ["sprocket", "known-cause"])


async def test_a_rules_label_that_a_person_removed_stays_off(github, repo, bot):
    issue = await bot.opened(repo, "A sprocket.")
    await bot.writes_nothing(github.maintainer.unlabel(issue, "sprocket"))
    await bot.writes_nothing(github.reporter.edit(issue, body="That sprocket again."))


async def test_label_rules_apply_whoever_has_answered_or_deleted_the_reply(github, repo, bot):
    issue = await bot.opened(repo)
    github.maintainer.comment(issue, "Looking.")
    github.maintainer.delete_comment(issue.comments[0])
    await bot.handle(github.reporter.edit(issue, body=f"{QUOTA}\n\nIt is a sprocket."))
    assert (issue.bot_comments, issue.labels) == ([], ["known-cause", "sprocket"])


async def test_label_rules_follow_the_age_limit_skip_and_mode(github, repo, bot):
    old = github.add_issue(repo, "It fails", NOTHING, created_at=datetime.now(UTC) - timedelta(days=7))
    assert "over 7 days old" in await bot.writes_nothing(github.reporter.edit(old, body="A sprocket."))
    skipped = github.reporter.open_issue(repo, "It fails", "A sprocket.", labels=["no-bot"])
    assert await bot.writes_nothing(skipped) == "has the label no-bot"
    for settings in ("mode: shadow", "shadow: [sprockets]"):
        github.maintainer.push(repo, {SETTINGS: settings})
        outcome = await bot.handle(github.reporter.open_issue(repo, "It fails", "A sprocket."))
        assert (outcome.shadowed, outcome.findings, github.writes) == (("sprockets",), (), [])


async def test_a_questions_label_comes_off_at_the_reporters_next_comment_for_good(
    github, repo, bot, contract
):
    issue = await bot.opened(repo, VAGUE)
    [comment] = issue.comments
    assert comment.body.startswith("- **Which size?**\n\n  Say which size it is.")
    assert issue.labels == [WAITING, "sprocket"]
    github.person("stranger").comment(issue, "Me too.")
    await bot.writes_nothing(issue)
    await bot.writes_nothing(github.reporter.edit(issue, body=f"{VAGUE} Badly."))

    answer = github.reporter.comment(issue, "I do not know.")
    assert f"took off the label {WAITING}" in (await bot.handle(issue)).reason
    assert issue.labels == ["sprocket"]
    await bot.writes_nothing(github.reporter.delete_comment(answer))


async def test_a_question_that_an_edit_answers_is_retracted_and_not_asked_again(github, repo, bot):
    issue = await bot.opened(repo, VAGUE)
    await bot.handle(github.reporter.edit(issue, body=f"{VAGUE} It is size 3."))
    assert ("no longer applies" in issue.comments[0].body, issue.labels) == (True, ["sprocket"])
    await bot.writes_nothing(github.reporter.edit(issue, body=VAGUE))


async def test_a_questions_label_comes_off_though_someone_edited_the_comment(github, repo, bot):
    issue = await bot.opened(repo, VAGUE)
    [comment] = issue.comments
    edited = f"Please do.\n\n{comment.body}"
    github.maintainer.edit_comment(comment, edited)
    await bot.handle(github.reporter.edit(issue, body=f"{VAGUE} It is size 3."))
    assert (comment.body, issue.labels) == (edited, ["sprocket"])


async def test_the_same_label_from_a_person_stays_on(github, repo, bot):
    issue = await bot.opened(repo, VAGUE)
    github.maintainer.unlabel(issue, WAITING)
    github.maintainer.label(issue, WAITING)
    github.reporter.comment(issue, "Hm.")
    await bot.writes_nothing(issue)


@pytest.mark.parametrize("body", [VAGUE, "A cog."])
async def test_a_deleted_note_or_question_stays_deleted(github, repo, bot, body):
    issue = await bot.opened(repo, body)
    github.maintainer.delete_comment(issue.comments[0])
    await bot.writes_nothing(github.reporter.edit(issue, body=f"{body} Still."))
    github.reporter.comment(issue, "Anyone?")
    await bot.handle(issue)
    assert issue.bot_comments == []
    assert WAITING not in issue.labels or bot.records is None


async def test_only_with_records_does_an_edit_bring_a_first_note(github, repo, bot):
    issue = await bot.opened(repo, NOTHING)
    outcome = await bot.handle(github.reporter.edit(issue, body="A cog."))
    assert outcome.posted == (bot.records is not None) != ("no database" in outcome.reason)


async def test_no_note_or_question_is_added_once_a_maintainer_has_answered(github, repo, bot):
    issue = await bot.opened(repo, TIMEOUT)
    github.maintainer.comment(issue, "What else?")
    github.reporter.comment(issue, "A cog is stuck.")
    await bot.writes_nothing(issue)


async def test_a_built_in_question_is_not_put_to_a_private_member(github, repo, bot):
    github.maintainer.push(repo, {SETTINGS: "enable: [needs-version]"})
    repo.roles["insider"] = "triage"
    repo.private_members.add("insider")
    for login, replies in (("insider", 0), ("stranger", 1)):
        issue = github.person(login).open_issue(repo, "azurerm_subnet fails on apply", NOTHING)
        await bot.handle(issue)
        assert len(issue.comments) == replies


async def test_a_maintainer_can_ask_for_any_kind(github, repo, bot):
    issue = await bot.opened(repo)
    github.maintainer.comment(issue, "/firstreply size")
    assert (await bot.handle(issue)).findings == ("quota", "size")
    assert issue.labels == ["known-cause", WAITING]
    github.reporter.comment(issue, "Large.")
    await bot.handle(issue)
    assert issue.labels == ["known-cause"]
    github.maintainer.comment(issue, "/firstreply size")
    await bot.handle(issue)
    assert issue.labels == ["known-cause", WAITING]

    other = await bot.opened(repo, NOTHING)
    command = github.maintainer.comment(other, "/firstreply sprockets")
    await bot.handle(other)
    assert (other.labels, other.bot_comments, len(command.reactions)) == (["sprocket"], [], 1)


@pytest.mark.parametrize(
    ("settings", "body", "reason"),
    [
        ("", NOTHING, "no known cause"),
        ("", f"{QUOTA}\n\nNever mind, I solved it.", "quota matches, but the reporter has solved it"),
        ("only: [timeout]", QUOTA, "quota matches, but `only` leaves it out"),
        ("disable: [quota]", QUOTA, "quota matches, but `disable` names it"),
        ("shadow: [quota]", QUOTA, "quota matches, but the settings only try it out (shadow)"),
        ("min_certainty: certain", TIMEOUT, "timeout matches, but is less sure than min_certainty"),
        ("", f"This is a feature request.\n\n{QUOTA}", "the issue is a feature request"),
    ],
)
async def test_a_silence_has_its_real_reason(github, repo, bot, settings, body, reason):
    github.maintainer.push(repo, {SETTINGS: settings})
    assert await bot.writes_nothing(github.reporter.open_issue(repo, "It fails", body)) == reason
