"""Reads what a provider's upgrade guides and changelog say about one rejected name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.reading.provider_docs import MAX_LINE, without_examples
from bot.reading.rejections import Rejection

# Far more mentions of one name in one resource than a real guide or changelog has.
_MOST_MENTIONS = 200

_HEADING = re.compile(r"(#{1,6}) ")
_STATEMENT_START = re.compile(r"\n(?=[ \t]*(?:\n|[*+-] |#))|(?<=\n\n)")
_CODE = re.compile(r"`([^`]{1,200})`")
_NAME = re.compile(r"[a-z][a-z0-9_]*(?:\.[a-z0-9_]+)*")
_DATA_SOURCE = re.compile(r"data.?source", re.IGNORECASE)
_GONE = re.compile(
    r"\b(?:removed|renamed|replaced|superseded|moved|dropped|is now an?(?= `)"
    r"|no longer (?:supported|available|exists?|accepted))\b",
    re.IGNORECASE,
)
_GONE_BEFORE_NAME = re.compile(
    r"\b(?:remov(?:ed?|al of)|renamed?|no longer (?:accepts|supports))\b"
    r"(?:[ ,]|`[^`]*`|\b(?:the|deprecated|support|for|fields?|property|attributes?|argument|block|values?|and|or)\b)*$",
    re.IGNORECASE,
)
_NOT_THE_NAME = re.compile(r"\b(?:defaults?|validation|not|if)\b|\. ", re.IGNORECASE)
_SUCCESSOR = re.compile(
    r"\b(?:in favou?r of|(?:renamed|moved) to|(?:replaced|superseded) (?:by|with)|is now an?(?= `)"
    r"|use(?= (?:the )?(?:new )?\[?`))\b",
    re.IGNORECASE,
)
_RELEASE = re.compile(r"^#{1,3} \[?v?(\d{1,4}\.\d{1,4}\.\d{1,4})\b(?!-\w*[a-z])", re.MULTILINE)
_ADDS = re.compile(r"\b(?:add|new|support|promot|introduc|expos|allow)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Removal:
    """A note that a name is gone. `successors` are what it names instead, each a type or a dotted path."""

    path: str
    successors: tuple[str, ...]
    renamed: bool = False


def find_removals(guide: str, rejection: Rejection) -> Iterator[Removal]:
    """What an upgrade guide says of the name's removal, from whichever block."""
    if rejection.type not in guide or rejection.word not in guide:
        return
    statements = list(islice(_statements_about(guide, rejection), _MOST_MENTIONS))
    for index, statement in enumerate(statements):
        # A heading often has the name, and the next paragraph or two the rest.
        is_heading = statement.startswith("#")
        following = [each for each in statements[index + 1 : index + 3] if is_heading]
        rest = " ".join(following).partition("# ")[0]
        if rejection.subject == "type":
            titled = (
                is_heading and _names_type(statement, rejection) and not _other_code(statement, rejection)
            )
            lead = _GONE.search(f"{statement} {following[0] if following else ''}") if titled else None
            if lead and not _other_code(lead.string[: lead.start()], rejection):
                yield _removal(rejection.type, f"{statement} {rest}", rejection)
        if (path := _removed_in(statement, rejection)) and "future" not in statement:
            yield _removal(path, f"{statement} {rest}", rejection)


def successors_in(text: str) -> tuple[str, ...]:
    """The names after words such as "in favour of", up to the end of that sentence."""
    found = _SUCCESSOR.search(text)
    sentence = re.split(r"\. |;| - | before | instead", text[found.end() :])[0] if found else ""
    return tuple(dict.fromkeys(name for name in _CODE.findall(sentence) if _NAME.fullmatch(name)))[:4]


def releases_adding(changelog: str, rejection: Rejection, *, with_beta: bool) -> list[str]:
    """The releases whose entries announce the name."""
    return [
        release
        for release, entry in _entries(changelog, rejection)
        if _ADDS.search(entry) and (with_beta or "(beta" not in entry.lower())
    ]


def releases_mentioning(changelog: str, name: str) -> list[str]:
    """The releases whose entries have the name in code, for whichever resource."""
    parts = _RELEASE.split(changelog)
    return [
        release for release, section in zip(parts[1::2], parts[2::2], strict=True) if f"`{name}`" in section
    ]


