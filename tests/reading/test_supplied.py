import pytest

from bot import Issue, decide
from bot.files import rulebook_from
from tests.support.reading import report

ITEMS = ("version", "configuration", "debug-log")
GIST = "https://gist.github.com/ann/0f3a"
ZIP = "https://github.com/user-attachments/files/1701/case.zip"
IMAGE = "![image](https://github.com/user-attachments/assets/6a1f)"


def supplied(body):
    read = report(body, repository="hashicorp/terraform-provider-google")
    return {item for item in ITEMS if not read.lacks(item)}


@pytest.mark.parametrize(
    "body",
    [
        "It fails.",
        "### Terraform Version & Provider Version(s)\n\nTerraform vX.X.X\n+ provider hashicorp/google vX.X.X",
        "### Terraform Version\n\n1.9.8\n\n### Google Provider Version\n\n_No response_",
        "### Provider Version\n\nlatest",
        "### Provider Version\n\n0.0.0",
        "### Terraform Configuration\n\n```tf\n\n```",
        "### Terraform Configuration\n\n```tf\n# Put the files here: https://example.com/key\n```",
        "### Terraform Configuration\n\nN/A\n\n### Debug Output\n\n_No response_",
        "The node pool runs Kubernetes 1.29.2 in 10.0.0.0/8.",
        'Error: refused\n\n  on main.tf line 4, in resource "google_x" "a":\n   4: resource "google_x" "a" {',
        "See https://github.com/hashicorp/terraform-provider-google/issues/12 and https://cloud.google.com/sql.",
        f"This is what I see:\n\n{IMAGE}",
    ],
)
def test_placeholders_and_lookalikes_supply_nothing(body):
    assert supplied(body) == set()


@pytest.mark.parametrize(
    ("body", "items"),
    [
        ("google 6.3.0", {"version"}),
        ("Apply stops. 6.3", {"version"}),
        ("It worked on 6.2.0.", {"version"}),
        ('resource "google_x" "a" {}', {"configuration"}),
        ('```\nmachine_type = "e2"\n```', {"configuration"}),
        ("### Terraform Configuration\n\n```ts\nnew Bucket(this, 'b')\n```", {"configuration"}),
        ("I ran the example from the docs, unchanged.", {"configuration"}),
        (f"### Terraform Configuration\n\n{GIST}", {"configuration"}),
        (f"### Terraform Configuration\n\n{IMAGE}", {"configuration"}),
        ("A reproduction is at https://github.com/ann/case", {"configuration"}),
        (f"### Debug Output\n\n{GIST}", {"version", "debug-log"}),
        (f"The debug log: {ZIP}", {"version", "debug-log"}),
        (f"Everything is in [case.zip]({ZIP})", set(ITEMS)),
        ("2026-01-05T09:00:00.000Z [DEBUG] provider: starting", {"debug-log"}),
    ],
)
def test_what_is_pasted_or_linked_is_supplied(body, items):
    assert supplied(body) == items


CONFIGURATION = 'resource "acme_network" "a" {}\nresource "acme_server" "a" {}\n'


@pytest.mark.parametrize(
    ("title", "body", "types"),
    [
        (
            "Fails",
            f"### Affected Resource(s)\n\n* `acme_server`, data.acme_disk\n\n### References\n{CONFIGURATION}",
            "server disk",
        ),
        ("Sizes", "### New or Affected Resource(s)\n\nacme_server", "server"),
        ("`acme_server`: disk_size is ignored", CONFIGURATION, "server"),
        (
            "acme_disk fails",
            f"{CONFIGURATION}\nError: no\n\n  with module.a.acme_server.a[0],",
            "disk server",
        ),
        (
            "Fails",
            f"### Affected Resource(s)\n\nacme_XXXXX, acme_*\n\n### References\n{CONFIGURATION}",
            "network server",
        ),
        ("Fails", "My acme_server has no disk_size.", "server"),
    ],
)
def test_an_issue_is_about_its_field_title_and_error_before_its_configuration(title, body, types):
    read = report(body, title, repository="acme/terraform-provider-acme")
    assert [each.text for each in read.resources] == [f"acme_{each}" for each in types.split()]


def test_a_modules_version_answers_only_on_a_modules_repository():
    body = 'module "a" {\n  source = "acme/network/aws"\n  version = "2.1.0"\n}'
    assert not report(body, repository="acme/terraform-aws-network").lacks("version")
    assert report(body, repository="hashicorp/terraform-provider-aws").lacks("version")


def asked(title, body="", **fields):
    rulebook = rulebook_from({".github/firstreply.yml": "enable: [needs-version, needs-configuration]"})
    return decide(Issue(title=title, body=body, **fields), rulebook)


def test_a_vague_report_is_asked_for_both_in_one_list():
    reply = asked("Apply fails", association="CONTRIBUTOR")
    assert {each.id for each in reply.findings} == {"needs-version", "needs-configuration"}
    assert [line[:2] for line in reply.comment.split("\n") if "?**" in line] == ["- ", "- "]
    assert reply.labels == ("needs-information",)


@pytest.mark.parametrize("association", ["OWNER", "MEMBER", "COLLABORATOR"])
def test_a_maintainer_is_never_asked(association):
    assert asked("Apply fails", association=association).comment is None


@pytest.mark.parametrize(
    "title",
    [
        "Release v2.4.0 failed",
        "v2.4.0 release",
        "Please cut a new release, the last one is broken",
        "Example in the README does not work",
        "CVE-2026-1234: crash in a dependency",
        "Support for spot servers",
        "Refactor the client",
        "Can a server have two disks?",
    ],
)
def test_what_is_no_bug_report_is_never_asked(title):
    assert asked(title).comment is None
