"""Finds Go panics in an issue, each with the provider's own top frame."""

import re
from dataclasses import dataclass
from itertools import islice

from bot.reading.layout import BARRIER
from bot.reading.passage import Lines

MAX_CRASHES = 8
MAX_TRACE = 20_000

# Stands for a line end that JSON or a log wrote as two characters, so that offsets and lines stay.
_BREAK = "\v"
_ESCAPED = re.compile(r"\\{1,4}[ntr]")
_PANIC = re.compile(rf"\b(?:panic|fatal error): (?P<message>[^\n{BARRIER}{_BREAK}]{{1,300}})")
_MESSAGE_END = re.compile(r" ?(?:\[recovered|\[signal |goroutine \d|`|\"?,? ?\"?@?timestamp[=\"])")
_GO_RUNTIME = re.compile(r"runtime error: |interface conversion: |concurrent map |assignment to entry in nil")
_PLUGIN = re.compile(
    r"terraform-provider-(?P<name>[a-z0-9-]{1,40})_v(?P<version>\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[a-z0-9.]{1,20})?)"
)
_TRACE = re.compile(
    r"""(?P<goroutine>\bgoroutine[ ]\d++[ ][^\[\n]{0,60}+\[)
      | (?P<unwound>(?<![\w./])panic\((?:\{?0x|\.\.\.))
      | (?P<origin>\bcreated[ ]by[ ])
      | (?<![\w./@+~%:-])(?:
            (?P<file>(?:[A-Za-z]:)?[\w./@+~!-]{1,400}+(?<=\.go)):(?P<line>\d{1,6})\b
          | (?P<package>(?:[\w.~%-]{1,80}+/){1,20}+[\w%-]{1,80}+)
            \.(?P<function>(?:\(\*\w++(?:\[\.\.\.\])?\)|\[\.\.\.\]|[\w.]){1,300}+)(?=\()
        )""",
    re.VERBOSE | re.ASCII,
)
# The last folder of this name is the repository's root: a build machine's own folders may repeat it.
_IN_PROVIDER = re.compile(
    r"(?:.*/)?terraform-provider-(?P<name>[a-z0-9-]+)(?:/v\d+)?(?P<pinned>@[^/]*)?(?:/(?P<path>.*))?"
)


@dataclass(frozen=True, kw_only=True, slots=True)
class Frame:
    """A call in a provider's own code.

    `function` has its package's last name, as in `cdn.expandFilters`. `path` starts at the repository's
    root; it and `line` are None where the trace does not show them.
    """

    provider: str
    function: str
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Crash:
    """A panic, on `line` of the issue. `frame` is None if it passes through no provider's own code.

    `version` is the one in the name of that provider's plugin, where the issue shows it.
    """

    message: str
    line: int
    frame: Frame | None = None
    version: str | None = None


def find_crashes(text: str) -> tuple[Crash, ...]:
    """The crashes in an issue's cleaned text, those with a provider's frame first."""
    if "panic: " not in text and "fatal error: " not in text:
        return ()
    text = _ESCAPED.sub(lambda escape: (_BREAK if escape[0][-1] == "n" else " ").ljust(len(escape[0])), text)
    panics = list(islice(_PANIC.finditer(text), MAX_CRASHES))
    lines = Lines(text)
    crashes: dict[tuple[str, Frame | None], Crash] = {}
    for panic, end in zip(panics, [*(each.start() for each in panics[1:]), len(text)], strict=False):
        message = " ".join(_MESSAGE_END.split(panic["message"])[0].split())
        trace = text[panic.start() : min(end, panic.start() + MAX_TRACE)]
        if not (_GO_RUNTIME.match(message) or "goroutine " in trace or ".go:" in trace):
            continue
        frame = _top_frame(trace)
        version = _plugin_version(text, panic.start(), frame.provider) if frame else None
        crash = Crash(message=message, line=lines.at(panic.start()), frame=frame, version=version)
        crashes.setdefault((message, frame), crash)
    return tuple(sorted(crashes.values(), key=lambda crash: crash.frame is None))


def _top_frame(trace: str) -> Frame | None:
    """The first frame of a provider in the goroutine that panicked."""
    tokens: list[re.Match[str]] = []
    goroutines = 0
    for token in _TRACE.finditer(trace):
        goroutines += bool(token["goroutine"])
        if goroutines > 1 or token["origin"]:
            break
        # What stands above `panic(...)` ran afterwards, in a deferred call.
        tokens = [] if token["unwound"] else [*tokens, token]
    for call, following in zip(tokens, [*tokens[1:], None], strict=False):
        package = _IN_PROVIDER.fullmatch(call["package"] or "")
        if package and "vendor" not in (package["path"] or "").split("/"):
            return _frame(call, package, following if following and following["file"] else None)
    return None


def _frame(call: re.Match[str], package: re.Match[str], place: re.Match[str] | None) -> Frame:
    provider = package["name"]
    function = f"{call['package'].rpartition('/')[2]}.{call['function']}"
    file = _IN_PROVIDER.fullmatch(place["file"]) if place else None
    # A provider that another program holds as a pinned library is not at the reporter's release.
    if not place or (file and file["pinned"]):
        return Frame(provider=provider, function=function)
    in_package = f"{package['path'] or ''}/{place['file'].rpartition('/')[2]}".lstrip("/")
    # An inlined call is named for its caller's package, so the file's own path counts first.
    path = file["path"] if file and file["path"] and not place["file"].endswith(in_package) else in_package
    return Frame(provider=provider, function=function, path=path, line=int(place["line"]))


def _plugin_version(text: str, offset: int, provider: str) -> str | None:
    """The version of the plugin that is named last before the panic, or else first after it."""
    plugins = [each for each in islice(_PLUGIN.finditer(text), 2000) if each["name"] == provider]
    before = [each for each in plugins if each.start() < offset]
    return before[-1]["version"] if before else plugins[0]["version"] if plugins else None