def releases_removing(changelog: str, rejection: Rejection) -> list[str]:
    """The releases whose entries say that the name is gone."""
    return [
        release
        for release, entry in islice(_entries(changelog, rejection), _MOST_MENTIONS)
        if _removed_in(entry, rejection) and not re.search(r"\bwill\b|future|doc", entry)
    ]


def releases_naming(changelog: str, rejection: Rejection) -> list[str]:
    """The releases with any entry on the name, the newest first."""
    return list(dict.fromkeys(release for release, _ in _entries(changelog, rejection)))


def _entries(changelog: str, rejection: Rejection) -> Iterator[tuple[str, str]]:
    """Each line that names the word and its resource, with its release."""
    if rejection.word not in changelog:
        return
    word = re.compile(rf"(?<![\w-]){re.escape(rejection.word)}(?![\w-])")
    parts = _RELEASE.split(changelog)
    for release, section in zip(parts[1::2], parts[2::2], strict=True):
        for line in section.split("\n") if rejection.word in section else ():
            if word.search(line) and _names_type(line, rejection):
                is_data = _DATA_SOURCE.search(line) is not None
                if is_data == (rejection.mode == "data") or rejection.subject != "type":
                    yield release, line[:MAX_LINE]


def _statements_about(guide: str, rejection: Rejection) -> Iterator[str]:
    """The headings, paragraphs and list items that name the type, or stand under a heading that does."""
    any_type = re.compile(rf"\b{rejection.prefix}_\w")
    headings: dict[int, str] = {}
    for written in _STATEMENT_START.split(re.sub(r"(?m)^(#.*)$", "\\1\n", without_examples(guide))):
        statement = " ".join(written[:MAX_LINE].split())
        if heading := _HEADING.match(statement):
            level = len(heading[1])
            headings = {above: text for above, text in headings.items() if above < level} | {level: statement}
        inner_first = [text for level, text in reversed(headings.items()) if level > 1]
        # "Resource: `x`" is the subject of a heading below it that names its successor too.
        subject = next((text for text in reversed(inner_first) if any_type.search(text)), statement)
        if statement and _names_type(subject, rejection) and _fits_mode(inner_first, rejection):
            yield statement


def _fits_mode(headings: list[str], rejection: Rejection) -> bool:
    for heading in headings:
        words = _CODE.sub("", heading)
        is_data, is_resource = bool(_DATA_SOURCE.search(words)), bool(re.search(r"(?i)\bresources?\b", words))
        if is_data or is_resource:
            return is_data if rejection.mode == "data" else is_resource
    return True


def _removed_in(statement: str, rejection: Rejection) -> str | None:
    """The name as this statement spells it, if the statement says that it is gone."""
    successor = _SUCCESSOR.search(statement)
    for code in islice(_CODE.finditer(statement, 0, successor.start() if successor else len(statement)), 40):
        if code[1] != rejection.word and (rejection.value or not code[1].endswith(f".{rejection.word}")):
            continue
        if rejection.value and rejection.name not in statement:
            continue
        gone = _GONE.search(statement, code.end(), code.end() + 400)
        between = statement[code.end() : gone.start()] if gone else ""
        if rejection.subject == "type" and _other_code(statement[: code.start()] + between, rejection):
            continue
        if (gone and not _NOT_THE_NAME.search(_CODE.sub("", between)) and "value" not in between[10:]) or (
            _GONE_BEFORE_NAME.search(statement[max(code.start() - 300, 0) : code.start()])
        ):
            return code[1]
    return None


def _removal(path: str, text: str, rejection: Rejection) -> Removal:
    successors = tuple(name for name in successors_in(text) if name not in (path, rejection.type))
    return Removal(path, successors, renamed="renamed" in text.lower())


def _names_type(text: str, rejection: Rejection) -> bool:
    return re.search(rf"(?<!\w){re.escape(rejection.type)}(?!\w)", text) is not None


def _other_code(text: str, rejection: Rejection) -> bool:
    """Whether the text has code that is no type, and so speaks of some argument."""
    return any(not code.startswith(f"{rejection.prefix}_") for code in _CODE.findall(text))
