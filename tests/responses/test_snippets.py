"""What the built-in replies recommend parses, and exists in the real providers."""

import fnmatch
import re
import subprocess
from functools import cache

import pytest
import tree_sitter
import tree_sitter_hcl

from bot import Issue, load_rulebook
from bot.reading.report import Report
from tests.support.replies import IDS, azurerm_5_removals, replies, snippets
from tests.support.terraform import VERSIONS, Workspace, paths, schema

RESPONSES = load_rulebook().responses
FOLDERS = {"aws": "aws", "azure": "azurerm", "github": "github", "google": "google"}
TYPE = re.compile(rf"(?:data\.)?({'|'.join(FOLDERS.values())})_[a-z0-9_*]+")
PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_hcl.language()))

META = {
    **dict.fromkeys(["alias", "count", "depends_on", "for_each", "provider", "providers"]),
    "lifecycle": dict.fromkeys(["create_before_destroy", "ignore_changes", "prevent_destroy"]),
}
LANGUAGE = {
    "import": dict.fromkeys(["id", "to"]),
    "removed": {"from": None, "lifecycle": {"destroy": None}},
    "terraform": {"required_providers": dict.fromkeys([*FOLDERS.values(), "source", "version"])},
}
# Names that are not these four providers', by what they belong to.
FOREIGN = {
    "platforms": {"darwin_amd64", "darwin_arm64"},
    "terraform-aws-modules/s3-bucket": {"control_object_ownership"},
    "hashicorp/cloudinit": {"cloudinit_config"},
    "hashicorp/random": {"random_id"},
    "hashicorp/template": {"template_cloudinit_config", "template_file"},
    "hashicorp/time": {"time_sleep"},
    "hashicorp/tls": {"algorithm", "rsa_bits", "tls_private_key"},
}


def test_every_hcl_snippet_parses(tmp_path):
    workspace = Workspace(tmp_path)
    for id in IDS:
        found = {each for _, finding in replies(id) for each in snippets(finding.text, "hcl")}
        workspace.write({f"{id}-{index}.tf": each for index, each in enumerate(found)})
    assert len(list(tmp_path.glob("*.tf"))) > 40
    workspace.passes("fmt", "-no-color")


def test_every_shell_snippet_parses():
    found = {each for id in IDS for _, finding in replies(id) for each in snippets(finding.text, "sh")}
    assert len(found) > 10
    for snippet in found:
        filled = re.sub(r"<[a-zA-Z][\w ]*>", "value", snippet)
        assert subprocess.run(["bash", "-n", "-c", filled], check=False).returncode == 0, snippet


# What the responses under releases/ say comes from a provider's own docs.
@pytest.mark.parametrize("id", [id for id in IDS if "/releases/" not in RESPONSES[id].path])
def test_every_name_that_a_reply_recommends_exists(id):
    unknown = {issue.title: unknown_names(id, issue, finding.text) for issue, finding in replies(id)}
    assert {title: names for title, names in unknown.items() if names} == {}


@pytest.mark.parametrize(
    ("version", "text", "unknown"),
    [
        ("4.30.0", "Set `storage_use_azuread = true`.", []),
        ("4.30.0", "Set `storage_use_entra = true`.", ["storage_use_entra"]),
        ("4.30.0", "Add an `azurerm_storage_bucket`.", ["azurerm_storage_bucket"]),
        ("4.30.0", "Set `vm_size`, which is another resource's.", ["vm_size"]),
        ("3.50.0", "Set `https_traffic_only_enabled`.", ["https_traffic_only_enabled"]),
        ("3.50.0", "Upgrade to 4.0.0, and set `https_traffic_only_enabled`.", []),
        ("5.1.0", "```hcl\nskip_provider_registration = true\n```", ["skip_provider_registration"]),
        ("4.30.0", "```hcl\nnetwork_rules {\n  account_tier = 1\n}\n```", ["network_rules.account_tier"]),
        (
            "4.30.0",
            "```hcl\nname = azurerm_storage_account.a.title\n```",
            ["azurerm_storage_account.a.title"],
        ),
    ],
)
def test_the_check_finds_names_that_do_not_exist(version, text, unknown):
    body = f"provider registry.terraform.io/hashicorp/azurerm v{version}"
    issue = Issue(title="azurerm_storage_account fails", body=body)
    assert unknown_names("azure-storage-shared-key-disabled", issue, text) == unknown


