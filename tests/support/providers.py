"""Small providers made with real git, and the issues that ask about them."""

import subprocess
from datetime import UTC, datetime, timedelta

from bot.lookups.provider.source import repository_of
from bot.model import Issue
from tests.support.programs import require
from tests.support.standin.clone import CloneObjects

FIRST_RELEASE = datetime(2024, 1, 1, tzinfo=UTC)


def make_provider(folder, releases, days=None):
    """A repository with one commit for each tag, which changes the files given; None deletes one.

    Releases are a day apart, unless `days` says on which a tag is made. Every other tag is annotated.
    """
    git = require("git", install="install git")
    subprocess.run([git, "init", "-q", "-b", "main", folder], check=True)
    script = []
    for number, (tag, changes) in enumerate(releases.items(), 1):
        date = FIRST_RELEASE + timedelta(days=(days or {}).get(tag, number))
        signature = f"maintainer <maintainer@example.com> {date.timestamp():.0f} +0000"
        script += ["commit refs/heads/main", f"mark :{number}", f"committer {signature}", "data 0"]
        for path, text in changes.items():
            written = [f"M 644 inline {path}", f"data {len((text or '').encode())}", text]
            script += [f"D {path}"] if text is None else written
        annotated = [f"tag {tag}", f"from :{number}", f"tagger {signature}", "data 0"]
        script += annotated if number % 2 else [f"reset refs/tags/{tag}", f"from :{number}"]
    subprocess.run(
        [git, "-C", folder, "fast-import", "--quiet"], input="\n".join([*script, ""]).encode(), check=True
    )
    return folder


def publish(github, provider, folder, **options):
    """Serves a git repository from the stand-in, as that of the provider NAMESPACE/NAME."""
    repository = github.add_repository(repository_of(provider), **options)
    repository.git = CloneObjects(folder)
    return repository


def page(*arguments, type="acme_disk", top="", more=""):
    """A page in the hand-written style. An argument is a name, or a name and its description."""
    described = (each if isinstance(each, tuple) else (each, "(Optional) Something.") for each in arguments)
    items = "".join(f"* `{name}` - {text}\n\n" for name, text in described)
    return f"# {type}\n\n{top}\n\n## Argument Reference\n\n* `name` - (Required) Its name.\n\n{items}{more}"


def rejected(name, type="acme_disk", value="var.setting"):
    return (
        f'Error: Unsupported argument\n\n  on main.tf line 4, in resource "{type}" "main":\n'
        f'   4:   {name} = {value}\n\nAn argument named "{name}" is not expected here.'
    )


def unknown_type(type, mode="resource", provider="acme/acme"):
    kind = "data source" if mode == "data" else "resource type"
    return (
        f'Error: Invalid {kind}\n\n  on main.tf line 1, in {mode} "{type}" "main":\n'
        f'   1: {mode} "{type}" "main" {{\n\nThe provider {provider} does not support {kind}\n"{type}".'
    )


def wrong_value(value, allowed='"Basic" "Standard"', path="sku"):
    return (
        f"Error: expected {path} to be one of [{allowed}], got {value}\n\n  with acme_disk.main,\n"
        f'  on main.tf line 4, in resource "acme_disk" "main":\n   4:   {path.split(".")[-1]} = "{value}"'
    )


def panic(path="disk/disk.go", line=4, function="expandDisk", version="1.0.0", provider="acme"):
    module = f"github.com/acme/terraform-provider-{provider}"
    plugin = (
        f"Stack trace from the terraform-provider-{provider}_v{version}_x5 plugin:\n\n" if version else ""
    )
    return (
        f"{plugin}panic: interface conversion: interface {{}} is nil, not string\n\ngoroutine 7 [running]:\n"
        f"{module}/disk.{function}(0xc000123400)\n\t{module}/{path}:{line} +0x1a4"
    )


def issue_with(output, version="1.0.0", *, provider="acme/acme", more="", **fields):
    versions = (
        f"Terraform v1.9.8\n+ provider registry.terraform.io/{provider} v{version}\n\n" if version else ""
    )
    fields = {"repository": repository_of(provider), **fields}
    return Issue(title="It fails", body=f"{versions}```\n{output}\n```\n\n{more}", **fields)
