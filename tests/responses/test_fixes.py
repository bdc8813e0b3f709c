"""Real Terraform raises the error, the bot answers it, and the reply's fix makes the same command pass."""

import re
import subprocess

import pytest

from tests.support.programs import require
from tests.support.replies import reply_to, snippets
from tests.support.terraform import PLATFORM, Workspace

GITHUB = "5.45.0"


def answer(output, id, words=""):
    return reply_to(f"{words}\n\n```\n{output}\n```", id)


def requiring(name, source, version=">= 0"):
    return f'terraform {{\nrequired_providers {{\n{name} = {{ source = "{source}", version = "{version}" }}\n}}\n}}\n'


def test_a_missing_features_block(tmp_path):
    workspace = Workspace(tmp_path, {"hashicorp/azurerm": "4.74.0"})
    group = 'resource "azurerm_resource_group" "main" {\nname = "main"\nlocation = "westeurope"\n}'
    workspace.write({"main.tf": group, "provider.tf": 'provider "azurerm" {\nuse_cli = false\n}'})
    workspace.passes("init")

    (block,) = snippets(answer(workspace.fails("validate"), "azure-features-block-missing"), "hcl")
    workspace.write({"provider.tf": block})
    workspace.passes("validate")


def test_an_ed25519_key_passes_as_rsa_and_after_the_upgrade(tmp_path):
    require("ssh-keygen", install="apt-get install openssh-client")
    workspace = Workspace(tmp_path, {"hashicorp/azurerm": "3.62.1"})
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "ed"], check=True)
    key = """
        resource "azurerm_ssh_public_key" "main" {
          name                = "main"
          resource_group_name = "main"
          location            = "westeurope"
          public_key          = file("%s.pub")
        }"""
    workspace.write({"main.tf": key % "ed"})
    workspace.passes("init")
    reply = answer(workspace.fails("validate"), "azure-ssh-key-ed25519")

    (command,) = snippets(reply, "sh")
    command = command.strip().replace("~/.ssh/", "")
    subprocess.run(f"{command} -q -N ''", shell=True, cwd=tmp_path, check=True)
    workspace.write({"main.tf": key % command.split()[-1]})
    workspace.passes("validate")

    assert "Upgrade to 4.1.0 or later" in reply
    workspace.add_provider("hashicorp/azurerm", "4.74.0")
    workspace.write({"main.tf": key % "ed"})
    workspace.passes("init", "-upgrade")
    workspace.passes("validate")


def test_a_module_that_does_not_declare_its_provider(tmp_path):
    workspace = Workspace(tmp_path, {"integrations/github": GITHUB})
    root = requiring("github", "integrations/github") + 'module "team" {\nsource = "./team"\n}'
    workspace.write({"main.tf": root, "team/main.tf": 'resource "github_team" "main" {\nname = "main"\n}'})

    (block,) = snippets(answer(workspace.fails("init"), "terraform-missing-required-providers"), "hcl")
    workspace.write({"team/versions.tf": block})
    workspace.passes("init")
    workspace.passes("validate")


def test_two_providers_with_constraints_that_contradict(tmp_path):
    workspace = Workspace(tmp_path, {"integrations/github": GITHUB, "hashicorp/google": "6.10.0"})
    caps = {
        "github.tf": requiring("github", "integrations/github", "~> 4.0"),
        "network/main.tf": requiring("google", "hashicorp/google", "< 6.0.0"),
    }
    calls = "".join(
        f'module "{each}" {{\nsource = "./{each}"\n}}\n' for each in ("team", "network", "cluster")
    )
    workspace.write({"main.tf": calls, **caps})
    workspace.write({"team/main.tf": requiring("github", "integrations/github", ">= 5.0.0")})
    workspace.write({"cluster/main.tf": requiring("google", "hashicorp/google", ">= 6.1.0")})

    reply = answer(workspace.fails("init"), "terraform-provider-constraints-conflict")
    for named in ("integrations/github", "~> 4.0, >= 5.0.0", "hashicorp/google", "< 6.0.0, >= 6.1.0"):
        assert named in reply.partition("Seen in this issue")[0]
    # As the reply says, an upgrade alone resolves nothing.
    workspace.fails("init", "-upgrade")
    workspace.write({name: re.sub(r'"[~<].*?"', '">= 0"', text) for name, text in caps.items()})
    workspace.passes("init", "-upgrade")


