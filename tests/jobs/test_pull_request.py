"""The check on a pull request, through the App's client and the stand-in."""

import re

import pyromark
import pytest

from bot.jobs.events import job_from_event
from bot.jobs.pull_request import PullRequestCheck
from bot.jobs.runner import Runner
from bot.jobs.sandbox.pool import SandboxPool
from bot.matching.paths import MAX_FILES
from tests.support.proposals import (
    BAD_PATTERN,
    EXAMPLES_PATH,
    GOOD,
    LIMIT_ISSUE,
    PATTERN_LINE,
    QUOTA_ISSUE,
    RESPONSE_PATH,
    SETTINGS_PATH,
    examples,
    response,
)

pytestmark = pytest.mark.usefixtures("contract")


@pytest.fixture
def provider(github):
    return github.add_repository("o/provider")


@pytest.fixture
def check(github, app, provider):
    """Runs the job for a pull request, which it opens from changes if need be, and gives the newest run."""

    async def run(pull, **options):
        if isinstance(pull, dict):
            pull = github.person("contributor").open_pull(provider, pull, fork=True)
        await Runner(app, **options).run(job_from_event(pull.delivery.event, pull.delivery.payload))
        return provider.check_runs[-1] if provider.check_runs else None

    return run


async def test_a_bad_pattern_is_annotated_on_its_line_until_it_is_mended(github, provider, check):
    pull = github.maintainer.open_pull(provider, BAD_PATTERN)
    bad = await check(pull)
    assert await check(pull) is bad
    github.maintainer.push_to_pull(pull, GOOD)
    good = await check(pull)

    [note] = bad.annotations
    assert (bad.conclusion, note["path"], note["start_line"]) == ("failure", RESPONSE_PATH, PATTERN_LINE)
    assert (good.conclusion, good.annotations, good.head_sha) == ("success", [], pull.pull.head_sha)


async def test_a_failing_example_is_annotated(check):
    run = await check({**GOOD, EXAMPLES_PATH: examples("something else")})

    assert (run.conclusion, [note["path"] for note in run.annotations]) == ("failure", [EXAMPLES_PATH])


async def test_it_shows_the_reply_and_the_issues_gained_lost_and_reworded(github, provider, check):
    github.maintainer.push(provider, GOOD)
    github.add_issue(provider, *QUOTA_ISSUE, state="closed")
    github.add_issue(provider, *LIMIT_ISSUE)
    github.add_issue(provider, "In the north", "Error: widget quota exceeded in north")
    changed = response(r"widget \w+ exceeded in (?P<region>east|north)", "Free some in `{{ region }}`.")

    run = await check({RESPONSE_PATH: changed})

    assert run.output["title"] == "No faults; 1 issue gained, 1 lost, 1 reworded"
    assert re.findall(r"\[#(\d)\].*: (\w+)", run.output["summary"]) == [
        ("1", "lost"),
        ("2", "gained"),
        ("3", "reworded"),
    ]
    assert "> Free some in `north`." in run.output["text"]
    assert "-Ask for more in `north`." in run.output["text"]
    assert {call.route for call in github.writes} == {"/repos/{owner}/{repo}/check-runs"}


async def test_only_the_latest_500_issues_count_and_the_list_is_cut_to_fit(github, provider, check):
    for number in range(520):
        github.add_issue(provider, "é" * 200, QUOTA_ISSUE[1])
        if number % 50 == 0:
            github.maintainer.open_pull(provider, {"main.go": str(number)})
    github.api.watchers.clear()

    run = await check(GOOD)

    assert run.output["title"].startswith("No faults; 500 issues gained")
    assert "more did not fit here" in run.output["summary"]


async def test_a_response_in_shadow_shows_what_it_would_gain(github, provider, check):
    github.add_issue(provider, *QUOTA_ISSUE)

    run = await check({**GOOD, SETTINGS_PATH: "shadow: [widget-quota]"})

    assert "gained `widget-quota` (in shadow)" in run.output["summary"]


async def test_what_the_base_gained_meanwhile_is_not_laid_to_the_pull_request(github, provider, check):
    github.add_issue(provider, *QUOTA_ISSUE)
    pull = github.maintainer.open_pull(provider, {"README.md": "changed"})
    pull.pull.base_sha = github.maintainer.push(provider, GOOD)
    github.maintainer.push_to_pull(pull, {SETTINGS_PATH: "mode: live"})

    assert (await check(pull)).output["title"] == "No faults; 0 issues gained, 0 lost, 0 reworded"


async def test_a_response_that_is_moved_away_loses_its_issues(github, provider, check):
    github.maintainer.push(provider, GOOD)
    github.add_issue(provider, *QUOTA_ISSUE)

    run = await check({RESPONSE_PATH: None, EXAMPLES_PATH: None, "a.md": response(), "a.yml": examples()})

    assert "lost `widget-quota`" in run.output["summary"] and "It is removed." in run.output["text"]


