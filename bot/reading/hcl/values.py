"""Evaluates an HCL expression, as far as the issue shows its parts."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from bot.reading.hcl.tokens import INTERPOLATION, TOKEN

# Stands for the part of a string that cannot be known. Cleaning removes it from every issue.
HOLE = "\ufffc"
MAX_LENGTH = 4096
MAX_SOURCE = 8192
MAX_NESTING = 8


@dataclass(frozen=True, slots=True)
class UnknownValue:
    """A value that the issue does not show. `text` is what is known of it, with holes for the rest."""

    text: str = HOLE


UNKNOWN = UnknownValue()
Value: TypeAlias = "str | float | bool | list[Value] | dict[str, Value] | UnknownValue | None"
# Takes the names of a reference (`var`, `size`); returns its value and how many of the names that used.
Resolver = Callable[[Sequence[str]], tuple[Value, int]]


@dataclass(frozen=True, slots=True)
class _Node:
    kind: str
    text: str
    children: list["_Node"]


_TEMPLATE = re.compile(rf"({INTERPOLATION})")
_ESCAPE = re.compile(r"\\(.)")
_PLACEHOLDER = re.compile(r"<[^<>]*>|\[?redacted\]?|\.\.\.|x{3,}|\*{3,}", re.IGNORECASE)
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": None}


def text_of(value: Value) -> str:
    """The value as a string template would show it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, UnknownValue):
        return value.text
    return value if isinstance(value, str) else HOLE


def _string(text: str) -> Value:
    if len(text) > MAX_LENGTH or _PLACEHOLDER.fullmatch(text):
        return UNKNOWN
    return UnknownValue(text) if HOLE in text else text


def evaluate(source: str, resolve: Resolver) -> Value:
    return _Evaluator(resolve).source(source) if len(source) <= MAX_SOURCE else UNKNOWN


def _tree(source: str) -> list[_Node]:
    """The tokens, nested by their brackets. Empty if those do not balance."""
    stack: list[list[_Node]] = [[]]
    for token in TOKEN.finditer(source):
        kind = token.lastgroup or ""
        if kind == "close" and len(stack) > 1:
            stack.pop()
        elif kind == "close" or len(stack) > MAX_NESTING:
            return []
        elif kind not in ("end", "comment"):
            node = _Node(kind, token[0].lstrip(" \t"), [])
            stack[-1].append(node)
            if kind == "open":
                stack.append(node.children)
    return stack[0] if len(stack) == 1 else []


def _split(nodes: list[_Node], *separators: str) -> list[list[_Node]]:
    groups: list[list[_Node]] = [[]]
    for node in nodes:
        if node.text in separators:
            groups.append([])
        else:
            groups[-1].append(node)
    return groups


def step_into(value: Value, key: Value) -> Value:
    """`value[key]`, for an object or a list."""
    if isinstance(value, dict):
        return value.get(text_of(key), UNKNOWN)
    index = text_of(key)
    if isinstance(value, list) and index.isascii() and index.isdigit() and int(index) < len(value):
        return value[int(index)]
    return UNKNOWN


