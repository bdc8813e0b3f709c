"""An error with all that varies between reporters taken out."""

import re
from typing import NamedTuple

from bot.reading.unwrapping import GAP, unwrap

_MOST_CHARS = 600
_MOST_WORDS = 30
_FEWEST_WORDS = 3

_COMPASS = "north|south|east|west|central"
_QUOTED = re.compile(
    r"""(?<!\w)(?:"[^"]*"|`[^`]*`|'(?:[^']|(?<=\w)'(?=\w))*'|<+[^<>]*>+)(?!\w)
      | \((?!s\))[^()]*\) | \[[^\[\]]*\] | \{[^{}]*\}""",
    re.VERBOSE,
)
# A whole sentence in brackets or quotes is the message itself, and no name.
_OPENS_SENTENCE = re.compile(r"""(?:^|(?<=: ))["'\[](?=[A-Z]\w*(?: [A-Za-z]+){2} [^\s"'\]]+ )""")
# What follows it is not part of the message.
_STRAY_QUOTE = re.compile(r'["`\]]')
_SENTENCE_END = re.compile(r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\betc\.)[.!?]*(?: |$)")
# Terraform ends no sentence with a full stop after a name.
_NAME_ENDS_SENTENCE = re.compile(rf"(?:\S+ ){{7,}}?{GAP}(?= [A-Z][a-z]+ [a-z])")
_PHRASES = re.compile(
    rf"""(?<![^ ])(?:
        # The name of a Google API.
        (?:[A-Z][\w/()]*[ ]){{1,6}}(?=API[ ]has)
        # An Azure region.
      | (?:(?:[A-Z][a-z]+|UK|UAE)[ ])?(?:(?:{_COMPASS.title()})[ ]?)+(?:US|Europe|Asia|India)?\b(?<![ ])
        # The values that Terraform explains.
      | \w+\.[\w.{GAP}-]+[ ](?:is[ ](?:an?[ ])?(?:string|number|bool|object|tuple|list|set|map|empty|null)
          |is[ ]{GAP}|will[ ]be[ ]known)[^A-Z]*(?=[ ][A-Z]|$)
        # A kind of resource, before its path.
      | ^[A-Z]\w+(?=[ ]projects/))""",
    re.VERBOSE,
)
_TOKEN = re.compile(r"[^\s,;]*[^\s,;:.!?]")
_VARIES = re.compile(
    rf"""[/\\@=*{GAP}] | [xX]{{3}} | ^\W+$ | \w:\w | [A-Za-z]-[A-Za-z]
      | \.(?:com|net|io|org|dev|goog|internal|local|tf|json|zip)\b
      | ^(?:aws|azurerm|azuread|azapi|google|kubernetes|helm|Standard|Basic|Premium|linux|darwin|windows)_
      | ^(?:module|data|var|local|each|Microsoft)\. | ^[a-z]+_\w+\.\w
      | ^(?:(?:{_COMPASS})+(?:us|europe|asia|india)|[a-z]{{2,12}}(?:{_COMPASS})(?<!least)(?<!lowest))$""",
    re.VERBOSE,
)
_PLAIN_COMPOUND = re.compile(r"(?i:non|read|write|cross|multi|sub|pre|re|in|built|self|well)-[a-z]+|i/o")
_TERM_WITH_DIGIT = re.compile(r"(?:[a-z]+_)*(?i:ipv[46]|s3|ec2|k8s|sha\d+|base64|oauth2)(?:_[a-z]+)*")
_DIGIT = re.compile(r"\d")

# A bare word after one of these is the name of one, unless it is a plain word.
_THINGS = """account alias bucket cluster database dataset domain function group host id instance location
    name named namespace project queue region role secret server subscription table topic user vault
    workspace zone"""
_PLAIN = """a access already an and are arn as at because before but by can cannot configuration contains
    could count creation credentials deletion did disabled do does due exceeded exceeds exist exists failed
    for format found from had has have identifier if in invalid is it key limit list may mismatch missing
    must names needs no not of on only or parameter password policy pool properties provided quota required
    requires resource resources settings should size specified state status still that the this to type
    types value version was were when which while will with without would you"""
