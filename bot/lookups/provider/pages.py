"""Finds one resource's page at any release. Over the years pages move, and change their names."""

from bot.lookups.provider.repository import Release, Repository
from bot.lookups.provider.source import Unreadable
from bot.reading.provider_docs import Contents, Page
from bot.reading.rejections import Rejection


class Pages:
    """A listing of the docs costs two reads, so the paths that other releases have are tried first."""

    def __init__(self, repository: Repository, rejection: Rejection) -> None:
        self._repository = repository
        self._mode, self._type, self._prefix = rejection.mode, rejection.type, rejection.prefix
        self._seen: dict[Release, Page | None] = {}
        # Where each release that was looked at has the page, or would have it.
        self._paths: dict[Release, str] = {}

    async def contents(self, release: Release) -> Contents:
        return await self._repository.contents(release, self._prefix)

    async def at(self, release: Release, *, by_content: bool = False) -> Page | None:
        """The page, or None if the release has none. `by_content` also tries pages of a similar name."""
        if release not in self._seen:
            self._seen[release] = await self._read(release, self._likely_path(release)) or await self._listed(
                release
            )
        if by_content and not self._seen[release]:
            for type, path in (await self.contents(release)).nearest_pages(self._mode, self._type):
                page = await self._read(release, path)
                if page and page.declares(self._type) and not page.declares(type):
                    self._seen[release] = page
                    break
        if page := self._seen[release]:
            self._paths[release] = page.path
            self._repository.cache.put(self._key(release), page.path)
        return page

    async def between(self, release: Release) -> Page | None:
        """As `at`, for a release between two that were seen. It is listed only if both have the page."""
        below = max((each for each in self._paths if each < release), default=None)
        above = min((each for each in self._paths if each > release), default=None)
        if release in self._seen or not below or not above:
            return await self.at(release)
        page = await self._read(release, self._paths[above]) or await self._read(release, self._paths[below])
        if not page and self._seen[below] and self._seen[above]:
            page = await self._listed(release)
        self._seen[release] = page
        if page:
            self._paths[release] = page.path
        return page

    def seen_before(self, page: Page) -> Page | None:
        """The page at the release that was seen just below this one's."""
        in_order = [self._seen[release] for release in sorted(self._seen)]
        return [None, *in_order][in_order.index(page)]

    def _key(self, release: Release) -> object:
        return self._repository.url, self._mode, self._type, release.major

    def _likely_path(self, release: Release) -> str | None:
        if self._repository.has_listed(release, self._prefix):
            return None
        nearest = sorted(self._seen, key=lambda each: abs(each.major - release.major))
        paths = (page.path for page in map(self._seen.get, nearest) if page)
        return next(paths, None) or self._repository.cache.get(self._key(release))

    async def _listed(self, release: Release) -> Page | None:
        contents = await self.contents(release)
        path = contents.page_for(self._mode, self._type)
        if path and await self._repository.read(release.tag, path) is None:
            raise Unreadable(f"a page of {self._repository.provider} {release} is listed, but cannot be read")
        if guess := path or contents.path_like_others(self._mode, self._type):
            self._paths[release] = guess
        return await self._read(release, path)

    async def _read(self, release: Release, path: str | None) -> Page | None:
        """A page that never names the type is not its page, as when it is shared by other IAM resources."""
        text = await self._repository.read(release.tag, path) if path else None
        page = Page(path, text) if path and text else None
        return page if page and page.mentions(self._type) else None
