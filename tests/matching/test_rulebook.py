import pytest

from bot import Issue, decide, load_rulebook
from bot.files import rulebook_from
from bot.matching.paths import MAX_FILE_BYTES, MAX_FILES, SETTINGS_PATH
from tests.support.reading import PATH, rulebook_with

BUILTIN = "gke-master-cidr-missing"
OVERRIDE = f".github/firstreply/{BUILTIN}.md"
ISSUE = Issue(
    title="Create fails",
    body="On Fridays.\n\nError: master_ipv4_cidr_block must be set if enable_private_nodes is true",
    author="reporter",
    association="MEMBER",
    labels=("Triaged",),
)


def reply(files):
    return decide(ISSUE, rulebook_from(files))


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("when:\n  - eror: x", 4, "unknown key `eror`. Did you mean `error`?"),
        ("when:\n  - config:\n      has:\n        a: {equal: 1}", 6, "Did you mean `equals`?"),
        ("when:\n  - error:\n      - fine\n      - '(?<=a)b'", 6, "RE2 has no lookaround"),
        ("when:\n  - error: '.{900}'", 4, "too large"),
        ("when:\n  - error: 'x", 4, "bad YAML"),
        ("when:\n  - error: &a x\n  - error: *a", 4, "aliases"),
        ("when:\n  - error: x\n    error: y", 5, "given twice"),
        ("when: " + "[" * 50 + "]" * 50, 3, "nested more than"),
        ("when:\n  - case: a", 4, "no condition"),
        ("when:\n  - version: {aws: old}", 4, "no version constraint"),
        ("when:\n  - matcher: no-error-paste", 4, "Did you mean `no-error-pasted`?"),
        ("when:\n  - lookup: [a]", 4, "no row of the table has `a`"),
        ("certainty: sure\nwhen: [{error: x}]", 3, "'certain' or 'likely'"),
        ("labels: [' x']\nwhen: [{error: x}]", 3, "no space at either end"),
        ("certainty: likely", 2, "`when` is missing"),
    ],
)
def test_a_fault_in_the_keys_names_its_line_and_its_fix(keys, line, words):
    rulebook = rulebook_with(keys)
    assert [(fault.path, fault.line) for fault in rulebook.faults] == [(PATH, line)]
    assert words in str(rulebook.faults[0])
    assert "own" not in rulebook.responses


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{{ size.__class__ }}", "an attribute"),
        ("{{ size['x'] }}", "an index"),
        ("{{ range(9) }}", "a call"),
        ("{{ 9 ** 9 }}", "arithmetic"),
        ("{% set a = 1 %}", "assignment"),
        ("{% include 'x' %}", "`include`"),
        ("{% macro a() %}{% endmacro %}", "`macro`"),
        ("{{ size | center(99) }}", "filter `center`"),
        ("{% for a in evidence %}{% for b in evidence %}{% endfor %}{% endfor %}", "this `for`"),
        ("{% for a in [1, 2] %}{% endfor %}", "this `for`"),
        ("{{ sise }}", "Did you mean `size`?"),
        ("{{ self }}", "undefined"),
        ("{% if case == 'b' %}{% endif %}", "no case `b`"),
        ("{% if size %}", "bad template"),
    ],
)
def test_a_fault_in_the_text_does_too(text, words):
    (fault,) = rulebook_with("when: [{case: a, error: '(?P<size>x)'}]", f"Fine.\n{text}").faults
    assert fault.line == 6
    assert words in str(fault)


def test_a_text_nested_beyond_reason_is_a_fault():
    assert rulebook_with("when: [{error: x}]", "{{ " + "(" * 3000 + "case" + ")" * 3000 + " }}").faults


def test_an_override_of_text_alone_rewords_the_reply():
    (finding,) = reply({OVERRIDE: "Ask the network team."}).findings
    assert (finding.id, finding.certainty) == (BUILTIN, "certain")
    assert "Ask the network team." in finding.text


def test_an_override_inherits_what_it_leaves_out_and_adds_to_unless():
    relabelled = reply({OVERRIDE: "---\nlabels: [gke]\n---\n"})
    assert (relabelled.labels, relabelled.comment) == (("known-cause", "gke"), reply({}).comment)
    files = {OVERRIDE: "---\nunless: [{prose: Fridays}]\n---\n"}
    assert reply(files).comment is None
    assert (
        len(rulebook_from(files).responses[BUILTIN].unless)
        == len(load_rulebook().responses[BUILTIN].unless) + 1
    )


@pytest.mark.parametrize("text", ["---\nwen: x\n---\n", "x" * (MAX_FILE_BYTES + 1), "caf\ufffd"])
def test_a_broken_response_silences_its_id_only(text):
    assert reply({OVERRIDE: text}).comment is None
    assert reply({PATH: text}).comment == reply({}).comment


