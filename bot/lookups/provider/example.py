"""A provider's repository as an examples file states it, under `facts: {releases: ...}`."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.facts import Facts, Lookup, Unknown
from bot.lookups.provider.answers import ProviderAnswers
from bot.lookups.provider.cache import Cache
from bot.lookups.provider.source import GITHUB, Commit, Tag, Unreadable, repository_of
from bot.matching.matchers.releases import FrameLookup, NameLookup
from bot.model import BadInput, Issue

_Changes = Mapping[str, Mapping[str, str | None]]
_SHAPE = TypeAdapter(dict[str, _Changes])


class _Stated:
    """A Source. Each release has the files of the one before it, with its own changes; None deletes one."""

    def __init__(self, provider: str, releases: _Changes) -> None:
        self.provider = provider.lower()
        self.url = f"{GITHUB}/{repository_of(self.provider)}"
        self._files: dict[str, dict[str, str]] = {}
        self._tags = [Tag(name, f"{index:040x}", False) for index, name in enumerate(releases, 1)]
        files: dict[str, str] = {}
        for tag in self._tags:
            files = {path: text for path, text in {**files, **releases[tag.name]}.items() if text is not None}
            self._files[tag.id] = files

    async def tags(self) -> Sequence[Tag]:
        return self._tags

    async def commit(self, tag: Tag) -> Commit:
        return Commit(tag.id, datetime.min.replace(tzinfo=UTC))

    async def top_level(self, tag: Tag) -> Mapping[str, str]:
        return {name: f"{tag.id}:{name}/" for name in (path.split("/")[0] for path in self._files[tag.id])}

    async def paths(self, tree: str) -> Sequence[str]:
        id, _, folder = tree.partition(":")
        return [path.removeprefix(folder) for path in self._files[id] if path.startswith(folder)]

    async def read(self, tag: Tag, path: str) -> str | None:
        return self._files[tag.id].get(path)


def stated_facts(releases: object, wanted: Iterable[Lookup[Any]]) -> Facts:
    """The answers to the lookups that are for a provider, by the same search as live. Raises BadInput."""
    try:
        sources = [_Stated(*each) for each in _SHAPE.validate_python(releases).items()]
    except ValidationError:
        sources = []
    if not sources or not all("/" in each.provider for each in sources):
        raise BadInput("`releases` is malformed. Write it as {NAMESPACE/NAME: {TAG: {PATH: TEXT}}}")
    answers = ProviderAnswers(Issue(title=""), Cache(), clones=sources)
    return {each: _answer(answers, each) for each in wanted if isinstance(each, NameLookup | FrameLookup)}


def _answer(answers: ProviderAnswers, lookup: NameLookup | FrameLookup) -> object:
    """Nothing here waits, so the coroutine ends at its first step, and the caller needs no event loop."""
    try:
        answers.answer(lookup).send(None)
    except StopIteration as end:
        return end.value
    except Unreadable as error:
        return Unknown(str(error))
    raise AssertionError("a stated repository made a lookup wait")
