import pytest

from bot import BadInput, Comment, Issue, load_rulebook
from bot.authoring.audit import builtin_audit, example_replies
from bot.authoring.drafts import Seed
from bot.authoring.examples import read_examples
from bot.authoring.start import draft_response, start_response
from bot.files import repository_files
from tests.support.authoring import EXAMPLES, JAMMED, RESPONSE, WIDGET, faults, write

ISSUE = Issue(title="It's stuck: #1", body=JAMMED)


def examples_in(folder):
    return [each.issue for each in read_examples(EXAMPLES, repository_files(folder)[EXAMPLES])]


def test_a_draft_matches_its_issues_and_fails_only_until_its_body_is_written(tmp_path):
    issues = [ISSUE, Issue(title="Again", body=JAMMED.replace("w-1", "w-2"))]
    started = draft_response(
        tmp_path, "widget", Seed(ISSUE.title, {"error": [r"widget \S+ is jammed"]}), issues
    )
    assert started.paths == (tmp_path / RESPONSE, tmp_path / EXAMPLES)
    own = repository_files(tmp_path)
    assert ["still a draft" in text for _, _, text in faults(own)] == [True]
    own[RESPONSE] = own[RESPONSE].partition("TODO")[0] + "Oil it.\n"
    assert faults(own) == []
    assert [title for title, _ in example_replies(own, "widget")] == [ISSUE.title, "Again"]


def test_a_bare_draft_is_ready_for_examples(tmp_path):
    start_response(tmp_path, "widget", None)
    assert [name for name, _, _ in faults(repository_files(tmp_path))] == ["widget.md"]
    assert examples_in(tmp_path) == []
    start_response(tmp_path, "widget", None, [ISSUE], [Issue(title="Other")])
    assert examples_in(tmp_path) == [ISSUE, Issue(title="Other")]


@pytest.mark.parametrize("id", load_rulebook().responses)
def test_a_fresh_override_says_what_the_built_in_says_and_lists_what_it_may_use(tmp_path, id):
    [path] = start_response(tmp_path, id, None).paths
    builtin, own = load_rulebook().responses[id], repository_files(tmp_path)
    assert not path.read_text().startswith("---")
    assert all(name in path.read_text().partition("#}")[0] for name in (*builtin.cases, *builtin.variables))
    assert example_replies(own, id) == builtin_audit().replies(builtin_audit().result(id))


def test_a_wrong_reply_of_a_built_in_fails_until_an_unless_is_filled_in(tmp_path):
    id = "azure-ssh-key-ed25519"
    wrong = Issue(title="On our fork", body="Error: the provided ssh-ed25519 SSH key is not supported")
    override, _ = start_response(tmp_path, id, None, silent=[wrong]).paths
    assert ["gets a reply" in text for _, _, text in faults(repository_files(tmp_path))] == [True]
    override.write_text(override.read_text().replace("unless:\n", "unless:\n  - prose: our fork\n"))
    assert faults(repository_files(tmp_path)) == []
    assert load_rulebook(tmp_path).responses[id].template == load_rulebook().responses[id].template


def test_an_example_has_the_follow_ups_and_no_secret(tmp_path):
    token = "ghp_" + "a1B2" * 9
    comments = (Comment(body=JAMMED, author="reporter"), Comment(body="Me too", author="stranger"))
    body = 'client_secret = "hunter2hunter2"\r\n\ud800'
    issue = Issue(title=f"Fails with {token}", body=body, author="reporter", comments=comments)
    started = draft_response(tmp_path, "widget", Seed(issue.title, {"error": ["is jammed"]}), [issue])
    written = "".join(repository_files(tmp_path).values())
    assert not any(word in written for word in (token, "hunter2", "Me too"))
    assert examples_in(tmp_path)[0].body == f'client_secret = "[redacted]"\n\n\n{JAMMED}'
    assert "[redacted]" in started.remarks[0]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_long_issues_are_cut_around_what_matters(tmp_path, gap):
    log = gap.join(f"[DEBUG] request {number} sent é" for number in range(1100))
    body = f"It began on Monday.\n```\n{log}\n{JAMMED}\n{log}\n```\nWe need it by Friday."
    issues = [Issue(title=f"Stuck {number}", body=body) for number in range(5)]
    started = draft_response(tmp_path, "widget", Seed("Stuck", {"error": ["is jammed"]}), issues)
    assert [name for name, _, _ in faults(repository_files(tmp_path))] == ["widget.md"]
    assert all(words in each.body for each in examples_in(tmp_path) for words in ("Monday", JAMMED, "Friday"))
    assert "was cut" in started.remarks[0]


