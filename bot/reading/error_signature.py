"""Makes the signature of one error or crash, and judges how much its message says."""

import re
from collections.abc import Callable, Sequence, Set

from bot.reading.crashes import Crash
from bot.reading.errors import ADDRESS, ErrorMessage
from bot.reading.masking import DETAIL, Sentence, masked_sentences
from bot.reading.signature import Signature, precise_code
from bot.reading.unwrapping import BREAK, GAP, Unwrapped, first_wrapper, unwrap
from bot.reading.vocabulary import FILLERS, rare_words

# With this many rare words, a message is known by itself. A precise code counts as two; an attribute that
# stands apart, or ten words of any kind, as one.
_DISTINCTIVE = 3
_BRIEF = 2

_TIMEOUT = re.compile(
    r"context[ ]deadline|\btime(?:d[ ])?out(?:[ ](?:while[ ]waiting[ ]for[ ](?!plugin)|waiting|after|exceeded)|$)"
)
_REFUSAL = re.compile(r"(?i)denied|forbidden|authorized|authenticat|not have permission")
_SAYS_NOTHING = re.compile(
    rf"""{_TIMEOUT.pattern} | (?:context|request[ ]was|request)[ ]cancell?ed
      | plugin[ ](?:did[ ]not[ ]respond|crashed|encountered[ ]an[ ]error|exited)
      | transport[ ]is[ ]closing | connection[ ](?:reset|is[ ]shut) | \beof$ | error\(s\)[ ]occurred
      | exit(?:ed)?[ ](?:with[ ])?(?:code|status) | non-zero | (?:local|remote)-exec | running[ ]command
      | ^should[ ]be[ ](?:true|false) | ^not[ ]equal
      | internal[ ](?:server[ ]|execution[ ])?error | bad[ ]gateway | (?:service|temporarily)[ ]unavailable""",
    re.VERBOSE | re.IGNORECASE,
)
_ONLY_THE_STEP = re.compile(r"(?i)(?:error )?(?:creat|updat|delet|read|retriev|wait|check)ing\b[^:]*:?")
# In a message of common words alone, these are all that it says.
_STOCK_PHRASE = re.compile(
    rf"""error|fail|wrong|unknown|exception|cancel|interrupt|denied|forbidden|authorized|permission
      | bad[ ]request | status | (?:invalid|incorrect)[ ]values
      | invalid[ ](?:argument|request|input|parameter) | (?:request|input|parameter)s?[ ](?:is|was|are)[ ]invalid
      | ^[^{GAP}]*not[ ]found$""",
    re.VERBOSE | re.IGNORECASE,
)
# Terraform, its plugin SDKs and Go's library say these of any resource.
_SAID_OF_ANY = re.compile(
    r"""provider[ ]produced | produced[ ]an[ ] | provider[ ]returned[ ]invalid | diffs[ ]didn't[ ]match
      | still[ ]indicated[ ]an[ ]unknown | planned[ ]an[ ]invalid | non-existent[ ]remote[ ]object | ^cycle
      | (?:saved|prior|previous|upgrade)[ ](?:resource[ ])?state | trying[ ]to[ ](?:build|convert)
      | not[ ]expected[ ]here | no[ ]definition[ ]was[ ]found | has[ ]not[ ]been[ ]declared
      | invalid[ ](?:index|for_each|count|function|template) | given[ ]key[ ]does[ ]not | inappropriate[ ]value
      | (?:depends[ ]on|derived[ ]from)[ ]resource[ ]attributes | unconfigurable | decided[ ]automatically
      | ^expected[ ](?:\w+[ ]of[ ])?\S+[ ]to[ ](?:be|not|match|contain) | ^\S+[ ]conflicts[ ]with
      | must[ ]be[ ]specified$ | invalid[ ]address[ ]to[ ]set | value[ ]conversion | error[ ]in[ ]the[ ]provider
      | unexpected[ ]state | needs[ ]to[ ]be[ ]imported | query[ ]returned | is[ ]immutable | rate[ ]exceeded
      | go[ ]value[ ]of[ ]type | invalid[ ]character | end[ ]of[ ]json | no[ ]such[ ](?:host|file)
      | actively[ ]refused | accepted[ ]formats | string[ ]template | match[ ]regexp""",
    re.VERBOSE | re.IGNORECASE,
)
_TERRAFORMS_HEADING = re.compile(
    r"Error: (?:Invalid|Unsupported|Missing|Incorrect|Inconsistent|Insufficient|Reference to|Too many"
    r'|Duplicate|Error in)(?: [\w"-]+){1,6} (?:with|on) \S+(?:, on| line \d)'
)
_NEW_VALUE = re.compile(
    r"produced an (?:unexpected|invalid) new value(?: for|:) `?(?:(?P<path>\.[^\s:`]+)|(?:Root \w+ )?was present)"
)
_ADDRESS = re.compile(rf"\b(?:changes to|plan for|value for|state for) `?({ADDRESS})")
# Where an attribute is named apart from the message: in the provider's wrapping, or after much stock text.
_WRAPPED_ATTRIBUTE = re.compile(
    r'`([a-z_.\d]+)`|parsing segment "(\w+)"|\b(?:setting|flattening) ([a-z]+_[a-z_]+)'
)
_LATER_ATTRIBUTE = re.compile(
    rf'\bPath: ([a-z][^\s"]*)|AttributeName\("(\w+)"\)|\bvalue for {ADDRESS}\.([\w.\[\]"]*\w)| Field:(\w+) '
    r'|"field": ?"([^"]+)"|not found in (?:struct|object): (\w+)'
)
_INDEX = re.compile(r"\[[^\]]*\]?")
_OWN_MACHINE = re.compile(r"localhost|127\.0\.0\.1|\[::1\]")
_QUOTED_NAME = re.compile(r"""["(']([\w.-]+)[")']""")
_DOING = re.compile(r"(?i)\b(creat|updat|delet|read|retriev|import)(?:e|ing)?\b(?! or editing)")
_DEEDS = {"creat": "writ", "updat": "writ", "retriev": "read"}
_COLLECTION = re.compile(r"/([A-Za-z]+s)/[^/\s]+(?:\s|$)")
_BOUNDS = re.compile(r"(?<=out of range) .*")
_CLOSURE = re.compile(r"(?:\.func\d+|\.\d+|\[\.\.\.\])+$")


