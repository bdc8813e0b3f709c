"""Finds a pull request's faults, replies and effects. No I/O, so it can run in a sandbox."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.authoring.audit import example_replies, faults_in
from bot.decide import decide
from bot.history.comparison import Change, compare
from bot.jobs.rulebook_files import RulebookFiles
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATHS, id_of
from bot.matching.rulebook import Rulebook
from bot.model import Fault, Finding, Issue, Reply, ResponseKind
from bot.replying.compose import compose
from bot.replying.markdown import code_span

_REPLIES_SHOWN = 3


@dataclass(frozen=True, kw_only=True, slots=True)
class Effect:
    """How one issue's reply would change. `in_shadow` marks a change among the responses in shadow."""

    number: int | None
    title: str
    url: str | None
    change: Change
    in_shadow: bool
    labels_gained: tuple[str, ...] = ()
    labels_lost: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Preview:
    """A changed response's replies, each with the title of the example or issue that gets it."""

    id: str
    replies: tuple[tuple[str, str], ...]
    kind: ResponseKind = "cause"
    removed: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Review:
    """What a pull request would do. `issues_read` is None if the files are too broken to compare.

    `unread_settings` are those that it changes and that the check takes from the base branch.
    """

    faults: tuple[Fault, ...]
    previews: tuple[Preview, ...]
    effects: tuple[Effect, ...]
    issues_read: int | None
    unread_settings: tuple[str, ...] = ()


def review(after: Rulebook, base: RulebookFiles, issues: Sequence[Issue], strays: Sequence[str]) -> Review:
    """Compares `after`, the rulebook once merged, with the base. `strays` are new paths that the bot ignores."""
    before = base.load()
    faults = _faults(after, before, strays)
    # Broken settings silence every response, which the fault says better than 500 lost issues would.
    if after.settings_broken:
        return Review(faults=faults, previews=(), effects=(), issues_read=None)
    replies = [(issue, decide(issue, after)) for issue in issues]
    effects = (effect for issue, reply in replies for effect in _effects(issue, decide(issue, before), reply))
    old, new = before.own_files, after.own_files
    changed = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)} - {*SETTINGS_PATHS}
    previews = (_preview(id, after, replies) for id in sorted(set(map(id_of, changed))))
    return Review(
        faults=faults,
        previews=tuple(previews),
        effects=tuple(effects),
        issues_read=len(issues),
        unread_settings=tuple(
            key
            for key in ("extends", "providers")
            if getattr(after.settings, key) not in (None, getattr(before.settings, key))
        ),
    )


def _faults(after: Rulebook, before: Rulebook, strays: Sequence[str]) -> tuple[Fault, ...]:
    name = after.settings.extends
    if name and after.settings_broken:
        return after.faults
    faults = faults_in(
        {**after.own_files, **dict.fromkeys(strays, "")}, after.shared_files or ({} if name else None)
    )
    if not name or (name == before.settings.extends and after.shared_files is not None):
        return faults
    # That repository was not read, so nothing can be said of it.
    return tuple(
        each for each in faults if not each.path.startswith(name) and not each.problem.startswith(name)
    )


def _effects(issue: Issue, before: Reply, after: Reply) -> Iterator[Effect]:
    live = compare(before, after)
    # A response that leaves the shadow for live replies is told once, as gained.
    moved = {*live.gained, *live.lost}
    old, new = (
        Reply(findings=tuple(f for f in each.shadowed if f.id not in moved)) for each in (before, after)
    )
    gained = tuple(label for label in after.labels if label not in before.labels)
    lost = tuple(label for label in before.labels if label not in after.labels)
    effect = partial(Effect, number=issue.number, title=issue.title, url=issue.url)
    if live or gained or lost:
        yield effect(change=live, in_shadow=False, labels_gained=gained, labels_lost=lost)
    if shadow := compare(old, new):
        yield effect(change=shadow, in_shadow=True)


def _preview(id: str, rulebook: Rulebook, replies: Sequence[tuple[Issue, Reply]]) -> Preview:
    if id not in rulebook.responses:
        is_there = any(path.endswith(f"/{id}{RESPONSE_SUFFIX}") for path in rulebook.own_files)
        return Preview(id=id, replies=(), removed=not is_there)
    on_issues = [
        (issue.title, compose([finding], rulebook.settings.footer).comment or _labels_alone(finding))
        for issue, reply in replies
        for finding in (*reply.findings, *reply.shadowed)
        if finding.id == id
    ]
    kind = rulebook.responses[id].kind
    examples = [] if kind == "label" else example_replies(rulebook.own_files, id, rulebook.shared_files)
    return Preview(id=id, kind=kind, replies=tuple(examples[:_REPLIES_SHOWN] or on_issues[:1]))


def _labels_alone(finding: Finding) -> str:
    return f"No comment. Labels: {', '.join(map(code_span, finding.labels))}"
