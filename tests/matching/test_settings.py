"""The keys of `firstreply.yml`, and which responses they switch on."""

import pytest

from bot.files import load_rulebook, rulebook_from
from bot.matching.paths import RESPONSES_DIR, SETTINGS_PATH
from bot.matching.rulebook import read_builtins, with_own_files

QUESTION = "---\ntitle: Which region?\nkind: question\nwhen: {error: region}\n---\nName it."


def settings_from(text):
    rulebook = rulebook_from({SETTINGS_PATH: text})
    assert rulebook.faults == ()
    return rulebook.settings


@pytest.mark.parametrize("written", ["a, b", "a,b", "a b", "[a, b]", "['a, b']", "\n  - a, b", "a, b,"])
def test_names_with_a_comma_between_are_two(written):
    assert settings_from(f"skip:\n  authors: {written.replace('- ', '  - ')}").skip.authors == ["a", "b"]


def test_providers_and_extends_name_repositories():
    text = "extends: Acme/.github\nproviders: hashicorp/azurerm, DataDog/datadog"
    settings = rulebook_from({SETTINGS_PATH: text}).settings
    assert settings.extends == "Acme/.github"
    assert settings.providers == ["hashicorp/azurerm", "datadog/datadog"]


@pytest.mark.parametrize(
    "text",
    [
        "providers: azurerm",
        "providers: registry.terraform.io/hashicorp/azurerm",
        "providers: hashicorp/terraform-provider-azurerm",
        "providers: [hashicorp/..]",
        "extends: shared",
        "extends: acme/..",
        "extends: acme/shared@main",
        "extends: https://github.com/acme/shared",
    ],
)
def test_any_other_name_for_a_repository_is_a_fault(text):
    rulebook = rulebook_from({SETTINGS_PATH: text})
    assert rulebook.settings_broken
    assert "such as" in rulebook.faults[0].mend


def test_a_built_in_question_is_off_until_it_is_enabled():
    builtins = read_builtins({"responses/triage/needs-region.md": QUESTION})
    reworded = {f"{RESPONSES_DIR}/needs-region.md": "Tell us."}
    assert not builtins.is_enabled("needs-region")
    assert not with_own_files(builtins, reworded).is_enabled("needs-region")
    assert with_own_files(builtins, {**reworded, SETTINGS_PATH: "enable: needs-*"}).is_enabled("needs-region")
    both = {SETTINGS_PATH: "enable: needs-*\ndisable: needs-region"}
    assert not with_own_files(builtins, both).is_enabled("needs-region")


def test_a_question_of_the_repository_is_on_and_certain():
    rulebook = rulebook_from({f"{RESPONSES_DIR}/needs-region.md": QUESTION})
    assert rulebook.is_enabled("needs-region")
    assert rulebook.responses["needs-region"].certainty == "certain"


def test_labels_with_a_comma_between_are_two_unless_they_are_an_item_of_a_list():
    settings = settings_from("skip:\n  labels: no bot, wontfix\nlabels:\n  certain: ['yes, known']")
    assert settings.skip.labels == ["no bot", "wontfix"]
    assert settings.labels.certain == ["yes, known"]


def test_two_ids_on_one_line_are_both_switched_off():
    rulebook = rulebook_from({SETTINGS_PATH: "disable: azure-vm-size-unprefixed, gke-master-cidr-missing"})
    assert rulebook.faults == ()
    assert rulebook.why_off("azure-vm-size-unprefixed") == rulebook.why_off("gke-master-cidr-missing")
    assert rulebook.why_off("gke-master-cidr-missing") == "`disable` names it"


@pytest.mark.parametrize("key", ["only", "enable", "disable", "shadow"])
def test_an_entry_that_names_no_response_is_a_fault_that_stops_nothing(key):
    rulebook = rulebook_from({SETTINGS_PATH: f"{key}:\n  - azure-*\n  - gke-master-cidr-mising"})
    (fault,) = rulebook.faults
    assert str(fault) == (
        f"{SETTINGS_PATH}:3: `gke-master-cidr-mising` in `{key}` names no response."
        " Did you mean `gke-master-cidr-missing`?"
    )
    assert not rulebook.settings_broken


def test_the_other_spelling_of_the_file_is_read_and_both_are_a_fault(tmp_path):
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github/firstreply.yaml").write_text("mode: off")
    assert load_rulebook(tmp_path).settings.mode == "off"
    (tmp_path / ".github/firstreply.yml").write_text("mode: live")
    rulebook = load_rulebook(tmp_path)
    assert rulebook.settings_broken
    assert str(rulebook.faults[0]).startswith(
        ".github/firstreply.yaml:1: there is also a .github/firstreply.yml"
    )


@pytest.mark.parametrize("footer", ["Ask in #help", "👍 Voilà 👍 # of replies", "Ask\n  in #help"])
def test_a_footer_cut_at_a_hash_is_a_fault_that_stops_nothing(footer):
    rulebook = rulebook_from({SETTINGS_PATH: f"# é\r\nmode: live # for now\r\nfooter: {footer}"})
    assert [(fault.line, fault.problem) for fault in rulebook.faults] == [
        (3, "`footer` ends at the `#`, which begins a comment")
    ]
    assert not rulebook.settings_broken


@pytest.mark.parametrize("footer", ["'Ask in #help' # ours", "Ask in C#", "|\n  Ask in #help", "Ask\n# ours"])
def test_a_hash_that_cuts_nothing_is_no_fault(footer):
    assert settings_from(f"footer: {footer}").footer.startswith("Ask")


def test_settings_as_people_type_and_paste_them():
    settings = settings_from("mode:\xa0Off\rlabels:\r  # certain: x\rskip:\r\xa0\xa0authors: ann")
    assert (settings.mode, settings.labels.certain, settings.skip.authors) == (
        "off",
        ["known-cause"],
        ["ann"],
    )
    assert rulebook_from({SETTINGS_PATH: "```yaml\nmode: off\n```"}).faults[0].mend == "Remove the ``` lines"
