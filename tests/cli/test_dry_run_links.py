"""Earlier issues in a dry run, and what it says of its silences."""

import json

import pytest

from tests.support.history import JAMMED, firstreply, json_lines, write_issues, write_own_files
from tests.support.standin.server import StandIn

ERROR = "```\nError: creating Gearbox: GearTeethWorn: The flywheel of the gearbox has too few teeth for its chain\n```"
MAINTAINER = {"user": {"login": "maintainer"}, "author_association": "MEMBER"}


def issue(number, day, **more):
    opened = {"repository": "o/r", "number": number, "created_at": f"2024-01-{day:02}", "state": "open"}
    return {"title": f"Fails {number}", "body": ERROR, **opened, **more}


HISTORY = [
    issue(1, 1, state="closed", state_reason="completed", closed_at="2024-01-15"),
    issue(2, 10, comments=[MAINTAINER | {"body": "Thanks."}, MAINTAINER | {"body": "Duplicate of #1."}]),
    issue(3, 20, comments=[MAINTAINER | {"body": "Not the same as #12."}]),
    issue(4, 21, repository="o/other"),
]


def links(done):
    found = {line["number"]: line["links"] for line in json_lines(done) if "links" in line}
    return {
        number: [(each["number"], each["state"], each["confirmed"]) for each in links]
        for number, links in found.items()
    }


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2]])
def test_an_issue_links_to_the_older_ones_as_they_were_in_whatever_order_they_come(tmp_path, order):
    done = firstreply(tmp_path, "dry-run", "-", "--json", stdin=json.dumps([HISTORY[n] for n in order]))
    assert [line["number"] for line in json_lines(done)] == [n + 1 for n in order]
    assert links(done) == {2: [(1, "open", True)], 3: [(1, "fixed", False), (2, "open", False)]}
    assert json_lines(done)[order.index(1)]["answer"]["text"] == "Duplicate of #1."
    assert "Maintainers answered 2, and named the same issue on 1." in done.stderr
    assert "links to #1 (open)\n    still open; a maintainer answered: Duplicate of #1." in done.stderr
    assert "a cause 0 (0.0%), a note 2 (50.0%), a question 0 (0.0%), labels alone 0 (0.0%)" in done.stderr
    assert "Not looked up" not in done.stderr


def test_an_issue_that_the_selection_leaves_out_is_still_a_candidate(tmp_path):
    done = firstreply(tmp_path, "dry-run", "-", "--json", "--since", "2024-01-20", stdin=json.dumps(HISTORY))
    assert links(done) == {3: [(1, "fixed", False), (2, "open", False)]}
    done = firstreply(tmp_path, "dry-run", "-", "--json", "--limit", "2", stdin=json.dumps(HISTORY[::-1]))
    assert (links(done), "only among those that were read" in done.stderr) == ({}, True)


def test_without_dates_links_go_by_number_and_the_summary_says_so(tmp_path):
    undated = [each | {"created_at": "01/02/2024"} for each in HISTORY[1::-1]]
    done = firstreply(tmp_path, "dry-run", "-", "--json", stdin=json.dumps(undated))
    assert (links(done), "no ISO 8601 date" in done.stderr) == ({2: [(1, "fixed", True)]}, True)


def test_workers_find_a_twin_in_another_batch(tmp_path):
    quiet = [{"title": "Quiet", "number": number} for number in range(10, 900)]
    write_issues(tmp_path / "a.jsonl", [*quiet[:500], HISTORY[1], *quiet[500:], HISTORY[0]])
    done = firstreply(tmp_path, "dry-run", "a.jsonl", "--json", "--workers", "2")
    assert (len(json_lines(done)), links(done)) == (892, {2: [(1, "open", True)]})


def test_a_repository_is_its_own_index_and_check_searches_it(tmp_path):
    with StandIn() as github:
        repository = github.add_repository("o/r")
        for title in ("First", "Second"):
            github.add_issue(repository, title, ERROR)
        env = {"GITHUB_API_URL": github.url}
        assert links(firstreply(tmp_path, "dry-run", "o/r", "--json", env=env)) == {2: [(1, "open", False)]}
        assert [call for call in github.calls if "search" in call.path] == []
        done = firstreply(tmp_path, "check", "o/r#2", "--why", "earlier-issue", env=env)
    assert "Looked up\n  earlier issues with GearTeethWorn" in done.stdout
    assert "    found: #1 (open)\n" in done.stdout


def test_check_on_a_file_says_once_what_it_could_not_look_up(tmp_path):
    done = firstreply(tmp_path, "check", "-", stdin=json.dumps(HISTORY[1]))
    assert (done.returncode, done.stdout.count("Not looked up: ")) == (0, 1)
    assert "may match" not in done.stdout


def test_a_silence_has_its_real_reason(tmp_path):
    write_own_files(tmp_path, settings="disable: [widget-jammed]\n")
    done = firstreply(
        tmp_path,
        "dry-run",
        "-",
        "--json",
        stdin=json.dumps([{"title": "Jam", "body": JAMMED}, {"title": "Hi"}]),
    )
    reason = "widget-jammed matches, but `disable` names it"
    assert [line.get("reason") for line in json_lines(done)] == [reason, None]
    assert f"     1  {reason}\n" in done.stderr


@pytest.mark.parametrize("value", ["acme/acme", "acme=.", "acme/acme=nowhere"])
def test_a_bad_provider_is_refused_at_once(tmp_path, value):
    done = firstreply(tmp_path, "dry-run", "-", "--provider", value, stdin="Hello")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"firstreply: --provider {value}")
