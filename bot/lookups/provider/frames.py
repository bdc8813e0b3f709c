"""Finds the line of a provider's source that a crash's frame names."""

import re

from bot.lookups.provider.repository import Repository
from bot.lookups.provider.source import Unreadable
from bot.matching.matchers.releases import FrameLookup, NoAnswer, SourceLine

_SOURCE_PATH = re.compile(r"(?:\w[\w.-]*/)*\w[\w.-]*\.go", re.ASCII)
_DECLARATION = re.compile(r"func (?:\([^)]*\) )?(\w+)|var\b")


async def source_line(repository: Repository, lookup: FrameLookup) -> SourceLine | NoAnswer:
    """Raises Unreadable for a version with no tag."""
    frame, name = lookup.frame, repository.provider
    tags = {tag.name: tag for tag in repository.tags}
    tag = tags.get(f"v{lookup.version}") or tags.get(lookup.version)
    if not tag or not await repository.is_out(tag):
        raise Unreadable(f"{name} has no tag for the version that crashed")
    path, line = frame.path or "", frame.line or 0
    text = await repository.read(tag, path) if _SOURCE_PATH.fullmatch(path) else None
    lines = text.removesuffix("\n").split("\n") if text else []
    if not 0 < line <= len(lines):
        return NoAnswer(f"{name} {lookup.version} has no such file or line")
    # A build of other code can call itself by a release's number.
    around = next(filter(None, map(_DECLARATION.match, reversed(lines[:line]))), None)
    if not around or (around[1] and around[1] not in re.findall(r"\w+", frame.function)):
        return NoAnswer(f"in {name} {lookup.version}, that line is in another function")
    commit = await repository.commit(tag)
    return SourceLine(
        provider=name, release=lookup.version, url=f"{repository.link(commit.id, path)}#L{line}"
    )
