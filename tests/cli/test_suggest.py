import json
from pathlib import Path

import pytest

from tests.support.history import JAMMED, firstreply, json_lines, write_issues, write_own_files
from tests.support.standin import github, repo  # noqa: F401

ANSWER = {
    "author": {"login": "maintainer"},
    "authorAssociation": "MEMBER",
    "body": "Oil it",
    "url": "https://x/1#c",
}


def worn(number, resource="aws_eip", **more):
    error = f"Error: creating Gear (g-{number}): GearWorn: Gear g-{number} has {number} teeth left"
    body = f"```\n{error}\n\n  with {resource}.a,\n```"
    return {"repository": "o/r", "number": number, "title": "It fails", "body": body, **more}


def loose(number):
    return {"number": number, "title": "It fails", "body": f"Error: BeltLoose: Belt b-{number} slips \x1b[2J"}


@pytest.fixture
def folder(tmp_path):
    issues = [
        loose(1),
        worn(2, created_at="2020-01-01", comments=[ANSWER]),
        loose(3),
        worn(4, "aws_vpc", created_at="2024-01-01"),
        worn(5, "aws_vpc", created_at="2024-02-01"),
        worn(6, title="Feature request: gears"),
        {"title": "Once", "body": "Error: ChainSnapped: The chain is in two"},
        *[{"title": "Answered", "body": JAMMED}, {"title": "CI", "body": "Error: exit code 1"}] * 4,
    ]
    write_issues(tmp_path / "issues.jsonl", issues)
    return write_own_files(tmp_path)


def test_json_has_the_groups_largest_first(folder):
    gear, belt = json_lines(firstreply(folder, "suggest", "issues.jsonl", "--json"))
    assert gear == {
        "signature": "GearWorn: Gear … has … teeth left",
        "count": 3,
        "issues": [{"repository": "o/r", "number": number, "url": None} for number in (2, 4, 5)],
        "recent": 2,
        "resources": ["aws_vpc", "aws_eip"],
        "answers": ["https://x/1#c"],
    }
    assert (belt["signature"], belt["count"], belt["recent"]) == ("BeltLoose: Belt … slips", 2, None)


def test_the_listing(folder):
    done = firstreply(folder, "suggest", "issues.jsonl", "--top", "1")
    assert done.stdout.splitlines()[:4] == [
        "1. GearWorn: Gear … has … teeth left",
        "   3 issues, 2 recent",
        "   Resources: aws_vpc, aws_eip",
        "   o/r#5  It fails",
    ]
    assert "A maintainer's answer: https://x/1#c" in done.stdout
    assert "2 recurring errors with no response. Showing 1" in done.stderr


def test_a_draft_answers_its_group_and_passes_once_it_has_a_body(folder):
    done = firstreply(folder, "suggest", "-", "--draft", "1", stdin=(folder / "issues.jsonl").read_text())
    response, examples = (folder / path for path in done.stdout.splitlines())
    assert (response.name, examples.exists()) == ("gear-worn-has-teeth-left.md", True)
    lines = json_lines(firstreply(folder, "dry-run", "issues.jsonl", "--json"))
    assert [line["number"] for line in lines if response.stem in json.dumps(line["findings"])] == [2, 4, 5]
    assert firstreply(folder, "test", response.stem).returncode == 1
    response.write_text(response.read_text().partition("TODO")[0] + "Fit a new gear.\n")
    assert firstreply(folder, "test", response.stem).returncode == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [(["--draft", "3"], "found 2 groups"), (["--draft", "1", "--id", "widget-jammed"], "exists")],
)
def test_a_draft_that_cannot_be_written(folder, options, said):
    done = firstreply(folder, "suggest", "issues.jsonl", *options)
    assert (done.returncode, said in done.stderr) == (2, True)
    assert [path.name for path in (folder / ".github/firstreply").iterdir()] == ["widget-jammed.md"]


def test_answers_in_a_live_repository_cost_few_requests(folder, github, repo):  # noqa: F811
    for number in range(1, 31):
        issue = github.add_issue(
            repo, "It fails", worn(number)["body"], state="closed" if number == 7 else "open"
        )
        answer = (github.maintainer if number == 7 else github.person("stranger")).comment(issue, "Hm")
        if number == 7:
            link = f"/issues/7#issuecomment-{answer.id}"
    [group] = json_lines(
        firstreply(folder, "suggest", repo.full_name, "--json", env={"GITHUB_API_URL": github.url})
    )
    assert (group["count"], [url.endswith(link) for url in group["answers"]]) == (30, [True])
    assert len(github.calls) == 7


def suggested(folder, issues):
    write_issues(folder / "issues.jsonl", issues)
    groups = json_lines(firstreply(folder, "suggest", "issues.jsonl", "--json"))
    return [[issue["number"] for issue in group["issues"]] for group in groups]


def test_each_draft_answers_its_group_and_no_other(tmp_path):
    issues = json.loads((Path(__file__).parents[1] / "data/suggest.json").read_text(encoding="utf-8"))
    longer = "Error: server type cx11 not found in the price list of this reseller"
    issues += [{"number": number, "title": "T", "body": longer} for number in (24, 25)]
    groups = suggested(tmp_path, issues)
    cloudflare_codes, crash_frames = [[12, 13, 14, 15], [16, 17], [18, 19]], [[20, 21], [22, 23]]
    assert all(group in groups for group in [[1, 2, 3, 4, 5, 6], *cloudflare_codes, *crash_frames])

    chosen = [groups.index(group) + 1 for group in ([1, 2, 3, 4, 5, 6], [16, 17], [22, 23])]
    # From the last to the first, since a draft takes its group off the list.
    for rank in sorted(chosen, reverse=True):
        assert (
            firstreply(tmp_path, "suggest", "issues.jsonl", "--draft", rank, "--id", f"g{rank}").returncode
            == 0
        )
    lines = json_lines(firstreply(tmp_path, "dry-run", "issues.jsonl", "--json"))
    for rank in chosen:
        answered = [
            line["number"] for line in lines if f"g{rank}" in [each["id"] for each in line["findings"]]
        ]
        assert answered == groups[rank - 1]


def test_an_issue_with_only_a_note_is_unanswered(tmp_path):
    note = "---\ntitle: A note\nkind: note\nwhen:\n  - error: GearWorn\n---\nGears wear.\n"
    assert suggested(write_own_files(tmp_path, {"note": note}), [worn(1), worn(2), worn(3)]) == [[1, 2, 3]]
