"""The built-in responses together with a repository's own files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property

from bot.matching.documents import Faulty, read_yaml
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    RESPONSE_SUFFIX,
    RESPONSES_DIR,
    SETTINGS_PATH,
    id_of,
    is_own_file,
)
from bot.matching.prefilter import Prefilter
from bot.matching.response import Alternative, Response
from bot.matching.response_file import read_response
from bot.matching.schema import Settings
from bot.model import Fault

_NOT_TEXT = re.compile("[\0\ufffd\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    """`responses` holds every response that loaded, also those that the settings switch off."""

    responses: Mapping[str, Response]
    settings: Settings = field(default_factory=Settings)
    settings_broken: bool = False
    faults: tuple[Fault, ...] = ()
    own_files: Mapping[str, str] = field(default_factory=dict)

    def is_enabled(self, response_id: str) -> bool:
        wanted = not self.settings.only or _among(response_id, self.settings.only)
        response = self.responses.get(response_id)
        if response and response.opt_in and not _among(response_id, self.settings.enable):
            return False
        return wanted and not _among(response_id, self.settings.disable)

    def is_shadowed(self, response_id: str) -> bool:
        return _among(response_id, self.settings.shadow)

    def candidates(self, text: str) -> dict[Response, list[Alternative]]:
        """The responses that could match this text, each with those of its alternatives that could."""
        found: dict[Response, list[Alternative]] = {}
        for response, alternative in self._gate.passing(text):
            found.setdefault(response, []).append(alternative)
        return found

    @cached_property
    def _gate(self) -> Prefilter[tuple[Response, Alternative]]:
        enabled = [response for response in self.responses.values() if self.is_enabled(response.id)]
        return Prefilter([((response, each), each.needs) for response in enabled for each in response.when])


def _among(response_id: str, globs: Iterable[str]) -> bool:
    return any(fnmatchcase(response_id, glob) for glob in globs)


def read_builtins(files: Mapping[str, str]) -> Rulebook:
    responses: dict[str, Response] = {}
    faults = tuple(_read_responses(files, responses))
    responses = {id: replace(each, opt_in=each.kind == "question") for id, each in responses.items()}
    return Rulebook(faults=faults, responses=responses)


def with_own_files(builtins: Rulebook, files: Mapping[str, str]) -> Rulebook:
    """Never raises: a broken response silences its id, and broken settings silence everything."""
    own = {path: text for path, text in files.items() if is_own_file(path)}
    if not own:
        return builtins
    faults = list(_over_limits(own))
    refused = {fault.path for fault in faults}
    usable = (
        {} if RESPONSES_DIR in refused else {path: text for path, text in own.items() if path not in refused}
    )
    silenced = {id_of(path) for path in refused if path.endswith(RESPONSE_SUFFIX)}
    responses = {id: response for id, response in builtins.responses.items() if id not in silenced}
    settings = Settings()
    try:
        settings = read_yaml(SETTINGS_PATH, usable.get(SETTINGS_PATH, "")).validate(Settings)
    except Faulty as faulty:
        faults += faulty.faults
    faults += _read_responses(usable, responses)
    return Rulebook(
        responses=responses,
        settings=settings,
        settings_broken=any(fault.path in (SETTINGS_PATH, RESPONSES_DIR) for fault in faults),
        faults=(*builtins.faults, *faults),
        own_files=own,
    )


def _read_responses(files: Mapping[str, str], responses: dict[str, Response]) -> list[Fault]:
    """Adds to `responses`, overriding what is there, and takes out each id whose file is broken."""
    faults: list[Fault] = []
    for path in sorted(path for path in files if path.endswith(RESPONSE_SUFFIX)):
        try:
            responses[id_of(path)] = read_response(path, files[path], responses.get(id_of(path)))
        except Faulty as faulty:
            responses.pop(id_of(path), None)
            faults += faulty.faults
    return faults


def _over_limits(files: Mapping[str, str]) -> Iterator[Fault]:
    sizes = {path: len(text.encode(errors="replace")) for path, text in files.items()}
    if len(files) > MAX_FILES or sum(min(size, MAX_FILE_BYTES) for size in sizes.values()) > MAX_TOTAL_BYTES:
        problem = f"there are over {MAX_FILES} files, or over {MAX_TOTAL_BYTES:,} bytes in all"
        yield Fault(path=RESPONSES_DIR, line=1, problem=problem, mend="Remove some")
    for path, text in files.items():
        if sizes[path] > MAX_FILE_BYTES:
            yield Fault(
                path=path, line=1, problem=f"the file is over {MAX_FILE_BYTES:,} bytes", mend="Shorten it"
            )
        elif not path.endswith(EXAMPLES_SUFFIX) and (odd := _NOT_TEXT.search(text)):
            line = text.count("\n", 0, odd.start()) + 1
            yield Fault(path=path, line=line, problem="the file is not UTF-8 text", mend="Save it as UTF-8")
