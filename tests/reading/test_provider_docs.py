import pytest

from bot.reading.provider_docs import Page, read_contents
from bot.reading.rejections import Rejection
from bot.reading.release_notes import find_removals, releases_adding, releases_removing
from bot.reading.spelling import meant_name

LISTS = """\
# acme_disk

## Example Usage

```hcl
resource "acme_disk" "main" {
* `in_example` - (Optional)
}
```

## Argument Reference

* `name` - (Required) Its name.
* `backup` - (Optional) A `backup` block.

---

A `backup` block supports the following:

* `days` - (Optional) How long.

If `days` is set, the following are supported:

* `hour` - (Optional) When.

## Attributes Reference

* `id` - Its id.

A `usage` block supports the following:

* `bytes` - How much.
"""
GENERATED_LISTS = """\
# acme\\_disk

## Argument Reference

* `name` -
  (Required)
  Its name.

<a name="nested_backup"></a>The `backup` block supports:

* `days` -
  (Optional)

* `bytes` -
  (Output)

* `hour` -
  (Optional)

- - -

* `backup` -
  (Optional)
"""
INDENTED = """\
## Argument Reference

- `name` - (Required, string)
- `backup` - (Optional)
  - `days` - How long.
  - hour - (Optional) When.
"""
HEADINGS = """\
## Arguments

* `name`, `backup` - (Required)

## Nested Blocks

### `backup`

#### Arguments

* `days` - How long.
* `backup.0.hour` - When.

#### Attributes

* `bytes` - How much.
"""
SCHEMA = """\
## Schema

### Required

- `name` (String) Its name.

### Optional

- `backup` (Block List, Max: 1) (see [below for nested schema](#nestedblock--backup))

### Read-Only

- `id` (String)

<a id="nestedblock--backup"></a>
### Nested Schema for `disk.backup`

Required:

- `days` (Number)

Optional:

- `hour` (Number)

Read-Only:

- `bytes` (Number)
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [LISTS, GENERATED_LISTS, INDENTED, HEADINGS, SCHEMA])
def test_each_style_gives_the_arguments_in_their_blocks_and_no_attribute(text, line_end):
    found = {each.name: each.parents for each in Page("", text.replace("\n", line_end)).arguments}
    assert found == {"name": ("",), "backup": ("",), "days": ("backup",), "hour": ("backup",)}


@pytest.mark.parametrize(
    ("description", "beta"),
    [
        ("(Optional, [Beta](../guides/provider_versions.html))", True),
        ("\n  (Optional, Beta)", True),
        ("(Beta only) A map.", True),
        ("(Optional) Use `Beta` or `Stable`.", False),
        (f"(Optional) {'Words. ' * 20} Some values are [Beta](x).", False),
    ],
)
def test_beta_is_a_mark_at_the_start_of_an_entry(description, beta):
    assert Page("", f"## Argument Reference\n* `mesh` - {description}").arguments[0].beta is beta


@pytest.mark.parametrize(
    ("value", "allowed"),
    [
        ("Basic", True),
        ("P1v2", True),
        ("COLD", True),
        ("warm", True),
        ("P1", False),
        ("Possible", False),
        ("Ultra", False),
    ],
)
def test_a_value_counts_if_the_entry_names_it(value, allowed):
    text = "## Arguments\n* `sku` - Possible: `Basic`, \\'warm\\', P1v2.\n  * `COLD`: Cheap.\n\n~> `Ultra` is not."
    assert Page("", text).arguments[0].allows(value) is allowed


@pytest.mark.parametrize(
    ("path", "mode", "type"),
    [
        ("website/docs/r/disk.html.markdown", "resource", "acme_disk"),
        ("website/docs/r/acme_disk.html.md", "resource", "acme_disk"),
        ("website/docs/d/datasource_acme_disk.markdown", "data", "acme_disk"),
        ("docs/data-sources/disk.md", "data", "acme_disk"),
        ("docs/ephemeral-resources/key.md", "ephemeral", "acme_key"),
        ("website/docs/r/disk_iam.html.markdown", "resource", "acme_disk_iam_binding"),
    ],
)
def test_a_page_is_found_in_either_layout(path, mode, type):
    assert read_contents([path, "docs/index.md"], "acme").page_for(mode, type) == path


@pytest.mark.parametrize(
    "name",
    ["4.0-upgrade-guide", "version_4_upgrade", "version-4-upgrade", "v4-upgrade-guide", "upgrading-to-v4"],
)
def test_a_guide_is_known_by_its_major_version(name):
    assert read_contents([f"docs/guides/{name}.md", "docs/guides/auth.md"], "acme").guides.keys() == {4}


ARGUMENT = Rejection(subject="argument", mode="resource", type="acme_disk", name="old")
TYPE = Rejection(subject="type", mode="resource", type="acme_disk")


@pytest.mark.parametrize(
    ("rejection", "guide", "successors"),
    [
        (ARGUMENT, "## `acme_disk`\n* The `old` property has been removed in favour of `new`.", ("new",)),
        (ARGUMENT, "## `acme_disk`\n* `a.old` has been renamed to `a.new` and is required.", ("a.new",)),
        (ARGUMENT, "## Resource: `acme_disk`\n### `old` is now removed\nUse `new` instead.", ("new",)),
        (ARGUMENT, "## acme_disk\n- Remove `old` from your configuration.", ()),
        (ARGUMENT, "## Removals\n### Disks\n* `old` - removed from the `acme_disk` resource.", ()),
        (ARGUMENT, "## `acme_disk`\n* The `other` property has been removed in favour of `old`.", None),
        (ARGUMENT, "## `acme_disk`\n* `old` has had its default value removed.", None),
        (ARGUMENT, "## `acme_disk`\n`old` will be removed in a future release.", None),
        (ARGUMENT, "## `acme_disk`\nNothing.\n## `acme_disk_copy`\n* `old` has been removed.", None),
        (ARGUMENT, "## Data Sources\n### `acme_disk`\n* `old` has been removed.", None),
        (TYPE, "## Removed Resources\n### `acme_disk`\nIt has been superseded by `acme_ssd`.", ("acme_ssd",)),
        (TYPE, "## Resource: `acme_disk` is now removed\nUse `acme_ssd` instead.", ("acme_ssd",)),
        (TYPE, "## acme_disk\n- Renamed to `acme_ssd`", ("acme_ssd",)),
        (TYPE, "## `acme_disk`\n* The `old` property has been removed.", None),
        (TYPE, "## `acme_hdd`\nThis resource has been superseded by `acme_disk`.", None),
    ],
)
def test_a_guide_tells_a_removal_from_any_other_mention(rejection, guide, successors):
    removal = next(find_removals(guide, rejection), None)
    assert (removal and removal.successors) == successors


def test_the_changelog_dates_only_entries_on_the_name_in_its_resource():
    changelog = (
        "## 3.0.0\n* acme_disk: removed `old`\n## v2.1.0 (May 1)\n* acme_disk: `old` will be removed\n"
        "## [1.2.0]\n* acme_disk: add `old`\n## 1.1.0\n* acme_disk: add `old` (beta)\n"
        "## 1.0.0\n* acme_disk_copy: add `old`\n* acme_disk: add `older`"
    )
    assert releases_adding(changelog, ARGUMENT, with_beta=False) == ["1.2.0"]
    assert releases_adding(changelog, ARGUMENT, with_beta=True) == ["1.2.0", "1.1.0"]
    assert releases_removing(changelog, ARGUMENT) == ["3.0.0"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((each, "server_name") for each in ("sever_name", "servver_name", "serevr_name", "serverName")),
        ("servar_name", "server_name"),
        ("mysql_port", None),
        ("pool_v2", None),
        ("Premium_ZRS", None),
        ("egress_rule", None),
        ("tags_", "tags"),
        ("zonex", None),
    ],
)
def test_a_slip_is_told_from_a_sibling(written, meant):
    names = ["server_name", "mssql_port", "pool_v1", "Premium_LRS", "ingress_rule", "tags", "zones", "zoned"]
    assert meant_name(written, names, {"mysql", "port", "name"}) == meant


def test_an_example_whose_fence_is_left_open_hides_no_argument():
    text = '## Example\n\n```hcl\nresource "a_b" "c" {}\n\n## Argument Reference\n\n* `size` - (Required)\n'

    assert [each.name for each in Page("", text).arguments] == ["size"]
