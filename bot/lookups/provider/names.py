"""Works out from a provider's docs, release by release, why Terraform rejects a name."""

from dataclasses import replace

from bot.lookups.provider.additions import added_later, added_recently
from bot.lookups.provider.pages import Pages
from bot.lookups.provider.removals import removed_earlier
from bot.lookups.provider.repository import Repository
from bot.lookups.provider.search import Search
from bot.lookups.provider.source import Unreadable
from bot.matching.matchers.releases import NameHistory, NameLookup, NoAnswer
from bot.reading.provider_docs import Page
from bot.reading.spelling import meant_name, same_letters, words_in


async def name_history(repository: Repository, lookup: NameLookup) -> NameHistory | NoAnswer:
    """Raises Unreadable for a version with no tag, and for docs that are missing or cannot be parsed."""
    rejection, provider = lookup.rejection, repository.provider
    current = await repository.newest(lookup.low, lookup.high)
    if not current:
        raise Unreadable(f"{provider} has no tag for the version in the issue")
    pages, is_type = Pages(repository, rejection), rejection.subject == "type"
    own = await pages.at(current, by_content=not is_type)
    if not own and not (await pages.contents(current)).pages:
        raise Unreadable(f"{provider} {current} has no docs under docs/ or website/docs/")
    if not own and not is_type:
        return NoAnswer(f"{provider} {current} has no page for this resource")
    if own and not is_type and not own.is_readable:
        raise Unreadable(f"the resource's page in {provider} {current} has no list of arguments")

    runs_google = (rejection.provider or provider).rpartition("/")[2] == "google"
    # Only google-beta gets as far as the arguments of a resource that is in beta.
    with_beta = not runs_google or bool(own and own.beta and not is_type)
    search = Search(
        repository=repository, rejection=rejection, pages=pages, current=current, own=own, with_beta=with_beta
    )
    found = await _history(search, lookup)
    if isinstance(found, NameHistory) and provider.endswith(("/google", "/google-beta")):
        # Either repository answers for both, and the constraint is for the one that the reporter runs.
        return replace(found, provider=provider.removesuffix("-beta") + ("-beta" if with_beta else ""))
    return found


async def _history(search: Search, lookup: NameLookup) -> NameHistory | NoAnswer:
    rejection, own, provider = search.rejection, search.own, search.repository.provider
    listed = NoAnswer(f"the docs of {provider} {search.current} list it")
    meant = same_letters(rejection.value, rejection.allowed)
    if own and meant and not any(each.quotes(rejection.value) for each in search.entries(own)):
        return replace(search.answer("misspelt", search.current, own.path), names=(meant,))
    if search.has(own):
        return (None if lookup.is_exact else await added_recently(search, lookup.low)) or listed
    if found := await _in_other_releases(search):
        return found
    if search.entries(own):
        return listed
    slip = await (_misspelt_name(search, own) if own else _misspelt_type(search))
    return slip or NoAnswer(f"no release of {provider} that was read documents it")


async def _in_other_releases(search: Search) -> NameHistory | None:
    own, in_beta = search.own, replace(search, with_beta=True)
    if own and in_beta.has(own):
        here = search.answer("beta-only", search.current, own.path)
        return replace(await added_later(search) or here, outcome="beta-only", url=here.url)
    if found := await added_later(search):
        return found
    if not search.with_beta and (found := await added_later(in_beta)):
        return replace(found, beta=True)
    return await removed_earlier(search)


async def _misspelt_name(search: Search, own: Page) -> NameHistory | None:
    rejection = search.rejection
    if rejection.value:
        meant = meant_name(
            rejection.value, rejection.allowed, words_in(" ".join([own.text, *rejection.allowed]))
        )
    else:
        # Terraform knows the block and the schema, so its suggestion needs only to be a slip.
        meant = meant_name(rejection.name, [rejection.suggestion], ())
        names = {
            each.name for each in own.arguments if own.may_hold(each, rejection.parent) and not each.beta
        }
        meant = meant or meant_name(rejection.name, names, words_in(own.text))
    found = search.answer("misspelt", search.current, own.path)
    return replace(found, names=(meant,), in_place=True) if meant else None


async def _misspelt_type(search: Search) -> NameHistory | None:
    rejection, contents = search.rejection, await search.pages.contents(search.current)
    types, known = contents.types(rejection.mode), words_in(" ".join(name for _, name in contents.pages))
    unprefixed = rejection.type.removeprefix(f"{rejection.prefix}_")
    meant = unprefixed if unprefixed in types else meant_name(rejection.type, types, known)
    meant = meant or meant_name(rejection.type, [rejection.suggestion], known)
    # A data source for many things is a sibling of the one for a single thing.
    if not meant or (rejection.mode == "data" and rejection.type in (f"{meant}s", meant.removesuffix("s"))):
        return None
    page = await Pages(search.repository, replace(rejection, type=meant)).at(search.current, by_content=True)
    return replace(search.answer("misspelt", search.current, page.path), names=(meant,)) if page else None