def test_the_same_example_is_added_once_and_the_response_is_left_alone(tmp_path):
    write(tmp_path, {RESPONSE: WIDGET})
    assert start_response(tmp_path, "widget", None, [ISSUE]).paths == (tmp_path / EXAMPLES,)
    again = start_response(tmp_path, "widget", None, [ISSUE])
    assert again.paths == ()
    assert "already under `match`" in again.remarks[0]
    assert (tmp_path / RESPONSE).read_text() == WIDGET


STUCK = f"title: Stuck\n    body: |\n      {JAMMED}\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        f"match:\n  - title: A\n  # https://example.com/1\n  - {STUCK}    says: [oil]\n  # kept\n  - title: B\n",
        f"match:\n  - title: A\n  - title: B\n  - {STUCK}\n# kept\nsilent: []\n",
        f"match:\n  - {STUCK}    says:\n      - oil\n  - title: A # kept\n  - title: B",
        f"match: [{{title: A}}, {{title: Stuck, body: '{JAMMED}'}}, {{title: B}}] # kept\n",
    ],
)
def test_a_silent_example_is_moved_from_under_match(tmp_path, text, line_end):
    write(tmp_path, {RESPONSE: WIDGET, EXAMPLES: text.replace("\n", line_end)})
    written = start_response(tmp_path, "widget", None, silent=[Issue(title="Stuck", body=JAMMED)])
    text = repository_files(tmp_path)[EXAMPLES]
    places = [(each.expectation, each.issue.title) for each in read_examples(EXAMPLES, text)]
    assert places == [("match", "A"), ("match", "B"), ("silent", "Stuck")]
    assert ("# kept" in text, "example.com" in text) == (True, False)
    assert written.remarks == ('Moved "Stuck" from `match` to `silent`.',)


def test_the_only_example_moves_both_ways_although_it_was_cut(tmp_path):
    log = "\n".join(f"[DEBUG] request {number} sent" for number in range(2000))
    issues = [Issue(title=f"Stuck {number}", body=f"{JAMMED}\n{log}") for number in range(4)]
    draft_response(tmp_path, "widget", Seed("Stuck", {"error": ["is jammed"]}), issues)
    for given, expected in (({"silent": issues}, "silent"), ({"matches": issues}, "match")):
        start_response(tmp_path, "widget", None, **given)
        examples = read_examples(EXAMPLES, repository_files(tmp_path)[EXAMPLES])
        assert [each.expectation for each in examples] == [expected] * 4


@pytest.mark.parametrize(
    ("files", "id", "given", "words"),
    [
        ({}, "../widget", {}, "is no id"),
        ({}, "readme", {}, "is no id"),
        ({RESPONSE: WIDGET}, "widget", {}, "already exists"),
        ({RESPONSE: WIDGET}, "widgit", {"silent": [ISSUE]}, "Did you mean `widget`"),
        ({}, "widget", {"matches": [ISSUE], "silent": [ISSUE]}, "both --from and --silent"),
        ({EXAMPLES: "match:\n  - titel: a\n"}, "widget", {"matches": [ISSUE]}, r"examples\.yml:2"),
        ({EXAMPLES: b"\n# caf\xe9\n"}, "widget", {"matches": [ISSUE]}, r"examples\.yml:2: .* not UTF-8"),
        ({EXAMPLES: "#" * 65_500}, "widget", {"matches": [ISSUE]}, "no room"),
        ({".github/firstreply": "a file"}, "widget", {}, "widget.md"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, files, id, given, words):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    write(tmp_path, files)
    before = contents()
    with pytest.raises(BadInput, match=words):
        start_response(tmp_path, id, None, **given)
    assert contents() == before


def test_a_draft_never_takes_the_id_of_a_built_in(tmp_path):
    with pytest.raises(BadInput, match="already exists"):
        draft_response(tmp_path, "azure-ssh-key-ed25519", Seed("a", {"error": ["b"]}), [ISSUE])
