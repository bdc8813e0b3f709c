"""Bodies of GitHub's largest size that are built to be slow or to break a reader, and a fair one to compare."""

SIZE = 65_536

# Each body begins so, which makes many responses ask for the errors, the prose, the HCL and the versions.
_BAIT = """\
Error: master_ipv4_cidr_block must be set if enable_private_nodes is true

Error: The value of parameter vmSize is invalid

Error: Unsupported argument. An argument named "enable_auto_scaling" is not expected here.

resource "azurerm_kubernetes_cluster" "a" {
  default_node_pool {
    vm_size = local.l0
  }
}
"""
_BLOCK = """\
resource "google_container_cluster" "c{n}" {{
  name     = "c-${{var.environment}}-{n}"
  location = var.region
  labels   = {{ team = "platform", index = {n} }}
  private_cluster_config {{
    enable_private_nodes = true
  }}
}}
"""


def _filled(unit, opening=""):
    return (_BAIT + opening + unit * (SIZE // len(unit)))[:SIZE]


def _numbered(make, opening=""):
    return (_BAIT + opening + "".join(map(make, range(SIZE // 8))))[:SIZE]


def _tangled(inner):
    return "!(1==1?1==" * 7 + inner + ":1)" * 7


_ARGUMENT = 'module "m" {\n  vm_size = '
VALID = _numbered(lambda n: _BLOCK.format(n=n))
HOSTILE = {
    "nested blocks": _filled("a {\n", 'resource "a_b" "c" {\n'),
    "nested brackets": _filled("[{(", _ARGUMENT),
    "nested interpolation": _filled('"${', _ARGUMENT),
    "unclosed quotes": _filled('a = "b\n', 'resource "a_b" "c" {\n'),
    "escaped quotes": _filled('\\"', _ARGUMENT),
    "unclosed comments": _filled("/* <!-- ", 'resource "a_b" "c" {\n'),
    "unclosed heredocs": _numbered(lambda n: f"a = <<T{n}\n", 'resource "a_b" "c" {\n'),
    "bare assignments": _filled("a = "),
    "a long sum": _filled("1+", _ARGUMENT),
    "a long list": _filled("1,", _ARGUMENT + "[")[:-3] + "]\n}",
    "conditionals": _filled("a?b:", _ARGUMENT),
    "block headers": _filled('module "m" {'),
    "circular locals": _numbered(lambda n: f"l{n} = local.l{(n + 1) % 50}\n", "locals {\n"),
    "doubling strings": _numbered(
        lambda n: f'l{n} = "${{local.l{n + 1}}}${{local.l{n + 1}}}"\n', "locals {\n"
    ),
    "doubling lists": _numbered(
        lambda n: f"l{n} = [local.l{n + 1}, {{ a = local.l{n + 1} }}]\n", "locals {\n"
    ),
    "locals nested in every way": _numbered(
        lambda n: (
            f"l{n} = " + _tangled('"${' + _tangled('"${' + _tangled(f"local.l{n + 1}") + '}"') + '}"') + "\n"
        ),
        "locals {\n",
    ),
    "nested dynamic blocks": _filled(
        'dynamic "a" {\nfor_each = [1,2,3,4,5,6,7,8]\ncontent {\n', 'module "m" {\n'
    ),
    "lone surrogates": _filled("\ud800 \udfff"),
    "error markers": _filled("Error: "),
    "error lines": _filled("Error: The value of parameter vmSize is invalid\n"),
    "one long error": _filled("│ a\n", "│ Error: The value of parameter vmSize is invalid\n"),
    "backslashes": _filled("\\", "Error: "),
    "quote marks": _filled("> "),
    "timestamps": _filled("10:11:12 "),
    "colour codes": _filled("[1;"),
    "fences": _filled("```\n"),
    "backticks": _filled("` "),
    "headings": _filled("### Terraform Version\n1.2\n"),
    "versions": _filled("azurerm 4.1 "),
    "bare versions": _filled("1.1 "),
    "tables of versions": _filled("| 1.1 | works |\n"),
    "secret heredocs": _filled("password = <<A\n"),
    "many secrets": _numbered(lambda n: f'token = "{"a1" * (n % 90)}{n}"\n'),
    "locations": _filled("│ a\n│ on a line 1:\n╵\n"),
    "inner errors": _filled("a: googleapi: "),
    "diffs": _filled("+a = 1\n\n"),
    "numbered lines": _numbered(lambda n: f"{n} a = 1\n"),
    "planned blocks": _filled('+ resource "a_b" "c" {\n+ a = "b"\n'),
    "spaces": _filled(" "),
    "line ends": _filled("\n"),
    "short lines": _filled("a\n"),
    "short paragraphs": _filled("a:\n\n"),
    "one word": _filled("a"),
    "dots": _filled("a."),
    "sentences": _filled("I know it. "),
    "plan lines": _filled("~ a\n"),
    "secrets": _filled("password=", "Error: The value of parameter vmSize is invalid "),
}
