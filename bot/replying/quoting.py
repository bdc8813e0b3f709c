"""Quotes a value from an issue for its place in a shell command or in HCL, where others will copy it.

In a snippet, `SLOT` stands for each value. Each slot gets a quoter, which returns None for a value
that it cannot keep literal there.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat

from bot.matching.context import Expression

SLOT = "\ue003"

Quoter = Callable[[str], str | None]

_TEXT = {"text", "txt", "plain", "plaintext", "log", "output"}
_SHELL = {"sh", "bash", "zsh", "ksh", "shell", "console", "shell-session", "shellsession", "azurecli"}
_HCL = {"hcl", "hcl2", "terraform", "tf", "tfvars", "tofu", "opentofu"}
_LOOKS_LIKE_HCL = re.compile(rf'^ *(?:[\w.{SLOT}-]+ += |[a-z_]+(?: "[^"\n]*"){{0,2}} \{{)', re.MULTILINE)
_LOOKS_LIKE_POWERSHELL = re.compile(r"^ *(?:[A-Z][a-z]+-[A-Z]|\$\w+[ :])", re.MULTILINE)
_LOOKS_LIKE_TEXT = re.compile(rf"[\s{SLOT}]*\Z|[A-Z][a-z]+:? |[^\s=$;|&]*\Z")
_PLAIN = re.compile(r"[\w./:+-][\w./:+=@-]*")


def quoters(snippet: str, language: str) -> Iterator[Quoter] | None:
    """The quoter for each slot, or None if the code only shows text. Without a language, it is guessed."""
    if language in _TEXT or (not language and _LOOKS_LIKE_TEXT.match(snippet)):
        return None
    if language in _HCL or (not language and _LOOKS_LIKE_HCL.search(snippet)):
        return _in_hcl(snippet)
    if language in _SHELL or (not language and not _LOOKS_LIKE_POWERSHELL.search(snippet)):
        return _in_shell(snippet)
    return repeat(_plain)


def _plain(value: str) -> str | None:
    """Passes only what no language gives a meaning."""
    return value if _PLAIN.fullmatch(value) and value[0] != "-" else None


def _nothing(value: str) -> None:
    return None


def _in_heredoc(quoter: Quoter, end: str, value: str) -> str | None:
    return None if value in end else quoter(value)


def _line_around(snippet: str, position: int) -> str:
    """The line that holds a position, with those that a backslash joins to it."""
    joined = snippet.replace("\\\n", "  ")
    return joined[joined.rfind("\n", 0, position) + 1 :].partition("\n")[0]


_SHELL_TOKEN = re.compile(
    rf"""\\.|\$\w*{SLOT}|\$\(\(|\$[({{']|<<<|<<-?[ ]*(?P<quote>['"\\]?)(?P<end>[\w-]+)['"]?|(?<![^\s;&|(])\#|.""",
    re.DOTALL,
)
_SHELL_CLOSERS = {
    "'": "'",
    "$'": "'",
    '"': '"',
    "`": "`",
    "$(": ")",
    "(": ")",
    "$((": ")",
    "${": "}",
    "#": "\n",
}
# A command that runs its arguments or its input, or writes it as HCL, would read a quoted value once more.
_READS_AGAIN = re.compile(
    r"(?<![\w.-])(?:(?:ba|da|k|z|s|pw)?sh|eval|su|watch|python3?)(?![\w.-])|\.tf(?:vars)?\b"
)


def _in_shell(snippet: str) -> Iterator[Quoter]:
    found: list[Quoter] = []
    # What is open, each with where it began.
    stack: list[tuple[str, int]] = []
    heredocs: list[re.Match[str]] = []
    position = 0
    while match := _SHELL_TOKEN.match(snippet, position):
        token, position = match[0], match.end()
        inside = stack[-1][0] if stack else ""
        is_bare = inside in ("", "$(", "(")
        if inside in ("'", "#") and len(token) > 1:
            token, position = token[0], match.start() + 1
        if token == SLOT:
            found.append(_shell_quoter(snippet, match.start(), stack))
        elif token.endswith(SLOT):
            found.append(_nothing)
        elif inside and token == _SHELL_CLOSERS[inside]:
            stack.pop()
        elif is_bare and match["end"]:
            heredocs.append(match)
        elif match["end"] or (token == "$'" and not is_bare) or (token == "$((" and inside == "$'"):
            position = match.start() + 1
        elif token in _SHELL_CLOSERS and (is_bare or (inside in ('"', "${", "$((") and token[0] in "$`")):
            stack += [("(", position)] * (token == "$((") + [(token, position)]
        while token == "\n" and heredocs and inside not in ("'", '"'):
            position = _shell_heredoc(snippet, position, heredocs.pop(0), found)
    is_balanced = all(opened == "#" for opened, _ in stack)
    return iter(found if is_balanced else [each if each is _nothing else _plain for each in found])


def _shell_quoter(snippet: str, position: int, stack: list[tuple[str, int]]) -> Quoter:
    inside, start = stack[-1] if stack else ("", 0)
    if _READS_AGAIN.search(_line_around(snippet, position)) or any(
        opened not in ("'", '"', "$(", "(") for opened, _ in stack
    ):
        return _plain
    if inside not in ("'", '"'):
        return partial(_shell_word, _bare, snippet[position - 1 : position].strip() == "")
    # An apostrophe in pasted output can look like a quote that runs over lines.
    if "\n" in snippet[start:position]:
        return _plain
    return partial(_shell_word, _single_quoted if inside == "'" else _double_quoted, start == position)


def _shell_word(quoter: Quoter, begins_word: bool, value: str) -> str | None:
    """Quotes a value, unless a program would take it for an option (`-x`) or a file to read (`@x`)."""
    return None if begins_word and value[0] in "-@" else quoter(value)


def _bare(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else f"'{_single_quoted(value)}'"


def _single_quoted(value: str) -> str:
    return value.replace("'", r"'\''")


def _double_quoted(value: str) -> str:
    """Escapes for double quotes. At a prompt, only single quotes keep `!` from recalling a command."""
    return re.sub(r'[\\"$`]', r"\\\g<0>", value).replace("!", "\"'!'\"")


def _shell_heredoc(snippet: str, start: int, opening: re.Match[str], found: list[Quoter]) -> int:
    """Adds the quoters of a here-document's body, and returns where it ends."""
    closing = re.compile(rf"^\t*{re.escape(opening['end'])}$|\Z", re.MULTILINE).search(snippet, start)
    assert closing
    body = snippet[start : closing.start()]
    for slot in re.finditer(rf"(\$\w*|\\)?{SLOT}", body):
        quoter: Quoter = str if opening["quote"] else partial(re.sub, r"[\\$`]", r"\\\g<0>")
        expands = not opening["quote"] and re.search(r"\$[({]|`", body[: slot.start()])
        if expands or _READS_AGAIN.search(_line_around(snippet, opening.start())):
            quoter = _plain
        found.append(
            _nothing if slot[1] and not opening["quote"] else partial(_in_heredoc, quoter, opening["end"])
        )
    return closing.end()


_HCL_TOKEN = re.compile(r"\\.|\$\$\{|%%\{|[$%]\{|/\*|\*/|//|<<-?(?P<end>[\w-]+)\n|.", re.DOTALL)
_HCL_CLOSERS = {'"': '"', "#": "\n", "//": "\n", "/*": "*/", "{": "}", "${": "}", "%{": "}"}
# Arguments whose string is handed to a shell.
_HOLDS_SCRIPT = re.compile(r"\b(?:command|inline|\w*script\w*|(?:user|custom)_data)\s*=[^=]*\Z")
_INDEX = r'(?:\[(?:\d+|"[^"\\$%]*")\])?'
_REFERENCE = rf"[A-Za-z_][\w-]*{_INDEX}(?:\.[A-Za-z_][\w-]*{_INDEX})*"
_ADDRESS = re.compile(rf"(?=(?:module|data|[a-z0-9]+_\w+)\.){_REFERENCE}")
_SCALAR = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|true|false")
_ELEMENT = rf'(?:{_REFERENCE}|{_SCALAR.pattern}|"[^"\\$%]*")'
_HARMLESS = re.compile(rf"{_ELEMENT}|\[ *(?:{_ELEMENT}(?:, *{_ELEMENT})*,? *)?\]")


def _in_hcl(snippet: str) -> Iterator[Quoter]:
    # What is open, each with where it began. A heredoc is `<<` and the word that ends it.
    stack: list[tuple[str, int]] = []
    position = 0
    while match := _HCL_TOKEN.match(snippet, position):
        token, position = match[0], match.end()
        inside, start = stack[-1] if stack else ("", 0)
        is_bare, is_heredoc = inside in ("", "{", "${", "%{"), inside.startswith("<<")
        if (token[0] == "\\" and inside != '"') or (match["end"] and not is_bare):
            token, position = token[0], match.start() + 1
        if token == SLOT:
            yield _hcl_quoter(inside, snippet[:start], snippet[: match.start()], snippet[position:])
        elif token.endswith(SLOT):
            yield _nothing
        elif (
            (is_heredoc and token == "\n" and snippet[position:].partition("\n")[0].strip() == inside[2:])
            or token == _HCL_CLOSERS.get(inside)
            or (inside == '"' and token == "\n")
        ):
            stack.pop()
        elif is_bare and match["end"]:
            stack.append((f"<<{match['end']}", match.start()))
        elif token in _HCL_CLOSERS and (is_bare or (token in ("${", "%{") and (is_heredoc or inside == '"'))):
            stack.append((token, match.start()))


def _hcl_quoter(inside: str, before_opening: str, before: str, after: str) -> Quoter:
    if inside in ("#", "//"):
        return str
    if inside == "/*":
        return _nothing if before.endswith("*") else _plain
    if inside == '"' or inside.startswith("<<"):
        is_script = _HOLDS_SCRIPT.search(before_opening[-400:])
        quoter = _plain if is_script else partial(_hcl_text, before[-1:], after[:1], inside == '"')
        return quoter if inside == '"' else partial(_in_heredoc, quoter, inside[2:])
    is_whole = re.search(r"(?:[=\[(,:?]\s*|[$%]\{ *)\Z", before[-200:]) and re.match(
        r" *(?:[\n,:\])}#]|//|\Z)", after
    )
    if is_whole:
        return _nothing if _HOLDS_SCRIPT.search(before[-400:]) else _hcl_expression
    return _hcl_name


def _hcl_text(before: str, after: str, is_quoted: bool, value: str) -> str | None:
    """Part of a string or a heredoc. A `$` or `%` must not join what is beside it to open a template."""
    touches = (before in "$%" and value[0] in "$%{") or (value[-1] in "$%" and after in f"$%{{{SLOT}")
    if touches or re.search(r"[$%]{2}\{", value):
        return None
    value = re.sub(r'[\\"]', r"\\\g<0>", value) if is_quoted else value
    return re.sub(r"([$%])\{", r"\1\1{", value)


def _hcl_expression(value: str) -> str | None:
    """A whole expression: a number, a boolean or a resource's address as it is, and anything else as a string."""
    if isinstance(value, Expression):
        return value if _HARMLESS.fullmatch(value) else None
    if _SCALAR.fullmatch(value) or _ADDRESS.fullmatch(value):
        return value
    text = _hcl_text('"', '"', True, value)
    return text and f'"{text}"'


def _hcl_name(value: str) -> str | None:
    """The name of an argument or a block, or part of a reference."""
    return value if re.fullmatch(r"\w[\w-]*", value) or _ADDRESS.fullmatch(value) else None
