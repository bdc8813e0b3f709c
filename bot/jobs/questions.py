"""What jobs ask of a rulebook. Each takes the rulebook first, and all that goes in or out can be pickled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial

from bot.authoring.text_faults import draft_fault
from bot.decide import decide, explain, requested_finding
from bot.files import rulebook_from
from bot.matching.paths import decode_file
from bot.matching.rulebook import Rulebook
from bot.matching.schema import Settings
from bot.model import Fault, Finding, Issue, Reply
from bot.planning.commands import Request
from bot.planning.marker import digest
from bot.planning.plan import Verdict
from bot.reading.follow_ups import reporter_text
from bot.replying.compose import compose

_MAX_FAULTS = 20


@dataclass(frozen=True, kw_only=True, slots=True)
class RulebookSummary:
    """What a rulebook says before it has seen any issue. `checked` is by response id."""

    settings: Settings
    settings_broken: bool
    faults: tuple[Fault, ...]
    checked: Mapping[str, date | None]


def rulebook_of(files: Mapping[str, bytes]) -> Rulebook:
    return rulebook_from({path: decode_file(content) for path, content in files.items()})


def _live(rulebook: Rulebook) -> Rulebook:
    """A draft matches offline, so that it can be tuned. One that was merged counts as broken."""
    own = (response for response in rulebook.responses.values() if response.path in rulebook.own_files)
    return _without_drafts(rulebook) if any(map(draft_fault, own)) else rulebook


@lru_cache(maxsize=4)
def _without_drafts(rulebook: Rulebook) -> Rulebook:
    faults = {id: draft_fault(response) for id, response in rulebook.responses.items()}
    responses = {id: response for id, response in rulebook.responses.items() if not faults[id]}
    return replace(rulebook, responses=responses, faults=(*rulebook.faults, *filter(None, faults.values())))


def outline(rulebook: Rulebook) -> RulebookSummary:
    rulebook = _live(rulebook)
    return RulebookSummary(
        settings=rulebook.settings,
        settings_broken=rulebook.settings_broken,
        faults=rulebook.faults[:_MAX_FAULTS],
        checked={id: response.checked for id, response in rulebook.responses.items()},
    )


def reply(rulebook: Rulebook, issue: Issue) -> Reply:
    return decide(issue, _live(rulebook))


def requested(rulebook: Rulebook, issue: Issue, request: Request) -> Finding:
    return requested_finding(issue, _live(rulebook), request.id, request.values)


def verdict(rulebook: Rulebook, issue: Issue, shown: Sequence[str]) -> Verdict:
    rulebook = _live(rulebook)
    decided = decide(issue, rulebook)
    found = {finding.id for finding in decided.findings}
    return Verdict(
        reply=decided,
        digest=digest(f"{issue.title}\n{reporter_text(issue)}"),
        unjudged=tuple(id for id in shown if id not in found and _is_held_back(rulebook, issue, id)),
        compose=partial(compose, footer=rulebook.settings.footer),
        # A reason that holds with the text taken away comes from the settings, not from the report.
        hands_off=decide(replace(issue, title="", body="", comments=None), rulebook).skipped,
    )


def _is_held_back(rulebook: Rulebook, issue: Issue, id: str) -> bool:
    if id not in rulebook.responses or not rulebook.is_enabled(id) or rulebook.is_shadowed(id):
        return True
    alone = explain(issue, rulebook, id)
    is_likely = alone.finding is not None and alone.finding.certainty != "certain"
    return alone.unrenderable is not None or (is_likely and rulebook.settings.min_certainty == "certain")
