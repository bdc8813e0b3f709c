"""Peels what Terraform, a provider and its SDK wrap around an error, down to its code and message."""

import re
from dataclasses import dataclass

from bot.reading.errors import ErrorMessage
from bot.reading.vocabulary import rare_words

# Stands where text was taken out. Cleaned text never holds it, as the reader spells it with three dots.
GAP = "…"
# Stands between two paragraphs of an error.
BREAK = "¶"
_MOST_CHARS = 3000
_MOST_LAYERS = 8

_LOG_MESSAGE = re.compile(r'"@message": ?"(.*?)"(?:, ?"(?:@\w+|diagnostic|type|hook)":|\}$|$)')
_LOG_DETAIL = re.compile(r'"detail": ?"(.+?)"(?:, ?"\w+":|\}|$)')
_LOG_FIELD = re.compile(
    r'\bdiagnostic_(summary|detail)=(?:\| ?)?"?(.*?)"?(?= (?:tf_\w+|diagnostic_\w+|@\w+|timestamp)=|$)'
)
_LEAD = re.compile(rf"(?:[\s*>:{BREAK}-]|\[?(?:Error|ERROR|error)\]?(?:[:,]|(?<=\])))*+")
_LOCATION = re.compile(
    r"\s(?:with\s(?:provider\[|(?:module|data)\.|[a-z0-9]+_\w+\.[\w-])\S*,(?:\s|$)|[Oo]n \S+(?:\s\S+){0,3}?\sline\s\d)"
)
_SENTENCE_START = re.compile(
    r'"[^"\n]{0,200}"|(?<=\s)((?:[A-Z][a-z]*,? (?:[a-z]+\b|"|[a-z\d]\S* [a-z])|(?:GET|PUT|POST|PATCH|DELETE) "'
    r"|operation error ))"
)
_BLOCK_HEADER = re.compile(r'\d: (?:resource|data|provider|module)(?: "[\w-]+"){1,2} \{\}?\s*')
_SOURCE_OR_VALUE = re.compile(
    rf"(?:[\s{BREAK}]*+(?:\d+:|on \S+ line|[\w.\[\]\"-]+ (?:is|as|will be) |while calling )[^\n{BREAK}]*+)*+"
)
_VALUES = re.compile(r"(?:var|local|each|module|data)\.\S+ (?:is|will be) [^A-Z]*+(?=[A-Z][a-z])")

