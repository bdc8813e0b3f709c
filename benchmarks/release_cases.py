"""Draws mistakes from two real schemas of a provider, and has real Terraform print the error for each."""

import json
import re
from dataclasses import dataclass, field

from tests.support.terraform import Workspace

_MODES = {"resource": "resource_schemas", "data": "data_source_schemas"}
_LIKE_AN_ENUM = re.compile(
    r"(?:sku|sku_name|type|tier|mode|kind|protocol|version|policy|level|action|state)$"
)
_NO_SUCH_VALUE = "zzz"
_WORDS = "audit burst cost drain fleet ledger mirror quota relay shard tenant warm".split()  # noqa: SIM905


@dataclass
class Case:
    """`path` leads to the name that is set. `expect` is the response, or None for silence."""

    kind: str
    version: str
    mode: str
    type: str
    path: tuple = ()
    is_block: bool = False
    value: str = ""
    expect: str | None = None
    meant: str = ""
    shows_configuration: bool = False
    configuration: str = field(default="", repr=False)
    error: str = field(default="", repr=False)

    def __str__(self):
        return f"{self.kind} on {self.version}: {self.mode} {self.type} {'.'.join(self.path)} {self.value}"


class Release:
    """One installed release. `blocks` is its schema, by mode and type."""

    def __init__(self, folder, name, version):
        self.version = version
        self._workspace = Workspace(folder / f"{name}-{version}", {f"hashicorp/{name}": version})
        source = f'{name} = {{ source = "hashicorp/{name}" }}'
        self._workspace.write(
            {"main.tf": f'terraform {{\nrequired_providers {{\n{source}\n}}\n}}\nvariable "x" {{}}'}
        )
        self._workspace.passes("init")
        (schema,) = json.loads(self._workspace.passes("providers", "schema", "-json"))[
            "provider_schemas"
        ].values()
        self.blocks = {
            (mode, type): each["block"]
            for mode, key in _MODES.items()
            for type, each in schema.get(key, {}).items()
        }

    def block(self, key, path):
        block = self.blocks.get(key)
        for name in path:
            block = block and block.get("block_types", {}).get(name, {}).get("block")
        return block

    def names(self, key):
        """Every name in a resource, read-only ones too."""
        return {path[-1] for path, _ in _walk(self.blocks.get(key, {}))}

    def validate(self, cases):
        """Gives each case its configuration and its error. A case that raises none is left out."""
        files = {}
        for number, case in enumerate(cases):
            body = _body(self.blocks.get((case.mode, case.type), {}), case, case.path, "  ")
            files[f"c{number}.tf"] = case.configuration = (
                f'{case.mode} "{case.type}" "c{number}" {{\n{body}}}\n'
            )
        self._workspace.write(files)
        for error in self._workspace.run("validate").stdout.split("╷")[1:]:
            number = re.search(r"on c(\d+)\.tf line", error)
            if (
                number
                and "Error: " in error
                and re.search(r"Unsupported|Invalid (?:res|data)|one\W+of", error)
            ):
                case = cases[int(number[1])]
                case.error = case.error or "╷" + error
        for name in files:
            (self._workspace.folder / name).unlink()
        return [case for case in cases if case.error]

    def allowed_values(self, places):
        """What each argument accepts, as the error for a wrong value lists it."""
        cases = [Case("", self.version, *key, path, value=_NO_SUCH_VALUE) for key, path in places]
        found = {}
        for case in self.validate(cases):
            text = " ".join(re.sub(r"\x1b\[\d+m|│", "", case.error).split())
            listed = re.search(r"(?:expected \S+ to|must) be one of:? \[(.*?)\], got", text)
            # Older releases print no quotes, so a value with a comma and a space cannot be told from two.
            if listed and ('"' in listed[1] or "," not in listed[1]):
                values = re.findall(r'"([^"]*)"', listed[1]) or listed[1].split()
                found[(case.mode, case.type), case.path] = set(values) - {""}
        return found


def draw(old, new, count, random):
    """Up to `count` cases of each kind, with their errors."""
    kinds = {}
    for release, other, change in ((old, new, "added"), (new, old, "removed")):
        for case in _differences(release, other, change, random):
            kinds.setdefault(case.kind, []).append(case)
    for case in (*_values(old, new, 10 * count, random), *_made_up(old, new, count, random)):
        kinds.setdefault(case.kind, []).append(case)
    # One case for each resource, so that a large one does not stand for the provider.
    cases = []
    for drawn in kinds.values():
        random.shuffle(drawn)
        cases += list({case.type: case for case in drawn}.values())[:count]
    return [
        case for each in (old, new) for case in each.validate([c for c in cases if c.version == each.version])
    ]


