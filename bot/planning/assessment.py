"""What planning needs to know from a rulebook, as values that can leave a sandbox process."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.decide import Decision, Posted, evaluate
from bot.facts import FactReader, Facts, Lookup
from bot.matching.rulebook import Rulebook
from bot.matching.schema import Settings
from bot.model import BadInput, Fault, Finding, Issue, ResponseKind
from bot.planning.commands import Request
from bot.planning.marker import digest
from bot.reading.report import Report
from bot.requested import requested_finding

_MAX_FAULTS = 20


@dataclass(frozen=True, kw_only=True, slots=True)
class ResponseSummary:
    """A response without its conditions and text. It is `live` if it is neither off nor in shadow."""

    kind: ResponseKind
    labels: tuple[str, ...] = ()
    live: bool = True
    checked: date | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class RulebookSummary:
    """What a rulebook says before it has seen any issue."""

    settings: Settings
    responses: Mapping[str, ResponseSummary]
    settings_broken: bool = False
    faults: tuple[Fault, ...] = ()

    def labels_of(self, *kinds: ResponseKind) -> set[str]:
        """Every label that responses of these kinds can give, case-folded."""
        return {
            name.casefold() for each in self.responses.values() if each.kind in kinds for name in each.labels
        }


def summarise(rulebook: Rulebook) -> RulebookSummary:
    responses = {
        id: ResponseSummary(
            kind=each.kind,
            labels=each.possible_labels,
            live=rulebook.is_enabled(id) and not rulebook.is_shadowed(id),
            checked=each.checked,
        )
        for id, each in rulebook.responses.items()
    }
    return RulebookSummary(
        settings=rulebook.settings,
        responses=responses,
        settings_broken=rulebook.settings_broken,
        faults=rulebook.faults[:_MAX_FAULTS],
    )


@dataclass(frozen=True, kw_only=True, slots=True)
class Assessment:
    """The decision on an issue, with digests of what it was made from.

    `text_digest` covers all that the reporter wrote. `lookup_digest` covers only what bears on lookups, and is
    empty if there are none. While it stays the same, a posted reply keeps what was looked up for it.
    """

    decision: Decision
    text_digest: str
    lookup_digest: str = ""


def assess(rulebook: Rulebook, issue: Issue, facts: Facts, posted: Posted) -> Assessment:
    report = Report(issue)
    decision = evaluate(report, rulebook, facts, posted=posted)
    return Assessment(
        decision=decision,
        text_digest=digest(f"{issue.title}\n{report.body}"),
        lookup_digest=_lookup_digest(report, decision),
    )


def _lookup_digest(report: Report, decision: Decision) -> str:
    """It is the same with and without facts, as a response's first lookup comes from the report alone."""
    results = decision.results
    if not (lookups := [next(iter(each.facts)) for each in results.values() if each.facts]):
        return ""
    found = [each.finding for each in results.values() if not each.facts]
    causes = [(each.id, each.certainty) for each in found if each and each.kind == "cause"]
    versions = sorted({(name, each.text) for name, given in report.versions.items() for each in given})
    errors = [error.text for error in report.errors]
    blocks = (*report.configuration.named("resource"), *report.configuration.named("data"))
    arguments = [(block.address, each.name, each.source) for block in blocks for each in block.arguments]
    return digest(ascii((lookups, causes, versions, errors, arguments)))


def assess_request(
    rulebook: Rulebook, issue: Issue, facts: Facts, request: Request
) -> Finding | tuple[Lookup[Any], ...]:
    """The finding that a maintainer asks for, or the lookups that it wants first. Raises BadInput."""
    reader = FactReader(facts)
    try:
        finding = requested_finding(rulebook, issue, request.id, request.values, reader)
    except BadInput:
        if reader.wanted:
            return reader.wanted
        raise
    return reader.wanted or finding
