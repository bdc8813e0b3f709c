"""Recognises a secret in any text: by the name or flag that it is given to, or by its own shape."""

import re
from collections.abc import Iterator

from bot.reading.passage import Span

_SENSITIVE = (
    r"(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pass|pw|psk|pat|sig)|pwd|token|credential|authorization|signature"
    r"|secret(?:[_-]?(?:string|value|data|text|key))?|connection[_-]?string|(?:api|app|access|account|private|shared"
    r"|client|primary|secondary|licen[sc]e|sas|auth|master|admin|encryption|signing|subscription|storage)[_-]?key)"
    r"s?(?:[_-]?(?:\d{1,2}|wo|b(?:ase)?64|pem|hash))?"
)
_SENSITIVE_NAME = re.compile(rf"{_SENSITIVE}$", re.IGNORECASE)

_QUOTED = r""" "(?:[^"\\\n]|\\.)*+"? | \\{1,3}+"[^"\\\n]*+ | '[^'\n]*+'? | “[^”\n]*+ """
_VALUE = rf"""(?:{_QUOTED}|[^\s"';&`]++)"""
_GIVEN_TO = r"""\\{0,3}+["']?[ \t]{0,200}+[=:][ \t]{0,200}+"""
# For text in lower case, which is far quicker to search. Each form begins with one of the first letters.
_NAMED = re.compile(
    rf"""(?=[abcelmpst:])(?:{_SENSITIVE}(?:
          {_GIVEN_TO}(?:
              <<-?(?P<tag>\w++)\s++(?P<heredoc>(?:(?![ \t]*+(?:(?P=tag)\b|```|\f))[^\n]*+\n?){{1,200}}+)
            | [|>]-?\r?\n(?P<indent>[ \t]++)(?P<block>[^\r\n]++(?:\r?\n(?P=indent)[^\r\n]++)*+)
            | \{{[^{{}}]{{0,80}}?value{_GIVEN_TO}(?P<inner>{_QUOTED})
            | (?:(?:bearer|basic|token)[ ])?(?P<assigned>{_VALUE})(?:[ ]{{1,40}}[-=]>[ ]{{1,4}}(?P<planned>{_VALUE}))?)
        | \\?["']?,?\s{{1,200}}+(?:[-+~][ ])?\\?["']?value{_GIVEN_TO}(?P<paired>{_VALUE})
            (?:[ ]->[ ](?P<replanned>{_VALUE}))?
        | >(?P<element>[^<>\n]{{1,200}}+)</
        | `?[ ](?!set[ ])(?:(?:is|was|to|of)[ :]{{1,2}})?`?(?P<told>{_VALUE})
        )
      | (?:\bbearer[ ]|convertto-securestring[ ](?:-string[ ])?|\bsecret[ ]set[ ][^\n]{{0,200}}?--(?:value|body)[ =]
          | \b(?:login|sshpass|sqlcmd)\b(?:[^\n]|\\\r?\n){{0,200}}?\s-p[ =] | \bmysql\b[^\n]{{0,200}}?[ ]-p
          | \bcurl\b[^\n]{{0,200}}?[ ](?:-u|--user)[ ]["']?[^\s:]{{0,100}}+:)(?P<flagged>{_VALUE})
      | ://[^\s/:@]{{0,100}}+:(?P<in_url>[^\s/]{{1,200}})@)""",
    re.VERBOSE,
)
# One of these is in each form above, and they are far quicker to seek.
_CUES = (
    *("pass", "pw", "psk", "pat", "sig", "token", "credential", "authorization", "secret", "connection"),
    *("key", "bearer", "securestring", "login", "sqlcmd", "mysql", "curl", "://"),
)
_EXPRESSION = re.compile(
    r"(?:var|local|data|module|each|[a-z0-9]+_\w+)\.[a-z_].*|(?:\$env:|\w*\(|[{\[<]).*|--?[a-z-]+"
)
_PLACEHOLDER = re.compile(
    r"\$[{(].*|\{\{.*|\$[A-Z_]+|<[^<>]*>|\[redacted\]|\W*|[\w./~-]+\.(?:json|pem|key)"
    r"|(?i:true|false|null|none|string|optional|required)"
)
_FLAG = re.compile(r"(?:\s--?[\w-]*|\bsetx? \w*)$")
_LIKE_A_PASSWORD = re.compile(r"(?=.*[A-Za-z])(?=.*[\d!@#$%^*+])(?!\w+=\w)[^\s/:()]{6,}")
_LINE_START = re.compile(r"(?:^|[\n\f])[ \t-]*\w*$")
_LINE_END = re.compile(r"[ \t]*(?:[\r\n#]|\Z)")

