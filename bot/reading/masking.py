"""Takes out of an error's message what differs between reporters: ids, names, regions and numbers.

What the message rejects stays: the attribute that it names, and a value from a fixed set.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from bot.reading.unwrapping import BREAK, GAP
from bot.reading.vocabulary import COMMON

# Stands before a word that is an attribute or a rejected value.
DETAIL = "="
_MOST_CHARS = 700
_MOST_WORDS = 60

_COMPASS = "north|south|east|west|central"
# A whole sentence in brackets or quotes is the message itself, and no name.
_OPENS_SENTENCE = re.compile(
    r"""(?:^|(?<=: ))(?:["'\[](?=[A-Za-z]\w*(?: [A-Za-z]+){2} [^\s"'\]]+[ .])|\[(?=\w+\.\S+: ))"""
)
_TOKEN = re.compile(
    rf"""(?P<api>(?:[A-Z][\w/()]*[ ]){{1,6}}API(?=[ ]has))
      | (?P<name>(?:(?:[A-Z][a-z]+|UK|UAE)[ ])??(?:(?:{_COMPASS.title()})[ ]?)+(?:US|Europe|Asia|India)?\b(?<![ ])
          | \((?!s\))(?:[^()]|\([^()]*+\))*+\)? | <+[^<>]*>+
          | (?:&?[\w.]+|map\[\w+\]\S*?)?\{{.*?(?:\}}(?=: |\.? [A-Za-z]+ [a-z]|$)|$))
      | \[\]string\{{(?P<address>[^{{}}]*)\}} | "(?P<double>(?:[^"]|"(?=[\w"]))*+)"
      | `(?P<ticks>[^`]*)`(?!\w)
      | '(?P<single>(?:[^']|(?<=\w)'(?=\w))*)'(?!\w) | \[(?P<list>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]
      | (?P<end>[.!?]+(?=[ ]|$)|{BREAK}|["`\]])
      | (?P<bare>[^\s,;:"`(\]{{}}](?:\[[^\]]*\]|\(s\)|[^\s,;"`(\]{{}}])*(?<![:.!?'])|e\.g\.|i\.e\.)""",
    re.VERBOSE,
)
_ADVICE = re.compile(
    r"\W*(?:Please|For (?:more|further|details|info|help|add)|See|Check|Verify|Learn|Visit|Try|Retry|Make sure"
    r"|Ensure|If|In order|Enable it|Refer|Contact|Read|To |Did you|Consider|More"
    r"|You (?:can|may|might)|Go to|This is (?:always|a bug)|Use|Run)\b"
)
_REGION = re.compile(
    rf"(?:{_COMPASS})+(?:us|europe|asia|india)|[a-z]{{2,12}}(?:{_COMPASS})(?<!least)(?<!lowest)|.*xxx.*|redacted"
)
_INDEX = re.compile(r"\[[^\]]*\]|\.(?:\d+|#|%)(?=\.|$)")
_PATH = re.compile(r"\.?[A-Za-z_]\w*(?:[./][A-Za-z_]\w*)*|[a-z][a-z0-9-]*:[A-Z][A-Za-z]+")
_COMPOUND = re.compile(r"[_.:]|[a-z][A-Z]")
_NO_ATTRIBUTE = re.compile(
    r"""\d{3} | \d[a-z]+\d | [xX]{3} | \.(?:com|net|io|org|dev|goog|internal|local|tf|json|zip|ya?ml|sh|pem)$
      | ^(?:module|data|var|local|each|cty)\. | ^(?!Microsoft\.)[^/]*/ | ^(?i:my|test|example|foo)[_A-Z]
      | ^(?:aws|azurerm|azuread|azapi|google|kubernetes|helm|linux|darwin|windows)_""",
    re.VERBOSE,
)
# A constant, an Azure size or namespace, an AWS instance type, or Google's roles, constraints and types.
_VALUE_SHAPE = re.compile(
    r"""\b(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+ | (?:Standard|Basic|Premium)_\w+ | Microsoft\.\w+$
      | (?:[a-z]+\.)?[a-z]\d\w*\.\d*(?:nano|micro|small|medium|x?large)
      | (?:roles|constraints)/[\w.]+ | (?:pd|hyperdisk)-[a-z]+ | [a-z]\d[ad]?-(?:micro|small|medium))\b""",
    re.VERBOSE,
)
_VALUE = re.compile(r"(?![\d.:/]*$)(?!.*(?:\d{5}|arn:))[\w.+ -]{1,40}|v?\d+\.\d+(?:\.\d+)?")
_FROM_A_SET = re.compile(
    r"(?i)one of|enum|(?:un|not )supported|(?:valid|allowed|supported|possible) (?:values|options)"
)
_LIST_AFTER = re.compile(r""", (?:and |or )?(?:['"`]|[a-z.]+_\w+(?:,| and| or))""")
_LIST_BEFORE = re.compile(r"""(?:['"`]|_[a-z]+), (?:(?:\S+ )?(?:and|or) )?$""")
_TERM_WITH_DIGIT = re.compile(r"(?i:ipv[46]|s3|ec2|k8s|sha\d+|base64|oauth2)")
_PLAIN_COMPOUND = re.compile(
    r"(?i:non|read|write|cross|multi|sub|pre|re|in|built|self|well)-[a-z]+|i/o|[A-Za-z]+(?:'[a-z]+|\(s\))"
)

# What the word before says of a word: that it is a name, an attribute or a value.
_THINGS = """account alias application branch bucket chart cluster container database dataset db disk domain
    environment function group host id identifier instance location name namespace network nodepool
    organization policy pool project queue region release repository role rule schema secret server service
    subnet subnetwork subscription table team topic user vault volume workspace zone"""
_ATTRIBUTES = "argument attribute block field header parameter perform permission property"
_VALUES = "class engine kind metric mode protocol quota runtime size sku tier type version"
_BEFORE_NAME, _BEFORE_ATTRIBUTE, _BEFORE_VALUE = (
    frozenset(each.split()) for each in (_THINGS, _ATTRIBUTES, _VALUES)
)
_NOUNS = _BEFORE_NAME | _BEFORE_VALUE
_AFTER_ATTRIBUTE = re.compile(
    r""":|[ ](?:(?:block|argument|attribute|field|parameter|property)s? | must|cannot|can|should|requires|conflicts
      | to[ ]be | failed[ ]to[ ]satisfy | is[ ](?:required|not[ ]expected|only))\b""",
    re.VERBOSE,
)
_AFTER_NAME = re.compile(r" (?:has|is|was|does|already|not|cannot|in|containing)\b|: ")
_BEFORE_A_NOUN = frozenset({"a", "an", "the", "this", "same", "no", "invalid", "unsupported", "missing", ""})
_BEFORE_LAST_NAME = re.compile(r"\b(?:already|not) \w+: $")


class Sentence(NamedTuple):
    """A sentence as it is shown, with gaps, and as it is compared: in lower-case words, details and gaps."""

    text: str
    words: tuple[str, ...]


def masked_sentences(message: str, names: Container[str]) -> list[Sentence]:
    """The message's sentences up to its advice, which varies. `names` are words that the reporter uses as names."""
    message = _OPENS_SENTENCE.sub("", message[:_MOST_CHARS].partition(", try ")[0])
    if re.match(r"\{\w+: ", message):
        # GitLab prints a map of attributes to complaints.
        message = re.sub(r"[{}\[\]]+", f" {GAP} ", message)
    from_a_set = _FROM_A_SET.search(message) is not None
    sentences: list[Sentence] = []
    words: list[str] = []
    text, at, before, count = "", 0, ("", ""), 0
    for token in _TOKEN.finditer(message):
        if token["end"]:
            if words:
                sentences.append(Sentence(text, tuple(words)))
            text, at, words, before = "", token.end(), [], ("", "")
            if sentences and (_ADVICE.match(message, at) or token["end"] in '"`]'):
                break
            continue
        word = _word_for(token, before, names, from_a_set)
        if word == GAP and words[-2:] in ([GAP, "and"], [GAP, "or"]):
            text, words = text[: text.rindex(GAP) + 1], words[:-1]
        if word != GAP or not words or words[-1] != GAP:
            text += (message[at : token.start()] if words else "") + (GAP if word == GAP else token[0])
            words.append(word)
        at, before, count = token.end(), (before[1], word), count + 1
        if count == _MOST_WORDS:
            break
    return [*sentences, Sentence(text, tuple(words))] if words else sentences


def _word_for(token: re.Match[str], before: tuple[str, str], names: Container[str], from_a_set: bool) -> str:
    """The token as a plain word, a detail or a gap, going by its shape and the two words before it."""
    if token["name"] or _is_listed(token):
        return GAP
    written = token[token.lastgroup or 0]
    if token["address"]:
        return DETAIL + ".".join(re.findall(r"[a-z]\w*", written))
    quoted, lower, previous = not token["bare"], written.lower(), before[1]
    if not quoted and lower in COMMON and previous != "got":
        return lower
    if token["api"]:
        return DETAIL + lower
    value = _VALUE_SHAPE.search(written)
    if (
        value
        and written not in names
        and not (previous in _BEFORE_NAME and written.isupper())
        and (value[0] == written or " " in written)
    ):
        return DETAIL + value[0].lower()
    if previous == "got" and from_a_set:
        return DETAIL + written if _VALUE.fullmatch(written) or written.isdigit() else GAP
    path = _INDEX.sub("", written).lstrip(".")
    is_path = bool(_PATH.fullmatch(path)) and not _NO_ATTRIBUTE.search(path)
    is_compound = is_path and bool(_COMPOUND.search(path))
    if is_path and (quoted or is_compound) and _stands_as_attribute(token, before):
        return DETAIL + (path if is_compound else path.lower())
    is_last = token.end() == len(token.string) and _BEFORE_LAST_NAME.search(token.string, 0, token.start())
    if written in names or is_last or _REGION.fullmatch(lower):
        return GAP
    if not quoted and ((written.isalpha() and not is_compound) or _is_plain(written)):
        return GAP if _stands_as_name(token, before) else lower
    if previous in _BEFORE_NAME or previous == "named":
        return GAP
    is_value = (previous in _BEFORE_VALUE and (quoted or "." in written)) or (
        quoted and from_a_set and not token["list"]
    )
    if is_value and _VALUE.fullmatch(written):
        return DETAIL + lower
    # A quoted word after "value" or after a field is the reporter's own.
    is_own = quoted and (previous == "value" or (previous.startswith(DETAIL) and not token["ticks"]))
    # After a noun, as in "phase http_ratelimit", it is the name of one.
    is_named = "." not in path and "_" in path and previous.isalpha() and previous not in COMMON
    return DETAIL + path if is_compound and not is_own and not is_named else GAP


def _stands_as_attribute(token: re.Match[str], before: tuple[str, str]) -> bool:
    if before[1] in _BEFORE_ATTRIBUTE or before[1] in ("expected", "at"):
        return True
    if before[1] in ("named", "type", "name"):
        return before[0] in _BEFORE_ATTRIBUTE or before[0] in ("of", "resource", "unknown")
    # After a noun or another attribute, it is a name or a value.
    if (
        before[1] in _BEFORE_NAME
        or before[1] == "value"
        or not (before[1] in COMMON or before[1] in ("", GAP))
    ):
        return bool(token["ticks"]) and "_" in token[0]
    return bool(token["ticks"] or _AFTER_ATTRIBUTE.match(token.string, token.end()))


def _stands_as_name(token: re.Match[str], before: tuple[str, str]) -> bool:
    """Whether a plain word is a name, as in "Table orders has" and "for cluster main"."""
    text, end = token.string, token.end()
    if (
        before[1].removeprefix(DETAIL).lower() not in _BEFORE_NAME
        or token[0].lower() in _NOUNS
        or token[0].isupper()
    ):
        return False
    if before[1] == "name" or _AFTER_NAME.match(text, end):
        return True
    return text[end : end + 1] in ",." and before[0] not in _BEFORE_A_NOUN and not token[0].endswith("ed")


def _is_listed(token: re.Match[str]) -> bool:
    """Whether it is an item of a list of attributes or values. Such a list grows from one release to the next."""
    if token["bare"] and "_" not in token[0]:
        return False
    start = token.start()
    after, before = _LIST_AFTER.match(token.string, token.end()), token.string[max(start - 80, 0) : start]
    return bool(after or _LIST_BEFORE.search(before))


def _is_plain(word: str) -> bool:
    return bool(_TERM_WITH_DIGIT.fullmatch(word) or _PLAIN_COMPOUND.fullmatch(word))