def crash_signature(crash: Crash) -> Signature | None:
    """The top provider function with the panic's message. None if it passes through no provider's own code."""
    if crash.frame is None:
        return None
    package, _, function = _CLOSURE.sub("", crash.frame.function).partition(".")
    message = _BOUNDS.sub("", crash.message)
    if not message.startswith(("runtime error", "interface conversion")):
        message = next((sentence.text for sentence in masked_sentences(crash.message, set())), GAP)
    words = tuple(re.findall(r"\w+", message.lower().removeprefix("runtime error")))
    # Providers began as one package, and a function kept its name when it moved to its service's.
    is_root = package in (*crash.frame.provider.split("-"), crash.frame.provider)
    codes = (("function", function),) if is_root else (("function", function), ("package", package))
    return Signature(words, message, "panic", codes=codes)


def named_resource(error: ErrorMessage) -> str | None:
    """The resource type that the error itself names, or `provider` for an error in a provider's block."""
    if not error.address and (address := _ADDRESS.search(error.text)):
        return ErrorMessage("", 0, address[1]).resource_type
    return error.resource_type or ("provider" if 'with provider["' in error.text else None)


def error_signature(
    error: ErrorMessage,
    resource: Callable[[bool], str | None] = lambda _: None,
    names: Set[str] = frozenset(),
) -> Signature | None:
    """None for an error that says nothing of its cause. `names` are words that the reporter uses as names.

    `resource` gives the resource's type. It is told whether the signature needs one, as finding it may be costly.
    """
    if changed := "new value" in error.text and _NEW_VALUE.search(error.text):
        return _inconsistency(changed, resource(True))
    inner = unwrap(error)
    sentences = _sentences(inner, names)
    count = next((n for n in range(1, len(sentences)) if _rare(sentences[:n]) >= _BRIEF), len(sentences))
    template = f" {GAP} ".join(sentence.text for sentence in sentences[:count])
    words, codes = _words(sentences[:count]), inner.codes | _attribute(error, inner)
    weight = _rare(sentences[:count]) + 2 * bool(precise_code(codes.items())) + ("attribute" in codes)
    if _says_nothing(template, words, weight, codes):
        return _failed_step(error, template, resource)
    if "number" in codes and _REFUSAL.search(template) and not _rare(sentences):
        # A bare refusal with a number of its own recurs as one error, but its causes differ.
        return Signature(words, template, inner.lead, codes=(("number", codes["number"]),), generic=True)
    if weight < _BRIEF:
        codes |= _circumstances(inner)
    else:
        # APIs change the status of an error, and keep its words.
        codes.pop("status", None)
    if template.endswith("connection refused"):
        codes["host"] = "local" if _OWN_MACHINE.search(error.text) else "remote"
    weight += len(words) // 10
    said_of_any = _SAID_OF_ANY.search(template) or _TERRAFORMS_HEADING.match(error.text)
    generic = weight < _BRIEF or not words or bool(said_of_any) or codes.get("host") == "remote"
    # A tail has lost the heading that may make the whole error generic.
    needs_resource = generic or weight < _DISTINCTIVE or "Error" not in error.text
    return Signature(
        words,
        template,
        inner.lead,
        rest=_words(sentences[count:]),
        details=tuple(word[1:].lower() for each in sentences for word in each.words if word[0] == DETAIL),
        codes=tuple(codes.items()),
        resource=resource(needs_resource),
        generic=generic,
        brief=weight < _DISTINCTIVE,
    )


