"""Renders a match into a finding, and proves on the parsed Markdown that the issue's text stays in code."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape

import pyromark

from bot.matching.context import Variable
from bot.matching.match import Match
from bot.matching.patterns import is_whole
from bot.matching.template import CannotRender, IssueText, Template
from bot.model import Finding
from bot.replying.markdown import code_span
from bot.replying.quoting import SLOT, Quoter, quoters
from bot.text import shortened

MAX_SEEN = 3
MAX_SEEN_LENGTH = 160

# Private-use characters, which cleaning removes from every issue, mark where a value begins and ends.
_OPEN, _CLOSE, _END = "\ue000", "\ue001", "\ue002"
_SLOT = re.compile(f"{_OPEN}(\\d+){_CLOSE}")
_VALUE = re.compile(f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}")
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_MARKDOWN = pyromark.Markdown(options=_OPTIONS)
_CODE_OR_LINK = re.compile(
    r'<code(?: class="language-(?P<language>[\w-]*)[^>]*)?>(?P<code>[^<]*)</code>|<a [^>]*>.*?</a>', re.DOTALL
)
_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_ISSUE_LINK = re.compile(r"https?://(?:www\.)?github\.com(?=/[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d)")
_HEADING = {"certain": "Known cause", "likely": "Possible cause"}


def to_finding(match: Match, labels: tuple[str, ...]) -> Finding:
    """Renders a match, with `labels` before its own. Raises CannotRender."""
    response = match.response
    parts: list[str] = []
    if response.kind == "cause":
        parts = [f"**{_HEADING[match.certainty]}: {response.title}**", _text(match)]
        if seen := [shortened(each.text, MAX_SEEN_LENGTH) for each in match.evidence[:MAX_SEEN]]:
            parts.append(f"Seen in this issue: {', '.join(map(code_span, seen))}")
    elif response.kind != "label":
        parts = [f"**{response.title}**", _text(match)]
    return Finding(
        id=response.id,
        kind=response.kind,
        title=response.title,
        certainty=match.certainty,
        case=match.case,
        evidence=match.evidence,
        labels=tuple(dict.fromkeys(labels + match.labels)),
        text="\n\n".join(filter(None, parts)),
    )


def without_backlinks(text: str) -> str:
    """Sends links to issues through the host for which GitHub leaves no backlink on them."""
    return _ISSUE_LINK.sub("https://redirect.github.com", text)


def _text(match: Match) -> str:
    """The response's text. A value that a snippet cannot hold counts as not captured, if the text allows that."""
    text, unfit = _render(match.response.template, match.variables)
    if unfit:
        others = {name: value for name, value in match.variables.items() if name not in unfit}
        with suppress(CannotRender):
            return _render(match.response.template, others)[0]
    return text


def _render(template: Template, variables: Mapping[str, Variable]) -> tuple[str, set[str]]:
    """The text, and the variables for which a snippet has a placeholder."""
    values: list[IssueText] = []
    unfit: set[str] = set()

    def place(value: IssueText) -> str:
        values.append(value)
        return f"{_OPEN}{len(values) - 1}{_CLOSE}"

    draft = without_backlinks(re.sub(r"\n{3,}", "\n\n", template.render(variables, place)))
    html = _html(draft) if values else ""
    in_code = dict(_slots_in_code(html))
    in_table = set(_SLOT.findall("".join(_TABLE.findall(html))))

    def fill(slot: re.Match[str]) -> str:
        if int(slot[1]) >= len(values):
            return ""
        value = values[int(slot[1])]
        text: str | None = _inert(value, slot[1] in in_table)
        if quoter := in_code.get(slot[1]):
            text = _quoted(value, quoter) if text == value.strip() else None
            if text is None:
                unfit.update([value.name] if isinstance(variables[value.name], str) else [])
                text = _placeholder(value.name, quoter)
        return f"{_OPEN}{text}{_CLOSE}" if slot[1] in in_code else f"`{_OPEN}{text}{_CLOSE}`"

    # Two values side by side share a span, since two backticks in a row would close neither.
    text = _SLOT.sub(fill, draft).replace(f"{_CLOSE}``{_OPEN}", _CLOSE + _OPEN)
    html = _html(f"{text}\n\n{_END}")
    if sum(len(_VALUE.findall(each["code"] or "")) for each in _CODE_OR_LINK.finditer(html)) != text.count(
        _OPEN
    ):
        raise CannotRender(
            "the text puts a value from the issue in a link or in HTML, where it cannot be made safe"
        )
    if not html.endswith(f"<p>{_END}</p>\n"):
        raise CannotRender("the text leaves a code fence or an HTML comment open")
    return text.replace(_OPEN, "").replace(_CLOSE, ""), unfit


def _inert(value: str, in_table: bool) -> str:
    """The value with no backtick, line end or fence, so that it cannot end the code that holds it."""
    plain = "".join(char if char.isprintable() else " " for char in value.replace("`", "'"))
    return re.sub(r"~{3,}", "~~", plain.replace("|", "¦") if in_table else plain).strip() or "…"


def _quoted(value: IssueText, quoter: Quoter) -> str | None:
    if not (is_whole(value.original) and is_whole(value)):
        return None
    return quoter(value.original if value.original == value.strip() else value.strip())


def _placeholder(name: str, quoter: Quoter) -> str:
    """`<name>` where that needs no quoting, and else `NAME`."""
    return f"<{name}>" if quoter(f"<{name}>") == f"<{name}>" else name.upper()


def _slots_in_code(html: str) -> Iterator[tuple[str, Quoter | None]]:
    """Each slot that is in code, with its quoter if that code is a snippet to copy."""
    for found in _CODE_OR_LINK.finditer(html):
        if slots := _SLOT.findall(code := unescape(found["code"] or "")):
            language = (found["language"] or "").lower()
            each = quoters(_SLOT.sub(SLOT, code.replace(SLOT, "")), language)
            yield from zip(slots, each, strict=False) if each else dict.fromkeys(slots).items()


def _html(text: str) -> str:
    """The text as HTML. A `<code>` tag in the text protects nothing, so it is renamed and cannot pass for code."""
    return _MARKDOWN.html(text.replace("<code", "<samp"))
