"""Notes, questions and label rules in `new`, `test` and `check`."""

import pytest

from tests.support.authoring import EXAMPLES, JAMMED, RESPONSE, faults, write
from tests.support.history import firstreply, json_lines

ISSUE = f"Stuck\n{JAMMED}\n"
RULE = "---\nkind: label\ntitle: Widgets\nlabels: [widgets, gears]\nwhen:\n  - text: widget\n---\n"


@pytest.mark.parametrize(
    ("kind", "labels"), [("note", []), ("question", ["needs-information"]), ("label", ["widget"])]
)
def test_a_draft_of_each_kind_passes_once_written_and_is_checked_as_that_kind(tmp_path, kind, labels):
    done = firstreply(tmp_path, "new", "widget", "--kind", kind, "--from", "-", stdin=ISSUE)
    assert (done.returncode, "still a draft" in done.stderr) == (0, kind != "label")
    text = (tmp_path / RESPONSE).read_text().replace("TODO", "Oil it")
    assert faults({RESPONSE: text, EXAMPLES: (tmp_path / EXAMPLES).read_text()}) == []
    write(tmp_path, {RESPONSE: text})
    done = firstreply(tmp_path, "check", "-", "--json", "--why", "widget", stdin=ISSUE)
    [line] = json_lines(done)
    assert [(each["id"], each["kind"], each["certainty"]) for each in line["findings"]] == [
        ("widget", kind, "certain")
    ]
    assert (line["labels"], line["comment"] is None) == (labels, kind == "label")
    assert f"widget: applies, as a {kind}" in done.stderr


def test_a_kind_cannot_be_changed_by_new(tmp_path):
    done = firstreply(tmp_path, "new", "azure-ssh-key-ed25519", "--kind", "note")
    assert (done.returncode, "is a cause" in done.stderr) == (2, True)
    assert not (tmp_path / ".github").exists()


def test_a_feature_request_gets_labels_alone(tmp_path):
    done = firstreply(write(tmp_path, {RESPONSE: RULE}), "check", "-", stdin="Feature request: a widget")
    assert "  widget (label)\n" in done.stdout
    assert "Labels: widgets, gears\n" in done.stdout
    assert "\nReply" not in done.stdout


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        ("match:\n  - title: A widget\n    adds: [gears, widgets]\n", []),
        (
            "match:\n  - title: A widget\n    adds: widgets\n",
            [(3, "gets the labels [widgets, gears], not [widgets]")],
        ),
        ("match:\n  - title: A kettle\n", [(2, "gets no label")]),
        ("silent:\n  - title: A widget\n", [(2, "gets the labels [widgets, gears]")]),
    ],
)
def test_an_example_asserts_labels(examples, expected):
    found = faults({RESPONSE: RULE, EXAMPLES: examples})
    assert len(found) == len(expected)
    for (_, line, text), (expected_line, words) in zip(found, expected, strict=True):
        assert (line, words in text) == (expected_line, True)


def test_the_list_and_the_replies_show_a_label_rule(tmp_path):
    write(tmp_path, {RESPONSE: RULE, EXAMPLES: "match:\n  - title: A widget\n"})
    assert firstreply(tmp_path, "test", "widget", "--list").stdout.split()[5:9] == [
        "widget",
        "own",
        "live",
        "label",
    ]
    assert (
        "No comment. Adds `widgets`, `gears`." in firstreply(tmp_path, "test", "widget", "--replies").stdout
    )
