"""Finds the release, up to the reporter's, in which a name went, and what took its place."""

from collections.abc import Sequence
from dataclasses import replace

from bot.lookups.provider.repository import Release, first_where
from bot.lookups.provider.search import Search
from bot.matching.matchers.releases import NameHistory
from bot.reading.provider_docs import Page
from bot.reading.release_notes import (
    Removal,
    find_removals,
    releases_naming,
    releases_removing,
    successors_in,
)

# How many major upgrades are searched, and in how many of the newest major versions a name may have come
# and gone unannounced. They bound the reads.
UPGRADES_BACK = 4
SEARCHED_WITHIN = 2


async def removed_earlier(search: Search) -> NameHistory | None:
    """A deprecated name leaves the pages before it leaves the provider, so each guide comes before them."""
    rejection, current = search.rejection, search.current
    # The pages say nothing of a name that another block still has, nor of values that they do not list.
    named = search.own.named(rejection.name) if search.own else []
    lists_values = any(entry.allows(value) for entry in named for value in rejection.allowed)
    by_pages = not search.entries(search.own) and (lists_values or not rejection.value)
    majors = [each for each in reversed(search.repository.majors) if each <= current.major]
    for back, major in enumerate(majors[: UPGRADES_BACK + 1]):
        series = [each for each in await search.repository.series(major) if each <= current]
        if not series:
            continue
        if by_pages:
            page = await search.pages.at(series[-1])
            if search.has(page):
                return await _undocumented_after(search, series[-1])
            if search.own and not page:
                return None
        if back < UPGRADES_BACK and (found := await _removed_by_guide(search, series[0])):
            return found
        if by_pages and back < SEARCHED_WITHIN and (last := await _last_documented(search, series)):
            return await _undocumented_after(search, last)
    return None


async def _removed_by_guide(search: Search, first: Release) -> NameHistory | None:
    rejection, current = search.rejection, search.current
    path = (await search.pages.contents(current)).guides.get(first.major)
    guide = await search.repository.read(current.tag, path) if path else None
    removal = next(
        (each for each in find_removals(guide or "", rejection) if _is_from_block(search, each)), None
    )
    last = await search.repository.newest(high=first.number) if removal else None
    if not path or not removal or not last:
        return None
    found = replace(search.answer("removed", current, path), in_guide=True, confirmed=True)
    return await _with_successors(search, replace(found, release=str(first), last=str(last)), removal)


def _is_from_block(search: Search, removal: Removal) -> bool:
    """A guide may leave the block out, which is good enough unless the name lives on in another one."""
    stated, rejection = ["", *removal.path.split(".")][-2], search.rejection
    return (
        rejection.parent in (None, stated)
        or bool(rejection.value)
        or not (stated or search.entries(search.own))
    )


async def _last_documented(search: Search, series: Sequence[Release]) -> Release | None:
    """The last release with the name, in a series whose last lacks it. The changelog says where to look."""
    named = releases_naming(await search.changelog(series[0].major), search.rejection)
    starts = [each for each in series[1:-1] if str(each) in named][:1]
    if search.own:
        starts.append(series[0])
    for start in starts:
        if search.has(await search.pages.at(start)):
            break
    else:
        return None

    async def lacks(release: Release) -> bool:
        return release > start and not search.has(await search.pages.between(release))

    return series[series.index(await first_where(series, lacks)) - 1]


async def _undocumented_after(search: Search, last: Release) -> NameHistory | None:
    """For a name that no guide lists. The changelog may say when it left the provider."""
    rejection, repository = search.rejection, search.repository
    majors = [each for each in repository.majors if last.major <= each <= search.current.major]
    later = [
        each for major in majors for each in await repository.series(major) if last < each <= search.current
    ]
    page = await search.pages.between(last)
    if not page or not later:
        return None
    removing = releases_removing(await search.changelog(search.current.major), rejection)
    stated = next((each for each in later if str(each) in removing), None)
    found = search.answer("removed", last, page.path)
    found = replace(found, release=str(stated or later[0]), confirmed=bool(stated), last=str(last))
    notes = [each.text for each in search.entries(page)] if search.own else page.banners
    note = next((each for each in notes if "deprecated" in each.lower()), "")
    return await _with_successors(search, found, Removal(rejection.word, successors_in(note)))


async def _with_successors(search: Search, found: NameHistory, removal: Removal) -> NameHistory:
    """Adds those successors that the reporter's release documents. One in the same block needs no path."""
    contents, rejection = await search.pages.contents(search.current), search.rejection
    arguments = search.own.names if search.own and not rejection.value else ()
    block = removal.path.rpartition(".")[0]
    names = tuple(
        name.removeprefix(f"{block}.")
        for name in removal.successors
        if contents.page_for(rejection.mode, name) or name.rpartition(".")[2] in arguments
    )
    # Only one argument in the same block can stand in the reporter's line as it is.
    in_place = len(removal.successors) == 1 and names[:1] != () and names[0] in arguments
    in_place = in_place and removal.successors[0].rpartition(".")[0] == block
    successor = contents.page_for(rejection.mode, names[0]) if len(names) == 1 else None
    if successor and not search.with_beta:
        text = await search.repository.read(search.current.tag, successor)
        found = replace(found, beta=Page(successor, text or "").beta)
    return replace(found, names=names, renamed=removal.renamed and bool(names), in_place=in_place)
