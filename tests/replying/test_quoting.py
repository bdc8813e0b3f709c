"""Text from an issue stays one literal word in a real shell, and one literal string for real Terraform."""

import json
import random
import re
import subprocess
from dataclasses import replace

import pytest

from bot import Issue, decide, load_rulebook
from bot.matching.context import Expression
from bot.matching.match import Match
from bot.replying.wording import to_finding
from tests.support.programs import require
from tests.support.reading import finding, rulebook_with
from tests.support.terraform import Workspace

KEYS = "when: {text: 'START (?P<value>.*) END'}"
PIECES = [
    *"'\"\\$%{}()|&;<>#*?!~,=@- `/",
    "${",
    "%{",
    "$(touch pwned)",
    "${IFS}",
    "a",
    "aé",
    "EOF",
    "*/",
    "\\n",
]
_random = random.Random(7)
VALUES = [
    *("plain-1.0", "two words", "$(touch pwned)", "a';touch pwned;'", 'a" ; touch pwned ; "', "EOF", "a\\"),
    *(
        '${file("main.tf")}',
        "%{ if true }x%{ endif }",
        "$${a}",
        "a$",
        "{a}",
        'upper("a")',
        "var.secret",
        "!!",
    ),
    *("".join(_random.choices(PIECES, k=_random.randint(1, 6))).strip() or "a" for _ in range(60)),
]
USUAL = ["plain-1.0", "two words", "$(touch pwned)", "a';touch pwned;'", '${file("main.tf")}']
PLACEHOLDERS = ("<value>", "VALUE")


def rendered(text, values):
    response = rulebook_with(KEYS, text).responses["own"]
    match = Match(response, "likely", None, (), {}, None)
    return [
        to_finding(replace(match, variables={"value": each}), ()).text.partition("\n\n")[2] for each in values
    ]


def snippets(text, values):
    return [re.sub(r"^```\w*\n|\n```$|^`|`$", "", each) for each in rendered(text, values)]


def assert_literal(results, shape, keeps):
    """Each result is the shape around its value, or around a placeholder unless it is one that must be kept."""
    for value, result in zip(VALUES, results, strict=True):
        allowed = (value,) if value in keeps else (value, *PLACEHOLDERS)
        assert result in [shape.replace("§", each) for each in allowed], value


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize(
    ("text", "shape", "keeps"),
    [
        ("```sh\nshow {{ value }} z\n```", "[§][z]", USUAL),
        ("```bash\nshow '{{ value }}' z\n```", "[§][z]", USUAL),
        ('```shell\nshow "a {{ value }}" z\n```', "[a §][z]", USUAL),
        ("```\nshow --id=a/{{ value }}/b \\\n  z\n```", "[--id=a/§/b][z]", USUAL),
        ("```sh\nshow {{ value }}{{ value }}\n```", None, None),
        ("```sh\n# it's {{ value }}\nshow \"it's\" {{ value }} # {{ value }}\n```", "[it's][§]", USUAL),
        ('```sh\nshow "$(show {{ value }})"\n```', "[[§]]", USUAL),
        ('```sh\nID={{ value }}\nshow "$ID"\n```', "[§]", USUAL),
        ("```sh\ncat <<EOF\n{{ value }}\nEOF\nshow {{ 'z' }}\n```", "§\n[z]", USUAL),
        ("```sh\ncat <<'EOF'\n{{ value }}\nEOF\nshow z\n```", "§\n[z]", USUAL),
        ("```sh\neval 'show {{ value }}'\n```", "[§]", USUAL[:1]),
        ("```sh\nshow \"${UNSET:-{{ value }}}\" `show {{ 'z' }}`\n```", "[§][[z]]", USUAL[:1]),
        ("`show {{ value }} z`", "[§][z]", USUAL),
    ],
)
def test_a_shell_reads_one_literal_word(tmp_path, shell, text, shape, keeps):
    script = "show() { printf '[%s]' \"$@\"; }\n"
    script += "".join(f"{each}\nprintf '\\0'\n" for each in snippets(text, VALUES))
    program = require(shell, install=f"install {shell}")
    done = subprocess.run([program], input=script, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stderr, list(tmp_path.iterdir())) == ("", [])
    results = done.stdout.split("\0")[:-1]
    if shape:
        assert_literal(results, shape, keeps)
    else:
        assert results[:3] == [f"[{each}{each}]" for each in VALUES[:3]]


HCL = [
    ('```hcl\nx = "a {{ value }} b"\n```', "a § b", USUAL),
    ("```terraform\nx = {{ value }} # {{ value }}\n```", "§", USUAL),
    ("```hcl\nx = one([{{ value }}]) /* {{ value }} */\n```", "§", USUAL),
    ('```\nx = "{{ value }}${"z"}"\n```', "§z", USUAL),
    ('```hcl\nx = "a${join("", ["{{ value }}"])}"\n```', "a§", USUAL),
    ('```hcl\nx = <<EOF\n{{ value }}\n"z"\nEOF\n```', '§\n"z"\n', USUAL),
    ('`x = "{{ value }}"`', "§", USUAL),
]


