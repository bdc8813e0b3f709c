"""Reads the errors in which Terraform refuses a name or a value that the provider's schema lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.reading.errors import ADDRESS, ErrorMessage
from bot.reading.hcl.configuration import Configuration, type_of
from bot.reading.hcl.parser import Block

Mode = Literal["resource", "data", "ephemeral"]
Subject = Literal["argument", "block", "type", "value"]

_MAX_BLOCKS = 200
_LONGEST_PATH = 1000

_TYPE = r"[a-z][a-z0-9]{0,30}_[\w-]{1,120}"
_NAME = re.compile(
    r"""(?:(?P<argument>(?:An[ ])?argument[ ]named)|Blocks[ ]of[ ]type)
            [ ]\W?(?P<name>[\w-]{1,120})\W?[ ](?:is|are)[ ]not[ ]expected[ ]here
      | No[ ]argument[ ]or[ ]block[ ]type[ ]is[ ]named[ ]"(?P<in_json>[\w-]{1,120})"
      | :[ ]invalid[ ]or[ ]unknown[ ]key:[ ](?P<key>[\w-]{1,120})""",
    re.VERBOSE | re.ASCII,
)
# An error that was pasted only as far as its line of source.
_CUT_OFF = re.compile(
    r"""Unsupported[ ](?:(?P<argument>argument)|block[ ]type)[ ]on[ ].{1,400}?:[ ]\d+:[ ]
        (?:dynamic[ ]")?(?P<name>[\w-]{1,120})"?[ ]?[={]""",
    re.VERBOSE | re.ASCII,
)
_UNKNOWN_TYPE = re.compile(
    rf"""[Pp]rovider[ ](?:(?P<provider>\S{{1,120}})[ ])?does(?:[ ]not|n't)[ ]support[ ]
        (?P<mode>resource|data[ ]source|ephemeral[ ]resource)(?:[ ]type)?:?[ ]\W?(?P<type>{_TYPE})[\"]?""",
    re.VERBOSE | re.ASCII,
)
_ONE_OF = re.compile(r"be one of:? \[")
_VALUE_OF = r"""(?:(?:expected[ ]"?|")(?P<path>[\w.]{1,200}+)"?[ ](?:to|must)[ ]
                  | Attribute[ ](?P<typed_path>[a-z][\w.]*+(?:\[.*?)?)[ ][Vv]alue[ ]must[ ])"""
_BEFORE_ONE_OF = re.compile(f"{_VALUE_OF}$", re.VERBOSE | re.ASCII)
_VALUE = re.compile(
    rf"""(?>{_VALUE_OF}be[ ]one[ ]of:?[ ]\[(?P<allowed>.*?)\],[ ]got:?[ ])
        (?:"(?P<quoted>[^"]{{1,100}})"
          | (?P<bare>\S.{{0,99}}?)(?=[ ]with[ ]{ADDRESS}|[ ]on[ ]\S+[ ]line[ ]\d|[ ]Error:|$))""",
    re.VERBOSE | re.ASCII,
)
# Words of which each match of a pattern has one, and which are far quicker to seek.
_CUES = {
    _UNKNOWN_TYPE: [" support "],
    _NAME: ["not expected here", "is named", "unknown key"],
    _CUT_OFF: ["Unsupported "],
}
_PLACE = re.compile(
    rf"""\bline[ ]\d+,[ ]in[ ]
        (?:(?P<mode>resource|data|ephemeral)[ .]"?(?P<type>{_TYPE})"?[ .]"?(?P<label>[\w-]*)|[a-z]+)""",
    re.VERBOSE | re.ASCII,
)
_SUGGESTION = re.compile(r'Did you mean "([\w-]{1,120})"\?', re.ASCII)
_INDEX = re.compile(r"\[.*\](?=\.\w+$)|\[[^\]]*\]|\.\d+(?=\.|$)")
_EXPRESSION_END = r"(?= An argument named | ├| Error: |$)"


@dataclass(frozen=True, kw_only=True, slots=True)
class Rejection:
    """What the schema lacks: the `type` itself, an argument or block in it, or an argument's `value`.

    `parent` is the block around the name: "" at the top level, and None if the issue does not show it.
    `provider` is the NAMESPACE/NAME or the NAME that the issue gives for it. `suggestion` is Terraform's.
    """

    subject: Subject
    mode: Mode
    type: str
    name: str = ""
    parent: str | None = None
    value: str = ""
    allowed: tuple[str, ...] = ()
    provider: str = ""
    suggestion: str = ""

    @property
    def word(self) -> str:
        """The one word that was refused."""
        return self.value or self.name or self.type

    @property
    def prefix(self) -> str:
        return self.type.partition("_")[0]


def refusal_in(error: ErrorMessage) -> re.Match[str] | None:
    """The sentence in which an error refuses a name or a value."""
    text = error.text
    patterns = (pattern for pattern, cues in _CUES.items() if any(map(text.__contains__, cues)))
    if found := next(filter(None, (pattern.search(text) for pattern in patterns)), None):
        return found
    # Only the first list is tried, which keeps the time linear.
    listed = _ONE_OF.search(text) if "], got" in text else None
    start = listed and _BEFORE_ONE_OF.search(text, max(listed.start() - _LONGEST_PATH, 0), listed.start())
    return _VALUE.match(text, start.start()) if start else None


def is_outside_a_resource(error: ErrorMessage, found: re.Match[str]) -> bool:
    """Whether the error places the refused name in a module call or another block that has no schema."""
    place = None if found.re is _UNKNOWN_TYPE else _PLACE.search(error.text)
    return place is not None and not place["type"]


def read_rejection(
    error: ErrorMessage, found: re.Match[str], configuration: Configuration
) -> Rejection | None:
    """What a refusal is about. None outside a resource, and for a block written as an argument or the reverse."""
    text = error.text
    suggestion = suggested[1] if (suggested := _SUGGESTION.search(text, found.end())) else ""
    if found.re is _UNKNOWN_TYPE:
        provider = "/".join((found["provider"] or "").strip('"').removeprefix("provider.").split("/")[-2:])
        mode = _mode(found["mode"].split()[0])
        return Rejection(
            subject="type", mode=mode, type=found["type"], provider=provider.lower(), suggestion=suggestion
        )
    if "Did you mean to define" in text or is_outside_a_resource(error, found):
        return None
    if found.re in (_NAME, _CUT_OFF):
        subject: Subject = "block" if found["name"] and not found["argument"] else "argument"
        name = found["name"] or found["in_json"] or found["key"]
        rejection = Rejection(subject=subject, mode="resource", type="", name=name, suggestion=suggestion)
    else:
        *parents, name = _INDEX.sub("", found["path"] or found["typed_path"]).split(".")
        rejection = Rejection(
            subject="value",
            mode="resource",
            type="",
            name=name,
            # Inside a block, some validators are told only the last part of the path.
            parent=parents[-1] if parents else None,
            value=found["quoted"] or found["bare"],
            allowed=tuple(re.findall(r'"+([^"]+)"+(?:,? |$)', found["allowed"]) or found["allowed"].split()),
        )
    return _placed(rejection, error, configuration)


def written_value(error: ErrorMessage, name: str) -> str | None:
    """What the argument is set to, in the line of source that the error quotes."""
    found = re.search(rf"\d: {re.escape(name)} ?= ?(.{{1,200}}?){_EXPRESSION_END}", error.text)
    return found[1] if found else None


def _mode(word: str) -> Mode:
    return "data" if word == "data" else "ephemeral" if word == "ephemeral" else "resource"


def _placed(rejection: Rejection, error: ErrorMessage, configuration: Configuration) -> Rejection | None:
    """The rejection with its resource, from the error or else from the one block that has the name."""
    place = _PLACE.search(error.text)
    holders = [
        (block, parent)
        for block in configuration.blocks[:_MAX_BLOCKS]
        for parent in _parents(block, rejection.name, "")
    ]
    if place:
        mode, type, label = place["mode"], place["type"], place["label"]
    elif error.block_address:
        mode, type, label = f"resource.{error.block_address}".split(".")[-3:]
    elif len({(block.type, block.labels[:1]) for block, _ in holders}) == 1 and holders[0][0].labels[1:]:
        mode, (type, label) = holders[0][0].type, holders[0][0].labels[:2]
    else:
        return None
    if not re.fullmatch(_TYPE, type):
        return None
    holders = [each for each in holders if (each[0].type, *each[0].labels) == (mode, type, label)]
    # An excerpt may leave out the blocks around a name.
    parents = {parent if parent or block.whole else None for block, parent in holders}
    chosen = holders[0][0].argument("provider") if holders else None
    return replace(
        rejection,
        mode=_mode(mode),
        type=type,
        parent=parents.pop() if len(parents) == 1 and rejection.parent is None else rejection.parent,
        provider=chosen.source.strip('"').partition(".")[0][:40] if chosen else "",
    )


def _parents(block: Block, name: str, own_name: str) -> Iterator[str]:
    """The name of each block in which `name` is set."""
    if block.argument(name):
        yield own_name
    for inner in block.blocks:
        if type_of(inner) == name:
            yield own_name
        is_content = block.type == "dynamic" and inner.type == "content"
        yield from _parents(inner, name, own_name if is_content else type_of(inner))
