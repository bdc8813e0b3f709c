"""Which settings and responses the commands use: local, shared, or a repository's on GitHub."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.authoring import EXAMPLES, JAMMED, RESPONSE, SETTINGS, WIDGET, write
from tests.support.history import firstreply, json_lines, write_issues
from tests.support.standin.server import StandIn

EXTENDS = {SETTINGS: "extends: o/shared\n"}
SHARED = {RESPONSE: WIDGET, EXAMPLES: f"match:\n  - title: Stuck\n    body: '{JAMMED}'\n"}


@pytest.fixture
def github():
    with StandIn() as github:
        yield github
        assert github.writes == []


@pytest.fixture
def run(tmp_path, github):
    return lambda *arguments: firstreply(tmp_path, *arguments, env={"GITHUB_API_URL": github.url})


def add(github, name, files, **issue):
    return github.add_issue(github.add_repository(name, files), "Stuck", JAMMED, **issue)


def comments(done):
    return [line["comment"] or "" for line in json_lines(done)]


@pytest.mark.parametrize(("command", "source"), [("check", "o/r#1"), ("dry-run", "o/r")])
def test_a_repository_brings_its_own_and_shared_files_unless_local_ones_are_there(
    tmp_path, github, run, command, source
):
    github.add_repository("o/shared", SHARED)
    add(github, "o/r", EXTENDS)
    done = run(command, source, "--json")
    assert "needs oil" in comments(done)[0]
    assert "Using the files of o/r, on top of those of o/shared." in done.stderr

    write(tmp_path, {**EXTENDS, RESPONSE: "It needs wax."})
    done = run(command, source, "--json")
    assert "needs wax" in comments(done)[0]
    assert "Using the files in .github, not those of o/r, on top of those of o/shared." in done.stderr


def test_each_repository_of_a_dry_run_has_its_own_files(github, run):
    add(github, "o/a", SHARED)
    add(github, "o/b", {})
    done = run("dry-run", "o/a", "o/b", "--json")
    assert ["needs oil" in each for each in comments(done)] == [True, False]
    assert "Using the built-ins alone: o/b has no files." in done.stderr


@pytest.mark.parametrize(
    ("extends", "said"), [("o/gone", "o/gone cannot be read"), ("stranger/r", "another owner")]
)
def test_shared_files_that_the_bot_could_not_read_are_the_reason(github, run, extends, said):
    github.add_repository("stranger/r", SHARED)
    add(github, "o/r", {SETTINGS: f"extends: {extends}"})
    done = run("check", "o/r#1")
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("issue", "answered", "reason"),
    [
        ({}, False, None),
        ({}, True, "a maintainer has answered"),
        ({"state": "closed"}, False, "the issue is closed"),
        ({"created_at": datetime.now(UTC) - timedelta(days=8)}, False, "the issue is over 7 days old"),
    ],
)
def test_check_shows_the_reply_and_why_the_live_bot_would_hold_it_back(github, run, issue, answered, reason):
    opened = add(github, "o/r", SHARED, **{"created_at": datetime.now(UTC), **issue})
    if answered:
        github.maintainer.comment(opened, "Looking into it.")
    [line] = json_lines(run("check", "o/r#1", "--json"))
    assert ("needs oil" in line["comment"], line.get("held_back")) == (True, reason)
    if answered:
        assert f"The live bot would hold this back: {reason}." in run("check", "o/r#1").stdout


def test_the_offline_commands_take_the_shared_files_from_a_folder(tmp_path, github, run):
    write(tmp_path, EXTENDS)
    write(tmp_path / "shared", SHARED)
    write_issues(tmp_path / "a.jsonl", [{"title": "Stuck", "body": JAMMED}])
    shared = ["--extends-dir", "shared"]
    for command in ("check", "dry-run"):
        assert "needs oil" in comments(run(command, "a.jsonl", "--json", *shared))[0]
    refused = run("check", "a.jsonl")
    assert (refused.returncode, "--extends-dir" in refused.stderr) == (2, True)

    assert run("new", "widget", *shared).returncode == 0
    assert "Rewords the shared widget" in (tmp_path / RESPONSE).read_text()
    assert run("test", "widget", *shared).stdout == "ok   widget (1 example)\n"
    write(tmp_path / "shared", {".github/firstreply/bad.md": "---\ntitel: x\n---\n"})
    done = run("test", "bad", *shared)
    assert (done.returncode, "\nshared/.github/firstreply/bad.md:2: " in done.stdout) == (1, True)
    assert github.calls == []


@pytest.mark.parametrize("command", ["check", "dry-run"])
def test_a_setting_that_names_no_response_is_reported(tmp_path, run, command):
    write(tmp_path, {SETTINGS: "disable: azure-vm-size-unprefixed, gke-mastr\n", "a.txt": "Hello"})
    done = run(command, "a.txt")
    assert (done.returncode, done.stderr.count("names no response")) == (0, 1)
    assert f"warning: {SETTINGS}:1: `gke-mastr` in `disable`" in done.stderr


def test_shared_files_that_would_not_be_read_are_refused(tmp_path, run):
    done = run("test", "--extends-dir", write(tmp_path / "shared", SHARED))
    assert (done.returncode, "Add `extends:" in done.stderr) == (2, True)
