"""The replies from a provider's repository. Each test makes one with git, and most read it both ways."""

import subprocess
from datetime import timedelta

import pytest

from bot import load_rulebook
from bot.decide import with_lookups
from bot.facts import Unknown
from bot.lookups.fetch import BlockingLookups
from bot.lookups.provider.clone import Clone
from bot.matching.matchers.releases import FrameLookup, NameLookup
from bot.reading.report import Report
from tests.support.providers import (
    FIRST_RELEASE,
    issue_with,
    make_provider,
    page,
    panic,
    publish,
    rejected,
    unknown_type,
    wrong_value,
)

RULEBOOK = load_rulebook()
DISK = "docs/resources/disk.md"
OLD_DISK = "website/docs/r/disk.html.markdown"
GUIDE = "docs/guides/2.0-upgrade-guide.md"
SOURCE = {"disk/disk.go": "package disk\n\nfunc expandDisk(raw any) string {\n\treturn raw.(string)\n}\n"}
GROWING = {"v1.0.0": {DISK: page()}, "v1.1.0": {}, "v1.2.0": {DISK: page("size")}, "v1.3.0": {}}
BACKUP = "A `backup` block supports:\n\n* `days` - (Optional)\n\n"
BETA = ("mesh", "(Optional, [Beta](../guides/provider_versions.html))")


class Asker:
    """Asks about one provider. `facts` and `reason` are those of the last issue."""

    def __init__(self, lookups):
        self._lookups = lookups

    def __call__(self, issue, providers=(), **options):
        """The reply's one finding as `id: text`, or None."""

        def fetch(wanted):
            own = [each for each in wanted if isinstance(each, NameLookup | FrameLookup)]
            return dict.fromkeys(wanted, ()) | self._lookups.fetch(own, issue, providers, **options)

        decision, facts = with_lookups(Report(issue), RULEBOOK, fetch)
        self.facts, self.reason = [each for each in facts.values() if each], decision.reason
        return "\n".join(f"{each.id}: {each.text}" for each in decision.reply.findings) or None


@pytest.fixture
def made(tmp_path, github):
    """Makes a provider, and gives the Asker that reads it from a clone or through the API."""
    opened = []

    def make(source, releases, name="acme/acme", days=None):
        folder = make_provider(tmp_path / name, releases, days)
        publish(github, name, folder)
        clones = [Clone(name, folder)] if source == "clone" else []
        opened.append(BlockingLookups(clones, (github.url, github.personal_token())))
        return Asker(opened[-1])

    yield make
    for lookups in opened:
        lookups.__exit__()


@pytest.fixture(params=["clone", "api"])
def provider(request, made, github):
    yield lambda *arguments, **options: made(request.param, *arguments, **options)
    assert request.param == "api" or not github.calls


def says(reply, id, *parts):
    assert reply and reply.startswith(f"{id}: "), reply
    assert [part for part in parts if part not in reply] == [], reply


def test_an_argument_from_a_later_release_gets_its_constraint_and_its_page(provider):
    reply = provider(GROWING)(issue_with(rejected("size")))
    link = f"https://github.com/acme/terraform-provider-acme/blob/v1.2.0/{DISK}"
    says(reply, "schema-added", "Known cause", "documented since acme 1.2.0", 'version = "~> 1.2"', link)


@pytest.mark.parametrize(
    ("announced", "words"),
    [
        ("1.2.0", "arrived in acme 1.2.0."),
        ("1.1.0", "documented since acme 1.2.0 (its changelog announces it in 1.1.0)"),
        ("1.3.0", "documented since acme 1.2.0."),
    ],
)
def test_only_the_changelog_makes_it_arrive(provider, announced, words):
    ask = provider(GROWING | {"v1.4.0": {"CHANGELOG.md": f"## {announced}\n* acme_disk: add `size`"}})
    says(ask(issue_with(rejected("size"))), "schema-added", words)


def test_a_page_is_followed_as_it_moves(provider):
    prefixed = "website/docs/r/acme_disk.html.md"
    releases = {f"v1.{minor}.0": {} for minor in range(9)}
    releases["v1.0.0"] = {OLD_DISK: page()}
    releases["v1.2.0"] = {OLD_DISK: None, prefixed: page()}
    releases["v1.3.0"] = {prefixed: page("size")}
    releases["v1.7.0"] = {
        prefixed: None,
        DISK: page("size"),
        "docs/resources/zone.md": page(type="acme_zone"),
    }
    says(provider(releases)(issue_with(rejected("size"))), "schema-added", f"v1.3.0/{prefixed}")


