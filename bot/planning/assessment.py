"""What planning needs to know from a rulebook, as values that can leave a sandbox process."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot.decide import Decision, evaluate
from bot.matching.rulebook import Rulebook
from bot.matching.schema import Settings
from bot.model import Fault, Issue
from bot.planning.marker import digest
from bot.reading.report import Report

_MAX_FAULTS = 20


@dataclass(frozen=True, kw_only=True, slots=True)
class RulebookSummary:
    """A rulebook without its responses. `checked` is by id. `live` holds the ids that may be shown."""

    settings: Settings
    settings_broken: bool = False
    faults: tuple[Fault, ...] = ()
    checked: Mapping[str, date | None]
    live: frozenset[str]


def summarise(rulebook: Rulebook) -> RulebookSummary:
    return RulebookSummary(
        settings=rulebook.settings,
        settings_broken=rulebook.settings_broken,
        faults=rulebook.faults[:_MAX_FAULTS],
        checked={id: response.checked for id, response in rulebook.responses.items()},
        live=frozenset(
            id for id in rulebook.responses if rulebook.is_enabled(id) and not rulebook.is_shadowed(id)
        ),
    )


@dataclass(frozen=True, kw_only=True, slots=True)
class Assessment:
    """The decision on an issue, with the digest of the reporter's text that it was made on."""

    decision: Decision
    text_digest: str


def assess(rulebook: Rulebook, issue: Issue) -> Assessment:
    report = Report(issue)
    return Assessment(
        decision=evaluate(report, rulebook), text_digest=digest(f"{issue.title}\n{report.body}")
    )
