"""A provider's releases in order, and its files at each, read through the cache."""

import re
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import cast
from urllib.parse import quote

from bot.lookups.provider.cache import Cache
from bot.lookups.provider.source import Commit, Source, Tag, Unreadable
from bot.reading.constraints import Number
from bot.reading.provider_docs import Contents, read_contents

MAX_FILE_CHARACTERS = 1024 * 1024

_RELEASE = re.compile(r"v?(\d{1,6})\.(\d{1,6})\.(\d{1,6})", re.ASCII)
_PAGE_BYTES = 350


@dataclass(frozen=True, order=True, slots=True)
class Release:
    number: Number
    tag: Tag = field(compare=False)

    @property
    def major(self) -> int:
        return self.number[0]

    def __str__(self) -> str:
        return ".".join(map(str, self.number))


class Repository:
    """A provider as one issue may see it: with `as_of`, only the releases made by then.

    Raises Unreadable if it has no release.
    """

    def __init__(self, source: Source, cache: Cache, tags: Sequence[Tag], as_of: datetime | None) -> None:
        self.provider = source.provider
        self.url = source.url
        self.tags = tags
        self.cache = cache
        self._source = source
        self._as_of = as_of
        # By version, not by date, and without pre-releases. Of `v1.0.0` and `1.0.0`, the first counts.
        named = ((tag, _RELEASE.fullmatch(tag.name)) for tag in sorted(tags, key=lambda tag: tag.name))
        by_number = {cast(Number, tuple(map(int, found.groups()))): tag for tag, found in named if found}
        self.releases = releases = [Release(number, by_number[number]) for number in sorted(by_number)]
        self._series = {major: list(each) for major, each in groupby(releases, lambda each: each.major)}
        if not releases:
            raise Unreadable(f"{self.provider} has no release tags, such as v1.2.3")

    @property
    def majors(self) -> list[int]:
        return list(self._series)

    async def series(self, major: int) -> Sequence[Release]:
        """The releases of a major version, up to the newest that was out."""
        releases = self._series.get(major, [])
        if not releases or await self.is_out(releases[-1].tag):
            return releases
        if not await self.is_out(releases[0].tag):
            return []

        async def is_later(release: Release) -> bool:
            return not await self.is_out(release.tag)

        return releases[: releases.index(await first_where(releases, is_later))]

    async def newest(self, low: Number = (0, 0, 0), high: Number = (sys.maxsize, 0, 0)) -> Release | None:
        """The newest release from `low` up to but not including `high`."""
        for major in (each for each in reversed(self._series) if low[0] <= each and (each, 0, 0) < high):
            for release in reversed(await self.series(major)):
                if low <= release.number < high and await self.is_out(release.tag):
                    return release
        return None

    async def is_out(self, tag: Tag) -> bool:
        return self._as_of is None or (await self.commit(tag)).date <= self._as_of

    async def commit(self, tag: Tag) -> Commit:
        key = (self.url, tag)
        commit: Commit = self.cache.get(key) or await self._source.commit(tag)
        self.cache.put(key, commit)
        return commit

    async def read(self, tag: Tag, path: str) -> str | None:
        key = (self.url, tag, path)
        if key in self.cache:
            return cast(str | None, self.cache.get(key))
        text = await self._source.read(tag, path)
        text = text if text is not None and len(text) <= MAX_FILE_CHARACTERS else None
        self.cache.put(key, text, sys.getsizeof(text) + len(path))
        return text

    async def contents(self, release: Release, prefix: str) -> Contents:
        """The docs at a release. As on the registry, pages under `docs/` hide any under `website/`."""
        key = (self.url, release.tag, "contents", prefix)
        contents: Contents | None = self.cache.get(key)
        if contents is None:
            contents = Contents({}, {})
            top_level = await self._source.top_level(release.tag)
            for folder in ("docs", "website"):
                if folder in top_level and not contents.pages:
                    paths = await self._source.paths(top_level[folder])
                    contents = read_contents((f"{folder}/{path}" for path in paths), prefix)
            self.cache.put(key, contents, len(contents.pages) * _PAGE_BYTES)
        return contents

    def has_listed(self, release: Release, prefix: str) -> bool:
        """Whether `contents` costs no read."""
        return (self.url, release.tag, "contents", prefix) in self.cache

    def link(self, ref: str, path: str) -> str:
        """A file's page. Nothing in it can end a Markdown link."""
        return f"{self.url}/blob/{quote(ref, safe='')}/{quote(path)}"


async def first_where(
    releases: Sequence[Release], holds: Callable[[Release], Awaitable[bool]], guess: Release | None = None
) -> Release:
    """Searches by halves for the release from which something holds. It holds for the last.

    A right `guess` takes two tests.
    """
    low, high = 0, len(releases) - 1
    guesses = [releases.index(guess) - 1, releases.index(guess)] if guess else []
    while low < high:
        middle = guesses.pop() if guesses else (low + high) // 2
        if low <= middle < high:
            low, high = (low, middle) if await holds(releases[middle]) else (middle + 1, high)
    return releases[high]
