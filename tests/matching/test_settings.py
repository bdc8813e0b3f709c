"""The keys of `firstreply.yml`, and which responses they switch on."""

import pytest

from bot.files import rulebook_from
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
    settings = settings_from("extends: Acme/.github\nproviders: hashicorp/azurerm, DataDog/datadog")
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
