"""Tells `doctor` whether a provider's repository can answer."""

from typing import TYPE_CHECKING

from bot.lookups.provider.cache import Cache
from bot.lookups.provider.remote import Remote
from bot.lookups.provider.repository import Repository
from bot.lookups.provider.source import Unreadable
from bot.reading.provider_docs import Page

if TYPE_CHECKING:
    from bot.github.api import Api

_PAGES_TRIED = 3


async def probe(api: "Api", provider: str) -> str:
    """What can be read of NAMESPACE/NAME, in a few words. Raises Unreadable or GitHubError with the reason."""
    cache = Cache()
    remote = Remote(provider, api, cache)
    repository = Repository(remote, cache, await remote.tags(), None)
    newest = await repository.newest()
    assert newest
    pages = (await repository.contents(newest, provider.partition("/")[2])).pages
    if not pages:
        raise Unreadable(f"{provider} {newest} has no docs under docs/ or website/docs/")
    for _, path in sorted(pages.items(), reverse=True)[:_PAGES_TRIED]:
        if Page(path, await repository.read(newest.tag, path) or "").arguments:
            return f"{provider} can be read: its newest release, {newest}, has {len(pages):,} pages"
    raise Unreadable(f"the pages of {provider} {newest} have no list of arguments that can be parsed")
