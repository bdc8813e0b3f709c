"""Tells whether an issue supplies a configuration or a log, pasted or behind a link."""

import re
from itertools import islice
from typing import Literal

from bot.reading.hcl.parser import ParsedHcl
from bot.reading.layout import BARRIER, Layout
from bot.reading.passage import Lines

Item = Literal["version", "configuration", "debug-log"]

MAX_LINKS = 50

_LINK = re.compile(r"https?://[^\s)>\"']+")
_UPLOAD = re.compile(
    r"//(?:gist\.git|(?:www\.)?(?:pastebin|hastebin|dpaste|paste|dropbox|1drv)\.|drive\.google)|/files/\d"
    r"|\.(?:tf|hcl|zip|tgz|gz|log|txt)(?:[#?]|$)"
)
_IMAGE = re.compile(r"/assets/|user-images\.|\.(?:png|jpe?g|gif)$")
_REPOSITORY = re.compile(r"//(?:github|gitlab)\.com/[\w.-]+/[\w.-]+(?:/(?:tree|blob)/|/?\.?$)")
_ABOUT_CONFIGURATION = re.compile(r"config|\bcode\b|repro|example|\bhcl\b|\.tf\b|\bmodule")
_ABOUT_LOG = re.compile(r"\blogs?\b|debug|trace|crash|output")
_LOG_LINE = re.compile(r"\[(?:DEBUG|TRACE)\]|\"@level\": ?\"(?:debug|trace)")
_CODE = re.compile(r"[^#]*(?:[\w\"] ?[={]|\w\(|\": )| +[\w-]+: ")
_OTHER_SYNTAX = re.compile(
    r'"resource": *[{\[]|\bnew [\w.]+\((?:this|scope|")|\b(?:resource|data|module) "\w+" "?\w+'
)
_DOCS_EXAMPLE = re.compile(
    r"\b(?:example|sample)(?: \w+){0,2} (?:from|in|on) (?:the|your|this) (?:\S+ ){0,2}(?:doc|readme|registry|page|repo)"
    r"|\b(?:docs?|documentation|documented|readme|registry)(?:'s?)? example|\bexamples/[\w-]"
    r"|\b(?:same as|following|followed|from) the (?:\S+ )?(?:quick ?start|tutorial|getting started)",
    re.IGNORECASE,
)


def linked(layout: Layout, text: str) -> set[Item]:
    """What the issue's links may hold, going by their section or the words around them.

    `text` is the issue less its HCL comments, in which templates keep links of their own.
    """
    items: set[Item] = set()
    lines = Lines(text)
    for link in islice(_LINK.finditer(text), MAX_LINKS):
        role = layout.role_at(lines.at(link.start()))
        words = text[max(link.start() - 80, 0) : link.end()].lower().rpartition(". ")[2]
        words = words.rpartition(BARRIER)[2]
        upload = _UPLOAD.search(link[0])
        if role == "configuration":
            items.add("configuration")
        elif role == "version" and (upload or _IMAGE.search(link[0])):
            items.add("version")
        elif upload or _IMAGE.search(link[0]) or _REPOSITORY.search(link[0]):
            is_configuration = _ABOUT_CONFIGURATION.search(words)
            is_log = role == "output" or _ABOUT_LOG.search(words)
            if is_configuration or (upload and not is_log):
                items.add("configuration")
            if upload and (is_log or not is_configuration):
                items |= {"debug-log", "version"}  # a debug log begins with the versions
    return items


def shows_configuration(layout: Layout, hcl: ParsedHcl, prose: str) -> bool:
    """Whether there is HCL, other code in the form's field for it, or a pointer to a published example."""
    if hcl.blocks or hcl.loose.arguments or hcl.loose.blocks:
        return True
    in_field = any(_CODE.match(line[:300]) for _, line in layout.lines_of("configuration"))
    return in_field or bool(_OTHER_SYNTAX.search(prose) or _DOCS_EXAMPLE.search(prose))


def shows_log(layout: Layout) -> bool:
    return _LOG_LINE.search(layout.text) is not None
