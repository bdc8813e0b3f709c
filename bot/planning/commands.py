"""Reads a `/firstreply` command out of a comment."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

COMMAND_PREFIX = "/firstreply"
_MAX_COMMAND_CHARACTERS = 1000
_COMMAND = re.compile(rf" {{0,3}}{COMMAND_PREFIX}(?:\s+(.*))?", re.IGNORECASE)
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_USAGE = f"Write `{COMMAND_PREFIX} ID name=value` or `{COMMAND_PREFIX} wrong`"


@dataclass(frozen=True, slots=True)
class Request:
    """Put this response in the bot's comment."""

    id: str
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Wrong:
    """Fold the reply away, and say no more on this issue."""


@dataclass(frozen=True, slots=True)
class Malformed:
    problem: str


Command = Request | Wrong | Malformed


def command_in(body: str) -> Command | None:
    """The first command in a comment. One that is quoted, or shown as code, does not count."""
    if COMMAND_PREFIX not in body.lower():
        return None
    fence = None
    for line in re.split(r"\r\n?|\n", _HIDDEN.sub("", body)):
        if fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                fence = None
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif command := _COMMAND.fullmatch(line):
            return _parsed(command[1] or "")
    return None


def _parsed(arguments: str) -> Command:
    # What follows `wrong` is the maintainer's explanation, and need not parse.
    if re.match(r"wrong(?![\w-])", arguments, re.IGNORECASE):
        return Wrong()
    if len(arguments) > _MAX_COMMAND_CHARACTERS:
        return Malformed(f"the command is over {_MAX_COMMAND_CHARACTERS} characters long")
    lexer = shlex.shlex(" ".join(arguments.translate(_STRAIGHT_QUOTES).split()), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        words = list(lexer)
    except ValueError:
        return Malformed("a quote in the command is not closed")
    if not words:
        return Malformed(f"the command names no response. {_USAGE}")
    pairs = [word.partition("=") for word in words[1:]]
    if not all(name.isidentifier() and equals for name, equals, _ in pairs):
        return Malformed(f"something after the id is not name=value. {_USAGE}")
    return Request(words[0].strip("`"), {name: value for name, _, value in pairs})
