import pytest

from bot.authoring.audit import builtin_audit, example_replies, own_audit
from bot.matching.paths import MAX_FILE_BYTES, MAX_FILES
from tests.support.authoring import EXAMPLES, JAMMED, RESPONSE, SETTINGS, WIDGET, faults

BUILTIN = "azure-ssh-key-ed25519"
OVERRIDE = f".github/firstreply/{BUILTIN}.md"
MATCH = f"match:\n  - title: Stuck\n    body: '{JAMMED}'\n"


@pytest.mark.parametrize("id", builtin_audit().ids)
def test_each_built_in_passes_on_examples_of_both_kinds(id):
    result = builtin_audit().result(id)
    assert [str(fault) for fault in result.faults] == []
    assert {run.example.expectation for run in result.runs} == {"match", "silent"}


@pytest.mark.parametrize("settings", ["", "mode: off", "disable: [widget]", "shadow: [w*]", "only: [aws-*]"])
def test_sound_files_pass_whatever_the_settings(settings):
    examples = (
        MATCH
        + "    case: jammed\n    certainty: certain\n    says: Widget `w-1`\n    never_says: [Upgrade]\n"
    )
    assert (
        faults({SETTINGS: settings, RESPONSE: WIDGET, EXAMPLES: examples + "silent:\n  - title: Other\n"})
        == []
    )


@pytest.mark.parametrize(
    ("examples", "line", "words"),
    [
        (MATCH + "    case: old\n", 4, "matches the case `jammed`, not `old`"),
        (MATCH + "    case: jamed\n", 4, "there is no case `jamed`. Did you mean `jammed`?"),
        (MATCH + "    certainty: likely\n", 4, "matches as certain, not likely"),
        (MATCH + "    says:\n      - oil\n      - grease\n", 6, "does not say `grease`"),
        (MATCH + "    never_says: oil\n", 4, "says `oil`"),
        (MATCH + "    sais: oil\n", 4, "unknown key `sais`. Did you mean `says`?"),
        (MATCH + "  - title: 'Error: widget is stiff'\n", 4, "widget.md:7: `version` is unknown"),
        (MATCH + f"  - title: Done on purpose\n    body: '{JAMMED}'\n", 4, "widget.md:11: unless `prose`"),
        (MATCH + f"  - title: I already tried oil\n    body: '{JAMMED}'\n", 4, "tried the remedy"),
        (MATCH + "    labels: [enhancement]\n", 2, "the issue is a feature request"),
        (
            MATCH + f"silent:\n  - title: Same\n    body: '{JAMMED}'\n",
            5,
            "gets a reply, on `widget w-1 is jammed`",
        ),
        (MATCH + "silent:\n  - title: a\n    says: b\n", 6, "unknown key `says`"),
        ("match:\n  - body: a\n", 2, "`title` is missing"),
        ("match:\n  - title: a\n body: b\n", 3, "bad YAML"),
        ("#" * (MAX_FILE_BYTES + 1), 1, "the file is over"),
    ],
)
def test_a_failing_example_is_named_by_its_line(examples, line, words):
    [(name, found_line, text)] = faults({RESPONSE: WIDGET, EXAMPLES: examples})
    assert (name, found_line) == ("widget.examples.yml", line)
    assert words in text


@pytest.mark.parametrize(
    "examples", [{}, {EXAMPLES: MATCH + "  - title: 'Error: widget is stiff on aws 4.2.0'\n"}]
)
def test_a_variable_printed_where_it_was_not_captured_is_found_once_on_that_line(examples):
    [(name, line, text)] = faults(
        {RESPONSE: WIDGET.replace("Upgrade it", "Upgrade {{ widget }}"), **examples}
    )
    assert (name, line) == ("widget.md", 17)
    assert "prints `widget`, which was not captured" in text


def test_a_variable_that_only_some_issues_give_is_found_by_an_example():
    own = {RESPONSE: WIDGET.replace("needs oil", "at {{ address }} needs oil")}
    assert faults(own) == []
    [(_, line, text)] = faults({**own, EXAMPLES: MATCH})
    assert line == 15
    assert 'prints `address`, which was not captured on the example "Stuck"' in text