_NAMED_THINGS = frozenset(_THINGS.split())
_PLAIN_WORDS = _NAMED_THINGS | frozenset(_PLAIN.split())
_GAPS = re.compile(rf"{GAP}(?:[\s,;:]*(?:(?:and|or) )?{GAP})+")
_PATH_NAMES = re.compile(r"(?<=s/)[^/\s]+")
_WORD = re.compile(r"[^\W\d]\w*(?:'[a-z]+)?")
_SAYS_NOTHING = re.compile(
    r"""exit(?:ed)?[ ](?:with[ ])?(?:code|status)|non-zero|^(?:\S+[ ]){0,4}errors?(?:\(s\))?[ ]occurred\W*$
      | ^(?-i:(?:creat|updat|delet|read|retriev|wait|check)ing)\b[^:]*$
      | ^(?:(?:an?|the|errors?|unknown|unexpected|has|occurred|terraform|tofu|apply|applying|plan|running
          |refreshing|state|command|process|script|job|step|task|build|operation|async|request|failed|failure
          |was|cancell?ed|interrupted|service|returned|autorest|azure|status|nil|see|above|below|logs?|output
          |message|with|something|went|wrong|during|execution|provisioner|code|for|details|please|try|again
        )\b|[^a-z])*+$""",
    re.VERBOSE | re.IGNORECASE,
)


class Signature(NamedTuple):
    """Errors with the same `words` are one error, unless their `codes` differ.

    `lead` and the parts of `template` between its gaps all stand in the error, in that order.
    """

    words: str
    codes: tuple[tuple[str, str], ...]
    lead: str
    template: str


def signature_of(error: str) -> Signature | None:
    """None for an error that says nothing of its cause."""
    core = unwrap(error)
    template = _template(core.message[:_MOST_CHARS])
    words = _words(template, core.wrapping)
    if len(words) < _FEWEST_WORDS and not core.lead and "s/" in core.message:
        # In "projects/a/clusters/b not found", only the path tells what the error is about.
        template = _PATH_NAMES.sub(GAP, _opening(core.message[:_MOST_CHARS]))
        words = _words(template, "")
    named = any(kind == "code" for kind, _ in core.codes)
    if not named and (
        not words or _SAYS_NOTHING.search(template) or (len(words) < 2 and GAP not in template)
    ):
        return None
    return Signature(" ".join(words) or core.lead, core.codes, core.lead, template)


def _template(message: str) -> str:
    message = _OPENS_SENTENCE.sub(lambda mark: f"{GAP} " if mark.start() else "", message)
    text = _PHRASES.sub(f"{GAP} ", _opening(_STRAY_QUOTE.split(_QUOTED.sub(GAP, message), maxsplit=1)[0]))
    text = _TOKEN.sub(_masked, text)
    text = _GAPS.sub(GAP, " ".join(text.split()[:_MOST_WORDS])).rstrip(" ,;:")
    return sentence[0] if (sentence := _NAME_ENDS_SENTENCE.match(text)) else text


def _opening(text: str) -> str:
    """The first sentence, with the next where it is too short to say much. The advice after it varies."""
    for end in _SENTENCE_END.finditer(text):
        if text.count(" ", 0, end.start()) + 1 >= _FEWEST_WORDS or end.end() == len(text):
            return text[: end.start()]
    return text


def _masked(token: re.Match[str]) -> str:
    word = token[0]
    if word.isalpha() and len(word) < 6 and "xxx" not in word.lower():
        return word
    if _DIGIT.search(word):
        return word if _TERM_WITH_DIGIT.fullmatch(word) else GAP
    if "_" in word and token.string.startswith(" resource", token.end()):
        return GAP
    return GAP if _VARIES.search(word) and not _PLAIN_COMPOUND.fullmatch(word) else word


def _words(template: str, wrapping: str) -> list[str]:
    """Less those that may be a name, which stay in the template to be shown if a whole group has them."""
    words: list[str] = []
    previous, end = "", 0
    for found in _WORD.finditer(template):
        word, between = found[0].lower(), template[end : found.start()]
        is_name = (
            word not in _PLAIN_WORDS
            and "'" not in word
            and (found[0].islower() or found[0].istitle())
            and (
                (previous in _NAMED_THINGS and between == " ")
                or (between == ": " and found.end() == len(template) and len(words) >= _FEWEST_WORDS)
                or f'"{found[0]}"' in wrapping
                or f"({found[0]})" in wrapping
            )
        )
        if not is_name:
            words.append(word if found[0].istitle() else found[0])
        previous, end = word, found.end()
    return words