async def test_an_issues_title_stays_text(github, provider, check):
    github.add_issue(provider, "` @maintainer [x](https://example.org) <img src=x> <!--", QUOTA_ISSUE[1])

    run = await check({RESPONSE_PATH: response()})

    page = pyromark.html(f"{run.output['summary']}\n\n{run.output['text']}")
    assert "@maintainer" in page
    assert not re.search("@maintainer|example.org|<img|<!--", re.sub("<code>.*?</code>", "", page))


async def test_many_faults_are_sent_fifty_at_a_time(check):
    run = await check(
        {f".github/firstreply/r{number}.md": BAD_PATTERN[RESPONSE_PATH] for number in range(60)}
    )

    assert len({note["path"] for note in run.annotations}) == 60


async def test_too_many_files_fail_the_check_and_are_not_downloaded(github, check):
    run = await check({f".github/firstreply/r{number}.md": response() for number in range(MAX_FILES + 1)})

    assert run.conclusion == "failure" and f"over {MAX_FILES} files" in run.output["summary"]
    assert not any(call.path.endswith(".md") for call in github.calls)


async def test_another_pull_request_costs_one_call_and_a_dry_run_writes_nothing(github, check):
    assert await check({"main.go": "package main"}) is None
    assert [call.route for call in github.calls if call.installation] == [
        "/repos/{owner}/{repo}/pulls/{pull_number}/files"
    ]
    assert await check(GOOD, dry_run=True) is None


async def test_a_misnamed_file_is_a_fault(check):
    run = await check({"firstreply.yml": "mode: shadow"})

    [note] = run.annotations
    assert (note["path"], run.conclusion) == ("firstreply.yml", "failure")
    assert SETTINGS_PATH in note["message"]


async def test_broken_settings_are_said_to_silence_everything(check):
    run = await check({SETTINGS_PATH: "mode: live\nfoter: Thanks\n"})

    assert (run.output["title"], run.annotations[0]["start_line"]) == ("1 fault; nothing would be written", 2)


async def test_a_review_that_runs_out_of_time_fails_the_check(github, app, provider):
    delivery = github.maintainer.open_pull(provider, GOOD).delivery
    job = job_from_event(delivery.event, delivery.payload)

    run = await PullRequestCheck(job, app.api(job.installation), SandboxPool(seconds=1e-6)).prepare()

    assert (run.conclusion, run.title) == ("failure", "Not checked")


def label_rule(label):
    return f"---\nkind: label\ntitle: Widgets\nlabels: [{label}]\nwhen: [{{error: widget quota}}]\n---\n"


async def test_a_label_rule_is_shown_by_its_labels(github, provider, check):
    github.add_issue(provider, *QUOTA_ISSUE)
    new = await check({RESPONSE_PATH: label_rule("widget"), EXAMPLES_PATH: examples()})
    github.maintainer.push(provider, {RESPONSE_PATH: label_rule("widget"), EXAMPLES_PATH: examples()})
    changed = await check({RESPONSE_PATH: label_rule("gadget")})

    assert new.conclusion == "success" and "gained `widget-quota`; labels +`widget`" in new.output["summary"]
    assert "(a label rule)" in new.output["text"] and "No comment. Labels: `widget`" in new.output["text"]
    assert "1 relabelled" in changed.output["title"]
    assert "labels +`gadget` −`widget`" in changed.output["summary"]


async def test_an_override_of_a_shared_response_is_checked_against_it(github, provider, check):
    github.add_repository("o/shared", files=GOOD)
    github.maintainer.push(provider, {SETTINGS_PATH: "extends: o/shared"})
    github.add_issue(provider, *QUOTA_ISSUE)

    run = await check({RESPONSE_PATH: "Write to us about `{{ region }}`.\n"})

    assert (run.conclusion, run.output["title"]) == (
        "success",
        "No faults; 0 issues gained, 0 lost, 1 reworded",
    )


async def test_a_pull_request_cannot_choose_what_is_read(github, provider, check):
    github.add_repository("o/secret", files=GOOD, private=True)

    run = await check({SETTINGS_PATH: "extends: o/secret\nproviders: [o/secret]"})

    assert not any("secret" in call.path for call in github.calls)
    assert run.conclusion == "success"
    assert all(f"`{key}` was not tried" in run.output["summary"] for key in ("extends", "providers"))


async def test_the_check_says_why_the_shared_files_cannot_be_read_and_passes_their_fix(
    github, provider, check
):
    github.maintainer.push(provider, {SETTINGS_PATH: "extends: o/missing"})

    broken, fixed = await check(GOOD), await check({SETTINGS_PATH: "mode: live"})

    assert (broken.conclusion, fixed.conclusion) == ("failure", "success")
    assert "o/missing cannot be read" in broken.output["summary"]
