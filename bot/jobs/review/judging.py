"""Finds a pull request's faults, replies and effects. No I/O, so it can run in a cell."""

from collections.abc import Iterator, Mapping, Sequence

from bot.authoring.audit import example_replies, faults_in
from bot.decide import decide
from bot.history.comparison import compare
from bot.jobs.questions import rulebook_of
from bot.jobs.review.values import Effect, Preview, Review
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATH, id_of
from bot.matching.rulebook import Rulebook
from bot.model import Issue, Reply
from bot.replying.compose import compose

_REPLIES_SHOWN = 3


def review(
    after: Rulebook, base: Mapping[str, bytes], issues: Sequence[Issue], strays: Sequence[str]
) -> Review:
    """`after` is the rulebook once merged. `strays` are new paths that the bot would not read."""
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
