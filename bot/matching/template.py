"""A response's text: the subset of Jinja in which rendering always ends."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bot.matching.context import OwnText, Variable
from bot.matching.documents import Faulty, nearest
from bot.matching.patterns import is_whole
from bot.model import Fault

MAX_LENGTH = 16_000
MAX_TAGS = 300

_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Name, nodes.Const, nodes.CondExpr),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Compare, nodes.Operand, nodes.Filter, nodes.List, nodes.Tuple),
    nodes.Test,
)
_NAMES = {"Call": "a call", "Getattr": "an attribute", "Getitem": "an index", "Concat": "joining with ~"}


class CannotRender(ValueError):
    """The text cannot be made from these values."""


class IssueText(str):
    """A value that is, or was made from, text of the issue: the `original` value of the variable `name`."""

    name: str
    original: str

    @classmethod
    def of(cls, text: str, name: str, original: str) -> "IssueText":
        value = cls(text)
        value.name, value.original = name, original
        return value

    def __iter__(self) -> Iterator[str]:
        """A loop over a string would otherwise hand out its characters as plain, trusted text."""
        return iter((self,))


class _Missing(jinja2.Undefined):
    """A variable that was not captured: false in a test, empty in a loop, and an error to print."""

    def __str__(self) -> str:
        self._fail_with_undefined_error()


def _issue_texts(value: object) -> Iterator[IssueText]:
    if isinstance(value, list | tuple):
        yield from (text for each in value for text in _issue_texts(each))
    elif isinstance(value, IssueText):
        yield value


def _text_filter(function: Callable[..., str]) -> Callable[..., str]:
    def apply(*values: object) -> str:
        for value in values:
            if isinstance(value, _Missing):
                str(value)  # raises, naming the variable
        result = function(*values)
        result = result if len(result) < 1000 else result[:999] + "…"
        # Of several values, one that is not whole decides what the result is worth.
        source = min(_issue_texts(values), key=lambda each: is_whole(each.original), default=None)
        return result if source is None else IssueText.of(result, source.name, source.original)

    return apply


_FILTERS: dict[str, Callable[..., object]] = {
    "lower": _text_filter(lambda text: str(text).lower()),
    "upper": _text_filter(lambda text: str(text).upper()),
    "capitalize": _text_filter(lambda text: str(text).capitalize()),
    "trim": _text_filter(lambda text: str(text).strip()),
    "replace": _text_filter(lambda text, old, new: str(text)[:1000].replace(str(old), str(new)[:100])),
    "join": _text_filter(lambda items, gap="": str(gap)[:100].join(map(str, islice(items, 1000)))),
    "default": lambda value, fallback="": fallback if isinstance(value, _Missing) else value,
}


@jinja2.pass_context
def _finalize(context: jinja2.runtime.Context, value: object) -> object:
    if isinstance(value, list | tuple):
        return ", ".join(str(_finalize(context, item)) for item in value)
    return context[" place"](value) if isinstance(value, IssueText) else value


_ENVIRONMENT = ImmutableSandboxedEnvironment(undefined=_Missing, finalize=_finalize, optimized=False)
_ENVIRONMENT.globals.clear()
_ENVIRONMENT.filters = _FILTERS


@dataclass(frozen=True)
class Template:
    """The body of a response file, which begins on `first_line`."""

    path: str
    first_line: int
    source: str

    def check(self, variables: Collection[str], cases: Collection[str]) -> list[Fault]:
        """Everything forbidden or undefined in the text."""
        try:
            return list(self._faults(self._tree, set(variables), cases, in_loop=False))
        except Faulty as faulty:
            return list(faulty.faults)

    def render(self, variables: Mapping[str, Variable], place: Callable[[IssueText], str]) -> str:
        """Renders the text, or raises CannotRender. `place` gives what stands for each value from the issue."""
        values = {name: _marked(name, value) for name, value in variables.items()}
        text = ""
        try:
            for part in self._compiled.generate({**values, " place": place}):
                text += part
                if len(text) > MAX_LENGTH:
                    raise CannotRender(f"the text is longer than {MAX_LENGTH:,} characters")
        except CannotRender:
            raise
        except jinja2.UndefinedError as error:
            name = str(error).split("'")[1] if "'" in str(error) else str(error)
            raise CannotRender(f"the text prints `{name}`, which was not captured") from None
        except (jinja2.TemplateError, TypeError, ValueError, SyntaxError, RecursionError) as error:
            raise CannotRender(f"the text cannot be rendered: {error}") from None
        return text.strip()

    @cached_property
    def _tree(self) -> nodes.Template:
        if len(self.source) > MAX_LENGTH or self.source.count("{%") + self.source.count("{{") > MAX_TAGS:
            problem = f"the text has over {MAX_LENGTH:,} characters or {MAX_TAGS} tags"
            raise Faulty(self._fault(1, problem, "Shorten it, and link to the rest"))
        try:
            return _ENVIRONMENT.parse(self.source)
        except jinja2.TemplateSyntaxError as error:
            fix = "Close each tag, and put literal braces between {% raw %} and {% endraw %}"
            raise Faulty(
                self._fault(error.lineno, f"bad template: {(error.message or '').rstrip('.')}", fix)
            ) from None
        except (RecursionError, ValueError):
            raise Faulty(self._fault(1, "the template is nested too deeply", "Simplify it")) from None

    @cached_property
    def _compiled(self) -> jinja2.Template:
        return _ENVIRONMENT.from_string(self._tree)

    def _fault(self, line: int, problem: str, fix: str) -> Fault:
        return Fault(path=self.path, line=self.first_line + line - 1, problem=problem, mend=fix)

    def _faults(
        self, parent: nodes.Node, known: set[str], cases: Collection[str], in_loop: bool, depth: int = 0
    ) -> Iterator[Fault]:
        for node in parent.iter_child_nodes():
            line = node.lineno or parent.lineno or 1
            if complaint := _complaint(node, known, cases, in_loop):
                yield self._fault(line, *complaint)
            elif depth > 30:
                yield self._fault(line, "the template is nested too deeply", "Simplify it")
            elif isinstance(node, nodes.For):
                names = {each.name for each in node.find_all(nodes.Name) if each.ctx == "store"}
                yield from self._faults(node, known | names, cases, True, depth + 1)
            else:
                yield from self._faults(node, known, cases, in_loop, depth + 1)


def _complaint(
    node: nodes.Node, known: set[str], cases: Collection[str], in_loop: bool
) -> tuple[str, str] | None:
    if not isinstance(node, _ALLOWED):
        kind = type(node).__name__
        what = "arithmetic" if isinstance(node, nodes.BinExpr | nodes.UnaryExpr) else _NAMES.get(kind)
        what = what or ("assignment" if kind.startswith("Assign") else f"`{kind.lower()}`")
        return f"{what} is not allowed in a template", "Use only output, `if`, `for` and the text filters"
    match node:
        case nodes.Name(name=name) if name not in known:
            return f"`{name}` is undefined", f"Capture it with (?P<{name}>...). {nearest(name, known)}"
        case nodes.Filter(name=name) if name not in _FILTERS:
            return f"the filter `{name}` is not allowed", nearest(name, _FILTERS)
        case nodes.Test(name=name) if name not in ("defined", "undefined"):
            return f"the test `{name}` is not allowed", "Compare with == or `in`"
        case nodes.Filter() | nodes.Test() if node.dyn_args or node.dyn_kwargs:
            return "* and ** are not allowed in a template", "Write the arguments out"
        case nodes.For(iter=nodes.Name(), recursive=False) if not in_loop:
            return None
        case nodes.For():
            return "this `for` is not allowed", "Loop over one of the finding's lists, and in no other loop"
        case nodes.Compare(
            expr=nodes.Name(name="case"), ops=[nodes.Operand(op="eq" | "ne", expr=nodes.Const() as case)]
        ):
            if case.value not in cases:
                return f"there is no case `{case.value}`", nearest(str(case.value), cases)
    return None


def _marked(name: str, value: Variable) -> object:
    if isinstance(value, tuple):
        return tuple(_marked(name, each) for each in value)
    return value if isinstance(value, bool | OwnText) else IssueText.of(value, name, value)