_HUMPS = r"[A-Z][A-Za-z0-9]*?[a-z0-9][A-Z][A-Za-z0-9]*+"
# Each alternative ends where the message starts. Its group is named for the kind of code that it holds.
_ENVELOPE = re.compile(
    rf"""# autorest, go-azure-sdk's pollers, and JSON bodies
        [Cc]ode"?[=:][ ]?(?:"(?P<code_field>[\w.]*)"|(?P<number_field>\d{{4,}})|(?P<status_field>\d{{1,3}}))
        [,\s{BREAK}]*+(?:"target":[ ]?(?:"[^"]*"|null),[ ]?)?"?[Mm]essage"?[=:][ ]?"
      | "(?:[Mm]essage|description|detail|error_description|errorMessage|errorSummary)":[ ]?"
      | "errors":[ ]?\[[ ]?" | \bMessage_?[=:][ ]?"
      | <Code>(?P<code_tag>\w+)</Code>\s*<Message>
        # Azure's command line
      | (?<![^ `"])\((?P<code_cli>(?:[A-Z]+[a-z\d]+){{2,}}+)\)[ ](?=[A-Z])
        # go-github
      | \[\{{Resource:\w*[ ]Field:[\w.]*[ ]Code:\w*[ ]Message:(?!\}})
        # AWS SDK v2, go-azure-sdk, azcore, Microsoft Graph and gRPC
      | (?:api[ ]error|with[ ](?:OData[ ])?error:|ERROR[ ]CODE:)[ ](?P<code_told>[A-Z][\w.]+)(?::|(?=[ ]-)|$)
      | \bcode[ ]=[ ](?P<rpc_told>[A-Z]\w+)[ ]desc[ ]=
        # googleapi, and Google's operations
      | \bError[ ](?:(?P<status_google>\d{{3}})|code[ ](?P<rpcnumber>\d\d?)|(?P<number_sql>\d{{4,5}}))
        (?::[ ]|,[ ]message:[ ]|[ ]\(\w+\):[ ])
        # Vault, and clients that print the request: GitHub, GitLab, DigitalOcean and Cloudflare
      | \bCode:[ ](?P<status_vault>\d{{3}})\.[ ](?:Errors|Raw[ ]Message):
      | \b(?:GET|PUT|POST|PATCH|DELETE)[ ]"?https?://\S+[ ](?P<status_request>\d{{3}})\b(?:[ ]\(request[ ][^)]*\))?
      | \bHTTP[ ]status[ ](?P<status_http>\d{{3}}): | ^(?P<status_alone>[45]\d\d)[ ](?=[A-Z])
        # AWS SDK v1, and whatever else writes "SomeCode: message"
      | (?:^|(?<=[:,*>){BREAK}][ ])|(?<=\)[ ]with[ ]))
        (?P<code_bare>(?:[A-Z]\w*\.)*{_HUMPS}(?:\.[A-Z]\w+)*+ | [A-Z][A-Za-z]+(?:[_.][A-Z]\w+)++
          | [A-Z]{{2,8}}-?\d{{4,7}} | Unsupported|(?<![a-z\]]:[ ])Forbidden|Conflict|Unauthorized|Throttling|Blocked)
        (?:[ ]?:[ ]|:?$)""",
    re.VERBOSE,
)
_FIELD_NAME = re.compile(
    r"(?!Invalid|Missing|Expired|Duplicate|Unknown)\w*(?:I[Dd]|Name|Code|Token|Info|Message|Type)|InnerError|Amazon\w+"
)
_TROUBLE = re.compile("Exception|Error|Invalid|Not|Fail|Exceed|Denied|Conflict|Exists|InUse|Forbidden|Un[as]")
# These only say that something inside them failed.
_OUTER_CODE = re.compile(
    r"Failed|Unknown|(?:Resource)?DeploymentFail\w+|ResourceOperationFailure|RequestError|"
)
_OPENS_ENVELOPE = re.compile(r':[\s{\["]*(?:error":[ {]*"?)?$')
_SEE_DETAILS = re.compile(
    r"(?i)\b(?:see|check|refer to|look at) (?:the )?(?:inner |error )*(?:details|errors?)\b"
)
_CODE_APART = re.compile(r'"code": ?"([A-Za-z][\w.]+)"')
# Codes that follow the message. One SDK prints them and another does not.
_LATER_CODES = {
    "inner": re.compile(r'(?:InnerError=|"inner[eE]rror":|Details=|"details":)[ \[{]*"code": ?"([\w.]+)"'),
    "detail": re.compile(r'"reason": ?"([A-Z_]+)"'),
    "vendor": re.compile(r"\b((?:AADSTS|ORA-|TF|VS)\d{5,7}|SQLSTATE \w{5})\b"),
}
# Codes that end the message: Google's reason, Cloudflare's number and Hetzner's code.
_LAST_CODE = re.compile(
    rf"""(?:,[ ](?:badRequest|notFound|forbidden|invalid|required|conflict|duplicate|(?P<reason>[a-z]+(?:[A-Z][a-z]+)+))
          (?=$|\.[ ]If|[ ][A-Z{BREAK}])
      | [ ]\((?:(?P<number>\d{{4,6}})|(?P<code>[a-z]+(?:_[a-z]+)+)(?:,[ ]\w+)?)\)(?=$|[ ]{BREAK}|,[ ][A-Z]|:[ ]))""",
    re.VERBOSE,
)
_STATUS = re.compile(
    r"(?<!exit )\b(?:[Ss]tatus(?: ?[Cc]ode)?|HTTP|RESPONSE|[Ee]rr(?:no|or)?|(?<!exit )code)[ :=]+(-?[1-9]\d+)\b"
)
_CLOSING_QUOTE = re.compile(rf'"(?: ?[}}\]]|, ?"\w+":|(?: {BREAK})? (?:[A-Z]\w+[=:]|Activity Id|-)| ?$)')
_MESSAGE_END = re.compile(
    rf"""(?:^|[ ])(?:\(?status[ ]code: | \(?(?i:(?:request|activity|correlation|trace|tracking)[ ]?id)[:=] | Details[:=]
          | More[ ]details: | Help[ ]Token: | \(Service: | \{{[ ]RespMetadata | \*[ ] | Error[ ]ID:
          | (?<=[^:][ ])Error[ ][a-z]+ing | Error:[ ][A-Z] | Terraform[ ]does[ ]not[ ]auto
          | Releasing[ ]state | ---+ | \[\](?=$|[ ]{BREAK}) | Time:\d
          | (?<!with[ ])(?:ERROR:[ ])?[Ee]xit[ ](?:status|code) | Suggestion: | ErrorCode: | FAIL\b | make:)
      | </Message> | \}}\](?:$|[ ])""",
    re.VERBOSE,
)

