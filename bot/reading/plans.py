"""Finds output that looks like HCL, such as a plan, and what little of the configuration it does show."""

import re
from itertools import islice

from bot.reading.hcl.parser import Block, parse
from bot.reading.passage import Lines, Span

_START = re.compile(
    r"""\n[ \t]{0,40}+(?:
        (?:-/\+|\+/-|<=|[~+-])[ ]{1,3}(?:resource|data)[ ]"
      | \#[ ]\S{1,300}+[ ](?:will[ ]be|must[ ]be|has[ ](?:changed|been)|is[ ]tainted)
      | (?:-/\+|~)[ ]{1,3}[\w.]
    )""",
    re.VERBOSE,
)
_LINE = re.compile(
    r"""\n[ \t]*+(?:
        (?:(?:[~+\]}\#)]|-/\+|<=|-[ ]+(?:"|[\w.-]++[ ]*+[={]))
          | [\w."%\#-]++(?:[ ]*+[={]|:[ ]{2}|:[ ]")|"|\.\.\.)[^\n\f]*+
      | (?=\n)
    )""",
    re.VERBOSE,
)
_CONFIGURATION = re.compile(r"\n(?:locals|terraform) *\{")
_ADVICE = re.compile(r"may\s++wish\s++to\s[^:{}]{0,200}+:[\s│]*+(provider\s[^{}]{0,40}+\{[^{}]{0,200}+\})")


_PLANNED = re.compile(
    r"""^[ \t]*+(?:
        (?P<header>(?:-/\+|\+/-|<=|[~+-])[ ]{1,3}+(?:resource|data)[ ]"[^\n]*+)
      | (?:[~+-][ ]++)?(?P<bracket>\w++(?:[ ]*+=)?[ ]\{(?=[ \t]*$)|\})
      | [~+][ ]++(?P<name>\w++)[ ]*+=[ ](?:[^\n]{1,200}?[ ]->[ ])?(?P<value>"[^"\n$]++"|\d[\d.]*+)[ ]*+(?:\#|$)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_SNIPPET = re.compile(
    r'on (?!\.terraform)\S++ line \d++, in (?P<header>(?:resource|data) "[\w-]++" "[\w-]++"):[\s│|]{1,40}+'
    r"\d++: ++(?P<argument>[a-z0-9]++_\w++ *+= [^\n│\f]{1,300}+)"
)
MAX_ECHOED_LINES = 1000


def echoed_blocks(text: str, plans: list[Span]) -> list[Block]:
    """The arguments that an error quotes from the reporter's files, and the values that a plan will set.

    No such block is whole. A plan's booleans are left out, since they are mostly the provider's defaults.
    """
    numbers = Lines(text)
    lines: dict[int, str] = {}
    for snippet in islice(_SNIPPET.finditer(text), MAX_ECHOED_LINES):
        lines[numbers.at(snippet.start("argument"))] = f"\f{snippet['header']} {{ {snippet['argument']}\f"
    planned = (found for start, end in plans for found in _PLANNED.finditer(text, start, end))
    for found in islice(planned, MAX_ECHOED_LINES):
        code = found["bracket"] or f"{found['name']} = {found['value']}"
        if header := found["header"]:
            code = "\f" if header.startswith("- ") else "\f" + header.partition(" ")[2]
        lines[numbers.at(found.start())] = code
    blocks = parse("\n".join(lines.get(each, "") for each in range(max(lines) + 1))).blocks if lines else []
    pending = blocks.copy()
    while pending:
        block = pending.pop()
        block.whole = False
        pending += block.blocks
    return blocks


def find_plans(text: str) -> list[Span]:
    """The plans in a text, and the blocks that errors suggest."""
    spans = [advice.span(1) for advice in _ADVICE.finditer(text)]
    position = 0
    while start := _START.search(text, position):
        end = text.find("\n", start.end())
        position = len(text) if end < 0 else end
        while not _CONFIGURATION.match(text, position) and (line := _LINE.match(text, position)):
            position = line.end()
        spans.append((start.start() + 1, position))
    return spans
