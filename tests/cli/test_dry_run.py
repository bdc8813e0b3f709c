import json
import subprocess
import sys

import pytest

from tests.support.history import JAMMED, RESPONSE, firstreply, json_lines, write_issues, write_own_files
from tests.support.programs import require
from tests.support.standin import github, repo  # noqa: F401

ISSUES = [
    {
        "repository": "o/r",
        "number": 1,
        "title": "Quiet",
        "state": "open",
        "created_at": "2023-01-01T00:00:00Z",
    },
    {
        "repository": "o/r",
        "number": 2,
        "title": "Jam",
        "body": JAMMED,
        "state": "closed",
        "created_at": "2024-06-01",
    },
    {"title": "By a bot", "body": JAMMED, "user": {"login": "other[bot]"}},
]


@pytest.fixture
def folder(tmp_path):
    write_issues(tmp_path / "issues.jsonl", ISSUES)
    return write_own_files(tmp_path)


def ids(done):
    return [[finding["id"] for finding in line["findings"]] for line in json_lines(done)]


def test_json_has_a_line_for_each_issue(folder):
    done = firstreply(folder, "dry-run", "issues.jsonl", "--json")
    quiet, jam, by_bot = json_lines(done)
    assert done.returncode == 0
    assert quiet == {
        "repository": "o/r",
        "number": 1,
        "title": "Quiet",
        "url": None,
        "skipped": None,
        "labels": [],
        "comment": None,
        "findings": [],
    }
    evidence = [{"line": 4, "text": "WidgetJammed: widget w-1 is jammed"}]
    assert jam["findings"] == [
        {"id": "widget-jammed", "kind": "cause", "certainty": "certain", "evidence": evidence}
    ]
    assert ("needs oil" in jam["comment"], jam["labels"]) == (True, ["known-cause"])
    assert by_bot["skipped"]


def test_the_summary(folder):
    done = firstreply(folder, "dry-run", "-", stdin=json.dumps(ISSUES))
    assert done.stdout.splitlines()[1].split() == ["widget-jammed", "1", "1", "0", "o/r#2"]
    assert "Read 3 issues: 1 would get a reply" in done.stderr
    assert "has no comments" in done.stderr


def test_an_error_in_a_follow_up_counts(folder):
    reporter = {"login": "reporter"}
    issue = {"title": "T", "author": reporter, "comments": [{"author": reporter, "body": JAMMED}]}
    stranger = issue | {"author": {"login": "stranger"}}
    done = firstreply(folder, "dry-run", "-", "--json", stdin=json.dumps([issue, stranger]))
    assert ids(done) == [["widget-jammed"], []]
    assert "comments" not in done.stderr


@pytest.mark.parametrize(
    ("options", "numbers"),
    [(["--since", "2024-01-01"], [2]), (["--state", "open"], [1]), (["--limit", "2"], [1, 2])],
)
def test_selecting_from_a_file(folder, options, numbers):
    done = firstreply(folder, "dry-run", "issues.jsonl", "--json", *options)
    assert [line["number"] for line in json_lines(done)] == numbers