_SEGMENT = re.compile(
    rf"""(?:"[^"]{{0,400}}"|\([^()]{{0,400}}\)|[^:.{BREAK}]|:(?![ ])|\.(?![ ][A-Z]))*+(?::[ ]|{BREAK}[ ])"""
)
_WRAPPER = re.compile(
    rf"""# What the provider was doing
        (?i:error|err|failure|failed|unable|cannot|can't|could[ ]not|couldn't|while|when|issue)\b(?![ ]\d)
      | (?!(?i:missing|nothing|string|billing|existing|conflicting|warning|dangling))[A-Za-z]+ing\b
      | \w+[ ](?:[Ee]rror|failed|FAILED)[ ]?[:{BREAK}] | \( | [\w ]{{1,40}}[ ]\([^()]+\)(?:[ ][\w ]{{1,30}})?:
        # Which client made which request
      | \S+Client\#(?:\w+[ ]:)? | autorest | googleapi | rpc[ ]error | operation[ ]error | pq:
      | (?:Get|Post|Put|Patch|Delete|Head)[ ]"?http | Request[ ][`"] | Batch[ ]request
        # How it ended
      | Status(?:Code)?= | Original[ ][Ee]rror | unknown[ ]error | unexpected[ ]sta | content[ ]
      | [Tt]he[ ](?:\w+[ ])?API[ ]returned | [45]\d\d[ ](?:[A-Z][a-z]+[ ]?){{1,3}}:
      | \d+[ ](?:validation[ ])?errors?(?:\(s\))?[ ](?:occurred|detected) | Invalid[ ]request[ ]provided
      | (?:\w+[ ]-[ ])?last[ ]error | timeout[ ]while[ ]waiting[ ]for[ ]state
        # Which resource or Kubernetes object it was
      | (?:module|data|provider)\.\S+: | [a-z0-9]+_\w+\.[a-zA-Z_]\S*(?:[ ]\([a-z ]+\))?:
      | (?:local|remote)-exec | vertex[ ] | [\w.]+[ ]"[^"]*"[ ]is[ ](?:invalid|forbidden):""",
    re.VERBOSE,
)
_WORD = re.compile(r"(?<![\w/.'\"-])[A-Za-z]{2,}(?![\w/-])")
_NEEDS_ITS_SUBJECT = re.compile(
    r"\W*(?i:(?:was |is )?not found|already exists|does not exist|invalid value)\W*$"
)


@dataclass(frozen=True, slots=True)
class Unwrapped:
    """An error's innermost message. `codes` holds each of its codes by kind.

    `lead` is the code as the error spells it before the message, if it does. `wrapping` is all before the message.
    """

    lead: str
    message: str
    codes: dict[str, str]
    wrapping: str


def unwrap(error: ErrorMessage) -> Unwrapped:
    """Opens one envelope after another, for as long as the message is only a wrapper for the next."""
    text = _paragraphs(error)
    codes: dict[str, str] = {}
    lead, start, end = "", 0, len(text)
    for _ in range(_MOST_LAYERS):
        envelope = _next_envelope(text, start)
        # The first envelope is always the SDK's. A later one may be a mere detail of the message.
        if not envelope or (start and not _only_wraps(text[start : min(end, envelope.start())], codes)):
            break
        kind, code = (envelope.lastgroup or "").partition("_")[0], envelope[envelope.lastgroup or 0]
        if kind and code:
            codes[kind] = code.removesuffix("Exception")
            lead = code if kind in ("code", "number") else lead
            lead = f"Error {code}" if envelope.lastgroup == "status_google" else lead
        start = envelope.end()
        closing = _CLOSING_QUOTE.search(text, start) if text[start - 1] == '"' else None
        end = closing.start() if closing else len(text)
    start = _past_wrappers(text, start, end)
    if "code" not in codes and (apart := _CODE_APART.search(text)):
        codes["code"] = apart[1]
    if "code" not in codes and "status" not in codes and (status := _STATUS.search(text)):
        codes["status"] = status[1]
    if _OUTER_CODE.fullmatch(codes.get("code", "")):
        codes.pop("code", None)
    for kind, pattern in _LATER_CODES.items():
        if found := pattern.search(text, start):
            codes[kind] = found[1]
    message = _until_its_end(text[_end(_VALUES, text, start) : end])
    if last := _LAST_CODE.search(message):
        message = message[: last.start()]
        codes |= {last.lastgroup: last[last.lastgroup]} if last.lastgroup else {}
    return Unwrapped(lead, message.strip(f" {BREAK}"), codes, text[:start])


