"""`extends` puts another repository's files between the built-ins and a repository's own."""

import pytest

from bot import BadInput, Issue, decide, load_rulebook
from bot.files import rulebook_from
from bot.matching.paths import MAX_FILES, RESPONSES_DIR, SETTINGS_PATH
from bot.matching.rulebook import shared_repository

EXTENDS = {SETTINGS_PATH: "extends: acme/shared"}
PATH = f"{RESPONSES_DIR}/quota.md"
QUOTA = "---\ntitle: Quota\nwhen: {error: over quota}\nunless: {prose: Monday}\n---\nAsk for more."


def comment(own, shared, words=""):
    rulebook = rulebook_from({**EXTENDS, **own}, shared, repository="Acme/app")
    return decide(Issue(title="Apply fails", body=f"{words}\n\nError: over quota"), rulebook).comment


def test_settings_are_taken_key_by_key():
    shared = "mode: shadow\ndisable: aws-*\nfooter: Ours.\nskip: {authors: ann, labels: quiet}"
    own = "extends: acme/shared\nmode: live\ndisable: []\nskip: {labels: hush}"
    settings = rulebook_from({SETTINGS_PATH: own}, {".github/firstreply.yaml": shared}).settings
    assert (settings.mode, settings.disable, settings.footer) == ("live", [], "Ours.")
    assert (settings.skip.authors, settings.skip.labels) == (["ann"], ["hush"])


def test_a_shared_response_is_overridden_as_a_built_in_is():
    own = {PATH: "---\nunless: {prose: Friday}\n---\nAsk Ann."}
    assert "Ask for more." in comment({}, {PATH: QUOTA})
    assert "Ask Ann." in comment(own, {PATH: QUOTA})
    assert comment(own, {PATH: QUOTA}, "On Monday.") is None
    assert comment(own, {PATH: QUOTA}, "On Friday.") is None


def test_a_fault_names_its_layer_and_silences_its_id():
    shared = {PATH: "---\nwen: x\n---\n", SETTINGS_PATH: "shadow: [quota, nothing]"}
    rulebook = rulebook_from({**EXTENDS, PATH: "Ask Ann."}, shared)
    assert [(fault.path, fault.line) for fault in rulebook.faults] == [
        (f"acme/shared:{PATH}", 2),
        (f"acme/shared:{SETTINGS_PATH}", 1),
    ]
    assert "quota" not in rulebook.responses
    assert not rulebook.settings_broken


@pytest.mark.parametrize(
    ("shared", "keys", "fault"),
    [
        (None, {}, f"{SETTINGS_PATH}:1: this extends acme/shared. Give its checkout as --extends-dir DIR"),
        (None, {"unread": "not found"}, "the files of acme/shared cannot be read: not found"),
        ({PATH: QUOTA}, {"repository": "other/app"}, "acme/shared has another owner"),
        ({SETTINGS_PATH: "mod: off"}, {}, f"acme/shared:{SETTINGS_PATH}:1: unknown key `mod`"),
    ],
)
def test_without_usable_shared_settings_the_bot_is_off(shared, keys, fault):
    rulebook = rulebook_from(EXTENDS, shared, **keys)
    assert rulebook.settings_broken
    assert fault in str(rulebook.faults[0])


def test_it_goes_one_level():
    rulebook = rulebook_from(EXTENDS, {SETTINGS_PATH: "extends: acme/further", PATH: QUOTA})
    assert ["acme/further is not read" in fault.problem for fault in rulebook.faults] == [True]
    assert (rulebook.settings.extends, rulebook.settings_broken) == ("acme/shared", False)


@pytest.mark.parametrize(
    ("repository", "fetched"), [("ACME/app", "acme/shared"), ("other/app", None), ("acme/Shared", None)]
)
def test_only_another_repository_of_the_same_owner_is_fetched(repository, fetched):
    assert shared_repository(EXTENDS, repository) == fetched


def test_a_repository_that_extends_itself_has_one_layer():
    assert rulebook_from({**EXTENDS, PATH: QUOTA}, repository="acme/shared").faults == ()


def test_the_limits_apply_to_each_layer():
    def many(stem, count):
        return {f"{RESPONSES_DIR}/{stem}{n}.md": QUOTA for n in range(count)}

    assert rulebook_from({**EXTENDS, **many("a", MAX_FILES - 1)}, many("b", MAX_FILES)).faults == ()
    rulebook = rulebook_from(EXTENDS, many("b", MAX_FILES + 1))
    assert (rulebook.settings_broken, rulebook.faults[0].path) == (True, f"acme/shared:{RESPONSES_DIR}")


def test_both_layers_load_from_disk(tmp_path):
    for path, text in {f"app/{SETTINGS_PATH}": "extends: acme/shared", f"shared/{PATH}": QUOTA}.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(text)
    assert "quota" in load_rulebook(tmp_path / "app", tmp_path / "shared").responses
    with pytest.raises(BadInput, match="Add `extends: OWNER/REPO`"):
        load_rulebook(tmp_path / "shared", tmp_path / "app")