@pytest.mark.parametrize(
    "files",
    [
        {SETTINGS_PATH: "mod: live"},
        {SETTINGS_PATH: "- live"},
        {f".github/firstreply/r{n}.md": "" for n in range(MAX_FILES + 1)},
    ],
)
def test_broken_settings_silence_everything(files):
    assert (reply(files).comment, reply(files).skipped) == (None, "the repository's settings are broken")


@pytest.mark.parametrize(
    ("settings", "replies", "skipped"),
    [
        ("", True, None),
        ("mode: shadow", True, None),
        ("mode: off", False, "mode is off"),
        ("only: [gke-*]", True, None),
        ("only: [aws-*]", False, None),
        ("disable: [gke-*]", False, None),
        ("min_certainty: certain", True, None),
        ("skip: {labels: [triaged]}", False, "has the label triaged"),
        ("skip: {authors: [member]}", False, "the settings skip its author"),
        ("skip: {authors: [Reporter]}", False, "the settings skip its author"),
    ],
)
def test_settings(settings, replies, skipped):
    result = reply({SETTINGS_PATH: settings})
    assert (bool(result.comment), result.skipped) == (replies, skipped)


def test_labels_footer_and_shadow():
    result = reply({SETTINGS_PATH: "labels: {certain: [faq]}\nfooter: Automatic."})
    assert result.labels == ("faq",)
    assert result.comment.endswith("\n\nAutomatic.")
    result = reply({SETTINGS_PATH: "shadow: [gke-*]"})
    assert (result.comment, result.labels, [each.id for each in result.shadowed]) == (None, (), [BUILTIN])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_load_from_disk_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / OVERRIDE).parent.mkdir(parents=True)
    (tmp_path / OVERRIDE).write_bytes("---\r\nlabels: [réseau]\r\n---\r\nVoilà.\r\n".encode(encoding))
    result = decide(ISSUE, load_rulebook(tmp_path))
    assert "réseau" in result.labels
    assert "Voilà.\n" in result.comment


def test_examples_count_toward_no_limit_that_affects_replies():
    files = {f".github/firstreply/r{n}.examples.yml": "#" * MAX_FILE_BYTES for n in range(MAX_FILES + 1)}
    files[OVERRIDE.replace(".md", ".examples.yml")] = "#" * (MAX_FILE_BYTES + 1)
    assert reply(files).comment == reply({}).comment is not None


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("unless:\n  - prose: region\n", 1),
        ("labels: [gke]\n---\nText.", 1),
        ("unles:\n  - prose: region\n", 1),
        ("<!-- ours -->\n---\nunless:\n  - prose: region\n---\n", 3),
        ("{# ours\n#}\n---\nlabels: gke\n---\n", 4),
        ("# ours\n\n---\n# more\ncertainty: likely\n---\n", 5),
        ("Our note.\n---\nlabels: gke\n---\n", 3),
        ("\u2014\nlabels: gke\n\u2014\n", 2),
        ("---\nlabels: gke\n---\nunless: [{prose: region}]\n", 4),
        ("---\nlabels: gke\n", 2),
    ],
)
def test_keys_that_would_be_posted_as_text_are_a_fault(text, line):
    (fault,) = rulebook_from({OVERRIDE: text}).faults
    assert (fault.line, fault.problem) == (line, "the keys are not between two `---` lines")
    assert reply({OVERRIDE: text}).comment is None


@pytest.mark.parametrize(
    "text",
    [
        "\n\n---\nlabels: gke\n---\nText.",
        "Text.\n\n---\n\nSources: our wiki",
        "Text.\n```yaml\n---\nwhen:\n  - error: x\n```",
        "{#\nunless:\n  - prose: x\n#}Text.",
        "Text. This happens\nwhen: the range is missing",
    ],
)
def test_text_that_only_looks_like_keys_is_text(text):
    assert rulebook_from({OVERRIDE: text}).faults == ()
    assert "Text." in reply({OVERRIDE: text}).comment


@pytest.mark.parametrize(
    ("keys", "is_cut"),
    [
        ("title: Fixed in #12", True),
        ("title: 'Fixed in #12'", False),
        ("unless:\n  - prose: see #12", True),
        ("unless:\n  - prose: Mondays # our reason", False),
    ],
)
def test_a_text_cut_at_a_hash_is_a_fault_that_silences_nothing(keys, is_cut):
    files = {OVERRIDE: f"---\n{keys}\n---\n"}
    assert ["ends at the `#`" in fault.problem for fault in rulebook_from(files).faults] == [True] * is_cut
    assert reply(files).comment


def test_no_break_spaces_in_a_pasted_response_are_spaces():
    assert reply({OVERRIDE: "---\xa0\nunless:\n\xa0\xa0-\xa0prose:\xa0On\xa0Fridays\n---\n"}).comment is None
    assert "Possible cause" in reply({OVERRIDE: "---\ncertainty:\xa0Likely\n---\n"}).comment
