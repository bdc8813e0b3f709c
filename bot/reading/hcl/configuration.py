"""Answers questions about the pasted configuration, through variables, locals and references."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property, partial
from itertools import islice

from bot.reading.hcl.parser import Argument, Block, ParsedHcl
from bot.reading.hcl.tokens import INTERPOLATION
from bot.reading.hcl.values import MAX_SOURCE, UNKNOWN, UnknownValue, Value, evaluate, step_into, text_of

MAX_INSTANCES = 8
MAX_HOPS = 10
MAX_BLOCKS_FOLLOWED = 20
# Locals can double in size at each step, so one question looks at no more values than this.
MAX_VISITS = 400
# Characters of expressions worked out anew for the instances of a `for_each`. Past it they are unknown.
MAX_EVALUATED = 50_000

_Bindings = Mapping[str, Value]
_REFERENCE = re.compile(r"(?<![\w.-])[a-z][\w-]*+(?:(?:\[[^\[\]]{0,80}\])?\.[A-Za-z_*][\w-]*+)++")
_INDEX = re.compile(r"\[[^\]]*\]")
_STRING = re.compile(rf'"(?:[^"\\$]++|\\.|{INTERPOLATION}|\$)*+"?')
_INTERPOLATION = re.compile(INTERPOLATION)


@dataclass(frozen=True, slots=True)
class Setting:
    """An argument, a key inside one, or (with no source) a nested block."""

    name: str
    value: Value
    source: str
    line: int

    @property
    def is_set(self) -> bool:
        return self.value is not None and self.value != ""


def type_of(block: Block) -> str:
    """A nested block's type, which for a `dynamic` one is its label."""
    return block.labels[0] if block.type == "dynamic" and block.labels else block.type