def test_a_resource_is_dated_across_a_change_of_layout(provider):
    volume = page(type="acme_volume")
    moved = {OLD_DISK: None, "website/docs/r/volume.html.markdown": None, "docs/resources/volume.md": volume}
    releases = {f"v1.{minor}.0": {} for minor in range(9)}
    releases |= {"v1.0.0": {OLD_DISK: page()}, "v1.2.0": {"website/docs/r/volume.html.markdown": volume}}
    ask = provider(releases | {"v1.7.0": moved})
    says(ask(issue_with(unknown_type("acme_volume"))), "schema-added", "since acme 1.2.0")
    assert ask(issue_with(unknown_type("acme_volume", "data"))) is None


def test_a_page_under_another_name_is_known_by_its_example(provider):
    example = '```hcl\nresource "acme_disk" "main" {}\n```'
    path = "docs/resources/disks.md"
    ask = provider({"v1.0.0": {path: page(top=example)}, "v1.1.0": {path: page("size", top=example)}})
    says(ask(issue_with(rejected("size"))), "schema-added", "1.1.0")


def test_backports_are_ordered_by_version_and_pre_releases_are_skipped(provider):
    with_size, without = {DISK: page("size")}, {DISK: page()}
    ask = provider(
        {"v1.9.0": without, "v2.0.0": {}, "v2.1.0-rc1": with_size, "v2.1.0": {}, "v1.10.0": {}, "nightly": {}}
    )
    says(ask(issue_with(rejected("size"), "1.9.0")), "schema-added", "since acme 1.10.0", '"~> 1.10"')
    says(ask(issue_with(rejected("size"), "2.0.0")), "schema-added", "since acme 2.1.0.")


def test_shared_iam_pages_answer_for_the_resources_that_they_name(provider):
    path = "docs/resources/disk_iam.md"
    siblings = "`acme_disk_iam_member`, `acme_disk_iam_binding` and `acme_disk_iam_policy`"
    ask = provider(
        {
            "v1.0.0": {DISK: page()},
            "v1.1.0": {path: page(top=siblings)},
            "v1.2.0": {path: page("condition", top=siblings)},
        }
    )
    says(ask(issue_with(unknown_type("acme_disk_iam_member"))), "schema-added", "1.1.0")
    says(ask(issue_with(rejected("condition", "acme_disk_iam_binding"), "1.1.0")), "schema-added", "1.2.0")
    says(ask(issue_with(unknown_type("acme_disk_iam_memebr"), "1.2.0")), "schema-misspelt", "_iam_member`")
    assert ask(issue_with(unknown_type("acme_disk_iam_audit_config"))) is None


def test_values_are_added_removed_and_misspelt(provider):
    def skus(*values):
        return {DISK: page(("sku", f"(Optional) One of {', '.join(f'`{each}`' for each in values)}."))}

    ask = provider(
        {"v1.0.0": skus("Basic", "Classic"), "v1.1.0": skus("Basic"), "v1.2.0": skus("Basic", "P2")}
    )
    says(ask(issue_with(wrong_value("P2"), "1.1.0")), "schema-added", "`P2` for `sku`", "1.2.0")
    says(ask(issue_with(wrong_value("Classic"), "1.1.0")), "schema-removed", "up to acme 1.0.0")
    says(ask(issue_with(wrong_value("basic"), "1.1.0")), "schema-misspelt", "`Basic`")
    says(ask(issue_with(wrong_value("Standrad"), "1.1.0")), "schema-misspelt", "`Standard`")
    assert ask(issue_with(wrong_value("P3", '"P1" "P4"'), "1.1.0")) is None


def test_a_name_in_another_block_is_answered_only_if_the_configuration_shows_the_block(provider):
    ask = provider(
        {"v1.0.0": {DISK: page("backup", more=BACKUP)}, "v1.1.0": {DISK: page("backup", "days", more=BACKUP)}}
    )
    assert ask(issue_with(rejected("days"))) is None
    assert "list it" in str(ask.facts)
    shown = '```hcl\nresource "acme_disk" "main" {\n  days = 7\n}\n```'
    says(ask(issue_with(rejected("days"), more=shown)), "schema-added", "1.1.0")


def test_a_name_that_comes_only_inside_a_new_block_is_not_the_reporters(provider):
    ask = provider({"v1.0.0": {DISK: page()}, "v1.1.0": {DISK: page("backup", more=BACKUP)}})
    assert ask(issue_with(rejected("days"))) is None
    says(ask(issue_with(rejected("backup"))), "schema-added", "1.1.0")