class _Evaluator:
    def __init__(self, resolve: Resolver) -> None:
        self.resolve = resolve
        self.depth = 0

    def source(self, source: str) -> Value:
        if source.startswith("<<"):
            return self._template("\n".join(line.strip() for line in source.split("\n")[1:-1]))
        return self._expression(_tree(source))

    def _expression(self, nodes: list[_Node]) -> Value:
        """The value of these tokens. Depth counts brackets, operators and templates, so no mix exhausts the stack."""
        if self.depth > MAX_NESTING:
            return UNKNOWN
        self.depth += 1
        value = self._operation([node for node in nodes if node.kind != "newline"])
        self.depth -= 1
        return value

    def _operation(self, nodes: list[_Node]) -> Value:
        if len(nodes) > 1:
            if len(parts := _split(nodes, "?")) == 2 and len(branches := _split(parts[1], ":")) == 2:
                choice = text_of(self._expression(parts[0]))
                return (
                    self._expression(branches[choice == "false"]) if choice in ("true", "false") else UNKNOWN
                )
            for operator in ("==", "!="):
                if len(parts := _split(nodes, operator)) == 2:
                    left, right = (self._expression(part) for part in parts)
                    known = all(isinstance(side, str | float | bool | None) for side in (left, right))
                    return (left == right) == (operator == "==") if known else UNKNOWN
            if nodes[0].text == "!":
                operand = self._operand(nodes[1:])
                return not operand if isinstance(operand, bool) else UNKNOWN
            if nodes[0].text == "-":
                operand = self._operand(nodes[1:])
                return -operand if isinstance(operand, float) else UNKNOWN
        return self._operand(nodes) if nodes else UNKNOWN

    def _operand(self, nodes: list[_Node]) -> Value:
        head, rest = nodes[0], nodes[1:]
        is_call = head.kind == "name" and bool(rest) and rest[0].text == "("
        keys = self._keys(rest[is_call:])
        if keys is None:
            return UNKNOWN
        value: Value
        if is_call:
            value = _call(head.text, self._items(rest[0].children))
        elif head.kind == "name" and head.text not in _CONSTANTS:
            value, used = self.resolve([head.text, *map(text_of, keys)])
            keys = keys[used - 1 :]
        else:
            value = self._literal(head)
        for key in keys:
            value = step_into(value, key)
        return value

    def _keys(self, nodes: list[_Node]) -> list[Value] | None:
        """The steps of `.a[0].b`, or None if the nodes are anything else."""
        keys: list[Value] = []
        remaining = iter(nodes)
        for node in remaining:
            if node.text == "[":
                keys.append(self._expression(node.children))
            elif node.text == "." and (name := next(remaining, None)):
                keys.append(name.text)
            else:
                return None
        return keys

    def _literal(self, node: _Node) -> Value:
        if node.kind == "string" and len(node.text) > 1 and node.text[-1] == node.text[0]:
            return self._template(node.text[1:-1])
        if node.kind == "number":
            return float(node.text)
        if node.text == "(":
            return self._expression(node.children)
        if any(child.text == "for" for child in node.children[:2]):
            return UNKNOWN
        if node.text == "[":
            return self._items(node.children)
        if node.text == "{":
            return self._object(node.children)
        return _CONSTANTS.get(node.text, UNKNOWN)

    def _items(self, nodes: list[_Node]) -> list[Value]:
        items = _split([node for node in nodes if node.kind != "newline"], ",")
        return [self._expression(item) for item in items if item]

    def _object(self, nodes: list[_Node]) -> Value:
        """An object's value. Entries are found by their `=`, so it reads the same on one line as on many."""
        starts = [
            index
            for index, node in enumerate(nodes[:-1])
            if nodes[index + 1].text == "="
            or (nodes[index + 1].text == ":" and (index == 0 or nodes[index - 1].text in (",", "\n")))
            if node.kind in ("name", "string", "number")
        ]
        return {
            nodes[start].text.strip('"'): self._expression(_split(nodes[start + 2 : end], ",", "\n")[0])
            for start, end in zip(starts, [*starts[1:], len(nodes)], strict=False)
        }

    def _template(self, text: str) -> Value:
        if "%{" in text:
            return UNKNOWN
        parts = _TEMPLATE.split(text.replace("$${", "$\\{"))
        values = [self.source(part[2:-1]) for part in parts[1::2]]
        if len(values) == 1 and not parts[0] and not parts[2]:
            return values[0]
        parts[0::2] = [_ESCAPE.sub(lambda char: char[1].replace("n", "\n"), part) for part in parts[0::2]]
        parts[1::2] = map(text_of, values)
        return _string("".join(parts)) if sum(map(len, parts)) <= MAX_LENGTH else UNKNOWN


def _call(function: str, arguments: list[Value]) -> Value:
    if not arguments:
        return UNKNOWN
    first, text = arguments[0], text_of(arguments[0])
    match function, arguments:
        case ("toset" | "tolist" | "tomap" | "sensitive" | "nonsensitive" | "tobool" | "try", _):
            return first
        case ("tostring" | "trimspace" | "chomp" | "pathexpand" | "abspath", _):
            return _string(text.strip())
        case ("lower" | "upper", _):
            return _string(text.lower() if function == "lower" else text.upper())
        case ("tonumber", _):
            with suppress(ValueError):
                return float(text)
        case ("file", _):
            # The content is unknown, but a file's name often says what it holds.
            return UnknownValue(f"{HOLE} {text} {HOLE}")
        case ("coalesce", _):
            return next((value for value in arguments if value not in (None, "")), UNKNOWN)
        case ("lookup", [dict() as mapping, str() as key, *default]):
            return mapping.get(key, default[0] if default else UNKNOWN)
        case ("join", [str(), list() as items]) if len(items) < 100:
            return _string(text.join(map(text_of, items)))
        case ("format", [str(), *values]) if len(values) < 100:
            fill = iter(values)
            return _string(re.sub(r"%[-\d.]*[a-z]", lambda _: text_of(next(fill, UNKNOWN)), text))
    return UNKNOWN
