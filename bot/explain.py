"""Why one response applies to an issue or does not, for `check --why` and `test`."""

from dataclasses import dataclass

from bot.decide import Decision, evaluate, response_named
from bot.facts import NO_FACTS, Facts
from bot.matching.rulebook import Rulebook
from bot.matching.why import Trace, trace
from bot.model import Evidence, Finding, Issue
from bot.reading.report import Report


@dataclass(frozen=True, kw_only=True, slots=True)
class Explanation:
    """Why a response applies or does not, condition by condition.

    `finding` is what it says when judged alone, whatever the settings. `verdict` is the outcome in the
    whole rulebook, and `unrenderable` the reason that a response which matched has no finding.
    """

    id: str
    verdict: str
    traces: tuple[Trace, ...]
    decision: Decision
    finding: Finding | None = None
    evidence: tuple[Evidence, ...] = ()
    unrenderable: str | None = None


def explain(issue: Issue, rulebook: Rulebook, id: str, facts: Facts = NO_FACTS) -> Explanation:
    """Raises BadInput for an unknown id."""
    response = response_named(rulebook, id)
    report = Report(issue)
    decision = evaluate(report, rulebook, facts, also=response)
    result, reason = decision.results[id], decision.reasons.get(id)
    if not result.finding:
        verdict = f"silent: {reason or 'no alternative holds'}"
    elif reason:
        verdict = f"matches, but {reason}"
    elif response.kind == "cause":
        verdict = f"replies, as {result.finding.certainty}"
    else:
        verdict = f"applies, as a {response.kind}"
    return Explanation(
        id=id,
        verdict=verdict,
        traces=tuple(trace(response, report, facts)),
        decision=decision,
        finding=result.finding,
        evidence=result.evidence,
        unrenderable=reason if result.unrenderable else None,
    )
