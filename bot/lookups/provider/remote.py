"""Reads a provider's repository through GitHub's API."""

import base64
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from bot.github.errors import NotFound, Refused
from bot.lookups.provider.cache import Cache
from bot.lookups.provider.source import Commit, Tag, Unreadable, repository_of

if TYPE_CHECKING:
    from bot.github.api import Api

_TAG_BYTES = 300
_EMPTY_REPOSITORY = 409


class Remote:
    """A Source for the provider NAMESPACE/NAME."""

    def __init__(self, provider: str, api: "Api", cache: Cache) -> None:
        self.provider = provider
        self._repository = repository_of(provider)
        self.url = f"{api.site}/{self._repository}"
        self._api = api
        self._cache = cache

    async def tags(self) -> Sequence[Tag]:
        """Always asks, so that the cache serves nobody whose own token cannot read the repository."""
        key = (self.url, "tags")
        known: tuple[Sequence[Tag], str | None] = self._cache.get(key) or ((), None)
        try:
            # Unlike `/tags`, this comes in one page.
            route = "/repos/{repo}/git/matching-refs/tags"
            changed = await self._api.get_if_changed(route, _tags, known[1], repo=self._repository)
        except Refused as error:
            if error.status == _EMPTY_REPOSITORY:
                return ()
            if isinstance(error, NotFound):
                raise Unreadable(f"{self._repository} does not exist, or is private") from None
            raise
        if changed:
            self._cache.put(key, changed, len(changed[0]) * _TAG_BYTES)
        return (changed or known)[0]

    async def commit(self, tag: Tag) -> Commit:
        kind, parse = ("tags", _tagged_commit) if tag.annotated else ("commits", _commit)
        return await self._api.get(
            f"/repos/{{repo}}/git/{kind}/{{id}}", parse, repo=self._repository, id=tag.id
        )

    async def top_level(self, tag: Tag) -> Mapping[str, str]:
        return await self._api.get("/repos/{repo}/git/trees/{ref}", _ids, repo=self._repository, ref=tag.name)

    async def paths(self, tree: str) -> Sequence[str]:
        """A tree, since the contents API lists only 1,000 entries of a folder."""
        route = "/repos/{repo}/git/trees/{id}{?recursive}"
        return await self._api.get(route, _paths, repo=self._repository, id=tree, recursive=1)

    async def read(self, tag: Tag, path: str) -> str | None:
        route = "/repos/{repo}/contents{/path*}{?ref}"
        try:
            return await self._api.get(
                route, _text, repo=self._repository, path=path.split("/"), ref=tag.name
            )
        except NotFound:
            return None


def _tags(refs: Any) -> Sequence[Tag]:
    return tuple(
        Tag(ref["ref"].removeprefix("refs/tags/"), _id(ref["object"]), ref["object"]["type"] == "tag")
        for ref in refs
    )


def _tagged_commit(tag: Any) -> Commit:
    return Commit(_id(tag["object"]), datetime.fromisoformat(tag["tagger"]["date"]))


def _commit(commit: Any) -> Commit:
    return Commit(_id(commit), datetime.fromisoformat(commit["committer"]["date"]))


def _id(described: Any) -> str:
    return bytes.fromhex(described["sha"]).hex()


def _ids(tree: Any) -> Mapping[str, str]:
    return {entry["path"]: _id(entry) for entry in tree["tree"]}


def _paths(tree: Any) -> Sequence[str]:
    if tree["truncated"]:
        raise Unreadable("the provider's docs have more files than GitHub lists")
    return [entry["path"] for entry in tree["tree"] if entry["type"] == "blob"]


def _text(file: Any) -> str | None:
    """None for a folder, a link, and a file over 1 MB, whose content GitHub leaves out."""
    if isinstance(file, list) or file.get("encoding") != "base64":
        return None
    return base64.b64decode(file["content"]).decode(errors="replace")
