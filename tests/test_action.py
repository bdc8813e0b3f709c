"""`firstreply action` as a runner would start it, and the workflow files that start it."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest
import yaml

from bot.action import StepResult, run_step
from bot.model import BadInput, Fault
from tests.support.contract import contract  # noqa: F401
from tests.support.programs import require
from tests.support.proposals import (
    BAD_PATTERN,
    GOOD,
    PATTERN_LINE,
    QUOTA_ISSUE,
    RESPONSE_PATH,
    SETTINGS_PATH,
)
from tests.support.rest import as_app
from tests.support.standin import github  # noqa: F401

ROOT = Path(__file__).parents[1]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
EXAMPLE = (ROOT / "examples" / "workflow.yml").read_text()


def pins(name):
    return [line for line in (ROOT / name).read_text().splitlines() if "==" in line]


def link_libraries(target):
    """Puts the libraries that the action installs, and no others, where it installs them."""
    target.mkdir()
    for pin in pins("requirements-action.txt"):
        library = distribution(pin.partition("==")[0])
        for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            (target / name).symlink_to(library.locate_file(name))


class Workflow:
    """One repository's runner. `waits` holds what `run_here` would have slept."""

    def __init__(self, standin, folder):
        self.github, self._folder = standin, folder
        self.repo = standin.add_repository(files=GOOD, installed=False)
        self.waits = []
        link_libraries(folder / "firstreply")

    @property
    def summary(self):
        return (self._folder / "summary.md").read_text()

    def environment(self, delivery, read_only=False, **more):
        (self._folder / "event.json").write_text(json.dumps(delivery.payload))
        return {
            "GITHUB_API_URL": self.github.url,
            "GITHUB_TOKEN": self.github.workflow_token(self.repo, read_only=read_only),
            "GITHUB_EVENT_NAME": delivery.event,
            "GITHUB_EVENT_PATH": str(self._folder / "event.json"),
            "GITHUB_STEP_SUMMARY": str(self._folder / "summary.md"),
            "RUNNER_TEMP": str(self._folder),
            "GITHUB_ACTION_PATH": str(ROOT),
            "PYTHON": sys.executable,
            "APP_SLUG": "",
            **more,
        }

    def run(self, delivery, **options):
        """Runs the action's own last step."""
        command = ["bash", "-e", "-c", ACTION["runs"]["steps"][-1]["run"]]
        environment = os.environ | self.environment(delivery, **options)
        return subprocess.run(command, cwd=self._folder, env=environment, capture_output=True, text=True)

    async def run_here(self, delivery, **options):
        async def sleep(seconds):
            self.waits.append(seconds)

        return await run_step(self.environment(delivery, **options), sleep=sleep)

    def open_issue(self, title=QUOTA_ISSUE[0], body=QUOTA_ISSUE[1]):
        issue = self.github.reporter.open_issue(self.repo, title, body)
        return issue, issue.delivery


@pytest.fixture
def workflow(github, tmp_path):  # noqa: F811
    return Workflow(github, tmp_path)


@pytest.mark.usefixtures("contract")
def test_run_twice_it_leaves_one_comment(workflow):
    issue, opened = workflow.open_issue()

    first = workflow.run(opened)
    writes = len(workflow.github.writes)
    second = workflow.run(opened)

    assert (first.returncode, second.returncode, len(workflow.github.writes)) == (0, 0, writes)
    [comment] = issue.comments
    assert (comment.user.login, issue.labels) == ("github-actions[bot]", ["known-cause"])
    assert workflow.summary.count("Ask for more in `west`.") == 1


def test_the_outputs_say_what_this_run_wrote(workflow, tmp_path):
    issue, opened = workflow.open_issue()

    for name in ("first", "second"):
        workflow.run(opened, GITHUB_OUTPUT=str(tmp_path / name))

    *lists, url = (tmp_path / "first").read_text().splitlines()
    assert lists == ['findings=["widget-quota"]', 'labels=["known-cause"]']
    assert url.startswith("comment-url=http") and url.endswith(
        f"/issues/1#issuecomment-{issue.comments[0].id}"
    )
    assert (tmp_path / "second").read_text() == "findings=[]\nlabels=[]\ncomment-url=\n"


async def test_the_outputs_hold_what_every_attempt_wrote(workflow):
    workflow.github.faults.add("error", on="POST .*/issues/1/labels$")

    result = await workflow.run_here(workflow.open_issue()[1])

    assert (result.line, result.outcome.findings, result.outcome.labels) == (
        "#1: replied",
        ("widget-quota",),
        ("known-cause",),
    )