def wording_of(error: ErrorMessage) -> Signature:
    """An error's code and first sentence, even if they say nothing, for a pattern to be drafted from."""
    inner = unwrap(error)
    first = _sentences(inner, frozenset())[:1]
    return Signature(_words(first), first[0].text if first else "", inner.lead)


def _sentences(inner: Unwrapped, names: Set[str]) -> list[Sentence]:
    """The message's sentences, less a summary such as "Unsupported argument", which people often leave out."""
    sentences = masked_sentences(inner.message, {*names, *_QUOTED_NAME.findall(inner.wrapping)})
    has_summary = len(sentences) > 1 and inner.message.startswith(f"{sentences[0].text} {BREAK}")
    if has_summary and len(sentences[0].words) <= 6 and _rare(sentences[:1]) < _DISTINCTIVE:
        return sentences[1:]
    return sentences


def _says_nothing(template: str, words: Sequence[str], weight: int, codes: dict[str, str]) -> bool:
    if _SAYS_NOTHING.search(template) or set(words) <= {GAP}:
        return not precise_code(codes.items()) or bool(words and weight <= _DISTINCTIVE)
    if not codes and _ONLY_THE_STEP.fullmatch(template):
        return True
    if weight:
        return False
    return sum(word not in FILLERS for word in words) < 2 or _STOCK_PHRASE.search(template) is not None


def _failed_step(
    error: ErrorMessage, message: str, find_resource: Callable[[bool], str | None]
) -> Signature | None:
    """A timeout or a bare refusal is known by the step that it names, if that is more than handling the resource."""
    ending = "timeout" if _TIMEOUT.search(message) else "refused" if _REFUSAL.search(message) else ""
    if not (ending or _ONLY_THE_STEP.fullmatch(message)):
        return None
    step = masked_sentences(first_wrapper(error) if ending else message, set())[:1]
    written = [word.strip("`") for sentence in step for word in sentence.text.split()]
    rare = rare_words(word for word in written if word.isalpha() and word.islower())
    if not rare or not (resource := find_resource(True)):
        return None
    own = resource.replace("_", "")
    if sum(word.removesuffix("s") not in own for word in rare) < (1 if ending == "timeout" else 2):
        return None
    return Signature(_words(step), step[0].text, codes=(("ending", ending),), resource=resource, generic=True)


def _inconsistency(changed: re.Match[str], resource: str | None) -> Signature:
    """Terraform's complaint of a provider's result is known by its attribute, whatever the values were."""
    opening = f"{changed[0].partition(' new value')[0]} new value"
    if changed["path"]:
        template, subject = _INDEX.sub(GAP, changed[0]), _INDEX.sub("", changed["path"]).lstrip(".")
    else:
        template, subject = f"{opening} {GAP} was present", "root"
    return Signature(
        (*opening.split(), subject), template, details=(subject,), resource=resource, generic=True
    )


def _attribute(error: ErrorMessage, inner: Unwrapped) -> dict[str, str]:
    found = _WRAPPED_ATTRIBUTE.search(inner.wrapping) or _LATER_ATTRIBUTE.search(error.text[:3000])
    return {"attribute": _INDEX.sub("", found[found.lastindex or 0])} if found else {}


def _circumstances(inner: Unwrapped) -> dict[str, str]:
    """For a message as bare as "not found": what was being done, and to which kind of object."""
    doing, collection = _DOING.search(inner.wrapping), _COLLECTION.search(inner.message)
    found = {
        "doing": doing and _DEEDS.get(doing[1].lower(), doing[1].lower()),
        "object": collection and collection[1],
    }
    return {kind: value for kind, value in found.items() if value}


def _words(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """People add and drop quotation marks, so a detail is compared as any other word is."""
    words = [word.removeprefix(DETAIL) for sentence in sentences for word in sentence.words]
    # A value may be rejected for its case alone.
    pairs = zip(["", *words], words, strict=False)
    return tuple(word if before == "got" else word.lower() for before, word in pairs)


def _rare(sentences: Sequence[Sentence]) -> int:
    return len(rare_words(word for sentence in sentences for word in sentence.words))
