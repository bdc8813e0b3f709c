import pytest
import tree_sitter
import tree_sitter_hcl
from hypothesis import given
from hypothesis import strategies as st

from bot.reading.hcl.parser import parse
from bot.reading.hcl.values import HOLE, UNKNOWN, UnknownValue
from tests.support.reading import report

SURROUNDINGS = """
variable "size" { default = "small" }
variable "zone" { default = "a" }
variable "open" {}
variable "pools" {
  default = { blue = { size = "D2" }, green = { size = "D4" } }
}
locals {
  prefix = "Standard"
  on     = true
  loop   = local.pool
  pool   = local.loop
}
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }

zone = "b"
"""


def value(expression):
    configuration = report(f'{SURROUNDINGS}\nresource "a_b" "c" {{\n  x = {expression}\n}}').configuration
    return configuration.settings(configuration.at("a_b.c"), "x")[0].value


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('"a\\"b"', 'a"b'),
        ("-1", -1),
        ("null", None),
        ('[\n"a", # one\n"b",\n]', ["a", "b"]),
        ('{ a = 1 b = "x" }', {"a": 1, "b": "x"}),
        ("<<-EOT\n    one\n    }\n  EOT", "one\n}"),
        ("var.size", "small"),
        ("var.zone", "b"),
        ('"${local.prefix}_${upper(var.size)}"', "Standard_SMALL"),
        ('"${local.on}"', True),
        ('"$${literal}"', "${literal}"),
        ('var.pools["green"].size', "D4"),
        ('local.on ? "yes" : "no"', "yes"),
        ('var.size == "large" ? 1 : 0', 0),
        ('format("%s-%s", var.size, "x")', "small-x"),
        ("aws_vpc.main.cidr_block", "10.0.0.0/16"),
        ("“curly”", "curly"),
        ('"${var.open}_D2"', UnknownValue(f"{HOLE}_D2")),
        ('file("~/.ssh/id.pub")', UnknownValue(f"{HOLE} ~/.ssh/id.pub {HOLE}")),
        *[
            (expression, UNKNOWN)
            for expression in (
                *("var.open", "var.missing", "local.loop", "aws_vpc.main.id", "1 + var.open", '"<redacted>"'),
                *('var.open ? "a" : "b"', "[for a in var.pools : a]", "...", '"unclosed', "!", "-"),
            )
        ],
    ],
)
def test_values(expression, expected):
    assert value(expression) == expected


def values(body, path):
    configuration = report(f"{SURROUNDINGS}\n{body}").configuration
    return [setting.value for setting in configuration.settings(configuration.at("a_b.c"), path)]


def test_dynamic_blocks_and_for_each_are_expanded():
    dynamic = 'dynamic "pool" {\nfor_each = var.pools\ncontent {\nsize = pool.value.size\n}\n}'
    assert values(f'resource "a_b" "c" {{\n{dynamic}\n}}', "pool.size") == ["D2", "D4"]
    assert values('resource "a_b" "c" {\nfor_each = var.pools\nsize = each.value.size\n}', "size") == [
        "D2",
        "D4",
    ]
    assert values('resource "a_b" "c" {\ndynamic "pool" {\nfor_each = []\ncontent {}\n}\n}', "pool") == []


def test_a_local_module_call_sets_the_modules_variable():
    call = 'module "m" {\nsource = "./m"\nsize = "large"\n}'
    assert values(f'{call}\nresource "a_b" "c" {{ x = var.size }}', "x") == ["large"]


@pytest.mark.parametrize(
    "command", ['terraform apply -var="size=large" -auto-approve', "export TF_VAR_size=large"]
)
def test_a_command_line_sets_a_variable(command):
    assert values(f'{command}\nresource "a_b" "c" {{ x = var.size }}', "x") == ["large"]


def test_two_values_for_one_variable_are_unknown():
    assert values('zone = "c"\nresource "a_b" "c" { x = var.zone }', "x") == [UNKNOWN]


def test_a_path_leads_into_objects():
    assert values('resource "a_b" "c" { pools = var.pools }', "**.size") == ["D2", "D4"]


@pytest.mark.parametrize(
    ("inside", "lacks"),
    [
        ("inner {\n a = 1\n}\n}", True),
        ("inner {\n # x = 1\n /* x = 2 */\n}\n}", True),
        ("inner {\n x = null\n}\n}", True),
        ("other {\n ...\n}\n}", True),
        ("inner {\n x = var.open\n}\n}", False),
        ("inner {\n ...\n}\n}", None),
        ("# other settings omitted\n}", None),
        ("a = 1\nand then the usual things\n}", None),
        ("a = [1,\nb = 2\n}", None),
        ("a = 1", None),
        ("a = 1\n}\nb = 2\n}", None),
        ("inner = var.open\n}", None),
    ],
)
def test_lacks_needs_the_whole_block(inside, lacks):
    configuration = report(f'resource "a_b" "c" {{\n{inside}').configuration
    assert configuration.lacks(configuration.blocks[0], "inner.x") is lacks


def test_what_follows_a_break_is_still_read():
    read = report(
        'resource "a_b" "c" {\n  a = "open\n  so I added\n  b = 2\nresource "a_b" "d" { e = 3 f { g = 4 } }'
    )
    first, second = read.configuration.blocks
    assert [(argument.name, argument.line) for argument in first.arguments] == [("a", 2), ("b", 4)]
    assert read.configuration.text(second, "f.g") == "4"
    assert "so I added" in read.prose.text