class Configuration:
    """The blocks that an issue shows, and the values of their arguments.

    `echoed` holds the parts of blocks that Terraform's output shows. Each counts unless its block is pasted.
    """

    def __init__(self, parsed: ParsedHcl, echoed: Sequence[Block] = ()) -> None:
        pasted = {block.address for block in parsed.blocks}
        self.blocks = [*parsed.blocks, *(block for block in echoed if block.address not in pasted)]
        self.loose = parsed.loose
        self._known: dict[tuple[str, ...], Value] = {}
        self._values: dict[str, Value] = {}
        self._hops = self._evaluated = 0
        self._by_address: dict[str, list[Block]] = defaultdict(list)
        self._definitions: dict[tuple[str, str], list[Argument]] = defaultdict(list)
        for block in self.blocks:
            self._by_address[block.address].append(block)
            for argument in block.arguments if block.type in ("locals", "module") else ():
                if block.type == "locals":
                    self._definitions["local", argument.name].append(argument)
                elif _is_local_call(block) and f"var.{argument.name}" not in argument.source:
                    self._definitions["input", argument.name].append(argument)
        for argument in self.loose.arguments:
            self._definitions["tfvars", argument.name].append(argument)

    def named(self, kind: str, pattern: str = "*") -> list[Block]:
        """Blocks of a kind, by their type. A module answers to its name and to its source."""
        if kind == "loose":
            return [self.loose]
        return [block for block in self.blocks if block.type == kind and self.is_named(block, kind, pattern)]

    def is_named(self, block: Block, kind: str, pattern: str) -> bool:
        return block.type == kind and (
            fnmatchcase(block.labels[0] if block.labels else "", pattern)
            or (kind == "module" and fnmatchcase(self.text(block, "source") or "", pattern))
        )

    def at(self, address: str | None) -> Block | None:
        """The block with this address, or the one that a longer reference leads into."""
        names = (address or "").split(".")
        blocks = self._by_address.get(".".join(names[: 3 if names[0] == "data" else 2]))
        return blocks[0] if blocks else None

    def called(self, name: str | None) -> Block | None:
        """The one resource that gives its cloud object this name."""
        blocks = self._by_cloud_name.get(name, []) if name else []
        return blocks[0] if len(blocks) == 1 else None

    @cached_property
    def _by_cloud_name(self) -> dict[str | None, list[Block]]:
        found: dict[str | None, list[Block]] = {}
        for block in self.named("resource")[:50]:
            names = (self.text(block, argument) for argument in ("name", "function_name", "bucket"))
            found.setdefault(next(filter(None, names), None), []).append(block)
        return found

    def settings(self, block: Block, path: str) -> list[Setting]:
        """All that a dotted path leads to. `*` is a glob within a step, and `**` any number of steps."""
        found = (
            setting
            for bindings in self._instances(block, "each", {})
            for setting in self._walk(block, path.split("."), bindings)
        )
        return [setting for setting in islice(found, MAX_VISITS) if setting]

    def text(self, block: Block, path: str) -> str | None:
        """The one known value at a path, as text."""
        values = [setting.value for setting in self.settings(block, path)]
        if values and isinstance(values[0], str | float | bool) and all(v == values[0] for v in values):
            return text_of(values[0])
        return None

    def lacks(self, block: Block, path: str) -> bool | None:
        """Whether nothing is set at the path; None if it could be in a part that is not shown."""
        if any(setting.is_set for setting in self.settings(block, path)):
            return False
        blocks = [block]
        for step in path.split("."):
            if not all(each.whole for each in blocks):
                return None
            for each in blocks:
                argument = each.argument(step)
                if argument and isinstance(self.value(argument.source), UnknownValue):
                    return None
            blocks = [inner for each in blocks for inner in _nested(each, step)]
        return True

    def value(self, source: str, bindings: _Bindings | None = None) -> Value:
        if bindings and any(name in source for name in bindings):
            self._evaluated += len(source)
            return (
                evaluate(source, partial(self._resolve, bindings))
                if self._evaluated < MAX_EVALUATED
                else UNKNOWN
            )
        if source not in self._values:
            self._values[source] = evaluate(source, partial(self._resolve, {}))
        return self._values[source]

    def references(self, source: str) -> set[str]:
        """What an expression refers to, also by way of locals and module inputs; without indexes."""
        found: set[str] = set()
        sources = [source]
        while sources and len(found) < MAX_VISITS:
            code = _STRING.sub(
                lambda text: " ".join(_INTERPOLATION.findall(text[0])), sources.pop()[:MAX_SOURCE]
            )
            for reference in {_INDEX.sub("", each) for each in _REFERENCE.findall(code)} - found:
                found.add(reference)
                sources += [argument.source for argument in self._definition(reference.split("."))]
        return found

    def definitions(self, reference: str) -> list[Argument]:
        """Every argument that gives `var.x` or `local.x` a value, also those that are overridden."""
        kind, _, name = reference.partition(".")
        if kind != "var":
            return self._definition([kind, name])
        defaults = (block.argument("default") for block in self._by_address.get(f"variable.{name}", []))
        given = (each for source in ("input", "tfvars") for each in self._definitions.get((source, name), []))
        return [*given, *filter(None, defaults)]

    def expressions(self, source: str) -> list[str]:
        """An expression as it is written, and those of the locals and module inputs that it uses."""
        used = (
            each for name in sorted(self.references(source)) for each in self._definition(name.split("."))
        )
        return [each[:MAX_SOURCE] for each in (source, *(each.source for each in islice(used, MAX_HOPS)))]

    def provider_name(self, block: Block) -> str:
        """`name` or `name.alias`: of a provider block itself, or of the one that a resource uses."""
        if block.type == "provider":
            alias = self.text(block, "alias")
            return f"{block.labels[0]}.{alias}" if alias else block.labels[0]
        chosen = block.argument("provider")
        return chosen.source.strip('"') if chosen else block.labels[0].partition("_")[0]

    def targets(self, source: str) -> list[Block]:
        """The shown blocks that an expression refers to."""
        blocks = (self.at(reference) for reference in sorted(self.references(source)))
        return [block for block in dict.fromkeys(blocks) if block]

    def dependencies(self, block: Block) -> set[str]:
        """Every reference that orders this block after something, directly or through shown blocks."""
        found: set[str] = set()
        queue, seen = [block], {block}
        while queue and len(seen) < MAX_BLOCKS_FOLLOWED:
            current = queue.pop()
            queue += current.blocks
            for argument in current.arguments[:100]:
                # Terraform 0.11 quoted the entries of depends_on.
                source = (
                    argument.source.replace('"', "") if argument.name == "depends_on" else argument.source
                )
                references = self.references(source) if "." in source else set()
                found |= references
                for target in filter(None, map(self.at, references)):
                    queue += [] if target in seen else [target]
                    seen.add(target)
        return found

    def _instances(self, block: Block, iterator: str, bindings: _Bindings) -> list[_Bindings]:
        """The bindings of each instance that `for_each` makes; one if that is absent or unknown."""
        argument = block.argument("for_each")
        collection = self.value(argument.source, bindings) if argument else UNKNOWN
        if isinstance(collection, list):
            collection = {
                text_of(each) + " " * index: each for index, each in enumerate(collection[:MAX_INSTANCES])
            }
        if not isinstance(collection, dict):
            return [bindings]
        pairs = islice(collection.items(), MAX_INSTANCES)
        return [{**bindings, iterator: {"key": key.rstrip(), "value": value}} for key, value in pairs]

    def _walk(self, block: Block, steps: list[str], bindings: _Bindings) -> Iterator[Setting | None]:
        """The settings at a path, and None for each place visited in vain, so that the caller can bound the work."""
        step, rest = steps[0], steps[1:]
        if step == "**" and rest:
            yield from self._walk(block, rest, bindings)
        onward = steps if step == "**" else rest
        for argument in block.arguments:
            if fnmatchcase(argument.name, step) and (step != "**" or not argument.source.startswith('"')):
                value = self.value(argument.source, bindings)
                yield from _within(Setting(argument.name, value, argument.source, argument.line), onward)
        for inner in block.blocks:
            if not fnmatchcase(type_of(inner), step):
                continue
            instances, body = [bindings], inner
            if inner.type == "dynamic":
                iterator = inner.argument("iterator")
                instances = self._instances(inner, iterator.source if iterator else type_of(inner), bindings)
                body = _content(inner)
            for instance in instances:
                yield None if onward else Setting(type_of(inner), {}, "", inner.line)
                if onward:
                    yield from self._walk(body, onward, instance)

    def _definition(self, names: Sequence[str]) -> list[Argument]:
        """The arguments that give `var.x` or `local.x` its value; the strongest kind that is shown."""
        if len(names) < 2 or names[0] not in ("var", "local"):
            return []
        if names[0] == "local":
            return self._definitions.get(("local", names[1]), [])
        declared = self._by_address.get(f"variable.{names[1]}", [])
        return (
            self._definitions.get(("input", names[1]))
            or [each for each in self._definitions.get(("tfvars", names[1]), []) if "var." not in each.source]
            or [default for block in declared if (default := block.argument("default"))]
        )

    def _resolve(self, bindings: _Bindings, names: Sequence[str]) -> tuple[Value, int]:
        if names[0] in bindings:
            return bindings[names[0]], 1
        used = 2 if names[0] in ("var", "local") else 4 if names[0] == "data" else 3
        key = tuple(names[:used])
        if key not in self._known and len(key) == used and self._hops < MAX_HOPS:
            self._known[key] = UNKNOWN  # what a circular definition finds
            self._hops += 1
            values = [self.value(argument.source) for argument in self._arguments_for(key)[:MAX_INSTANCES]]
            self._hops -= 1
            agree = len(values) == 1 or (
                bool(values) and all(isinstance(v, str | float | bool) and v == values[0] for v in values)
            )
            self._known[key] = values[0] if agree else UNKNOWN
        return self._known.get(key, UNKNOWN), len(key)

    def _arguments_for(self, key: tuple[str, ...]) -> list[Argument]:
        if key[0] in ("var", "local"):
            return self._definition(key)
        # A module's outputs are not its inputs, and a provider rewrites `id`.
        if key[0] == "module" or key[-1] == "id":
            return []
        blocks = self._by_address.get(".".join(key[:-1]), [])
        return [argument for block in blocks[:MAX_INSTANCES] if (argument := block.argument(key[-1]))]


def _is_local_call(module: Block) -> bool:
    source = module.argument("source")
    return source is None or source.source.startswith('".')


def _content(dynamic: Block) -> Block:
    return next((inner for inner in dynamic.blocks if inner.type == "content"), dynamic)


def _nested(block: Block, step: str) -> Iterator[Block]:
    for inner in block.blocks:
        if fnmatchcase(type_of(inner), step):
            yield _content(inner) if inner.type == "dynamic" else inner


def _within(setting: Setting, steps: list[str], depth: int = 0) -> Iterator[Setting | None]:
    """Follows the rest of a path into an object, or into each object of a list."""
    yield None if steps else setting
    if not steps or depth > MAX_HOPS:
        return
    value = setting.value
    if isinstance(value, list):
        for item in value:
            yield from _within(Setting(setting.name, item, setting.source, setting.line), steps, depth + 1)
    elif isinstance(value, dict):
        if steps[0] == "**" and steps[1:]:
            yield from _within(setting, steps[1:], depth + 1)
        for key in value:
            if fnmatchcase(key, steps[0]):
                inner = Setting(key, step_into(value, key), setting.source, setting.line)
                yield from _within(inner, steps if steps[0] == "**" else steps[1:], depth + 1)
