import json
import subprocess
import sys

import pytest

from bot.reading.secrets import redact
from tests.support.reading import finding, report

SECRET = "Zq7!made.up"
ZONE = "7c5dae5552338874e5053f2534d2767a"

IN_ANY_TEXT = [
    'admin_password = "@"',
    '~ admin_password = "old" -> "@"',
    'admin_password: "" => "@"',
    "password" + " " * 90 + '= "@"',
    'db_pass = "@"',
    'password1 = "@"',
    'tunnel1_preshared_key = "@"',
    'client_secret_wo = "@"',
    "password = <<-EOT\n  first\n  @\n  EOT",
    "password: |\n  @\nuser: ann",
    "  password: @",
    '{"adminPassword": "@"}',
    '"password" : "@"',
    '{\\"password\\":\\"@\\"}',
    '"adminPassword": { "value": "@" }',
    '{"name": "DB_PASSWORD", "value": "@"}',
    "- name: API_TOKEN\n  value: @",
    "<Password>@</Password>",
    "password = “@”",
    "export ARM_CLIENT_SECRET=@",
    '$env:ARM_CLIENT_SECRET = "@"',
    "setx ARM_CLIENT_SECRET @",
    "Server=tcp:x;User ID=a;Password=@;",
    "postgres://u:@@host/db",
    "Authorization: Bearer @",
    "az login --service-principal -u app -p @ --tenant t",
    "az login --service-principal \\\n  -u app \\\n  -p @",
    "az vm create --admin-password @",
    "az vm create --admin-password='@'",
    "az keyvault secret set --name db --value @",
    "aws configure set aws_secret_access_key @",
    "mysql -u root -p@",
    "curl -u ann:@ https://example.com",
    'ConvertTo-SecureString "@" -AsPlainText',
    'terraform apply -var "db_password=@"',
    "my password is @",
    "the token was `@`.",
]
IN_CONFIGURATION = [
    'variable "admin_password" {\n  default = "@"\n}',
    'variable "a" {\n  default = "@"\n  sensitive = true\n}',
    'variable "a" {\n  default = { x = "@" }\n  sensitive = true\n}',
    'variable "a" {\n  sensitive = true\n}\n\na = "@"',
    'variable "a" {\n  sensitive = true\n}\n\nterraform apply -var a=@',
    'variable "a" {\n  default = "@"\n  sensitive = true\n}\n\na = "overridden"',
    'locals {\n  a = "@"\n}\nresource "a_b" "c" {\n  password = base64encode(local.a)\n}',
    'locals {\n  a = sensitive("@")\n}',
    'resource "a_vault_secret" "c" {\n  name = "db"\n  value = "@"\n}',
    'resource "a_secret" "c" {\n  data = {\n    url = "@"\n  }\n}',
    'resource "a_parameter" "c" {\n  type = "SecureString"\n  value = "@"\n}',
    'env {\n  value = "@"\n  name = "DB_PASSWORD"\n}',
]


def filled(form):
    return form.replace("@", SECRET, 1)


@pytest.mark.parametrize("form", IN_ANY_TEXT)
def test_a_secret_is_known_by_its_name_or_flag(form):
    redacted = redact(filled(form))
    assert "Zq7" not in redacted
    assert "made.up" not in redacted
    assert redacted.count("\n") == form.count("\n")


@pytest.mark.parametrize("form", IN_ANY_TEXT + IN_CONFIGURATION)
def test_a_secret_is_left_out_wherever_it_recurs(form):
    read = report(f"```\n{filled(form)}\n```\nError: {SECRET} is too weak", f"{SECRET} is refused")
    assert read.redactor.redact(read.title) == "[redacted] is refused"
    assert "made.up" not in read.redactor.redact(read.body)


@pytest.mark.parametrize(
    "when",
    [
        "{config: {resource: a_b, has: {value: {matches: '(?P<seen>.{6})'}}}}",
        "{error: 'rejected (?P<seen>.{6})'}",
        "{text: 'rejected (?P<seen>.{6})'}",
    ],
)
def test_no_part_of_a_sensitive_variable_reaches_a_finding(when):
    body = f"""
        variable "a" {{
          default   = "{SECRET}"
          sensitive = true
        }}
        resource "a_b" "c" {{
          value = "${{var.a}}"
        }}
        Error: rejected {SECRET}
        """
    found = finding(f"when: [{when}]", body, "Not {{ seen }}.")
    assert "Zq7" not in found.text + str(found.evidence)


def test_a_secret_is_found_cut_short_or_encoded():
    long = "one two " * 20
    redactor = report(f'password = "{long}"\ntoken = "a&b!c/d"').redactor
    assert redactor.redact(f"not {long[:70]}") == "not [redacted]"
    assert redactor.redact("GET /?q=a%26b%21c%2Fd") == "GET /?q=[redacted]"


def test_a_password_that_is_an_ordinary_word_spares_that_word():
    redactor = report('password = "admin"').redactor
    assert redactor.redact('admin_name of the admin is "admin"') == 'admin_name of the admin is "[redacted]"'


@pytest.mark.parametrize(
    "text",
    [
        f"GET https://api.cloudflare.com/client/v4/zones/{ZONE}/dns_records: 400",
        f'zone_id = "{ZONE}"',
        f"terraform import cloudflare_dns_record.www {ZONE}/{ZONE[::-1]}",
        f'the ID "https://kv.vault.azure.net/secrets/dbPassword/{ZONE}" already exists',
        'client_id = "Xk29fQm4Lp0Za7Rt5Yb3Nc8Vd1Wg6Hs2"',
        "password = var.db_password",
        'password = "${random_password.db.result}"',
        "~ password = (sensitive value)",
        "Error: reading secret: unexpected status 403",
        "Error: creating Secret: InvalidRequestException:",
        "a_b.secret: Creating...",
        'credentials = "account.json"',
        'Secret "db-password-1" was not found',
        "the password is required",
        'bypass = "AzureServices"',
        'secret_name = "db-1"',
        "mkdir -p modules/net",
    ],
)
def test_ids_names_and_references_are_no_secrets(text):
    assert report(text).redactor.redact(text) == text


@pytest.mark.parametrize(
    "text", [f"it refuses {ZONE}", f"https://example.com/?key={ZONE}", f"https://hooks.example.com/T1/{ZONE}"]
)
def test_a_random_string_that_is_no_id_is_left_out(text):
    assert ZONE not in redact(text)


def test_no_command_prints_or_drafts_a_secret_that_an_error_and_a_title_repeat(tmp_path):
    body = (
        f'variable "a" {{\n  default = "{SECRET}"\n  sensitive = true\n}}\n\n'
        f'Error: InvalidParameter: The value "{SECRET}" of parameter adminLogin is not supported by this server'
    )
    issues = (
        json.dumps({"number": n, "title": f"Refused {SECRET}", "body": body}) + "\n" for n in range(1, 6)
    )
    (tmp_path / "issues.jsonl").write_text("".join(issues))
    out = tmp_path / "out"
    out.mkdir()
    printed = ""
    for command in ("suggest", "dry-run --json --html report.html", "suggest --draft 1"):
        arguments = [sys.executable, "-m", "bot", *command.split(), "../issues.jsonl"]
        printed += subprocess.run(arguments, cwd=out, capture_output=True, text=True, check=True).stdout
    written = [path.read_text() for path in out.rglob("*") if path.is_file()]
    assert len(written) == 3
    assert all("adminLogin" in text and "made.up" not in text for text in [printed, *written])
