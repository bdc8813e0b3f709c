"""Peels what Terraform, the provider and its SDK wrap around an error, down to its code and message."""

import re
from dataclasses import dataclass

# Stands where text was taken out. Cleaned text never holds it, as the reader spells it with three dots.
GAP = "…"
_MOST_CHARS = 2500

_LOG_MESSAGE = re.compile(r'"@message": ?"(.*?)"(?:, ?"(?:@\w+|diagnostic|type|hook)":|\}$|$)')
_LOG_DETAIL = re.compile(r'"detail": ?"(.+?)"(?:, ?"\w+":|\}|$)')
_LEAD = re.compile(r"(?:[\s*>:-]|\[?(?:Error|ERROR|error)\]?(?:[:,]|(?<=\])))*+")
_LOCATION = re.compile(
    r" (?:with (?:provider\[|(?:module|data)\.|[a-z0-9]+_\w+\.[\w-])|[Oo]n \S+(?: \S+){0,3}? line \d)"
)
_SENTENCE_START = re.compile(r'"[^"]{0,200}"|(?<= )([A-Z][a-z]*,? (?:[a-z]+\b|"|[a-z\d]\S* [a-z]))')

_HUMPS = r"[A-Z][A-Za-z0-9]*?[a-z0-9][A-Z][A-Za-z0-9]*+"
_NAMED_CODE = re.compile(
    rf"""[Cc]ode"?[=:][ ]?"(?P<field>[\w.]+)"[,\s]*+(?:"target":[ ]?"[^"]*",[ ]?)?"?[Mm]essage"?[=:][ ]?"
      | (?:^|[ `])\((?P<cli>(?:[A-Z]+[a-z\d]+){{2,}}+)\)[ ](?=[A-Z])
      | <Code>(?P<tag>\w+)</Code>\s*<Message>
      | (?:api[ ]error|with[ ]error:|ERROR[ ]CODE:|error:[ ]code[ ]=)[ ]
        (?P<told>[A-Z][\w.]+)(?::|[ ]desc[ ]=|(?=[ ]-)|$)
      | (?:^|[:,*>)][ ]|\)[ ]with[ ])
        (?P<bare>(?:[A-Z]\w*\.)*{_HUMPS}(?:\.[A-Z]\w+)*+ | [A-Z][A-Za-z]+(?:[_.][A-Z]\w+)++
          | [A-Z]{{2,8}}-?\d{{4,7}} | Unsupported|Forbidden|Conflict|Unauthorized|Throttling|Blocked)
        (?:[ ]?:[ ]|:?$)""",
    re.VERBOSE,
)
_FIELD_NAME = re.compile(
    r"(?!Invalid|Missing|Expired|Duplicate|Unknown)\w*(?:I[Dd]|Name|Code|Token|Info)|InnerError"
)
# These only say that something inside them failed.
_OUTER_CODE = re.compile(r"Failed|(?:Resource)?DeploymentFail\w+|ResourceOperationFailure")
_NUMBERED_CODE = re.compile(r"(Error (?:code )?(\d{1,5}))(?:: |, message: | \(\w+\): )")
_OTHER_CODES = {
    "inner": re.compile(r'(?:InnerError=|"inner[eE]rror":|Details=|"details":)[ \[{]*"code": ?"([\w.]+)"'),
    # Google's reason, unless it only repeats the status.
    "reason": re.compile(r", (?!badRequest|notFound)([a-z]+(?:[A-Z][a-z]+)+)(?:$|\. If | [A-Z])"),
    "detail": re.compile(r'"reason": ?"([A-Z_]+)"'),
    "vendor": re.compile(r"\b((?:AADSTS|ORA-|TF|VS)\d{5,7}|SQLSTATE \w{5})\b"),
}
_STATUS = re.compile(
    r"(?<!exit )\b(?:[Ss]tatus(?: ?[Cc]ode)?|HTTP|[Ee]rr(?:no|or)?|(?<!exit )code)[ :=]+(-?[1-9]\d+)\b"
)
_CLOSING_QUOTE = re.compile(r'"(?: ?\}|, ?"\w+":| [A-Z]\w+[=:])')
_MESSAGE_END = re.compile(
    r"""(?:^|[ ])(?:\(?status[ ]code: | [Rr]equest[ ]?(?:I[dD]|id): | Details[:=] | More[ ]details:
          | Help[ ]Token: | \(Service: | \{[ ]RespMetadata | \*[ ] | Error[ ][a-z]+ing | Error:[ ][A-Z]
          | Terraform[ ]does[ ]not[ ]auto | Releasing[ ]state)
      | ,[ ](?:badRequest|notFound|forbidden|invalid|required|conflict|duplicate)(?:$|\.[ ]If|[ ][A-Z])
      | </Message>""",
    re.VERBOSE,
)