async def test_a_rerun_does_not_bring_back_a_deleted_note(workflow):
    note = "---\nkind: note\ntitle: On cogs\nwhen: [{text: cog}]\n---\nCogs are new.\n"
    workflow.github.maintainer.push(workflow.repo, {".github/firstreply/cogs.md": note})
    issue, opened = workflow.open_issue(body="A cog fails.")
    await workflow.run_here(opened, GITHUB_RUN_ATTEMPT="1")
    workflow.github.maintainer.delete_comment(issue.comments[0])

    result = await workflow.run_here(opened, GITHUB_RUN_ATTEMPT="2")

    assert issue.comments == [] and "only on the first run" in result.line


async def test_a_failed_lookup_gets_one_more_try(workflow):
    body = "```\nError: creating Sprocket: FlangeMisaligned: the flange rotor cannot mesh with a helical spindle\n```"
    workflow.github.add_issue(workflow.repo, "The first report", body)
    workflow.github.faults.add("error", on="/search/")

    result = await workflow.run_here(workflow.open_issue(body=body)[1])

    assert (result.outcome.findings, workflow.waits) == (("earlier-issue",), [2])


def test_with_an_apps_token_it_knows_its_own_comment(workflow):
    standin, repo = workflow.github, workflow.repo
    repo.installation = standin.install(repo.owner.login)
    token = as_app(standin)("POST", f"/app/installations/{repo.installation.id}/access_tokens").data["token"]
    issue, opened = workflow.open_issue()

    for delivery in (
        lambda: opened,
        lambda: standin.reporter.edit(issue, body=issue.body.replace("west", "east")),
    ):
        workflow.run(delivery(), GITHUB_TOKEN=token, APP_SLUG=standin.app.slug)

    [comment] = issue.comments
    assert comment.user.login == "firstreply[bot]" and "`east`" in comment.body


def test_in_shadow_mode_the_summary_holds_the_reply_and_the_log_no_issue_text(workflow, tmp_path):
    workflow.github.maintainer.push(workflow.repo, {SETTINGS_PATH: "mode: shadow"})
    text = "\n::warning::pasted ##[warning]pasted $(touch pasted)\n"
    _, opened = workflow.open_issue(text.strip(), QUOTA_ISSUE[1] + text)

    done = workflow.run(opened)

    assert (done.returncode, workflow.github.writes) == (0, [])
    assert "Ask for more in `west`." in workflow.summary
    assert "pasted" not in done.stdout + done.stderr and not (tmp_path / "pasted").exists()


async def test_a_command_works_for_a_maintainer_and_not_for_a_stranger(workflow):
    issue, _ = workflow.open_issue(body="It fails.")

    for person, replies in (("stranger", 0), ("maintainer", 1)):
        command = workflow.github.person(person).comment(issue, "/firstreply widget-quota region=south")
        await workflow.run_here(issue.delivery)

        assert len(issue.bot_comments) == len(command.reactions) == replies


async def test_after_a_write_of_unknown_outcome_it_waits_and_looks(workflow):
    issue, opened = workflow.open_issue()
    workflow.github.faults.add("error", on="/contents/")
    workflow.github.faults.add("kept", on="POST .*/comments$")

    result = await workflow.run_here(opened)

    assert (result.failed, workflow.waits) == (False, [1, 15])
    assert (len(issue.comments), issue.labels) == (1, ["known-cause"])


async def test_what_it_cannot_do_fails_the_step_with_the_mend(workflow):
    _, opened = workflow.open_issue()

    refused = await workflow.run_here(opened, read_only=True)
    workflow.github.limits.primary(None, 3000)
    limited = await workflow.run_here(opened)

    assert refused.failed and "needs the permissions issues: write" in refused.line
    assert limited.failed and "Run the job again" in limited.line
    assert workflow.waits == []


async def test_a_token_that_cannot_read_the_files_fails_at_once(workflow):
    token = workflow.github.workflow_token(workflow.repo)
    del workflow.github.tokens[token].permissions["contents"]

    result = await workflow.run_here(workflow.open_issue()[1], GITHUB_TOKEN=token)

    assert (result.failed, workflow.waits, workflow.github.writes) == (True, [], [])
    assert "contents: read" in result.line