def test_generated_docs_that_catch_up_on_a_block_date_nothing(provider):
    schema = "# acme_disk\n## Schema\n- `backup` (Block)\n### Nested Schema for `backup`\nOptional:\n- `days` (Number)"
    ask = provider({"v1.0.0": {DISK: page("backup")}, "v1.1.0": {DISK: schema}})
    assert ask(issue_with(rejected("days"))) is None
    announced = {DISK: schema, "CHANGELOG.md": "## 1.1.0\n* Backups take `days`"}
    ask = provider({"v1.0.0": {DISK: page("backup")}, "v1.1.0": announced}, "other/acme")
    says(ask(issue_with(rejected("days"), provider="other/acme")), "schema-added", "since acme 1.1.0")


def test_the_guides_entry_for_the_reporters_own_block_counts(provider):
    guide = "## `acme_disk`\n* `copy.hours` has been removed.\n* `backup.hours` has been renamed to `backup.days`."
    ask = provider({"v1.0.0": {DISK: page("backup", more=BACKUP)}, "v2.0.0": {GUIDE: guide}})

    def within(block):
        shown = f'```hcl\nresource "acme_disk" "main" {{\n  {block} {{\n    hours = 1\n  }}\n}}\n```'
        return ask(issue_with(rejected("hours", value="1"), "2.0.0", more=shown))

    says(within("backup"), "schema-removed", "`days = 1`")
    assert within("timeouts") is None


def test_a_read_only_attribute_is_no_argument(provider):
    ask = provider(
        {"v1.0.0": {DISK: page()}, "v1.1.0": {DISK: page(more="## Attributes Reference\n* `size` - It.")}}
    )
    assert ask(issue_with(rejected("size"))) is None


@pytest.mark.parametrize(("days", "answered"), [(300, True), (800, False)])
def test_with_no_version_only_a_recent_name_is_too_new(provider, days, answered):
    reply = provider(GROWING, days={"v1.3.0": days})(issue_with(rejected("size"), None))
    assert (reply is not None and "Possible cause" in reply) is answered


@pytest.mark.parametrize(
    ("constraint", "answered"), [(">= 1.0.0", False), ("< 1.2.0", True), ("1.0.0", True)]
)
def test_a_constraint_answers_only_if_it_rules_the_name_out(provider, constraint, answered):
    required = (
        f'terraform {{\n required_providers {{\n  acme = {{\n   version = "{constraint}"\n  }}\n }}\n}}'
    )
    ask = provider(GROWING, days={"v1.3.0": 800})
    assert bool(ask(issue_with(rejected("size"), None, more=f"```hcl\n{required}\n```"))) is answered


def test_with_no_version_a_name_that_was_always_there_is_not_too_new(provider):
    shown = '```hcl\nresource "acme_disk" "main" {\n  size = 7\n}\n```'
    ask = provider({"v1.0.0": {DISK: page("size")}, "v2.0.0": {}, "v2.1.0": {}})
    assert ask(issue_with(rejected("size"), None, more=shown)) is None


def test_the_guide_dates_a_removal_and_names_the_successor_for_the_reporters_line(provider):
    guide = "## `acme_disk`\n* `gb` has been removed in favour of `size`.\n* `iops` has been moved to `backup.days`."
    ask = provider(
        {
            "v1.0.0": {DISK: page("gb", "iops")},
            "v1.1.0": {DISK: page("size", "backup", more=BACKUP)},
            "v2.0.0": {GUIDE: guide},
            "v3.0.0": {},
        }
    )
    reply = ask(issue_with(rejected("gb", value="var.gigabytes"), "3.0.0"))
    says(
        reply,
        "schema-removed",
        "removed in acme 2.0.0",
        "`size = var.gigabytes`",
        f"v3.0.0/{GUIDE}",
        "~> 1.1",
    )
    moved = ask(issue_with(rejected("iops"), "3.0.0"))
    says(moved, "schema-removed", "`backup.days`")
    assert "your line" not in moved


def test_without_a_guide_the_changelog_dates_a_removal_and_the_page_names_the_successor(provider):
    ask = provider(
        {
            "v1.0.0": {DISK: page()},
            "v1.1.0": {DISK: page(("gb", "(Optional) Deprecated: use `size` instead."), "size")},
            "v1.2.0": {DISK: page("size")},
            "v1.3.0": {"CHANGELOG.md": "## 1.3.0\n* acme_disk: remove `gb`\n## 1.1.0\n* acme_disk: add `gb`"},
        }
        | {"v1.4.0": {}}
    )
    says(ask(issue_with(rejected("gb"), "1.4.0")), "schema-removed", "removed in acme 1.3.0", "`size = ")


