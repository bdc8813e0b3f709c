"""One repository's settings and response files, checked against the limits."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bot.matching.documents import Faulty, YamlFile, as_typed, read_yaml
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    RESPONSE_SUFFIX,
    RESPONSES_DIR,
    SETTINGS_PATH,
    SETTINGS_PATHS,
    is_own_file,
)
from bot.matching.schema import Settings
from bot.model import Fault

_NOT_TEXT = re.compile("[\0\ufffd\ud800-\udfff]")


class Layer:
    """The files of a repository, or of the one that it extends, whose name is then the `prefix` of each path.

    `fatal` faults leave the settings unknown. `responses` has None for a file that cannot be read.
    """

    def __init__(self, files: Mapping[str, str], prefix: str = "") -> None:
        self.files = {path: text for path, text in files.items() if is_own_file(path)}
        self.document = YamlFile(prefix + SETTINGS_PATH, None)
        self.settings: dict[str, Any] = {}
        self.responses: dict[str, str | None] = {}
        self.faults: list[Fault] = []
        self.fatal = list(_over_limits(prefix + RESPONSES_DIR, self.files))
        if self.fatal:
            return
        for name, text in sorted(self.files.items()):
            unreadable = list(_unreadable(prefix + name, text))
            (self.fatal if name in SETTINGS_PATHS else self.faults).extend(unreadable)
            if name.endswith(RESPONSE_SUFFIX):
                self.responses[prefix + name] = None if unreadable else text
        names = [name for name in SETTINGS_PATHS if name in self.files]
        if len(names) > 1:
            problem = f"there is also a {SETTINGS_PATH}"
            self.fatal.append(Fault(path=prefix + names[1], line=1, problem=problem, mend="Keep one of them"))
        if names and not self.fatal:
            try:
                self.document = read_yaml(prefix + names[0], as_typed(self.files[names[0]]))
                self.settings = self.document.validate(Settings).model_dump(exclude_unset=True)
                self.faults += self.document.cut_at_hash()
            except Faulty as faulty:
                self.fatal += faulty.faults


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _over_limits(folder: str, files: Mapping[str, str]) -> Iterator[Fault]:
    sizes = [_size(text) for path, text in files.items() if not path.endswith(EXAMPLES_SUFFIX)]
    if len(sizes) > MAX_FILES or sum(min(size, MAX_FILE_BYTES) for size in sizes) > MAX_TOTAL_BYTES:
        problem = f"there are over {MAX_FILES} files, or over {MAX_TOTAL_BYTES:,} bytes in all"
        yield Fault(path=folder, line=1, problem=problem, mend="Remove some responses")


def _unreadable(path: str, text: str) -> Iterator[Fault]:
    if _size(text) > MAX_FILE_BYTES:
        yield Fault(
            path=path, line=1, problem=f"the file is over {MAX_FILE_BYTES:,} bytes", mend="Shorten it"
        )
    elif not path.endswith(EXAMPLES_SUFFIX) and (odd := _NOT_TEXT.search(text)):
        line = text.count("\n", 0, odd.start()) + 1
        yield Fault(path=path, line=line, problem="the file is not UTF-8 text", mend="Save it as UTF-8")
