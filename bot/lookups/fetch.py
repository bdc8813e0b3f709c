"""Turns lookups into facts. The App, the workflow and the offline commands all come here."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from bot.facts import NOT_FETCHED, Facts, Lookup, Unknown
from bot.github.errors import GitHubError, RateLimited, Refused
from bot.lookups.earlier_search import search_earlier
from bot.lookups.provider.answers import ProviderAnswers
from bot.lookups.provider.cache import Cache
from bot.lookups.provider.clone import Clone
from bot.lookups.provider.source import Unreadable
from bot.matching.matchers.earlier import EarlierIssues
from bot.matching.matchers.releases import FrameLookup, NameLookup
from bot.model import Issue

if TYPE_CHECKING:
    from bot.github.api import Api

PATIENCE_SECONDS = 8.0


@dataclass(frozen=True, kw_only=True, slots=True)
class Scope:
    """Where one issue's lookups may read.

    `providers` is the setting of that name. With no `api`, nothing touches the network. With `as_opened`,
    as in a dry run, only the releases that existed when the issue was opened are seen.
    """

    issue: Issue
    providers: Sequence[str] = ()
    api: "Api | None" = None
    as_opened: bool = False


class Lookups:
    """Answers lookups, and holds a bounded cache. One serves a whole process."""

    def __init__(self, clones: Iterable[Clone] = ()) -> None:
        self._clones = tuple(clones)
        self._cache = Cache()

    async def fetch(
        self, wanted: Iterable[Lookup[Any]], scope: Scope, seconds: float | None = PATIENCE_SECONDS
    ) -> Facts:
        """An answer or an Unknown for each lookup, within `seconds`. A failure is never raised."""
        lookups = list(dict.fromkeys(wanted))
        providers = ProviderAnswers(
            scope.issue,
            self._cache,
            clones=self._clones,
            providers=scope.providers,
            api=scope.api,
            as_opened=scope.as_opened,
        )
        answers = await asyncio.gather(*(_attempt(lookup, scope, providers, seconds) for lookup in lookups))
        return dict(zip(lookups, answers, strict=True))


class BlockingLookups:
    """Lookups for a command, which has no event loop. `github` is the API's URL and a token.

    It opens nothing until the first lookup, so a worker may be forked before that.
    """

    def __init__(self, clones: Iterable[Clone] = (), github: tuple[str, str | None] | None = None) -> None:
        self._lookups = Lookups(clones)
        self._github = github
        self._api: Api | None = None
        self._runner = asyncio.Runner()
        self._opened = AsyncExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._api:
            self._runner.run(self._opened.aclose())
        self._runner.close()

    def fetch(
        self,
        wanted: Iterable[Lookup[Any]],
        issue: Issue,
        providers: Sequence[str] = (),
        *,
        as_opened: bool = False,
    ) -> Facts:
        async def fetch() -> Facts:
            scope = Scope(issue=issue, providers=providers, api=await self._connect(), as_opened=as_opened)
            return await self._lookups.fetch(lookups, scope, None)

        lookups = list(wanted)
        return self._runner.run(fetch()) if lookups else {}

    async def _connect(self) -> "Api | None":
        if self._github and not self._api:
            # Imported here, so that work on files loads no HTTP library.
            from bot.github.auth import Token, open_session

            url, token = self._github
            session = await self._opened.enter_async_context(open_session(url))
            self._api = Token(session, token, base_url=url).api()
        return self._api


async def _attempt(
    lookup: Lookup[Any], scope: Scope, providers: ProviderAnswers, seconds: float | None
) -> object:
    try:
        async with asyncio.timeout(seconds):
            if isinstance(lookup, NameLookup | FrameLookup):
                return await providers.answer(lookup)
            if isinstance(lookup, EarlierIssues):
                return await search_earlier(scope.api, lookup, scope.issue)
            return NOT_FETCHED
    except TimeoutError:
        return Unknown("GitHub was too slow to answer", retry=True)
    except RateLimited as error:
        return Unknown(str(error), retry=True, wait=error.wait)
    except GitHubError as error:
        return Unknown(str(error), retry=not isinstance(error, Refused))
    except Unreadable as error:
        return Unknown(str(error))