@pytest.mark.parametrize(
    ("body", "words"),
    [("\nTODO: write\n", "draft"), ("", "empty"), ("{# later #}\n", "empty"), ("```hcl\nx = 1\n", "fence")],
)
def test_a_body_that_is_not_written_is_a_fault(body, words):
    [(name, _, text)] = faults({RESPONSE: WIDGET.partition("{% if")[0] + body})
    assert name == "widget.md"
    assert words in text


def test_a_response_without_examples_only_gets_a_remark():
    result = own_audit({RESPONSE: WIDGET}).result("widget")
    assert result.faults == ()
    assert "new widget --from" in result.remarks[0]


def test_names_that_lead_nowhere():
    found = faults(
        {
            SETTINGS: "disable:\n  - aws-*\n  - oracle-*\nshadow: [widgit]\n",
            RESPONSE: WIDGET.replace("remedy:", f"yields_to:\n  - {BUILTIN}\n  - nothing\nremedy:"),
            ".github/firstreply/widgets.examples.yml": MATCH,
        }
    )
    assert [(name, line) for name, line, _ in found] == [
        ("firstreply.yml", 3),
        ("firstreply.yml", 4),
        ("widget.md", 14),
        ("widgets.examples.yml", 1),
    ]
    assert all("Did you mean `widget`?" in found[index][2] for index in (1, 3))


def test_a_broken_response_is_one_fault_and_hides_no_other():
    broken = WIDGET.replace("is stiff", "is (stiff")
    found = faults({SETTINGS: "shadow: [widget]", RESPONSE: broken, EXAMPLES: MATCH + "silence: []\n"})
    assert [(name, line) for name, line, _ in found] == [("widget.md", 8), ("widget.examples.yml", 4)]


def test_too_many_files_are_one_fault():
    own = {f".github/firstreply/r{number}.md": "bad" for number in range(MAX_FILES + 1)}
    assert [name for name, _, _ in faults(own)] == ["firstreply"]


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        (".github/firstreply.yaml", None),
        (".github/firstreply.yml.txt", SETTINGS),
        (".github/first-reply.yml", SETTINGS),
        ("firstreply.yml", SETTINGS),
        (".github/firstreply/config.yml", SETTINGS),
        (".github/firstreply/widget.examples.yaml", EXAMPLES),
        (".github/firstreply/widget.example.yml", EXAMPLES),
        (".github/firstreply/widget.md.txt", RESPONSE),
        (".github/firstreply/aws/widget.md", RESPONSE),
        (".github/firstreply/README.md", None),
        (".github/firstreply/.widget.md.swp", None),
        (".github/firstreply/widget.md~", None),
        (".github/workflows/firstreply.yml", None),
    ],
)
def test_a_file_that_the_bot_would_not_read(path, meant):
    assert [text.partition("Move it to ")[2] for _, _, text in faults({path: ""})] == (
        [meant] if meant else []
    )


def test_a_rewording_need_not_say_what_the_built_in_says():
    own = {OVERRIDE: "Use RSA{% if case == 'aks' %} on AKS{% endif %}.\n", SETTINGS: "footer: Bye"}
    assert faults(own) == []
    comments = [comment for _, comment in example_replies(own, BUILTIN)]
    assert any("Use RSA." in each for each in comments)
    assert any("Use RSA on AKS." in each for each in comments)
    assert all(each.endswith("Bye") for each in comments)


def test_an_override_that_changes_the_built_ins_outcomes_gets_remarks():
    result = own_audit({OVERRIDE: "---\nunless:\n  - error: '.'\n---\n"}).result(BUILTIN)
    assert result.faults == ()
    assert result.remarks
    assert all("no longer gets a reply" in remark for remark in result.remarks)


def test_a_broken_or_unknown_response_has_no_replies():
    own = {RESPONSE: "---\ntitle: a\n---\n", EXAMPLES: MATCH}
    assert example_replies(own, "widget") == example_replies(own, "other") == []