_SHAPED = re.compile(
    r"""-----BEGIN[ A-Z]{0,30}PRIVATE[ ]KEY-----[^-]*
      | \b(?:AKIA|ASIA)[A-Z0-9]{16} | \b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|ya29\.|hvs\.|sk-)[\w.-]{16,}
      | \beyJ[\w-]{8,}\.[\w.-]+ | \w{14}\.atlasv1\.\S+ | [\w.~-]{3}\dQ~[\w.~-]{30,}""",
    re.VERBOSE,
)
_SHORTEST_SHAPE = 19  # but for a JWT and a key
_LONG = re.compile(r"[A-Za-z0-9+/]{24,}+=*")
_HEX = re.compile(r"[0-9a-fA-F]{32,}")
_PATH = re.compile(r"""(?:://|(?<![^\s"'(=\[])(?:/?[a-z]{4,}/|arn:))[^\s"'?#]*$""")
_HEX_PATH = re.compile(r"[a-z0-9/]*\b[0-9a-f]{32}\b[A-Za-z0-9/]*")
_IDENTIFIER = re.compile(
    r"(?:(?<!secret_)(?<![a-z])(?:ids?|ID|zone|account|record|commit|version|sha\d*|checksum|Zone|Account)|[a-z]I[Dd]"
    r"|\bimport \S+)\W{1,60}$"
)
_WORD = re.compile(r"[A-Z][a-z]{2,}")
_SWITCH = re.compile(r"[A-Za-z](?=[A-Z\d+])|[\d+](?=[A-Za-z])")


def is_sensitive(name: str) -> bool:
    """Whether an argument of this name holds a secret."""
    return _SENSITIVE_NAME.search(name[-60:]) is not None


def secret_spans(text: str, start: int, end: int, *, only_named: bool = False) -> Iterator[Span]:
    """Where this part of the text has secrets. With `only_named`, those that their own shape would not give away."""
    part = text[start:end].lower()
    for found in _NAMED.finditer(lowered(text), start, end) if any(map(part.__contains__, _CUES)) else ():
        for group, value in found.groupdict().items():
            if value and group not in ("tag", "indent") and (span := _value_span(text, found, group)):
                yield span
    if only_named or not (
        "eyj" in part or "-----" in part or max(map(len, part.split()), default=0) >= _SHORTEST_SHAPE
    ):
        return
    yield from (found.span() for found in _SHAPED.finditer(text, start, end))
    for found in _LONG.finditer(text, start, end):
        if (_HEX.search(found[0]) or _is_random(found[0])) and not _is_identifier(found):
            yield found.span()


def lowered(text: str) -> str:
    """The text in lower case, with every offset as it was."""
    return text.replace("İ", "I").lower()


def is_placeholder(value: str) -> bool:
    """Whether a value only stands for a secret, as a variable or a file's name does, or is a setting about one."""
    return _PLACEHOLDER.fullmatch(value) is not None


def _value_span(text: str, found: re.Match[str], group: str) -> Span | None:
    """The value less its quotes; None if it is a reference, a placeholder or the next word of a sentence."""
    start, end = found.span(group)
    value = text[start:end]
    if group in ("heredoc", "block", "element", "in_url"):
        return start, end
    before = text[max(found.start() - 40, 0) : found.start()]
    bare = value.lstrip("\\")
    is_quoted = bare[:1] in ('"', "'", "“")
    if is_quoted:
        start += len(value) - len(bare) + 1
        end -= len(bare) > 1 and bare[-1] == bare[0]
    if is_placeholder(text[start:end]) or (not is_quoted and _EXPRESSION.fullmatch(value)):
        return None
    if group == "told" and not _FLAG.search(before):
        # `Secret "db-1" was not found` gives a name. Only a password, or what a secret is said to be, is a value.
        words = text[found.start() : found.start(group)].lower()
        is_value = (
            " is" in words
            or " was" in words
            or words.startswith("pass")
            or before.endswith("set aws_secret_")
        )
        end -= not is_quoted and value[-1] in ".,"
        return (start, end) if is_value and _LIKE_A_PASSWORD.fullmatch(text, start, end) else None
    lead = text[found.start() : start].lower()
    if group == "assigned" and not is_quoted and lead.rstrip().endswith(":"):
        # After a colon, an error's message goes on: "reading secret: unexpected status". YAML has a line to itself.
        is_yaml = _LINE_START.search(before) and _LINE_END.match(text, end) and value[-1] not in ":."
        return (start, end) if is_yaml or _LIKE_A_PASSWORD.fullmatch(value) else None
    return start, end


def _is_identifier(run: re.Match[str]) -> bool:
    """Whether a random run is part of a URL's path or of an id. A webhook's path is its secret."""
    before = run.string[max(run.start() - 200, 0) : run.start()]
    if path := _PATH.search(before + run[0][:40]):
        return "hook" not in before[path.start() :] + run[0]
    return bool(_IDENTIFIER.search(before) or ("/" in run[0] and _HEX_PATH.fullmatch(run[0][:200])))


def _is_random(run: str) -> bool:
    """Paths and error codes are long too, but they seldom go from one kind of character to another."""
    if sum(map(len, _WORD.findall(run))) > len(run) * 0.8:
        return False
    if run in (run.lower(), run.upper()):
        return "/" not in run and len(_SWITCH.findall(run.lower())) > len(run) * 0.2
    return len(_SWITCH.findall(run)) > len(run) * (0.33 if "/" in run else 0.22)
