"""Finds HCL blocks and arguments anywhere in a text, and keeps what it can of broken ones."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from bot.reading.hcl.tokens import COMMENT, NAME, TOKEN
from bot.reading.passage import Lines, Span

MAX_DEPTH = 24
# Far above what the longest issue holds as real HCL. Past it, the rest of the text is not configuration.
MAX_STEPS = 20_000

_LABEL = r"""(?:"[^"\n\f]{1,120}+"|'[^'\n\f]{1,120}+'|[\w-]{1,120}+)"""
_HEADER = (
    rf"""(?:(?:resource|data|ephemeral)[ \t]++["']?[a-z0-9]++_[\w-]{{1,120}}+["']?[ \t]*+{_LABEL}"""
    rf"|(?:module|provider|variable|output)[ \t]++{_LABEL}|locals|terraform)[ \t]*+\n?[ \t]*+\{{"
)
BLOCK_HEADER = re.compile(rf"(?<![\w.-]){_HEADER}")
_LABELS = re.compile(_LABEL)
_LINE_START = rf"""[\n\f][ \t]*+(?:
      (?P<comment>(?!\#\#)(?:{COMMENT}))
    | (?P<stray>\}})[ \t]*+(?=[\n\f]|\Z)
    | (?!{_HEADER})(?=[a-z_])(?={NAME}(?:[ \t]*+=(?![=>])|(?:[ ]"{NAME}")?[ \t]*+\{{))
)"""
# For the text after the last brace, where no header can be. It is far quicker, as it tries only at a line's start.
_TOP_LEVEL_WITHOUT_HEADER = re.compile(_LINE_START, re.VERBOSE)
_TOP_LEVEL = re.compile(
    rf"(?=[\n\frdempvolt])(?:(?P<header>(?<![\w.-]){_HEADER})|{_LINE_START})",
    re.VERBOSE,
)
_ITEM = re.compile(
    rf"""[ \t\n,;]*+(?:
        (?P<close>\}})
      | (?P<header>{_HEADER})
      | (?P<argument>"?(?P<name>{NAME})"?[ \t]*+=(?![=>])[ \t]*+)
            (?:(?P<simple>"[^"\\$\n\f]*+"|[\w.-]++)[ \t]*+(?=\n))?
      | (?P<block>{NAME}(?:[ \t]++"[^"\n\f]{{1,120}}+"|(?<=dynamic)[ \t]++{NAME}){{0,2}}[ \t]*+\{{)
      | (?P<comment>{COMMENT})
      | (?P<end>\f|\Z)
      | (?P<junk>\.{{2,}}+|<[^<>\n\f]{{0,80}}+>|\{{|[^\n\f{{}}]++)
    )""",
    re.VERBOSE,
)
_NEXT_ARGUMENT = re.compile(rf"[ \t]*+{NAME}[ \t]*+=(?![=>])")
_HEADER_AHEAD = re.compile(rf"[ \t]*+{_HEADER}")
_LINE_END = re.compile(rf"[ \t,]*+(?:[\n\f]|\Z|\#|//|{NAME}[ \t]*+[={{])")
_TERMINATOR = re.compile(r"\n[ \t]*+(\w++)[ \t]*+(?=[\n)]|\Z)")
_ELISION = re.compile(
    r"\.\.\.|\b(?:omit|snip|skipped|elided|truncat|redacted|brevity|etc\b|and so on|as (?:above|before)"
    r"|(?:rest|remainder) of|(?:other|more|remaining|further|additional|some|usual) (?:\w+ )?"
    r"(?:config|setting|arg|attr|param|propert|field|block|stuff|option|container|code|here)|not shown)",
    re.IGNORECASE,
)
_GIVEN = re.compile(
    rf"""(?:-var[ =]["']?|TF_VAR_)({NAME})=["']?([^"'`$\n\f]{{1,200}}?)(?=["'`\n\f]| -| terraform|\Z)"""
)
_CLOSER = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True, slots=True)
class Argument:
    """`name = source`, with the expression as it was written."""

    name: str
    source: str
    line: int


@dataclass(slots=True, eq=False)
class Block:
    """A block. It is `whole` when nothing directly in it was elided or repaired."""

    type: str
    labels: tuple[str, ...]
    line: int
    arguments: list[Argument] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)
    whole: bool = True

    @property
    def address(self) -> str:
        return ".".join(self.labels if self.type == "resource" else (self.type, *self.labels))

    def argument(self, name: str) -> Argument | None:
        return next((argument for argument in self.arguments if argument.name == name), None)


@dataclass(frozen=True, slots=True)
class ParsedHcl:
    """The HCL in a text. `loose` holds what stood outside any block: tfvars, `-var` options and fragments."""

    blocks: list[Block]
    loose: Block
    code: list[Span]
    comments: list[Span]


