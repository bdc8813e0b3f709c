"""Finds a pull request's faults, replies and effects. No I/O, so it can run in a sandbox."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.authoring.audit import example_replies, faults_in
from bot.decide import decide
from bot.history.comparison import Change, compare
from bot.jobs.rulebook_files import rulebook_of
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATH, id_of
from bot.matching.rulebook import Rulebook
from bot.model import Fault, Issue, Reply
from bot.replying.compose import compose

_REPLIES_SHOWN = 3


@dataclass(frozen=True, kw_only=True, slots=True)
class Effect:
    """How one issue's reply would change. `in_shadow` marks a change among the responses in shadow."""

    number: int | None
    title: str
    url: str | None
    change: Change
    in_shadow: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class Preview:
    """A changed response's replies, each with the title of the example or issue that gets it."""

    id: str
    replies: tuple[tuple[str, str], ...]
    removed: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Review:
    """What a pull request would do. `issues_read` is None if the files are too broken to compare."""

    faults: tuple[Fault, ...]
    previews: tuple[Preview, ...]
    effects: tuple[Effect, ...]
    issues_read: int | None


def review(
    after: Rulebook, base: Mapping[str, bytes], issues: Sequence[Issue], strays: Sequence[str]
) -> Review:
    """Compares `after`, the rulebook once merged, with the base. `strays` are new paths that the bot ignores."""
    before = rulebook_of(base)
    faults = faults_in({**after.own_files, **dict.fromkeys(strays, "")})
    # Broken settings silence every response, which the fault says better than 500 lost issues would.
    if after.settings_broken:
        return Review(faults=faults, previews=(), effects=(), issues_read=None)
    replies = [(issue, decide(issue, after)) for issue in issues]
    effects = (effect for issue, reply in replies for effect in _effects(issue, decide(issue, before), reply))
    old, new = before.own_files, after.own_files
    changed = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)} - {SETTINGS_PATH}
    previews = (_preview(id, after, replies) for id in sorted(set(map(id_of, changed))))
    return Review(faults=faults, previews=tuple(previews), effects=tuple(effects), issues_read=len(issues))


def _effects(issue: Issue, before: Reply, after: Reply) -> Iterator[Effect]:
    live = compare(before, after)
    # A response that leaves the shadow for live replies is told once, as gained.
    moved = {*live.gained, *live.lost}
    old, new = (
        Reply(findings=tuple(f for f in each.shadowed if f.id not in moved)) for each in (before, after)
    )
    for change, in_shadow in ((live, False), (compare(old, new), True)):
        if change:
            yield Effect(
                number=issue.number, title=issue.title, url=issue.url, change=change, in_shadow=in_shadow
            )


def _preview(id: str, rulebook: Rulebook, replies: Sequence[tuple[Issue, Reply]]) -> Preview:
    if id not in rulebook.responses:
        is_there = any(path.endswith(f"/{id}{RESPONSE_SUFFIX}") for path in rulebook.own_files)
        return Preview(id=id, replies=(), removed=not is_there)
    on_issues = [
        (issue.title, compose([finding], rulebook.settings.footer).comment or "")
        for issue, reply in replies
        for finding in (*reply.findings, *reply.shadowed)
        if finding.id == id
    ]
    return Preview(
        id=id, replies=tuple(example_replies(rulebook.own_files, id)[:_REPLIES_SHOWN] or on_issues[:1])
    )