def test_terraform_reads_one_literal_string(tmp_path):
    outputs = [
        f'output "o{place}_{index}" {{\n{snippet.replace("x = ", "value = ", 1)}\n}}\n'
        for place, (text, _, _) in enumerate(HCL)
        for index, snippet in enumerate(snippets(text, VALUES))
    ]
    workspace = Workspace(tmp_path)
    # A bare placeholder is a name, for the reader to replace.
    workspace.write({"main.tf": re.sub(r"(?<=[=\[ ])VALUE(?=\]| #)", '"VALUE"', "".join(outputs))})
    workspace.passes("apply", "-auto-approve")
    read = json.loads(workspace.passes("output", "-json"))
    for place, (_, shape, keeps) in enumerate(HCL):
        assert_literal([read[f"o{place}_{index}"]["value"] for index in range(len(VALUES))], shape, keeps)


@pytest.mark.parametrize(
    ("text", "value", "printed"),
    [
        ("```hcl\nto = {{ value }}\n```", 'module.a["b"].c_d.e[0]', 'to = module.a["b"].c_d.e[0]'),
        ("```hcl\nto = {{ value }}.id\n```", 'c_d.e["${file("x")}"]', "to = VALUE.id"),
        ("```hcl\nsize = {{ value }}\n```", "8", "size = 8"),
        ("```hcl\nsize = {{ value }}\n```", "007", 'size = "007"'),
        ("```hcl\n{{ value }} = 1\n```", "vm_size", "vm_size = 1"),
        ("```hcl\n{{ value }} = 1\n```", "a = 1, b", "VALUE = 1"),
        ("```hcl\na = {{ value }}\n```", Expression('[var.a, "b"]'), 'a = [var.a, "b"]'),
        ("```hcl\na = {{ value }}\n```", Expression('file("b")'), "a = VALUE"),
        ('```hcl\ncommand = "echo {{ value }}"\n```', "$(id)", 'command = "echo VALUE"'),
        ("```sh\nrm {{ value }}\n```", "-rf", "rm VALUE"),
        ("```sh\necho ${{ value }} \\{{ value }}\n```", "HOME", "echo $VALUE \\VALUE"),
        (
            "```sh\ncat >a.tf <<'EOF'\nid = \"{{ value }}\"\nEOF\n```",
            'a"',
            "cat >a.tf <<'EOF'\nid = \"VALUE\"\nEOF",
        ),
        ("```console\nIt's\n$ echo {{ value }}\nit's\n```", "$(id)", "It's\n$ echo VALUE\nit's"),
        ("```powershell\nGet-Thing {{ value }}\n```", "$(id)", "Get-Thing VALUE"),
        ("`Get-Thing {{ value }}`", "a'b", "Get-Thing VALUE"),
        ("```text\n{{ value }}\n```", "a $(b)", "a $(b)"),
        ("`{{ value }}`", "a $(b)", "a $(b)"),
    ],
)
def test_what_each_place_takes(text, value, printed):
    assert snippets(text, [value]) == [printed]


@pytest.mark.parametrize(
    "written",
    [
        *("...", "/a/.../b", "/a/b…", "/a/<sub>/b", "/a/***/b", "/a/xxxx-xxxx/b", "/a/[REDACTED]", "a`b"),
        "https://a.example/b?sig=c2VjcmV0c2VjcmV0",
        "/a" * 201,
    ],
)
def test_a_value_that_is_not_whole_gives_way_to_a_placeholder(written):
    body = f"Error: START {written} END"
    assert 'id = "<value>"' in finding(KEYS, body, '```hcl\nid = "{{ value }}"\n```').text
    assert "get <yours>" in finding(KEYS, body, "```sh\nget {{ value | default('<yours>') }}\n```").text


@pytest.mark.parametrize("written", ["disk-...", "...-disk", "disk<env>", "***disk"])
def test_so_does_the_part_beside_a_gap(written):
    keys = "when: {text: 'START .*?(?P<value>disk)'}"
    text = finding(keys, f"Error: START {written} END", "See {{ value }}: `get {{ value | upper }}`").text
    assert "See `disk`: `get VALUE`" in text


def test_a_built_in_command_runs_nothing_of_the_reporter_s():
    path, address = (
        "projects/$(id);echo${IFS}hi;/locations/us/keyRings/main",
        "google_kms_key_ring.main[\"a';id;'\"]",
    )
    body = f"```\nError: googleapi: Error 409: KeyRing {path} already exists.\n\n  with {address},\n```"
    comment = decide(Issue(title="Key ring cannot be created", body=body), load_rulebook()).comment
    (command,) = re.findall(r"^terraform import .*", comment, re.MULTILINE)
    script = f"terraform() {{ printf '%s\\n' \"$@\"; }}\n{command}"
    printed = subprocess.run(["sh", "-c", script], capture_output=True, text=True).stdout
    assert printed.splitlines() == ["import", address, path]
