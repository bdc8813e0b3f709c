"""The two tables of removed arguments are true of the real providers, and their advice works."""

import re

import pytest

from bot import load_rulebook
from tests.support.replies import azurerm_5_removals, reply_to, snippets
from tests.support.terraform import Workspace, paths, schema

RESPONSES = load_rulebook().responses
AWS, AZURE = "aws-argument-removed-in-major-version", "azure-argument-renamed"
# A response and a release in its table, with the provider and its installed versions before and after.
RELEASES = [
    (AWS, "5.0", "aws", "4.67.0", "5.100.0"),
    (AWS, "6.0", "aws", "5.100.0", "6.0.0"),
    (AZURE, "4.0", "azurerm", "3.62.1", "4.74.0"),
]
# What a resource needs to be valid, beyond what its schema calls required.
ALSO_NEEDED = {
    "aws_autoscaling_group": ["launch_configuration"],
    "aws_flow_log": ["vpc_id"],
    "aws_instance": ["ami", "instance_type"],
    "azurerm_subnet": ["address_prefixes"],
    "azurerm_kubernetes_cluster": [
        "dns_prefix",
        "identity",
        "azure_active_directory_role_based_access_control.tenant_id",
    ],
}


def rows(id, since):
    """(resource, argument, row) for each pair that the table says was removed in that release."""
    return [
        (resource, argument, row)
        for row in RESPONSES[id].table
        if since in row["since"]
        for resource in row["resource"]
        for argument in row["argument"]
    ]


def new_names(words):
    """The arguments and resources that a cell or a sentence names."""
    return re.findall(r"`([a-z_]+)(?: = .*?)?`", words if "`" in words else f"`{words}`")


def path_to(name, block):
    return min((path for path in paths(block) if path[-1] == name), key=len, default=None)


def test_every_row_is_checked():
    checked = {(id, since) for id, since, *_ in RELEASES} | {(AZURE, "5.0")}
    assert {
        (id, since) for id in (AWS, AZURE) for row in RESPONSES[id].table for since in row["since"]
    } == checked


@pytest.mark.parametrize(("id", "since", "provider", "before", "after"), RELEASES)
def test_each_argument_went_in_that_release_and_its_replacement_exists(id, since, provider, before, after):
    old, new = schema(provider, before), schema(provider, after)
    for resource, argument, row in rows(id, since):
        path = path_to(argument, old[resource])
        assert path, f"{resource} had no {argument}"
        assert path not in paths(new[resource]), f"{resource} still has {argument}"
        for name in new_names("".join(row.get("new", ""))):
            assert name in new or path_to(name, new[resource]), f"{resource} has no {name}"


def test_the_rows_for_azurerm_5_agree_with_its_upgrade_guide():
    old = schema("azurerm", "4.74.0")
    for resource, argument, row in rows(AZURE, "5.0"):
        assert argument in old[resource]
        assert azurerm_5_removals()[resource][argument] == next(iter(row.get("new", ())), None)


@pytest.mark.parametrize(("id", "since", "provider", "before", "after"), RELEASES)
def test_validate_raises_each_error_and_passes_after_the_fix(tmp_path, id, since, provider, before, after):
    old, new = schema(provider, before), schema(provider, after)
    pairs = {f"r{index}": row[:2] for index, row in enumerate(rows(id, since))}
    workspace = Workspace(tmp_path, {f"hashicorp/{provider}": after})
    workspace.write({"main.tf": 'variable "unknown" {}'})
    for label, (type, argument) in pairs.items():
        path = path_to(argument, old[type])
        removed = {} if path[1:] else {argument: old[type][argument]}
        workspace.write({f"{label}.tf": resource(type, label, new[type] | removed, [path])})
    workspace.passes("init")

    errors = workspace.fails("validate").split("╷")
    for label, (type, argument) in pairs.items():
        (error,) = (each for each in errors if f"{label}.tf" in each and "Unsupported" in each)
        reply = reply_to(
            f"provider registry.terraform.io/hashicorp/{provider} v{after}\n\n```\n{error}\n```", id
        )
        assert f"{since} removed `{argument}` from `{type}`" in reply
        advice = re.search(r" Use (.*?) instead\.", reply)
        assert advice or re.search(r"Delete the line|delete it", reply)
        names = new_names(advice[1]) if advice else []
        fixed = resource(
            type, label, new[type], [path_to(each, new[type]) for each in names if each not in new]
        )
        added = "".join(resource(each, label, new[each], []) for each in names if each in new)
        workspace.write({f"{label}.tf": fixed + added})
    workspace.passes("validate", "-no-color")


def test_holding_the_provider_back_as_the_reply_says_passes(tmp_path):
    workspace = Workspace(tmp_path, {"hashicorp/aws": "5.100.0"})
    workspace.add_provider("hashicorp/aws", "4.67.0")
    workspace.write({"main.tf": 'resource "aws_vpc" "main" {\n  enable_classiclink = null\n}'})
    workspace.passes("init")

    (pin,) = snippets(reply_to(f"```\n{workspace.fails('validate')}```", AWS), "hcl")
    workspace.write({"versions.tf": f"terraform {{\nrequired_providers {{\n{pin}}}\n}}"})
    workspace.passes("init", "-upgrade")
    workspace.passes("validate")


def resource(type, label, block, wanted):
    """A resource with what it requires and the `wanted` paths, all set to a value that is not yet known."""
    wanted = [*wanted, *(tuple(each.split(".")) for each in ALSO_NEEDED.get(type, ()))]
    return f'resource "{type}" "{label}" {{\n{body(block, wanted)}}}\n'


def body(block, wanted):
    lines = []
    for name in dict.fromkeys([*block[".required"], *(path[0] for path in wanted)]):
        inner = [path[1:] for path in wanted if path[0] == name and path[1:]]
        nested = block.get(name)
        lines.append(f"{name} {{\n{body(nested, inner)}}}\n" if nested else f"{name} = var.unknown\n")
    return "".join(lines)