_SEGMENT = re.compile(r"""(?:"[^"]{0,400}"|\([^()]{0,400}\)|[^:.]|:(?![ ])|\.(?![ ][A-Z]))*+:[ ]""")
_WRAPPER = re.compile(
    r"""(?i:error|err|failure|failed|unable|cannot|can't|could[ ]not|couldn't|while|when|issue)\b(?![ ]\d)
      | (?!(?i:missing|nothing|string|billing|existing|conflicting|warning|dangling))[A-Za-z]+ing\b
      | \S+Client\# | Status(?:Code)?= | autorest | googleapi | rpc[ ]error | Original[ ]Error | \(
      | (?:Get|Post|Put|Patch|Delete|Head)[ ]"?http | Request[ ][`"] | Batch[ ]request | unknown[ ]error
      | \d+[ ]errors?(?:\(s\))?[ ]occurred | operation[ ]error | unexpected[ ]status | the[ ]Azure[ ]API
      | (?:module|data|provider)\.\S+: | [a-z0-9]+_\w+\.[a-zA-Z_]\S*(?:[ ]\([a-z ]+\))?:
      | (?:local|remote)-exec | vertex[ ] | \w+[ ]-[ ]last[ ]error""",
    re.VERBOSE,
)
_WORD = re.compile(r"(?<![\w/.'\"-])[A-Za-z]{2,}(?![\w/-])")
_NEEDS_ITS_SUBJECT = re.compile(
    r"\W*(?i:(?:was |is )?not found|already exists|does not exist|invalid value)\W*$"
)


@dataclass(frozen=True, slots=True)
class Core:
    """`lead` is the code as the error spells it, if it has one. `codes` holds every code by its kind.

    The lead and then the message stand in the error in this order, but for the message's gaps.
    `wrapping` is what came before them.
    """

    lead: str
    message: str
    codes: tuple[tuple[str, str], ...]
    wrapping: str


def unwrap(error: str) -> Core:
    text = _without_location(_out_of_log_line(error[:_MOST_CHARS]))
    named = _named_code(text)
    numbered = None if named else _last(_NUMBERED_CODE, text)
    if named:
        lead, start = named[named.lastgroup or 0], named.end()
        codes = {"code": lead.removesuffix("Exception")}
    elif numbered:
        lead, start, codes = numbered[1], numbered.end(), {"status": numbered[2]}
    else:
        lead, start = "", _past_wrappers(text)
        codes = {"status": status[1]} if (status := _STATUS.search(text)) else {}
    message = text[start:]
    for kind, pattern in _OTHER_CODES.items():
        if found := pattern.search(message):
            codes[kind] = found[1]
            message = message[: found.start()] if kind == "reason" else message
    for ending in (_CLOSING_QUOTE, _MESSAGE_END) if text.endswith('"', 0, start) else (_MESSAGE_END,):
        if end := ending.search(message):
            message = message[: end.start()]
    return Core(lead, message.strip(), tuple(codes.items()), text[:start])


def _out_of_log_line(text: str) -> str:
    """The summary and detail of a line of `terraform -json`."""
    if not (summary := text.startswith("{") and _LOG_MESSAGE.search(text)):
        return text
    detail = _LOG_DETAIL.search(text, summary.end())
    return f"{summary[1]} {GAP} {detail[1]}" if detail else summary[1]


def _without_location(text: str) -> str:
    """The reporter's own code goes. What follows it is kept when all before it is a mere heading."""
    text = text[_end(_LEAD, text) :]
    location = _LOCATION.search(text)
    if not location:
        return text
    summary = text[: location.start()]
    if len(summary) < 80 and ": " not in summary:
        for found in _SENTENCE_START.finditer(text, location.end()):
            if found[1]:
                return f"{summary} {GAP} {text[found.start() :]}"
    return summary


def _named_code(text: str) -> re.Match[str] | None:
    outer, at = None, 0
    while found := _NAMED_CODE.search(text, at):
        code = found[found.lastgroup or 0]
        if _OUTER_CODE.fullmatch(code):
            outer = outer or found
        elif found.lastgroup != "bare" or not _FIELD_NAME.fullmatch(code):
            return found
        at = found.end(found.lastgroup or 0)
    return outer


def _past_wrappers(text: str) -> int:
    """Go errors read "doing this: doing that: what went wrong". This is where the last part starts."""
    at = 0
    while _WRAPPER.match(text, at) and (segment := _SEGMENT.match(text, at)):
        after = _end(_LEAD, text, segment.end())
        rest = text[after : after + 200]
        if len(_WORD.findall(rest)) < 2 or _NEEDS_ITS_SUBJECT.match(rest):
            break
        at = after
    return at


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return max(pattern.finditer(text), key=re.Match.start, default=None)


def _end(pattern: re.Pattern[str], text: str, at: int = 0) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
