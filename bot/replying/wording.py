"""Renders a match into a finding, and proves on the parsed Markdown that the issue's text stays in code."""

import re
from collections.abc import Iterator

import pyromark

from bot.matching.match import Match
from bot.matching.template import CannotRender
from bot.model import Finding
from bot.replying.markdown import code_span

MAX_SEEN = 3
MAX_SEEN_LENGTH = 160

# Private-use characters, which cleaning removes from every issue, mark where a value begins and ends.
_OPEN, _CLOSE, _END = "\ue000", "\ue001", "\ue002"
_SLOT = re.compile(f"{_OPEN}(\\d+){_CLOSE}")
_VALUE = re.compile(f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}")
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_MARKDOWN = pyromark.Markdown(options=_OPTIONS)
_CODE_OR_LINK = re.compile(r"<code[^>]*>([^<]*)</code>|<a [^>]*>.*?</a>", re.DOTALL)
_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_ISSUE_LINK = re.compile(r"https?://(?:www\.)?github\.com(?=/[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d)")
_HEADING = {"certain": "Known cause", "likely": "Possible cause"}


def to_finding(match: Match, labels: tuple[str, ...]) -> Finding:
    """Raises CannotRender."""
    response = match.response
    parts: list[str] = []
    if response.kind == "cause":
        parts = [f"**{_HEADING[match.certainty]}: {response.title}**", _text(match)]
        if seen := [_shortened(each.text) for each in match.evidence[:MAX_SEEN]]:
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
    """GitHub notes a link to an issue on that issue, unless it goes through this host."""
    return _ISSUE_LINK.sub("https://redirect.github.com", text)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_SEEN_LENGTH else text[: MAX_SEEN_LENGTH - 1].rstrip() + "…"


def _text(match: Match) -> str:
    values: list[str] = []

    def place(value: str) -> str:
        # With no backtick, line end or fence in it, a value cannot end the code that holds it.
        plain = "".join(char if char.isprintable() else " " for char in value.replace("`", "'"))
        values.append(re.sub(r"~{3,}", "~~", plain).strip() or "…")
        return f"{_OPEN}{len(values) - 1}{_CLOSE}"

    draft = match.response.template.render(match.variables, place)
    draft = without_backlinks(re.sub(r"\n{3,}", "\n\n", draft))
    html = _html(draft) if values else ""
    in_code = {slot for code in _code_in(html) for slot in _SLOT.findall(code)}
    in_table = set(_SLOT.findall("".join(_TABLE.findall(html))))

    def fill(slot: re.Match[str]) -> str:
        value = values[int(slot[1])] if int(slot[1]) < len(values) else ""
        value = _OPEN + (value.replace("|", "¦") if slot[1] in in_table else value) + _CLOSE
        return value if slot[1] in in_code else f"`{value}`"

    # Two values side by side share a span, since two backticks in a row would close neither.
    text = _SLOT.sub(fill, draft).replace(f"{_CLOSE}``{_OPEN}", _CLOSE + _OPEN)
    html = _html(f"{text}\n\n{_END}")
    if sum(len(_VALUE.findall(code)) for code in _code_in(html)) != text.count(_OPEN):
        raise CannotRender(
            "the text puts a value from the issue in a link or in HTML, where it cannot be made safe"
        )
    if not html.endswith(f"<p>{_END}</p>\n"):
        raise CannotRender("the text leaves a code fence or an HTML comment open")
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def _html(text: str) -> str:
    """A `<code>` tag written in the text protects nothing, so it is renamed before it can pass for code."""
    return _MARKDOWN.html(text.replace("<code", "<samp"))


def _code_in(html: str) -> Iterator[str]:
    return (found[1] for found in _CODE_OR_LINK.finditer(html) if found[1])