async def test_a_personal_token_posts_once_too(workflow):
    issue, opened = workflow.open_issue()

    for _ in range(2):
        await workflow.run_here(opened, GITHUB_TOKEN=workflow.github.personal_token())

    assert (len(issue.comments), issue.labels) == (1, ["known-cause"])


async def test_a_deleted_issue_fails_nothing_and_a_broken_file_is_a_warning(workflow):
    issue, opened = workflow.open_issue()
    workflow.github.maintainer.delete(issue)
    gone = await workflow.run_here(opened)
    workflow.github.maintainer.push(workflow.repo, BAD_PATTERN)
    broken = await workflow.run_here(workflow.open_issue()[1])

    assert not gone.failed and not broken.failed
    assert broken.log[0].startswith(f"::warning file={RESPONSE_PATH},line={PATTERN_LINE}::")


@pytest.mark.usefixtures("contract")
async def test_a_pull_request_gets_one_check_run(workflow):
    pull = workflow.github.maintainer.open_pull(workflow.repo, BAD_PATTERN)

    results = [await workflow.run_here(pull.delivery) for _ in range(2)]

    [run] = workflow.repo.check_runs
    assert (run.conclusion, run.annotations[0]["start_line"]) == ("failure", PATTERN_LINE)
    assert all(run.output["summary"] in result.summary for result in results)


def test_from_a_fork_the_step_is_the_check_and_the_checkout_is_not_read(workflow, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xff")
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    pull = workflow.github.person("contributor").open_pull(workflow.repo, BAD_PATTERN, fork=True)

    done = workflow.run(pull.delivery, read_only=True)

    assert (done.returncode, workflow.repo.check_runs) == (1, [])
    assert done.stdout.startswith(f"::error file={RESPONSE_PATH},line={PATTERN_LINE}::")
    assert f"{RESPONSE_PATH}:{PATTERN_LINE}" in workflow.summary


def test_a_faults_text_cannot_start_a_runner_command():
    fault = Fault(path="a,line=9::b", line=2, problem="100%0A\n::notice::x ##[notice]", mend="Mend\r")

    assert StepResult(line="\n::notice::x ##[notice]", faults=(fault,)).log == [
        "::warning file=a%2Cline=9%3A%3Ab,line=2::100%250A ::notice::x ## [notice]. Mend ",
        "firstreply:  ::notice::x ## [notice]",
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GITHUB_TOKEN", ""),
        ("GITHUB_EVENT_NAME", ""),
        ("GITHUB_EVENT_PATH", "none"),
        ("GITHUB_EVENT_PATH", __file__),
    ],
)
async def test_a_missing_input_is_named(workflow, name, value):
    with pytest.raises(BadInput, match=name):
        await workflow.run_here(workflow.open_issue()[1], **{name: value})


def test_actionlint_passes_the_example_workflow_with_this_action(tmp_path):
    actionlint = require("actionlint", install="see https://github.com/rhysd/actionlint")
    (tmp_path / ".git").mkdir()
    (tmp_path / ".github" / "workflows").mkdir(parents=True)
    (tmp_path / ".github" / "workflows" / "as-it-is.yml").write_text(EXAMPLE)
    (tmp_path / ".github" / "workflows" / "local.yml").write_text(
        EXAMPLE.replace("OWNER/firstreply@main", "./")
    )
    shutil.copy(ROOT / "action.yml", tmp_path)

    done = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr


def test_no_expression_is_pasted_into_a_shell():
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if "run" in step]

    assert scripts and not any("${{" in script for script in scripts)


def test_the_action_pins_other_actions_by_sha_and_libraries_as_the_service_does():
    used = [step["uses"] for step in ACTION["runs"]["steps"] if "uses" in step]

    assert used and all(re.fullmatch(r"[\w./-]+@[0-9a-f]{40}", each) for each in used)
    assert set(pins("requirements-action.txt")) < set(pins("requirements.txt"))


def test_python_is_told_where_its_libpython_is(tmp_path):
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"')
    python.chmod(0o755)
    runner = {"PYTHON": str(python), "GITHUB_ACTION_PATH": str(ROOT), "RUNNER_TEMP": str(tmp_path)}

    for step in ACTION["runs"]["steps"][1:]:
        environment = os.environ | runner | {"LD_LIBRARY_PATH": "/theirs", "APP_SLUG": ""}
        printed = subprocess.check_output(["bash", "-c", step["run"]], env=environment, text=True)
        assert set(printed.split()) == {f"{tmp_path}/lib:/theirs"}