@pytest.mark.parametrize(
    "pasted",
    [
        '# resource "a_b" "c" {\n#   x = 1\n# }',
        '/*\nresource "a_b" "c" {\n  x = 1\n}\n*/',
        '  # a_b.c will be created\n  + resource "a_b" "c" {\n      + x = 1\n        y = 2\n    }',
        "x = 1 is what the guide says",
    ],
)
def test_comments_plans_and_sentences_are_not_configuration(pasted):
    read = report(pasted)
    assert read.lacks("configuration")
    assert not any(block.whole or block.argument("y") for block in read.configuration.blocks)
    assert read.configuration.loose.arguments == []


NAMES = st.sampled_from(["a", "name", "vm_size", "tags", "x-y"])
ATOMS = st.sampled_from(
    [
        *(
            '"text"',
            '"a # b // c"',
            '"} {"',
            '"${var.a}-${lookup(var.m, "k", "}")}"',
            '"\\""',
            "1.5",
            "true",
            "-1",
        ),
        *("var.a", "a_b.c[0].id", "a_b.c[*].id", "a_b.c.*.id", "!var.a", "var.a * 2", "var.a > 1 && var.b"),
        *("[for k, v in var.m : v if k != 1]", "{ for k, v in var.m : k => v... }", "merge(var.a...)"),
    ]
)
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: "[\n" + "".join(f"{item},\n" for item in items) + "]")
        | st.tuples(NAMES, inner).map(lambda pair: "{{\n{} = {}\n}}".format(*pair))
        | st.tuples(inner, inner).map(lambda pair: "f({}, {})".format(*pair))
        | st.tuples(inner, inner).map(lambda pair: "var.c ? {} : {}".format(*pair))
    ),
    max_leaves=5,
)
ARGUMENTS = st.tuples(NAMES, EXPRESSIONS | st.just('<<EOT\n} "\nEOT')).map(" = ".join)
BODIES = st.recursive(
    st.lists(ARGUMENTS | st.sampled_from(["# a = {", "/* } */"]), max_size=4).map("\n".join),
    lambda inner: st.tuples(inner, inner).map(lambda pair: "{}\nnested {{\n{}\n}}".format(*pair)),
    max_leaves=4,
)


def ours(block):
    return [(each.name, each.source.split()) for each in block.arguments], [
        ours(each) for each in block.blocks
    ]


def theirs(node):
    items = [item for body in node.children if body.type == "body" for item in body.children]
    arguments = [item.children for item in items if item.type == "attribute"]
    return (
        [(parts[0].text.decode(), parts[-1].text.decode().split()) for parts in arguments],
        [theirs(item) for item in items if item.type == "block"],
    )


@given(BODIES)
def test_valid_hcl_is_read_as_tree_sitter_reads_it(body):
    text = f'resource "a_b" "c" {{\n{body}\n}}\n'
    tree = tree_sitter.Parser(tree_sitter.Language(tree_sitter_hcl.language())).parse(text.encode())
    assert not tree.root_node.has_error
    (block,) = parse(text).blocks
    assert block.whole
    assert [ours(block)] == theirs(tree.root_node)[1]


def sizes(body):
    configuration = report(body).configuration
    return [
        (setting.value, configuration.lacks(block, "zone"))
        for block in configuration.named("resource")
        for setting in configuration.settings(block, "**.disk_size")
    ]


@pytest.mark.parametrize("margin", ["{} ", "{}: ", "{:6}\t", "{:4}   │ ", "main.tf:{}:"])
def test_line_numbers_are_no_part_of_the_code(margin):
    lines = ['resource "a_b" "c" {', "", '  disk_size = "new"', "}"]
    assert sizes("\n".join(margin.format(n) + line for n, line in enumerate(lines, 9))) == [("new", True)]


@pytest.mark.parametrize(
    ("body", "lacks_zone"),
    [
        ('+resource "a_b" "c" {\n+  disk_size = "new"\n+}', True),
        (' resource "a_b" "c" {\n-  disk_size = "old"\n-  zone = 1\n+  disk_size = "new"\n }', True),
        (
            '+++ b/m.tf\n@@ -3 +3 @@ resource "a_b" "c" {\n-  disk_size = "old"\n+  disk_size = "new"\n }',
            None,
        ),
    ],
)
def test_a_diff_is_read_as_its_new_side(body, lacks_zone):
    assert sizes(f"```diff\n{body}\n```") == [("new", lacks_zone)]


PLAN = '  # a_b.c will be updated\n  ~ resource "a_b" "c" {\n    ~ disk {\n      ~ disk_size = "old" -> "new"\n}}'
SNIPPET = 'Error: too large\n\n  on main.tf line 7, in resource "a_b" "c":\n   7:   disk_size = "new"'


@pytest.mark.parametrize("output", [PLAN, SNIPPET])
def test_output_shows_a_part_of_a_block_unless_the_block_is_pasted(output):
    assert sizes(f"```\n{output}\n```") == [("new", None)]
    assert report(f"```\n{output}\n```").lacks("configuration")
    assert sizes(f'```\n{output}\n```\nresource "a_b" "c" {{ disk_size = "own" }}') == [("own", True)]


@pytest.mark.parametrize(
    "output",
    [
        '  + resource "a_b" "c" {\n      + disk_size = (known after apply)\n    }',
        '  + resource "a_b" "c" {\n      + disk_size = true\n    }',
        '  - resource "a_b" "c" {\n      - disk_size = "old" -> null\n    }',
        '  ~ resource "a_b" "c" {\n        disk_size = "unchanged"\n    }',
        SNIPPET.replace("main.tf", ".terraform/modules/m/main.tf"),
    ],
)
def test_output_that_need_not_come_from_the_reporters_files_is_no_configuration(output):
    assert sizes(f"```\n{output}\n```") == []