def unknown_names(id, issue, text):
    """What the reply names that is in no release that it applies to."""
    text = text.partition("\nSeen in this issue: ")[0]
    reported = f"{issue.title}\n{issue.body}"
    response = RESPONSES[id]
    conditions = " ".join(each.label for one in response.when for each in one.conditions)
    # An argument must belong to a type that the reply, the issue, or the response with its examples names.
    mentioned = " ".join([text, reported, conditions, *(each.body for each, _ in replies(id))])
    providers = {FOLDERS.get(response.path.split("/")[-2]), *TYPE.findall(mentioned)} - {None}
    releases = [each for name in providers for each in applicable(name, issue, text)]
    globs = {"provider.*", *(each[0] for each in TYPE.finditer(mentioned))}
    globs |= {f"data.{each}" for each in globs}
    homes = [each[type] for each in releases for glob in globs for type in fnmatch.filter(each, glob)]
    homes += [META, LANGUAGE]
    tails = {path[start:] for home in homes for path in paths(home) for start in range(len(path))}

    def exists(path):
        if path[0] in ("data", "provider") and len(path) > 1:
            path = (".".join(path[:2]), *path[2:])
        if not (TYPE.fullmatch(path[0]) or path[0].startswith("provider.")):
            return path in tails or path[:2] == ("terraform", "required_providers") or path[0] == "locals"
        types = [path[0], f"data.{path[0]}"]
        blocks = [each[type] for each in releases for glob in types for type in fnmatch.filter(each, glob)]
        return any(len(path) == 1 or path[1:] in {*paths(block), *paths(META)} for block in blocks)

    def is_readable(reference):
        type = TYPE.match(reference)[0]
        attribute = reference.removeprefix(type).split(".")[2:3]
        blocks = [release[type] for release in releases if type in release]
        return any({*attribute} <= {*block, *block[".read"]} for block in blocks)

    hcl = snippets(text, "hcl")
    names = [path for each in hcl for path in set_in(PARSER.parse(each.encode()).root_node)]
    names += [path for path in named_in_words(text) if ".".join(path) not in reported]
    references = re.findall(rf"(?<![\w.\"])({TYPE.pattern}(?:\.[\w-]+)+)", "".join(hcl))
    foreign = set().union(*FOREIGN.values())
    unknown = [".".join(path) for path in names if path[-1] not in foreign and not exists(path)]
    return sorted({*unknown, *(each for each, _ in references if not is_readable(each))})


def applicable(name, issue, text):
    """The schema of the reporter's major version, or else the latest, and one for each release that is named."""
    installed = {tuple(map(int, version.split("."))): version for version in VERSIONS[name]}
    reported = Report(issue).versions.get(name)
    wanted = {(reported[0].range.low if reported else max(installed))[:1]}
    prose = re.sub(r"(?s)```.*?```|`[^`]*`|\(https:\S*", "", text)
    named = {(int(major), int(minor or 0)) for major, minor in re.findall(r"\b(\d)\.(?:x|(\d+))", prose)}
    for release in wanted | {each for each in named if each[0] >= min(installed)[0]}:
        if name == "azurerm" and release[0] == 5:
            yield azurerm_5()
        else:
            yield schema(
                name, installed[min((each for each in installed if each >= release), default=max(installed))]
            )


@cache
def azurerm_5():
    """The last schema of 4.x, changed as the upgrade guide says."""
    blocks = dict(schema("azurerm", VERSIONS["azurerm"][-1]))
    for type, removals in azurerm_5_removals().items():
        kept = {name: each for name, each in blocks[type].items() if name not in removals}
        blocks[type] = dict.fromkeys(filter(None, removals.values())) | kept
    return blocks


def set_in(node, prefix=()):
    """The path of each block and argument in parsed HCL. A resource's begins with its type."""
    for child in node.named_children:
        words = [each.text.decode().strip('"') for each in child.named_children[:2]]
        if child.type == "body":
            yield from set_in(child, prefix)
        elif child.type == "attribute":
            yield (*prefix, words[0])
        elif child.type == "block":
            path = {"resource": words[1:], "data": words, "provider": words}.get(
                words[0], [*prefix, words[0]]
            )
            yield tuple(path)
            yield from set_in(child, tuple(path))


def named_in_words(text):
    """The path of each argument or type in inline code, unless the sentence rules it out."""
    prose = re.sub(r"(?s)```.*?```|[^.]*does not accept `\w+`", "", text)
    for code in re.findall(r"`([^`]+)`", prose):
        if data := re.fullmatch(r'data "(\w+)"', code):
            yield (data[1],) if data[1] in FOREIGN["hashicorp/template"] else ("data", data[1])
        elif (name := re.fullmatch(r"([a-z][a-z0-9_.*]*)( = .*| \{.*)?", code)) and (
            "_" in name[1] or name[2]
        ):
            yield tuple(name[1].split("."))
