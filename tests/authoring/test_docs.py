"""The pages on responses are run, so that they cannot drift from the product."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import Issue, decide
from bot.files import rulebook_from
from bot.matching.schema import AlternativeSpec, ConfigSpec, ResponseSpec, Settings, ValueSpec
from scripts.responses_page import PAGE, page
from tests.support.authoring import EXAMPLES, RESPONSE, SETTINGS, faults
from tests.support.programs import require
from tests.support.standin.server import StandIn

DOCS = Path(__file__).parents[2] / "docs"
FORMAT = (DOCS / "response-format.md").read_text(encoding="utf-8")
CONFIGURING = (DOCS / "configuring.md").read_text(encoding="utf-8")


def blocks(text, language=r"\w+"):
    found = re.finditer(rf"^(`{{3,}})({language})\n(.*?)^\1$", text, re.DOTALL | re.MULTILINE)
    return [(each[2], each[3]) for each in found]


def test_the_list_of_responses_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m scripts.responses_page"


def test_the_guide_leads_to_a_committed_response(tmp_path):
    require("git", install="install git")
    response = tmp_path / ".github/firstreply/aws-cname-at-apex.md"
    with StandIn() as github:
        error = "Error: RRSet of type CNAME with DNS name example.net. is not permitted at apex in zone"
        github.add_issue(github.add_repository("owner/repo"), "An old question", error)
        environment = os.environ | {
            "GITHUB_API_URL": github.url,
            "GITHUB_TOKEN": "",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }

        def shell(script):
            script = f'firstreply() {{ "{sys.executable}" -m bot "$@"; }}\n{script}'
            done = subprocess.run(
                ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
            )
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        shell("git init; git config user.name maintainer; git config user.email maintainer@example.com")
        shell("git commit --allow-empty -m Start")
        outputs = []
        for language, text in blocks((DOCS / "writing-a-response.md").read_text(encoding="utf-8")):
            if language == "sh":
                outputs.append(shell(text.replace(" --watch", "")))
            elif language == "markdown":
                response.write_text(text)
            elif language == "yaml":
                response.write_text(response.read_text().replace("remedy:", f"{text}remedy:"))
            else:
                assert text in outputs[-1]
    assert "An old question" in outputs[-2]
    assert len(shell("git ls-files").split()) == 2


def test_the_samples_of_the_format_pass():
    (_, disk), (_, labels), (_, renamed) = blocks(FORMAT, "markdown")
    *unlesses, (_, examples) = blocks(FORMAT, "yaml")
    for _, unless in unlesses:
        assert faults({RESPONSE: renamed.replace("table:", f"{unless}table:")}) == []
    issue = Issue(title="example_dns_zone and example_disk")
    assert decide(issue, rulebook_from({RESPONSE: labels})).labels == ("service/dns", "service/compute")
    assert faults({RESPONSE: disk, EXAMPLES: examples}) == faults({RESPONSE: renamed}) == []
    config = '```\nresource "example_server" "a" {\n  disk {\n    size_gb = 8\n  }\n}\n```'
    assert (
        "`8` GB may not"
        in decide(Issue(title="It never boots", body=config), rulebook_from({RESPONSE: disk})).comment
    )
    error = 'Error: An argument named "zone" is not expected here'
    assert "Write `location`" in decide(Issue(title=error), rulebook_from({RESPONSE: renamed})).comment


@pytest.mark.parametrize("shape", [ResponseSpec, AlternativeSpec, ConfigSpec, ValueSpec])
def test_the_format_names_every_key(shape):
    assert [key for key in shape.model_fields if not re.search(rf"`\{{?{key}[`:]", FORMAT)] == []


def test_the_samples_of_settings_and_overrides_pass():
    (_, defaults), (_, careful) = blocks(CONFIGURING, "yaml")
    shown = rulebook_from({SETTINGS: defaults}).settings
    assert (shown.model_dump(), shown.model_fields_set) == (
        Settings().model_dump(),
        set(Settings.model_fields),
    )
    own = rulebook_from({SETTINGS: careful, RESPONSE: "---\ntitle: T\nwhen: {error: alpha}\n---\nText."})
    assert decide(Issue(title="Apply fails", body="Error: alpha"), own).comment
    for _, override in blocks(CONFIGURING, "markdown"):
        assert faults({SETTINGS: careful, ".github/firstreply/azure-vm-size-unprefixed.md": override}) == []