def parse(text: str) -> ParsedHcl:
    return _Parser(text).parse()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.steps = 0
        self.lines = Lines(text)
        self.code: list[Span] = []
        self.comments: list[Span] = []

    def parse(self) -> ParsedHcl:
        blocks: list[Block] = []
        loose = Block("loose", (), 0, whole=False)
        block_end = 0
        last_brace = self.text.rfind("{")
        while self.steps < MAX_STEPS:
            pattern = _TOP_LEVEL if self.position <= last_brace else _TOP_LEVEL_WITHOUT_HEADER
            if not (found := pattern.search(self.text, self.position)):
                break
            self.position = found.end()
            self.steps += 1
            if pattern is _TOP_LEVEL and found["header"]:
                blocks.append(self._block(found, "header", 0))
                block_end = self.position
            elif found["comment"]:
                self.comments.append(found.span("comment"))
            elif found["stray"]:
                # One brace too many: the last block was closed before its end.
                if blocks and self.text.find("\f", block_end, found.start()) < 0:
                    blocks[-1].whole = False
            else:
                self._loose_line(loose)
        for given in _GIVEN.finditer(self.text) if "-var" in self.text or "TF_VAR_" in self.text else ():
            loose.arguments.append(Argument(given[1], f'"{given[2]}"', self.lines.at(given.start())))
        return ParsedHcl(blocks, loose, self.code, self.comments)

    def _loose_line(self, loose: Block) -> None:
        start = self.position
        while (item := _ITEM.match(self.text, self.position)) and "\n" not in item[0]:
            if item["block"]:
                loose.blocks.append(self._block(item, "block", 1))
            elif item["argument"]:
                argument = self._argument(item, loose)
                if not _LINE_END.match(self.text, self.position):
                    self.code.pop()  # a sentence that only begins like an argument
                    break
                loose.arguments.append(argument)
            else:
                break
        self.position = max(self.position, start + 1)

    def _block(self, opening: re.Match[str], group: str, depth: int) -> Block:
        kind, *labels = (label.strip("\"'") for label in _LABELS.findall(opening[group]))
        block = Block(kind, tuple(labels), self.lines.at(opening.start(group)))
        self.code.append(opening.span(group))
        self.position = opening.end()
        unopened = 0
        while self.steps < MAX_STEPS and (item := _ITEM.match(self.text, self.position)):
            self.steps += 1
            if item["argument"]:
                block.arguments.append(self._argument(item, block))
                continue
            if item["header"] or item["end"] is not None:
                break
            self.position = item.end()
            if item["close"]:
                self.code.append(item.span("close"))
                if not unopened:
                    return block
                unopened -= 1
            elif item["comment"]:
                self.comments.append(item.span("comment"))
                block.whole = block.whole and not _ELISION.search(item["comment"])
            elif item["block"] and depth < MAX_DEPTH:
                block.blocks.append(self._block(item, "block", depth + 1))
            else:
                block.whole = False
                unopened += item[0].endswith("{")
                if item["junk"] and (header := BLOCK_HEADER.search(self.text, item.start(), item.end() + 1)):
                    self.position = header.start()
        block.whole = False
        return block

    def _argument(self, item: re.Match[str], block: Block) -> Argument:
        start = item.end("argument")
        if item["simple"]:
            self.position, source = item.end(), item["simple"]
        else:
            self.position = start
            source, whole = self._expression()
            block.whole = block.whole and whole
        self.code.append((item.start("argument"), self.position))
        return Argument(item["name"], source, self.lines.at(start))

    def _expression(self) -> tuple[str, bool]:
        """Moves past one expression. Returns its source without comments, and whether it was complete."""
        parts: list[str] = []
        closers: list[str] = []
        after_operand, whole = False, True
        while self.steps < MAX_STEPS and (token := TOKEN.match(self.text, self.position)):
            self.steps += 1
            kind, lexeme = token.lastgroup, token[0].lstrip(" \t")
            if kind == "end" or (closers and kind == "newline" and self._is_cut_off(token.end(), closers)):
                break
            if not closers and (kind in ("newline", "comment") or lexeme in (",", ";", "}")):
                break
            # On one line, the next argument follows this one's last operand after a space.
            starts_next = kind in ("name", "string") or lexeme.startswith("...")
            if not closers and after_operand and starts_next and lexeme != token[0]:
                break
            if kind == "close" and closers and lexeme != closers[-1]:
                break
            self.position = token.end()
            if kind == "comment":
                self.comments.append(token.span("comment"))
                continue
            if kind == "open":
                closers.append(_CLOSER[lexeme])
            elif kind == "close" and closers:
                closers.pop()
            elif kind == "heredoc":
                self.position = self._heredoc_end(token["tag"])
            elif kind == "string" and lexeme[0] == '"' and not token["closed"]:
                whole = False
            parts.append(self.text[token.start() : self.position])
            after_operand = kind not in ("symbol", "open") or lexeme in (">", "*") or lexeme.startswith("...")
            after_operand = after_operand and not (lexeme in (">", "*") and token[0] != lexeme)
        return "".join(parts).strip(), whole and not closers

    def _is_cut_off(self, line_start: int, closers: list[str]) -> bool:
        """Whether the next line shows that a bracket was never closed."""
        if _HEADER_AHEAD.match(self.text, line_start):
            return True
        return closers[-1] != "}" and _NEXT_ARGUMENT.match(self.text, line_start) is not None

    def _heredoc_end(self, tag: str) -> int:
        ends = self._terminators.get(tag, [])
        index = bisect_left(ends, self.position)
        return ends[index] if index < len(ends) else self.position

    @cached_property
    def _terminators(self) -> dict[str, list[int]]:
        ends = defaultdict(list)
        for line in _TERMINATOR.finditer(self.text):
            ends[line[1]].append(line.end(1))
        return ends