@pytest.mark.parametrize("value", ['"hunter2-hunter2"', "join(", '"${file("/etc/passwd")}"'])
def test_a_secret_or_a_part_of_an_expression_is_not_repeated(provider, value):
    ask = provider({"v1.0.0": {DISK: page("password")}})
    reply = ask(issue_with(rejected("pasword", value=value), more=f"```hcl\npassword = {value}\n```"))
    says(reply, "schema-misspelt", "`password`")
    assert value.strip('"(') not in reply


def test_beta_is_for_google_alone_and_says_when_it_ended(provider):
    def widget(*arguments):
        return {"docs/resources/widget.md": page(*arguments, type="google_widget")}

    ask = provider({"v1.0.0": widget(), "v1.1.0": widget(BETA), "v1.2.0": widget("mesh")}, "hashicorp/google")

    def on(version, more=""):
        return ask(
            issue_with(rejected("mesh", "google_widget"), version, provider="hashicorp/google", more=more)
        )

    says(on("1.0.0"), "schema-added", "google 1.2.0")
    says(on("1.1.0"), "schema-beta-only", "provider = google-beta", "blob/v1.1.0/", '"~> 1.2"')
    in_beta = '```hcl\nresource "google_widget" "main" {\n  provider = google-beta\n  mesh = true\n}\n```'
    assert on("1.1.0", in_beta) is None
    says(on("1.0.0", in_beta), "schema-added", "google-beta 1.1.0", '"hashicorp/google-beta"')
    assert provider({"v1.0.0": {DISK: page(BETA)}})(issue_with(rejected("mesh"))) is None


def test_a_successor_that_is_in_beta_is_said_to_be(provider):
    old, new = "docs/resources/node.md", "docs/resources/vm.md"
    successor = page(type="google_vm", top="~> This resource is in beta.")
    guide = "## `google_node` is now removed\nUse `google_vm` instead."
    releases = {
        "v1.0.0": {old: page(type="google_node")},
        "v2.0.0": {old: None, new: successor, GUIDE: guide},
    }
    error = unknown_type("google_node", provider="hashicorp/google")
    reply = provider(releases, "hashicorp/google")(issue_with(error, "2.0.0", provider="hashicorp/google"))
    says(reply, "schema-removed", "`google_vm`, in the `google-beta` provider only")


def test_a_dry_run_sees_only_the_releases_that_were_out(provider):
    releases = {"v1.0.0": {DISK: page()}, "v1.1.0": {DISK: page("size")}, "v1.0.1": {}, "v2.0.0": {}}
    ask = provider(releases, days={"v1.1.0": 10, "v1.0.1": 20, "v2.0.0": 30})

    def on_day(day, **options):
        return ask(issue_with(rejected("size"), created_at=FIRST_RELEASE + timedelta(days=day)), **options)

    assert on_day(5, as_opened=True) is None
    says(on_day(15, as_opened=True), "schema-added", "since acme 1.1.0")
    says(on_day(25, as_opened=True), "schema-added", "since acme 1.0.1")
    says(on_day(5), "schema-added", "since acme 1.0.1")


@pytest.mark.parametrize(
    ("releases", "reason"),
    [
        ({"nightly": {DISK: page()}}, "has no release tags"),
        ({"v2.0.0": {DISK: page()}}, "has no tag for the version"),
        ({"v1.0.0": {"README.md": "Acme"}}, "has no docs"),
        (
            {"v1.0.0": {DISK: "<html>acme_disk</html>"}, "v1.1.0": {DISK: page("size")}},
            "no list of arguments",
        ),
    ],
)
def test_a_provider_that_cannot_answer_gives_silence_with_a_reason(provider, releases, reason):
    ask = provider(releases)
    assert ask(issue_with(rejected("size"))) is None
    assert reason in ask.reason
    assert not ask.facts[0].retry


def test_the_docs_cannot_mention_link_or_break_out(provider):
    attack = "`@everyone`, `[x](https://evil.test)`, `a` <!-- b` and `size`"
    ask = provider(
        {
            "v1.0.0": {DISK: page("gb")},
            "v2.0.0": {
                DISK: page("size"),
                "docs/guides/2.0-upgrade-guide) @everyone (.md": "## `acme_disk`\n`gb` is removed.",
                GUIDE: f"## `acme_disk`\n* `gb` has been renamed to {attack} by @everyone, see https://evil.test",
            },
            "v2.0.1](evil.test)": {},
        }
    )
    reply = ask(issue_with(rejected("gb"), "2.0.0"))
    says(reply, "schema-removed", GUIDE)
    assert not any(each in reply for each in ("@", "evil", "<!--"))


