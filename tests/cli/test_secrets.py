"""No command repeats a secret of an issue: on the terminal, in JSON, in the report or in a file."""

import re

import pytest

from tests.support.history import JAMMED, firstreply, write_issues, write_own_files

FORMS = """\
admin_password = "SEC01aaPw!"
~ admin_password = "oldpw" -> "SEC02aaPw!"
variable "admin_password" {
  default = "SEC03aaPw!"
}
password                                             = "SEC04aaPw!"
db_pass = "SEC05aaPw!"
password = <<EOT
SEC06aaPw!
EOT
resource "azurerm_key_vault_secret" "s" {
  name = "db-password"
  value = "SEC07aaPw!"
}
az login --service-principal -u app -p SEC08aaPw! --tenant t
export ARM_CLIENT_SECRET=SEC09aaPw!
$env:ARM_CLIENT_SECRET = "SEC10aaPw!"
my password is SEC11aaPw!
{"adminPassword": "SEC12aaPw!"}
"password" : "SEC13aaPw!"
Server=tcp:x;User ID=a;Password=SEC14aaPw!;
postgres://u:SEC15aaPw@host/db
password1 = "SEC17aaPw!"
auth_token = "SEC18aaPw!"
env {
 name = "DB_PASSWORD"
 value = "SEC19aaPw!"
}
tunnel1_preshared_key = "SEC20aaPw"
"adminPassword": { "value": "SEC21aaPw!" }
az vm create --admin-password SEC22aaPw!
terraform apply -var "db_password=SEC23aaPw!"
admin_password: "" => "SEC24aaPw!"
"""
TOKEN = "ghp_" + "SEC0" * 9
WORN = "Error: creating Gearbox: GearTeethWorn: The flywheel SEC03aaPw! has too few teeth for its chain"
REPORTER, MAINTAINER = (
    {"user": {"login": "reporter"}},
    {"user": {"login": "m"}, "author_association": "OWNER"},
)
COMMENTS = [
    REPORTER | {"body": 'client_secret = "SEC30aaPw!"'},
    MAINTAINER | {"body": "Rotate SEC02aaPw!, see #2"},
]
ISSUES = [
    {
        "repository": "o/r",
        "number": number,
        "title": title,
        "body": f"{body}\n```hcl\n{FORMS}```",
        "comments": COMMENTS,
        **REPORTER,
    }
    for number, (title, body) in enumerate(
        [
            (f"Jammed with {TOKEN} and SEC07aaPw!", JAMMED.replace("w-1", "SEC01aaPw!")),
            ("Worn since we set SEC19aaPw!", f"```\n{WORN}\n```"),
            (f"Worn with {TOKEN}", f"```\n{WORN}\n```"),
            ("Is SEC05aaPw! too short?", ""),
        ],
        1,
    )
]


@pytest.mark.parametrize(
    "command",
    [
        "dry-run all.jsonl --json --html report.html --against .github",
        "check one.json --json --why widget-jammed",
        "check one.json",
        "new drafted --from one.json",
        "suggest all.jsonl",
        "suggest all.jsonl --draft 1",
    ],
)
def test_nothing_that_a_command_prints_or_writes_has_a_secret(tmp_path, command):
    inputs = [write_issues(tmp_path / "all.jsonl", ISSUES), write_issues(tmp_path / "one.json", ISSUES[:1])]
    done = firstreply(write_own_files(tmp_path), *command.split())
    written = [path.read_text() for path in tmp_path.rglob("*.*") if path.is_file() and path not in inputs]
    text = "".join([done.stdout, done.stderr, *written])
    assert (done.returncode, "[redacted]" in text) == (0, True)
    assert re.findall(r"(?i).{0,60}SEC\d.{0,20}", text) == []
