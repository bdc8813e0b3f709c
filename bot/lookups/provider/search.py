"""What each step of the search for a rejected name starts from, and the test of whether a page has it."""

from dataclasses import dataclass

from bot.lookups.provider.pages import Pages
from bot.lookups.provider.repository import Release, Repository
from bot.matching.matchers.releases import NameHistory, Outcome
from bot.reading.provider_docs import DocumentedArgument, Page
from bot.reading.rejections import Rejection


@dataclass(frozen=True, kw_only=True)
class Search:
    """`current` is the reporter's release, or else the newest that they may have, and `own` its page.

    google's pages describe google-beta too. What they mark as Beta counts only `with_beta`.
    """

    repository: Repository
    rejection: Rejection
    pages: Pages
    current: Release
    own: Page | None
    with_beta: bool

    def entries(self, page: Page | None) -> list[DocumentedArgument]:
        """Each listing of the name, or of an argument that takes the value, in whichever block."""
        entries = page.named(self.rejection.name) if page and self.rejection.name else []
        return [each for each in entries if not self.rejection.value or each.allows(self.rejection.value)]

    def has(self, page: Page | None) -> bool:
        """Whether the page offers the name where the reporter may have written it."""
        if not page or self.rejection.subject == "type":
            return page is not None and (self.with_beta or not page.beta)
        entries, own = self.entries(page), self.entries(self.own)
        if own and self.rejection.parent is not None:
            # The reporter's page has the name, perhaps in another block. A move on the page is no change.
            if page is not self.own and len(entries) <= len(own) and not any(each.beta for each in own):
                return False
            entries = [each for each in entries if page.may_hold(each, self.rejection.parent)]
        elif self.own and page is not self.own:
            # Terraform stops at a block that it does not know, so the reporter's is one that they have.
            entries = [each for each in entries if not page.is_placed(each) or self._has_block(each)]
        return any(self.with_beta or not each.beta for each in entries)

    def _has_block(self, entry: DocumentedArgument) -> bool:
        own = self.own
        return any(
            name in ("", self.rejection.parent) or (own and own.mentions(name)) for name in entry.parents
        )

    def answer(self, outcome: Outcome, release: Release, path: str) -> NameHistory:
        """An answer that links this file at this release."""
        url = self.repository.link(release.tag.name, path)
        return NameHistory(
            outcome=outcome, provider=self.repository.provider, current=str(self.current), url=url
        )

    async def changelog(self, major: int) -> str:
        """The changelog at the last release of a major version. The next major often moves it to an archive."""
        series = await self.repository.series(major)
        return await self.repository.read(series[-1].tag, "CHANGELOG.md") or ""