@pytest.mark.parametrize("tag", ["v1.0.0", "v1.1.0"])
def test_a_crash_links_the_line_by_commit_at_the_release_that_crashed(provider, tmp_path, tag):
    moved = {"disk/disk.go": "\n\n" + SOURCE["disk/disk.go"]}
    reply = provider({"v1.0.0": SOURCE, "v1.1.0": {}, "v1.2.0": moved})(
        issue_with(panic(version=tag[1:]), None)
    )
    commit = commit_of(tmp_path / "acme/acme", tag)
    says(reply, "crash-location", "`disk.expandDisk`")
    assert reply.endswith(
        f"\n\nhttps://github.com/acme/terraform-provider-acme/blob/{commit}/disk/disk.go#L4"
    )


def test_a_crash_without_its_plugins_name_takes_the_version_from_the_issue(provider):
    ask = provider({"v1.0.0": SOURCE})
    says(ask(issue_with(panic(version=None))), "crash-location", "#L4")
    assert ask(issue_with(panic(version=None), None)) is None


def test_a_crash_that_is_not_in_the_source_gets_no_link(provider, github):
    ask = provider({"v1.0.0": SOURCE | {"secret.go": SOURCE["disk/disk.go"]}})
    for crash in (
        panic(line=6),
        panic(function="flattenDisk"),
        panic(path="disk/other.go"),
        panic(version="1.0.0-dev"),
        panic(provider="acme-beta"),
        panic(path="disk/../secret.go"),
        panic(path="../../../other/repo/contents/x.go"),
        panic(path="--output/x.go"),
    ):
        assert ask(issue_with(crash, None)) is None, crash
    files = {call.path.partition("/contents/")[2] for call in github.calls if "/git/" not in call.path}
    assert files <= {"disk/disk.go", "disk/other.go"}


def test_only_the_settings_add_a_provider_to_a_modules_repository(made, github):
    ask = made("api", GROWING)
    issue = issue_with(
        unknown_type("acme_disk") + "\n\n" + rejected("size"), repository="acme/terraform-acme-disks"
    )
    assert ask(issue) is None
    assert not github.calls and not any(isinstance(each, Unknown) for each in ask.facts)
    says(ask(issue, ["acme/acme"]), "schema-added", "1.2.0")


def test_a_clone_adds_no_provider_to_another_providers_repository(made):
    ask = made("clone", {"v1.0.0": SOURCE})
    assert ask(issue_with(panic(), repository="acme/terraform-provider-other")) is None
    says(
        ask(issue_with(panic(), repository="acme/terraform-provider-other"), ["acme/acme"]), "crash-location"
    )
    for repository in (None, "team/module", "former-owner/terraform-provider-acme"):
        says(ask(issue_with(panic(), repository=repository)), "crash-location")


def test_an_error_that_names_another_publisher_reads_nothing(made, github):
    ask = made("api", GROWING)
    assert ask(issue_with(unknown_type("acme_dsik", provider="stranger/acme"))) is None
    assert not github.calls


def test_the_api_is_read_within_its_budget_and_as_github_describes_it(made, github, contract):
    """Four hundred releases in seven major versions, with more pages than a folder's listing holds."""
    others = {f"docs/resources/a{number}.md": "" for number in range(1001)}
    releases = {f"v{major}.{minor}.0": {} for major in range(1, 8) for minor in range(60)}
    releases["v1.0.0"] = others | SOURCE | {DISK: page("gb")}
    releases["v4.7.0"] = {DISK: page("size")}
    releases |= {
        f"v{major}.0.0": {f"docs/guides/{major}.0-upgrade-guide.md": "Nothing"} for major in range(2, 8)
    }
    make = made("api", releases)

    def reads(output, version):
        github.calls.clear()
        make(issue_with(output, version))
        return len(github.calls)

    assert reads("Error: creating the disk: quota exceeded", "1.0.0") == 0
    assert 5 < reads(rejected("size"), "1.3.0") <= 30
    assert reads(rejected("size"), "1.3.0") == 1
    assert reads(rejected("size"), "1.4.0") == 2
    for output, version in [
        (unknown_type("acme_none"), "4.1.0"),
        (rejected("gb"), "7.9.0"),
        (panic(), "1.0.0"),
    ]:
        assert reads(output, version) <= 30
        assert reads(output, version) == 1


def commit_of(folder, tag):
    return subprocess.check_output(["git", "-C", folder, "rev-parse", f"{tag}^{{commit}}"], text=True).strip()