def test_the_template_provider_on_apple_silicon(tmp_path):
    workspace = Workspace(tmp_path)
    # Terraform reads only the name of a package for another platform.
    workspace.write({".mirror/registry.terraform.io/hashicorp/template/2.2.0/darwin_amd64/program": ""})
    workspace.write({"init.tpl": "Hello ${name}", "variables.tf": 'variable "name" {\ndefault = "you"\n}'})
    workspace.write({"main.tf": 'data "template_file" "init" {\ntemplate = file("init.tpl")\n}'})
    lock = ("providers", "lock", f"-fs-mirror={workspace.mirror}", "-platform=darwin_arm64")

    (block,) = snippets(answer(workspace.fails(*lock), "terraform-template-provider-arm64"), "hcl")
    workspace.write({"main.tf": block + 'output "init" {\nvalue = local.init\n}'})
    workspace.passes(*lock)
    assert "Hello you" in workspace.passes("plan")


@pytest.mark.parametrize(
    "argument", ["for_each = toset([terraform_data.app.id])", 'count = terraform_data.app.id == "" ? 0 : 1']
)
def test_instances_that_are_unknown_until_apply(tmp_path, argument):
    workspace = Workspace(tmp_path)
    configuration = """
        variable "enabled" { default = true }
        resource "terraform_data" "app" {}
        resource "terraform_data" "user" {
          %s
        }"""
    workspace.write({"main.tf": configuration % argument})
    workspace.passes("init")

    (line,) = snippets(answer(workspace.fails("plan"), "terraform-for-each-count-unknown"), "hcl")
    assert line.split()[0] == argument.split()[0]
    workspace.write({"main.tf": configuration % line.replace("TYPE", "terraform_data")})
    assert "2 to add" in workspace.passes("plan")


def test_a_lock_file_from_another_platform(tmp_path):
    workspace = Workspace(tmp_path, {"integrations/github": GITHUB})
    others = [each for each in ("darwin_arm64", "linux_amd64", "windows_amd64") if each != PLATFORM]
    package = f".mirror/registry.terraform.io/integrations/github/{GITHUB}/%s/terraform-provider-github"
    workspace.write({package % each: each for each in others})
    workspace.write({"main.tf": requiring("github", "integrations/github")})
    mirror = f"-fs-mirror={workspace.mirror}"
    workspace.passes("providers", "lock", mirror, f"-platform={others[0]}")

    (command,) = snippets(answer(workspace.fails("init"), "terraform-lock-file-platform-checksums"), "sh")
    # As the reply says, an upgrade does not help.
    workspace.fails("init", "-upgrade")
    workspace.passes(*command.split()[1:], mirror)
    workspace.passes("init")


def test_an_azure_id_in_the_wrong_case(tmp_path):
    workspace = Workspace(tmp_path, {"hashicorp/azurerm": "4.74.0"})
    configuration = """
        resource "azurerm_storage_container" "main" {
          name               = "main"
          storage_account_id = "/subscriptions/0000/%s/main/providers/Microsoft.Storage/storageAccounts/main"
        }"""
    workspace.write({"main.tf": configuration % "resourcegroups"})
    workspace.passes("init")

    error = workspace.fails("validate")
    assert "Match the line under `Expected`" in answer(error, "azure-resource-id-format")
    (expected,) = re.findall(r"Expected a.*?/subscriptions/[\w-]+/(\w+)/", error, re.DOTALL)
    workspace.write({"main.tf": configuration % expected})
    workspace.passes("validate")
