"""Fetches a repository's settings and responses, and downloads nothing that is over a limit."""

import asyncio
import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.github.api import Api, gather_all, ignore
from bot.github.errors import NotFound, Refused, Transient
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    RESPONSES_DIR,
    SETTINGS_PATH,
    is_own_file,
)

OwnFiles = Mapping[str, bytes]
"""The contents by path. A file that was not downloaded stands as blanks, enough for the rulebook to refuse it."""

_CONTENTS = "/repos/{repo}/contents{/path*}{?ref}"
_TREE = "/repos/{repo}/git/trees/{ref}"
_SETTINGS_DIR = SETTINGS_PATH.rpartition("/")[0]
_OVERSIZE = b" " * (MAX_FILE_BYTES + 1)
_NOT_TEXT = b"\0"
_DOWNLOADS_AT_ONCE = 6
# Examples count toward no limit, but a stranger's pull request must not spend the quota on them.
_MAX_EXAMPLES_FILES = 2 * MAX_FILES


@dataclass(frozen=True, kw_only=True, slots=True)
class _Entry:
    path: str
    kind: str
    sha: str
    size: int


@dataclass(frozen=True, slots=True)
class _Listing:
    entries: Sequence[_Entry] = ()
    etag: str | None = None


class OwnFilesReader:
    """Reads one repository again and again, asking only for what changed.

    What was downloaded outlasts a failed read, so many files get through a spell of errors.
    """

    def __init__(self, *, ref: str | None = None, examples: bool = False) -> None:
        self._ref = ref
        self._examples = examples
        self._listings: dict[str, _Listing] = {}
        self._contents: dict[str, bytes] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._contents.values()))

    async def read(self, api: Api, repository: str) -> OwnFiles:
        """Returns the files. Raises NotFound for a repository that cannot be read, which may have some."""
        entries = await self._entries(api, repository)
        examples = [entry for entry in entries if entry.path.endswith(EXAMPLES_SUFFIX)]
        wanted = [entry for entry in entries if not entry.path.endswith(EXAMPLES_SUFFIX)]
        if over := _past_the_limits(wanted):
            self._contents = {}
            return {entry.path: _OVERSIZE[: entry.size] for entry in over}
        wanted += examples[:_MAX_EXAMPLES_FILES] if self._examples else []
        self._contents = {e.sha: self._contents[e.sha] for e in wanted if e.sha in self._contents}
        slots = asyncio.Semaphore(_DOWNLOADS_AT_ONCE)

        async def content(entry: _Entry) -> bytes:
            async with slots:
                return await self._content(api, repository, entry)

        return dict(
            zip((entry.path for entry in wanted), await gather_all(*map(content, wanted)), strict=True)
        )

    async def _entries(self, api: Api, repository: str) -> list[_Entry]:
        # Where the responses' folder was there last time, both are asked for in one round trip.
        folders = [_SETTINGS_DIR, RESPONSES_DIR] if self._has_responses() else [_SETTINGS_DIR]
        await gather_all(*(self._list(api, repository, folder) for folder in folders))
        if _SETTINGS_DIR not in self._listings:
            await self._confirm_no_folder(api, repository)
        if not self._has_responses():
            self._listings.pop(RESPONSES_DIR, None)
        elif RESPONSES_DIR not in self._listings and not await self._list(api, repository, RESPONSES_DIR):
            raise Transient(f"{RESPONSES_DIR} is listed, but GitHub does not find it")
        listed = (entry for listing in self._listings.values() for entry in listing.entries)
        return [entry for entry in listed if entry.kind != "dir" and is_own_file(entry.path)]

    async def _confirm_no_folder(self, api: Api, repository: str) -> None:
        """Checks a 404 for `.github`, which a repository gives too while it cannot be read."""
        try:
            is_there = await api.get(_TREE, _lists_settings_dir, repo=repository, ref=self._ref or "HEAD")
        except Refused as error:
            if error.status not in (404, 409):
                raise
            # An empty repository has no tree. One that was hidden may have come into view since.
            await api.get("/repos/{repo}", ignore, repo=repository)
            await self._list(api, repository, _SETTINGS_DIR)
        else:
            if is_there and not await self._list(api, repository, _SETTINGS_DIR):
                raise Transient(f"{_SETTINGS_DIR} is listed, but GitHub does not find it")

    def _has_responses(self) -> bool:
        entries = self._listings.get(_SETTINGS_DIR, _Listing()).entries
        return any(entry.path == RESPONSES_DIR and entry.kind == "dir" for entry in entries)

    async def _list(self, api: Api, repository: str, folder: str) -> bool:
        """Brings a folder's listing up to date. Returns False on a 404."""
        etag = self._listings.get(folder, _Listing()).etag
        try:
            changed = await api.get_if_changed(
                _CONTENTS, _entries, etag, repo=repository, path=folder.split("/"), ref=self._ref
            )
        except NotFound:
            self._listings.pop(folder, None)
            return False
        if changed:
            self._listings[folder] = _Listing(*changed)
        return True

    async def _content(self, api: Api, repository: str, entry: _Entry) -> bytes:
        if entry.size > MAX_FILE_BYTES:
            return _OVERSIZE
        if entry.sha in self._contents:
            return self._contents[entry.sha]
        try:
            sha, content = await api.get(
                _CONTENTS, _file, repo=repository, path=entry.path.split("/"), ref=self._ref
            )
        except NotFound as error:
            raise Transient("a file went while it was being fetched", status=error.status) from None
        # They differ after a push in between, and for a link, whose target can change at any time.
        if sha == entry.sha and entry.kind == "file":
            self._contents[sha] = content
        return content


async def fetch_own_files(
    api: Api, repository: str, ref: str | None = None, examples: bool = False
) -> OwnFiles:
    """Fetches the files once, at `ref` or on the default branch. Replies need no `examples`."""
    return await OwnFilesReader(ref=ref, examples=examples).read(api, repository)


def _past_the_limits(entries: Sequence[_Entry]) -> Sequence[_Entry]:
    """The fewest entries that break the limits on count and total size, or none if all of them do not."""
    total = 0
    for count, entry in enumerate(entries, 1):
        total += min(entry.size, MAX_FILE_BYTES)
        if count > MAX_FILES or total > MAX_TOTAL_BYTES:
            return entries[:count]
    return ()


def _entries(data: Any) -> list[_Entry]:
    """Our entries in a folder's listing. A file, link or submodule in the folder's place has none."""
    if isinstance(data, dict) and "type" in data:
        return []
    return [
        _Entry(path=item["path"], kind=item["type"], sha=item["sha"], size=int(item.get("size") or 0))
        for item in data
        if item["path"] == RESPONSES_DIR or is_own_file(item["path"])
    ]


def _lists_settings_dir(data: Any) -> bool:
    return any(item["path"] == _SETTINGS_DIR and item["type"] == "tree" for item in data["tree"])


def _file(data: Any) -> tuple[str | None, bytes]:
    if isinstance(data, list) or data["type"] != "file":
        return None, _NOT_TEXT
    if int(data.get("size") or 0) > MAX_FILE_BYTES:
        return data.get("sha"), _OVERSIZE
    return data.get("sha"), base64.b64decode(data["content"])
