"""Undoes what terminals, CI systems and editors do to pasted text. Every line keeps its number."""

import html
import re
from itertools import islice

_CHARACTERS = {
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\u2028\u2029\u0085", " "),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‘’‚′", "'"),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("┃║", "│"),
    "…": "...",
}
# Besides those above: controls, invisible and direction marks, lone surrogates and private use.
_ODD = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc\ud800-\uf8ff"
    f"{''.join(_CHARACTERS)}]"
)
_BOX_AS_LATIN = {"â”‚": "│", "â•·": "╷", "â•µ": "╵", "Γöé": "│", "Γò╖": "╷", "Γò╡": "╵"}
_ESCAPE_SPELLED_OUT = re.compile(r"(?:\\u001[bB]|\\x1[bB]|\\033|\\e|\^\[|ESC|[\ufffd␛←?])(?=\[[\d;]{1,20}m)")
_COLOUR = re.compile(r"\x1b\[[\d;?]{0,20}[A-Za-z]")
_COLOUR_WITHOUT_ESCAPE = re.compile(r"\[(?:\d{1,3}(?:;\d{1,3}){0,5})m(?!\d+s elapsed|\])")
_ENTITY = re.compile(r"&(?:quot|amp|lt|gt|nbsp|apos|#3[49]|#x2[27]);")
# An editor makes a link of each address, and a copy from GitHub Actions keeps the links of its line numbers.
_LINK = re.compile(
    r"\[(?P<address>https?://[^\]\s]{1,500}+)\]\([^)\s]{1,500}+\)|\[\d{1,6}\]\([^)\s]{1,200}#step:[\d:]++\)"
)
# An error whose every line is a code span of its own.
_CODE_LINES = re.compile(r"^`[│╷ ]*+(?:`\n`│ )?Error[^`\n]*+`(?:\n\n?`[^`\n]++`$)++", re.MULTILINE)
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[][_*<>])")
# A copy from a CI log may have each line's number on a line of its own.
_LONE_NUMBER = re.compile(r"\n\d{1,6}+(?=\n[ \t]*+[│╷╵])")
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
_LINE_PREFIX = re.compile(
    rf"""\n(?=[ \t]{{0,8}}[>\d\[#:ST]|[\w -]{{1,60}}\t)(?:[ \t]{{0,8}}(?:
        >(?!=)                                                  # a Markdown quote
      | (?:[^\t\n]{{1,60}}\t){{0,2}}\[?(?:\d{{4}}[-/]\d\d[-/]\d\d[T ])?{_CLOCK}\]?
            (?:[ ]+(?:STD(?:ERR|OUT)|ERROR|INFO)[ ]+(?:\[[^\]\n]{{1,80}}\][ ])?(?:terraform|tofu):)?
      | \#\#\[(?:error|debug|warning|section|command)\] | ::(?:error|debug):: # CI annotations
      | \#\d{{1,3}}[ ]\d+\.\d+(?=[ ])                           # docker build
      | \d{{1,5}}[ ]\|(?=[ \n]) | \[(?:tofu|terraform)\]:         # line numbers, a wrapper's name
      | Step[ ]\#\d+(?:[ ]-[ ]"[^"\n]{{1,60}}")?:               # Cloud Build
      | Test\w{{1,80}}(?=[ ]\d{{4}}-) | [\w]{{1,20}}\.go:\d+:   # Terratest
    )[ ]?){{1,8}}+""",
    re.VERBOSE,
)
# A wrapper's name, anything before a box, or what a wrong encoding left of the box itself.
_TAG = re.compile(
    r"(?=.*[A-Za-z])([^│]*(?:[]:|>]|[A-Z]{3})) +(?:│ )?|([^│]*[^│ ]) +│ |( *[?!\ufffd¦³â]{1,3}) "
)
_MAX_TAGS_TRIED = 8
_LOWER = bytes(range(256)).lower()
_NOT_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalpha() and byte != ord("_"))
# What may stand inside a word until the text is cleaned: a line end, quote mark, escape or invisible mark.
_BREAKS = b"\r\n> \\" + bytes(range(128, 256))


def clean(text: str) -> str:
    """The text with plain characters, no colours, and no quote marks or timestamps before its lines."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for garbled, box in _BOX_AS_LATIN.items():
            text = text.replace(garbled, box)
    if "[" in text:
        text = _COLOUR.sub("", text)
        if _COLOUR_WITHOUT_ESCAPE.search(text):
            text = _COLOUR_WITHOUT_ESCAPE.sub("", _ESCAPE_SPELLED_OUT.sub("", text))
    if "](http" in text:
        text = _LINK.sub(lambda link: link["address"] or "", text)
    if "::error" in text:
        text = text.replace("%0A", " ")
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _ODD.sub(lambda odd: _CHARACTERS.get(odd[0], ""), text)
    if "\\" in text:
        text = _MARKDOWN_ESCAPE.sub("", text)
    if "`\n" in text:
        text = _CODE_LINES.sub(lambda lines: lines[0].replace("`", ""), text)
    if "│" in text:
        text = _LONE_NUMBER.sub("\n", text)
    text = _LINE_PREFIX.sub("\n", "\n" + text)
    if tag := _log_tag(text):
        text = tag.sub("\n", text)
    return text[1:]


def _log_tag(text: str) -> re.Pattern[str] | None:
    """A pattern for the tag that a wrapper puts before every line: it stands before an error and its next line."""
    for found in islice(re.finditer("Error: ", text), _MAX_TAGS_TRIED):
        start = text.rfind("\n", max(found.start() - 100, 0), found.start())
        if start < 0 or not (written := _TAG.fullmatch(text, start + 1, found.start())):
            continue
        shape = r"\d+".join(map(re.escape, re.split(r"\d+", written[written.lastindex or 0])))
        tag = re.compile(rf"\n{shape}(?![^ \n]) ?")
        following = tag.match(text, text.find("\n", found.end()))
        if following and not text.startswith("Error: ", following.end()):
            return tag
    return None


def squeeze(text: str) -> bytes:
    """Raw text in lower case without spaces or breaks. Every word of its cleaned form occurs in it."""
    return text.encode(errors="replace").translate(_LOWER, _BREAKS)


def letters_of(text: str) -> str:
    """The ASCII letters and underscores of a text in lower case, which no wrapping, box or line number changes."""
    return text.encode(errors="replace").translate(_LOWER, _NOT_LETTERS).decode()