def test_a_broken_record_gives_status_2_and_the_other_results(folder):
    (folder / "more.jsonl").write_text('{"title": "a"}\n{"title": \x1b[2J\n{"title": "b"}\n')
    done = firstreply(folder, "dry-run", "more.jsonl", "issues.jsonl", "--json")
    assert (done.returncode, len(json_lines(done))) == (2, 5)
    assert "more.jsonl:2: " in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["issues.jsonl", "exports/missing.json"], "exports/missing.json: no such file"),
        (["issues.jsonl", "--since", "May"], "--since May is not a date"),
        (["issues.jsonl", "--html", "missing/report.html"], "cannot be written"),
        (["issues.jsonl", "--html", "issues.jsonl"], "would overwrite"),
        (["issues.jsonl", "--against", "nowhere"], "--against nowhere is"),
        (["issues.jsonl", "--repo-dir", "nowhere"], "no such folder"),
    ],
)
def test_bad_input_is_refused_at_once_in_one_line(folder, arguments, said):
    done = firstreply(folder, "dry-run", "--json", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert said in done.stderr


def test_broken_settings_are_bad_input_and_a_broken_response_is_a_warning(folder):
    write_own_files(folder, {"broken": "---\ntitle: [\n---\n"})
    done = firstreply(folder, "dry-run", "issues.jsonl", "--json")
    assert (done.returncode, ids(done)[1]) == (0, ["widget-jammed"])
    assert "broken.md:" in done.stderr
    write_own_files(folder, settings="mode: sometimes\n")
    done = firstreply(folder, "dry-run", "issues.jsonl")
    assert (done.returncode, "firstreply.yml:1: " in done.stderr) == (2, True)


def test_a_response_in_shadow_is_shown_apart(folder):
    write_own_files(folder, settings="shadow: [widget-jammed]\n")
    done = firstreply(folder, "dry-run", "issues.jsonl", "--json")
    jam = json_lines(done)[1]
    assert (jam["comment"], jam["findings"], jam["shadowed"][0]["id"]) == (None, [], "widget-jammed")
    assert "widget-jammed (shadow)" in done.stderr


def test_no_text_of_an_issue_acts_on_the_terminal(folder):
    issue = {"title": "\x1b]0;x\x07[red]\ud800\u202e\n::error::", "body": JAMMED}
    done = firstreply(folder, "dry-run", "-", "--against", ".github", stdin=json.dumps(issue))
    assert "[red]" in done.stdout
    assert all(line.isprintable() and not line.startswith("::") for line in done.stdout.split("\n"))


def test_against_a_folder(folder):
    write_own_files(folder / "old", {"old-name": RESPONSE})
    lines = json_lines(firstreply(folder, "dry-run", "issues.jsonl", "--json", "--against", "old"))
    assert lines[0]["change"] == {"gained": [], "lost": [], "reworded": False}
    assert lines[1]["change"] == {"gained": ["widget-jammed"], "lost": ["old-name"], "reworded": False}


def test_against_a_commit_shows_the_diff(folder):
    git = [
        require("git", install="apt-get install git"),
        "-c",
        "user.name=x",
        "-c",
        "user.email=x@example.com",
    ]
    for command in (["init"], ["add", "."], ["commit", "-m", "x"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    write_own_files(folder, {"widget-jammed": RESPONSE.replace("oil", "grease")})
    done = firstreply(folder, "dry-run", "issues.jsonl", "--against", "HEAD")
    assert "0 gained, 0 lost, 1 reworded" in done.stdout
    assert "    -Widget `w-1` needs oil.\n    +Widget `w-1` needs grease." in done.stdout


def test_workers_give_what_one_process_gives(folder):
    write_issues(folder / "many.jsonl", (ISSUES[n % 3] | {"number": n + 1} for n in range(2500)))
    one, three = (firstreply(folder, "dry-run", "many.jsonl", "--json", "--workers", n) for n in (1, 3))
    assert (one.stdout, one.stderr) == (three.stdout, three.stderr)
    assert [line["number"] for line in json_lines(three)] == list(range(1, 2501))


def test_a_reader_that_stops_early_gets_no_traceback(folder):
    write_issues(folder / "many.jsonl", ISSUES * 5000)
    command = [sys.executable, "-m", "bot", "dry-run", "many.jsonl", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(300_000)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_live_repository_is_only_read(folder, github, repo):  # noqa: F811
    github.add_issue(repo, "Jam", JAMMED, state="closed")
    github.reporter.comment(github.add_issue(repo, "Later"), JAMMED)
    old_name = repo.full_name
    github.rename(repo, "renamed")
    env = {"GITHUB_API_URL": github.url, "GITHUB_TOKEN": github.personal_token()}
    done = firstreply(folder, "dry-run", old_name, "--json", env=env)
    assert ids(done) == [[], ["widget-jammed"]]
    assert json_lines(done)[0]["repository"] == repo.full_name
    assert "Add --comments" in done.stderr
    done = firstreply(folder, "dry-run", repo.full_name, "--json", "--comments", env=env)
    assert ids(done) == [["widget-jammed"]] * 2
    assert not github.writes


def test_a_repository_that_is_not_there(folder, github):  # noqa: F811
    done = firstreply(folder, "dry-run", "o/missing", env={"GITHUB_API_URL": github.url})
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "o/missing: GitHub answered 404" in done.stderr
