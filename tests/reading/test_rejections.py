import pytest

from bot.model import Issue
from bot.reading.rejections import read_rejection, refusal_in, written_value
from bot.reading.report import Report
from tests.support.providers import rejected, unknown_type, wrong_value

FRAMEWORK = """\
Error: Invalid Attribute Value Match

  with data.acme_disk.main,
  on main.tf line 4, in data "acme_disk" "main":
   4:   rules = var.rules

Attribute {} value must be one of: ["allow" "log only"], got:
"drop it"
"""
NESTED = """\
resource "acme_disk" "main" {
  provider = acme-beta.europe
  dynamic "backup" {
    for_each = var.backups
    content {
      days = 7
    }
  }
}
"""


def read(output, configuration=""):
    report = Report(Issue(title="It fails", body=f"```hcl\n{configuration}```\n\n```\n{output}\n```"))
    error = report.errors[0]
    found = refusal_in(error)
    return found and read_rejection(error, found, report.configuration)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (rejected("size"), ("argument", "resource", "acme_disk", "size")),
        (rejected("size").replace("in resource", "in data"), ("argument", "data", "acme_disk", "size")),
        (
            rejected("size").replace('An argument named "size" is', 'Blocks of type "size" are'),
            ("block", "resource", "acme_disk", "size"),
        ),
        (
            "Error: acme_disk.main: : invalid or unknown key: size",
            ("argument", "resource", "acme_disk", "size"),
        ),
        (
            "Error: Extraneous JSON object property\n\n  on cdk.tf.json line 9, in resource.acme_disk.main:\n"
            '   9: "size": 1\n\nNo argument or block type is named "size".',
            ("argument", "resource", "acme_disk", "size"),
        ),
        (rejected("size").partition("\n\nAn argument")[0], ("argument", "resource", "acme_disk", "size")),
        (unknown_type("acme_disk"), ("type", "resource", "acme_disk", "acme_disk")),
        (unknown_type("acme_disk", "data"), ("type", "data", "acme_disk", "acme_disk")),
        (
            'Error: Invalid type\n\nThe provider acme/acme does not support ephemeral resource "acme_key".',
            ("type", "ephemeral", "acme_key", "acme_key"),
        ),
        (
            "Error: acme_disk.main: Provider doesn't support resource: acme_disk",
            ("type", "resource", "acme_disk", "acme_disk"),
        ),
        (wrong_value("Premium Plus"), ("value", "resource", "acme_disk", "Premium Plus")),
        (FRAMEWORK.format("action"), ("value", "data", "acme_disk", "drop it")),
    ],
)
def test_each_wording_gives_what_was_refused(output, expected):
    found = read(output)
    assert (found.subject, found.mode, found.type, found.word) == expected


@pytest.mark.parametrize(
    ("output", "parent", "name", "allowed"),
    [
        (wrong_value("X", path="backup.0.tier"), "backup", "tier", ("Basic", "Standard")),
        (
            wrong_value("X", '"Basic", "Standard"')
            .replace("expected sku to", '"sku" must')
            .replace("got", "got:"),
            None,
            "sku",
            ("Basic", "Standard"),
        ),
        (wrong_value("X", "Basic Standard"), None, "sku", ("Basic", "Standard")),
        (FRAMEWORK.format("rules[0].action"), "rules", "action", ("allow", "log only")),
        (FRAMEWORK.format('rules[Value({"a":["b"]})].action'), "rules", "action", ("allow", "log only")),
    ],
)
def test_a_value_comes_with_its_argument_and_the_allowed_ones(output, parent, name, allowed):
    found = read(output)
    assert (found.parent, found.name, found.allowed) == (parent, name, allowed)


@pytest.mark.parametrize(
    "provider", ["acme/acme", "registry.terraform.io/acme/acme", "registry.opentofu.org/Acme/acme"]
)
def test_the_provider_that_the_error_names_is_kept(provider):
    assert read(unknown_type("acme_disk", provider=provider)).provider == "acme/acme"


@pytest.mark.parametrize(
    "output",
    [
        rejected("size").replace('resource "acme_disk"', "module"),
        rejected("size").replace('resource "acme_disk"', "provider"),
        rejected("size") + ' Did you mean to\ndefine a block of type "size"?',
        'Error: Unsupported argument\n\nAn argument named "size" is not expected here.',
        "Error: creating the disk: quota exceeded",
    ],
)
def test_other_errors_are_no_rejection(output):
    assert read(output) is None


def test_the_configuration_shows_the_block_and_the_provider():
    found = read(rejected("days"), NESTED)
    assert (found.parent, found.provider) == ("backup", "acme-beta")
    assert read(rejected("backup"), NESTED).parent == ""


@pytest.mark.parametrize("configuration", ["", 'resource "acme_disk" "main" {\n  ...\n  days = 7\n}\n'])
def test_the_errors_own_line_or_an_excerpt_does_not_show_the_block(configuration):
    assert read(rejected("days"), configuration).parent is None


def test_an_error_with_no_place_is_about_the_one_block_that_has_the_name():
    output = 'Error: Unsupported argument\n\nAn argument named "days" is not expected here.'
    assert read(output, NESTED).type == "acme_disk"
    assert read(output, NESTED + 'module "other" {\n  days = 1\n}\n') is None


def test_the_reporters_own_value_is_read_from_the_error():
    report = Report(Issue(title="It fails", body=rejected("size", value='["a", "b"]')))
    assert written_value(report.errors[0], "size") == '["a", "b"]'