def first_wrapper(error: ErrorMessage) -> str:
    """What the provider says that it was doing, as in "reading Topic (a)", or nothing."""
    text = _paragraphs(error)
    start = _end(_LEAD, text)
    return (
        text[start : _end(_SEGMENT, text, start)].rstrip(f": {BREAK}") if _WRAPPER.match(text, start) else ""
    )


def _paragraphs(error: ErrorMessage) -> str:
    """The error's summary and detail, without the place in the reporter's code that stands between them."""
    text, passage = error.text[:_MOST_CHARS], error.passage
    if summary := text.startswith("{") and '"@' in text and _LOG_MESSAGE.search(text):
        detail = _LOG_DETAIL.search(text, summary.end())
        return _without_location(f"{summary[1]} {BREAK} {detail[1]}" if detail else summary[1])
    if fields := "diagnostic_summary=" in text and dict(_LOG_FIELD.findall(text)):
        return f"{fields.get('summary', '')} {BREAK} {fields.get('detail', '')}".rstrip(f" {BREAK}")
    parts, at = [], 0
    for start, line, before in zip(passage.starts[1:], passage.lines[1:], passage.lines, strict=False):
        if start < len(text) and text[start - 1] == " ":
            parts += [text[at : start - 1], "\n" if line <= before + 1 else f" {BREAK}\n"]
            at = start
    return _without_location("".join(parts) + text[at:])


def _without_location(text: str) -> str:
    if location := _LOCATION.search(text):
        text = f"{text[: location.start()].rstrip(f' {BREAK}')} {BREAK} {_detail(text, location.end())}"
    return text.replace("\n", " ").rstrip(f" {BREAK}")


def _detail(text: str, at: int) -> str:
    """What follows the location, which starts at `at`: the next paragraph, or else the next sentence."""
    if (paragraph := text.find(BREAK, at)) > 0:
        return text[_end(_SOURCE_OR_VALUE, text, paragraph) :].lstrip(f" \n{BREAK}")
    if header := _BLOCK_HEADER.search(text, at):
        return text[header.end() :]
    return next((text[found.start() :] for found in _SENTENCE_START.finditer(text, at) if found[1]), "")


def _next_envelope(text: str, at: int) -> re.Match[str] | None:
    while found := _ENVELOPE.search(text, at):
        code = found["code_bare"]
        # With no message after it, a word such as MyTable is a name.
        if not code or not (
            _FIELD_NAME.fullmatch(code) or (found.end() == len(text) and not _TROUBLE.search(code))
        ):
            return found
        at = found.end("code_bare")
    return None


def _only_wraps(message: str, codes: dict[str, str]) -> bool:
    """Whether the message before an inner envelope says less than that one will."""
    if _OPENS_ENVELOPE.search(message[-40:]) or _OUTER_CODE.fullmatch(codes.get("code", "-")):
        return True
    message = _until_its_end(message)
    words = [word.lower() for word in _WORD.findall(message)]
    return (
        not rare_words(words)
        or bool(_SEE_DETAILS.search(message))
        or ("code" not in codes and len(words) < 6)
    )


def _until_its_end(message: str) -> str:
    end = _MESSAGE_END.search(message)
    return message[: end.start()] if end else message


def _past_wrappers(text: str, at: int, end: int) -> int:
    """Where the last part starts of a Go error, which reads "doing this: doing that: what went wrong"."""
    at = _end(_LEAD, text, at)
    while _WRAPPER.match(text, at, end) and (segment := _SEGMENT.match(text, at, end)):
        after = _end(_LEAD, text, segment.end())
        rest = _until_its_end(text[after : min(after + 200, end)])
        if len(_WORD.findall(rest)) < 2 or _NEEDS_ITS_SUBJECT.match(rest):
            break
        at = after
    return min(at, end)


def _end(pattern: re.Pattern[str], text: str, at: int = 0) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
