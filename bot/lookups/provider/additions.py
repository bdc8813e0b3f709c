"""Finds the first release after the reporter's whose docs have a name."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.lookups.provider.repository import Release, first_where
from bot.lookups.provider.search import Search
from bot.matching.matchers.releases import NameHistory
from bot.reading.constraints import Number
from bot.reading.provider_docs import Page
from bot.reading.release_notes import releases_adding, releases_mentioning

# With no version in the issue, a name older than this is more likely misplaced than too new.
RECENT = timedelta(days=365)
# How many major versions above the reporter's are searched. It bounds the reads.
MAJORS_AHEAD = 4


async def added_later(search: Search) -> NameHistory | None:
    """Backports make a name's releases a set of ranges, so each major version is a search of its own."""
    repository, current = search.repository, search.current
    majors = [each for each in repository.majors if each >= current.major][: MAJORS_AHEAD + 1]
    for major in majors:
        series = await repository.series(major)
        if series and search.has(await search.pages.at(series[-1])) and series[-1] > current:
            return await _arrival(search, series, current)
    # The last resort for a type is a page under some other name.
    newest = await repository.newest(high=(majors[-1] + 1, 0, 0))
    if search.rejection.subject != "type" or not newest or newest <= current:
        return None
    found = search.has(await search.pages.at(newest, by_content=True))
    return await _arrival(search, await repository.series(newest.major), current) if found else None


async def added_recently(search: Search, lowest: Number) -> NameHistory | None:
    """For a name that the reporter's newest possible release has, when they may run any from `lowest` on."""
    repository = search.repository
    series = [each for each in await repository.series(search.current.major) if each <= search.current]
    start = await repository.newest(lowest, series[0].number)
    start = start or next(each for each in series if each.number >= lowest)
    search = replace(search, own=await search.pages.at(start))
    if search.has(search.own) or not (found := await _arrival(search, series, start)):
        return None
    first = next(each for each in series if str(each) == found.release)
    newest = await repository.newest() or first
    age = (await repository.commit(newest.tag)).date - (await repository.commit(first.tag)).date
    return found if age <= RECENT else None


async def _arrival(search: Search, series: Sequence[Release], after: Release) -> NameHistory | None:
    """The first release of the series that has the name. Its last has it, and `after` does not."""

    async def has(release: Release) -> bool:
        return release > after and search.has(await search.pages.between(release))

    changelog = await search.changelog(series[-1].major)
    announced = releases_adding(changelog, search.rejection, with_beta=search.with_beta)
    hints = [each for each in series if each > after and str(each) in announced]
    first = await first_where(series, has, hints[0] if hints else None)
    # A patch may be younger than the releases above it.
    while not await search.repository.is_out(first.tag):
        first = series[series.index(first) + 1]
    page = await search.pages.between(first)
    skipped = [str(each) for each in search.repository.releases if after < each <= first]
    mentioned = releases_mentioning(changelog, search.rejection.word)
    if not page or (_may_be_catching_up(search, page) and not {*skipped} & {*mentioned, *announced}):
        return None
    earlier = [each for each in skipped if each in announced and first not in hints]
    return replace(
        search.answer("added", first, page.path),
        release=str(first),
        confirmed=first in hints,
        announced=earlier[-1] if earlier else "",
    )


def _may_be_catching_up(search: Search, page: Page) -> bool:
    """Whether the name may have been there all along, in a block that the hand-written page left out."""
    if not search.own or search.own.is_generated or not page.is_generated:
        return False
    written_in = search.rejection.parent
    entries = search.entries(page)
    if written_in is not None:
        return not any(page.may_hold(each, written_in) for each in entries)
    before = search.pages.seen_before(page)
    return before is not None and not before.is_generated and all("" not in each.parents for each in entries)
