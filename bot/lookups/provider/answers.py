"""Chooses the repository that may answer a lookup, and asks it."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.lookups.provider.cache import Cache
from bot.lookups.provider.frames import source_line
from bot.lookups.provider.names import name_history
from bot.lookups.provider.remote import Remote
from bot.lookups.provider.repository import Repository
from bot.lookups.provider.source import Source, Unreadable, provider_of
from bot.matching.matchers.releases import FrameLookup, NameHistory, NameLookup, NoAnswer, SourceLine
from bot.model import Issue

if TYPE_CHECKING:
    from bot.github.api import Api

# Terraform assumes these where a configuration gives no source, and they mirror the older providers.
_DEFAULT_NAMESPACES = ("", "-", "hashicorp", "terraform-providers", "opentofu")


class ProviderAnswers:
    """Answers one issue's lookups. Its text picks among the repositories that were given, and adds none.

    Those are the issue's own repository and the `providers` of the settings, each read from the clone of that
    name if there is one. On an issue that is not from a provider's repository, every clone counts as listed.
    """

    def __init__(
        self,
        issue: Issue,
        cache: Cache,
        *,
        clones: Sequence[Source] = (),
        providers: Sequence[str] = (),
        api: "Api | None" = None,
        as_opened: bool = False,
    ) -> None:
        self._issue = issue
        self._cache = cache
        self._clones = {clone.provider: clone for clone in clones}
        own = provider_of(issue.repository)
        listed = [own, *providers] if own else list(providers)
        names = {each.partition("/")[2] for each in listed}
        self._providers = [
            *(each for each in self._clones if not own or each.partition("/")[2] in names),
            *listed,
        ]
        self._api = api
        self._as_of = issue.created_at if as_opened else None
        self._opened: dict[str, Repository] = {}
        # One lookup at a time, so that the next finds in the cache what both need.
        self._turn = asyncio.Lock()

    async def answer(self, lookup: NameLookup | FrameLookup) -> NameHistory | SourceLine | NoAnswer:
        """Raises Unreadable or GitHubError."""
        if not self._providers and not self._issue.repository:
            raise Unreadable("no provider's repository was read: give --provider NAMESPACE/NAME=DIR")
        provider = self._choose(lookup)
        if not provider:
            return NoAnswer("it is of a provider that is not this repository, nor listed in `providers`")
        async with self._turn:
            if provider not in self._opened:
                source = self._source(provider)
                self._opened[provider] = Repository(source, self._cache, await source.tags(), self._as_of)
            if isinstance(lookup, FrameLookup):
                return await source_line(self._opened[provider], lookup)
            return await name_history(self._opened[provider], lookup)

    def _choose(self, lookup: NameLookup | FrameLookup) -> str | None:
        if isinstance(lookup, FrameLookup):
            namespace, names = "", [lookup.frame.provider]
        else:
            prefix = lookup.rejection.prefix
            namespace, _, name = lookup.rejection.provider.rpartition("/")
            # google and google-beta share their docs.
            names = [name, prefix, f"{prefix}-beta"]
            if namespace and name.partition("-")[0] != prefix:
                names = [name]
        chosen = (each for name in names for each in self._providers if each.partition("/")[2] == name)
        return next(
            (each for each in chosen if namespace in (*_DEFAULT_NAMESPACES, each.split("/")[0])), None
        )

    def _source(self, provider: str) -> Source:
        if provider in self._clones:
            return self._clones[provider]
        if not self._api:
            raise Unreadable(f"{provider} was not read: give a clone with --provider {provider}=DIR")
        return Remote(provider, self._api, self._cache)
