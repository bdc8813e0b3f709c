"""Reads a provider's docs: which page is for which resource, and the arguments that a page lists.

Pages are lists written by hand, each provider in its own style, or the "Schema" section of tfplugindocs.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from heapq import nlargest

from bot.reading.rejections import Mode

# The longest real pages have about half as many lines. They bound the time that a page can take.
MAX_LINES = 12_000
MAX_LINE = 4000

_FOLDERS: dict[str, Mode] = {
    "r": "resource",
    "resources": "resource",
    "d": "data",
    "data-sources": "data",
    "ephemeral-resources": "ephemeral",
}
_PAGE_PATH = re.compile(
    r"(?P<folder>(?:website/)?docs/(?P<kind>[a-z-]+)/)(?P<stem>[\w.-]+?)(?P<ending>(?:\.html?)?\.(?:md|markdown)|\.html)",
    re.ASCII,
)
_UPGRADE_GUIDE = re.compile(
    r"(?:version|v)?[-_]?(\d{1,3})(?:\.0){0,2}[-_]upgrade|upgrad\w*[-_](?:to[-_])?v?(\d{1,3})\b"
)
_SHARED_IAM = re.compile(r"(?<=_iam)_(?:member|binding|policy|audit_config)$")

_FENCED = re.compile(
    r"^[ \t]{0,8}(```|~~~)[^`\n]*\n(?:(?![ \t]{0,8}\1|##+ Argument)[^\n]*\n)*+(?:[ \t]*\1+$)?", re.M
)
_HEADING = re.compile(r"(#{1,6}) *([^#]*)")
_RULE = re.compile(r"(?:[-*_] ?){3,}\s*")
_WORD = r"[a-z][a-z0-9_]*"
_PATH = rf"{_WORD}(?:[./](?:{_WORD}|\d|[#*]))*"
_ANCHOR = r"(?:<a[ ][^<>]*>(?:</a>)?[ ]?)?"
_ITEM = re.compile(
    rf"""(?P<indent>[ \t]*)(?P<bullet>[*+|-][ \t]*)?{_ANCHOR}
        (?: (?P<quoted>(?:[*\[]{{0,2}}`[ ]?{_PATH}:?[ ]?`[*\]]{{0,2}}(?:\([#][^)]*\))?
                        (?:,[ ]|[ ]?/[ ]?|[ ]or[ ])?){{1,12}})
          | [*`]{{0,2}}(?P<bare>{_PATH})[*`']{{0,2}}(?=[ :–-]{{1,4}}\((?i:optional|required)) )""",
    re.VERBOSE,
)
_TAGS = re.compile(r"[ :–-]*\(((?:[^()]|\([^()]*\))*)\)")
_TAGS_BELOW = re.compile(r"(?<=` -) *\n +(?=\()")
_SETTABLE = re.compile(r"\b(?:optional|required)\b", re.IGNORECASE)
_READ_ONLY = re.compile(r"\b(?:output|computed|read-only)\b", re.IGNORECASE)
_BETA = re.compile(r"\[Beta\]|[(,] ?Beta(?: only)?[,)]", re.IGNORECASE)
_BETA_BANNER = re.compile(r"(?:resources?|data ?sources?) (?:is|are) (?:currently )?in beta\b", re.IGNORECASE)
_OUTPUTS = re.compile(r"attribute|export|output|read-only", re.IGNORECASE)
_INPUTS = re.compile(r"argument|required|optional|schema|parameter", re.IGNORECASE)
_NO_LISTS = re.compile(r"import|example|usage|api providers", re.IGNORECASE)
_BLOCK_INTRO = re.compile(
    r"""(?!If\b|When\b|\W*Note).{0,400}?
        \b(?:support(?:s|ed)?|contains?|exports?|accepts?|consists?|requires?|following|includes?|provides?|has|have)\b
        (?:.{0,200}:\**(?:[ ]\(.*)?|\.?)$""",
    re.VERBOSE,
)
_LIST_INTRO = re.compile(r"\b(?:following|these) (?:[\w-]+ )?arguments\b", re.IGNORECASE)
_EXPORTS = re.compile(r"\bexport(?:s|ed)\b")
_NOTE = re.compile(r"\s*[~!-]>")


@dataclass(frozen=True, slots=True)
class Contents:
    """The docs' files at one release. `pages` is by mode and type, and `guides` by major version."""

    pages: dict[tuple[Mode, str], str]
    guides: dict[int, str]

    def page_for(self, mode: Mode, type: str) -> str | None:
        return self.pages.get((mode, type)) or self.pages.get((mode, _SHARED_IAM.sub("", type)))

    def types(self, mode: Mode) -> set[str]:
        """The types that the pages are named for."""
        names = {name for kind, name in self.pages if kind == mode}
        shared = {name for name in names if name.endswith("_iam")}
        return (names - shared) | {
            f"{name}_{each}" for name in shared for each in ("member", "binding", "policy")
        }

    def nearest_pages(self, mode: Mode, type: str) -> list[tuple[str, str]]:
        """The two most similar types, with their pages. One page in a hundred is not named for its type."""
        words = set(type.split("_"))
        names = [name for kind, name in self.pages if kind == mode]
        names = nlargest(50, names, key=lambda name: len(words & set(name.split("_"))) - name.count("_") / 10)
        similar = get_close_matches(_SHARED_IAM.sub("", type), names, 2, 0.75)
        shortened = [name for name in names if name == type.rpartition("_")[0]]
        return [(name, self.pages[mode, name]) for name in list(dict.fromkeys([*shortened, *similar]))[:2]]

    def path_like_others(self, mode: Mode, type: str) -> str | None:
        """Where this release would keep the type's page, going by where it keeps the others."""
        others = [(name, path) for (kind, name), path in self.pages.items() if kind == mode]
        if not others:
            return None
        name, path = others[len(others) // 2]
        stem = _SHARED_IAM.sub("", type).partition("_")[2]
        before, _, after = path.rpartition(name.partition("_")[2] + ".")
        return f"{before}{stem}.{after}" if before else None


def read_contents(paths: Iterable[str], prefix: str) -> Contents:
    """Sorts the docs' files. `prefix` begins each type of this provider, and may be left out of a file's name."""
    contents = Contents({}, {})
    for found in filter(None, map(_PAGE_PATH.fullmatch, paths)):
        stem = found["stem"].replace("-", "_")
        if mode := _FOLDERS.get(found["kind"]):
            stem = re.sub(r"^data_?source_", "", stem) if mode == "data" else stem
            contents.pages[mode, f"{prefix}_{stem.removeprefix(f'{prefix}_')}"] = found[0]
        elif found["kind"] == "guides" and (guide := _UPGRADE_GUIDE.match(stem)):
            contents.guides[int(guide[1] or guide[2])] = found[0]
    return contents


@dataclass(slots=True)
class DocumentedArgument:
    """An argument or block that a page lists. `parents` names the blocks that hold it, "" being the top."""

    name: str
    parents: tuple[str, ...]
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.lines).replace("\\", "").split())

    @property
    def beta(self) -> bool:
        return _BETA.search(self.text, 0, len(self.name) + 90) is not None

    def quotes(self, value: str) -> bool:
        return re.search(rf"[`\"'*]{re.escape(value)}[`\"'*]", self.text) is not None

    def allows(self, value: str) -> bool:
        """Whether its description names this value. A plain word counts only in quotes."""
        if value.isalpha() and value[1:].islower():
            return self.quotes(value)
        return re.search(rf"(?<![\w./-]){re.escape(value)}(?![\w/-]|\.\w)", self.text) is not None


class Page:
    """One resource's page, parsed when it is first asked about."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @property
    def banners(self) -> list[str]:
        """The paragraphs above the first section."""
        return [" ".join(each.split()) for each in self.text.partition("\n## ")[0][:MAX_LINE].split("\n\n")]

    @cached_property
    def beta(self) -> bool:
        """Whether a banner says that the whole resource is in beta."""
        return _BETA_BANNER.search(self.text.partition("\n## ")[0]) is not None

    @property
    def is_generated(self) -> bool:
        return "\n## Schema" in self.text

    @cached_property
    def arguments(self) -> list[DocumentedArgument]:
        return list(_ArgumentReader().read(self.text))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(argument.name for argument in self.arguments)

    @property
    def is_readable(self) -> bool:
        """Whether it has any list that this module understands."""
        return bool(self.arguments) or any(
            _ITEM.match(line) for line in without_examples(self.text).split("\n") if "`" in line
        )

    @cached_property
    def blocks(self) -> frozenset[str]:
        """The blocks whose arguments it lists under their own names."""
        return self.names & {parent for argument in self.arguments for parent in argument.parents}

    def named(self, name: str) -> list[DocumentedArgument]:
        if name != "timeouts" and name not in self.text:
            return []
        return [argument for argument in self.arguments if argument.name == name]

    def is_placed(self, argument: DocumentedArgument) -> bool:
        """Whether the page puts it at the top level, or in blocks that it lists by those names."""
        return set(argument.parents) <= self.blocks | {""}

    def may_hold(self, argument: DocumentedArgument, block: str | None) -> bool:
        """False only if the page surely puts the argument elsewhere than in this block."""
        if block is None or block in argument.parents or not self.is_placed(argument):
            return True
        return bool(block) and block not in self.blocks and "" not in argument.parents

    def declares(self, type: str) -> bool:
        """Whether an example has a block of this type."""
        return re.search(rf'(?:resource|data|ephemeral) "{re.escape(type)}"', self.text) is not None

    def mentions(self, word: str) -> bool:
        pattern = rf"{re.escape(word)}(?<!\w.{{{len(word)}}})(?!\w)"
        return re.search(pattern, self.text.replace("\\_", "_")) is not None


class _ArgumentReader:
    """Walks a page line by line, knowing which block it is in, and whether that lists inputs or outputs."""

    def __init__(self) -> None:
        self._section_is_input = self._is_input = False
        self._parents: tuple[str, ...] = ("",)
        # The items that the next one may stand under, each with its indent.
        self._open: list[tuple[int, DocumentedArgument, bool]] = []
        self._described: list[DocumentedArgument] = []

    def read(self, text: str) -> Iterator[DocumentedArgument]:
        after_blank = True
        for whole in _TAGS_BELOW.sub(" ", without_examples(text)).split("\n"):
            line = whole[:MAX_LINE].rstrip()
            if heading := _HEADING.match(line):
                yield from self._heading(len(heading[1]), heading[2].strip())
            elif _RULE.fullmatch(line):
                self._enter(("",))
            elif (item := _ITEM.match(line)) and (item["bullet"] or _TAGS.match(line, item.end())):
                yield from self._item(item, line)
            elif _NOTE.match(line):
                self._described = []
            elif line and not ((after_blank or line.endswith(":")) and self._paragraph(line, after_blank)):
                for argument in self._described:
                    argument.lines.append(line)
            after_blank = not line

    def _enter(self, parents: tuple[str, ...]) -> None:
        self._parents, self._open, self._described = parents, [], []

    def _heading(self, level: int, title: str) -> Iterator[DocumentedArgument]:
        names = _names_in(title) or tuple(re.findall(rf"^(?:{_WORD}\.)*({_WORD})(?: [Bb]lock)?:?$", title))
        words = re.sub("`[^`]*`", "", title)
        is_output = bool(_OUTPUTS.search(words)) and "argument" not in words.lower() and not _is_name(title)
        if title.lower().startswith("timeout"):
            self._enter(("timeouts",))
            self._is_input = True
            yield DocumentedArgument("timeouts", ("",))
        elif level <= 2 and not names:
            self._enter(("",))
            self._section_is_input = self._is_input = level == 2 and not (
                is_output or _NO_LISTS.search(words)
            )
        elif names or not (is_output or _INPUTS.match(words)):
            self._enter(names or (re.sub(r" (?:block|configuration)$", "", words.lower()).replace(" ", "_"),))
            self._is_input = self._section_is_input and not is_output
        else:
            self._enter(self._parents)
            self._is_input = not is_output

    def _paragraph(self, line: str, after_blank: bool) -> bool:
        """Follows a line that introduces a list. False if it only goes on describing an argument."""
        if line.startswith("  ") and self._described:
            return False
        names, exports = _names_in(line), _EXPORTS.search(line) is not None
        if line in ("Required:", "Optional:", "Read-Only:"):
            self._enter(self._parents)
            self._is_input = line != "Read-Only:"
        elif names and (after_blank or " block" in line) and _BLOCK_INTRO.match(line):
            self._enter(names)
            self._is_input = self._section_is_input and not exports
        elif after_blank and not names and (_LIST_INTRO.search(line) or (exports and line.endswith(":"))):
            self._enter(self._parents)
            self._is_input = not exports
        else:
            return False
        return True

    def _item(self, item: re.Match[str], line: str) -> Iterator[DocumentedArgument]:
        indent = len(item["indent"].expandtabs(4))
        while self._open and self._open[-1][0] + 1 >= indent:
            self._open.pop()
        parents, is_input = self._parents, self._is_input
        if self._open:
            _, above, is_input = self._open[-1]
            parents = (above.name,)
            # It may as well be one of the values of the item above.
            above.lines.append(line)
        tags = found[1][:60] if (found := _TAGS.match(line, item.end())) else ""
        is_input = bool(_SETTABLE.search(tags)) or (is_input and not _READ_ONLY.search(tags))
        self._described = []
        for path in re.findall(_PATH, re.sub(r"\(#[^)]*\)| or ", " ", item["quoted"] or item["bare"])):
            *outer, last = re.findall(rf"{_WORD}(?:/{_WORD})*", path)
            self._described += [
                DocumentedArgument(name, tuple(outer[-1:]) or parents, [line]) for name in last.split("/")
            ]
        self._open.append((indent, self._described[0], is_input))
        if is_input:
            yield from self._described


def without_examples(text: str) -> str:
    """The Markdown less its fenced code. A fence that is left open ends at the list of arguments."""
    lines = text.replace("\r\n", "\n").split("\n", MAX_LINES)[:MAX_LINES]
    return _FENCED.sub("", "\n".join([*lines, ""]))


def _is_name(title: str) -> bool:
    return re.fullmatch(_WORD, title) is not None


def _names_in(line: str) -> tuple[str, ...]:
    """The last part of each name that the line has in code or in bold."""
    paths = re.findall(rf"(?:`|\*\*)({_PATH})(?:`|\*\*)", line)
    return tuple(re.findall(_WORD, path)[-1] for path in paths)