def _differences(release, other, change, random):
    """The names that `other` has and `release` lacks."""
    expect = f"schema-{change}"
    for key, block in other.blocks.items():
        if key not in release.blocks:
            yield Case(f"{change} type", release.version, *key, expect=expect)
            continue
        names = release.names(key)
        for path, described in _walk(block):
            parent = release.block(key, path[:-1])
            if parent is None or not _is_settable(path, described) or path[-1] in _own_names(parent):
                continue
            # The error does not name the block. Without the configuration, only a name that is nowhere is told.
            shown = path[-1] in names or random.random() < 0.5
            kind, is_block = f"{change} argument", "block" in described
            yield Case(kind, release.version, *key, path, is_block, expect=expect, shows_configuration=shown)


def _values(old, new, count, random):
    places = [
        (key, path)
        for key, block in old.blocks.items()
        for path, described in _walk(block)
        if described.get("type") == "string"
        and _is_settable(path, described)
        and _LIKE_AN_ENUM.search(path[-1])
        if path[-1] in _own_names(new.block(key, path[:-1]) or {})
    ]
    before = old.allowed_values(random.sample(places, min(count, len(places))))
    for (key, path), values in new.allowed_values(list(before)).items():
        folded = {value.lower() for value in values}, {value.lower() for value in before[key, path]}
        for value in sorted(values - before[key, path]):
            if value.lower() not in folded[1]:
                yield Case("added value", old.version, *key, path, value=value, expect="schema-added")
        for value in sorted(before[key, path] - values):
            if value.lower() not in folded[0]:
                yield Case("removed value", new.version, *key, path, value=value, expect="schema-removed")
        value = random.choice(sorted(values))
        if (slip := value.upper() if value.islower() else value.lower()) not in values:
            yield Case(
                "misspelt value", new.version, *key, path, value=slip, expect="schema-misspelt", meant=value
            )
        yield Case("invented value", new.version, *key, path, value=random.choice(_WORDS).title() + "X9")


def _made_up(old, new, count, random):
    """Slips, which have an answer, and names that are invented, misplaced or a sibling's, which have none."""
    for _ in range(2 * count):
        release = random.choice((old, new))
        key = random.choice(sorted(release.blocks))
        known = old.names(key) | new.names(key)
        settable = [(path, each) for path, each in _walk(release.blocks[key]) if _is_settable(path, each)]
        invented = "_".join(random.sample(_WORDS, 2))
        shown = random.random() < 0.5
        yield Case("invented argument", release.version, *key, (invented,), shows_configuration=shown)
        for kind, type in (
            ("misspelt type", _slip(key[1], key[1].index("_") + 1, random)),
            ("invented type", f"{key[1]}_{random.choice(_WORDS)}"),
        ):
            if all((key[0], type) not in each.blocks for each in (old, new)):
                answer = {"expect": "schema-misspelt", "meant": key[1]} if kind == "misspelt type" else {}
                yield Case(kind, release.version, key[0], type, **answer)
        if all(("data", key[1]) not in each.blocks for each in (old, new)):
            yield Case("data source of a resource", release.version, "data", key[1])
        if not settable:
            continue
        path, described = random.choice(settable)
        if len(path[-1]) > 5 and (slip := _slip(path[-1], 0, random)) not in known:
            answer = {"expect": "schema-misspelt", "meant": path[-1], "shows_configuration": shown}
            yield Case(
                "misspelt argument", release.version, *key, (*path[:-1], slip), "block" in described, **answer
            )
        if all(path[-1] not in _own_names(each.blocks.get(key, {})) for each in (old, new)):
            yield Case("misplaced argument", release.version, *key, path[-1:], shows_configuration=shown)


def _slip(name, start, random):
    at = random.choice([index for index in range(start, len(name) - 1) if name[index : index + 2].isalpha()])
    return (
        name[:at]
        + random.choice([name[at + 1], name[at] * 2 + name[at + 1], name[at + 1] + name[at]])
        + name[at + 2 :]
    )


def _walk(block, above=()):
    for name, described in block.get("attributes", {}).items():
        yield (*above, name), described
    for name, described in block.get("block_types", {}).items():
        yield (*above, name), described
        yield from _walk(described["block"], (*above, name))


def _own_names(block):
    return {*block.get("attributes", {}), *block.get("block_types", {})}


def _is_settable(path, described):
    return not {"id", "timeouts"} & set(path) and bool(
        "block" in described or described.get("optional") or described.get("required")
    )


def _body(block, case, path, indent):
    """What the block requires, and the case's own name at the end of `path`."""
    own, inner = path[0] if path else None, block.get("block_types", {})
    left_out = case.meant if len(path) == 1 else None
    lines = [
        f"{indent}{name} = var.x\n"
        for name, described in block.get("attributes", {}).items()
        if described.get("required") and name not in (own, left_out)
    ]
    for name, described in inner.items():
        if (name == own and path[1:]) or (name not in (own, left_out) and described.get("min_items")):
            body = _body(described["block"], case, path[1:] if name == own else (), indent + "  ")
            lines.append(f"{indent}{name} {{\n{body}{indent}}}\n")
    if len(path) == 1:
        value = f'"{case.value}"' if case.value else "var.x"
        lines.append(f"{indent}{own} {{\n{indent}}}\n" if case.is_block else f"{indent}{own} = {value}\n")
    return "".join(lines)
