"""Finds the responses that nearly applied to an issue, and the one thing that stopped each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.decide import Decision
from bot.explain import Explanation, explain
from bot.facts import Facts
from bot.files import load_rulebook
from bot.matching.response import Alternative, Response
from bot.matching.rulebook import Rulebook
from bot.matching.why import Step, Trace, trace
from bot.model import Evidence
from bot.reading.report import Report


@dataclass(frozen=True, slots=True)
class NearMiss:
    """What stopped a response, and the file and line where that alternative begins."""

    place: str
    reason: str
    evidence: tuple[Evidence, ...] = ()


def near_misses(
    report: Report, rulebook: Rulebook, decision: Decision, facts: Facts, edited: Collection[str] = ()
) -> list[Explanation]:
    """The responses outside the reply that came near. One that is being `edited` counts however far it is."""
    found = {finding.id for finding in (*decision.reply.findings, *decision.shadowed)}

    def came_near(response: Response) -> bool:
        # Any error comes near to a lookup, and most issues to a question that nobody has switched on.
        if response.looks_up or (response.opt_in and not rulebook.is_enabled(response.id)):
            return response.id in decision.reasons and not decision.results[response.id].unknown
        whens = [each for each in trace(response, report, facts) if each.key == "when"]
        # A repository has few responses of its own, so one condition that holds is worth showing.
        is_own = not response.path.startswith("responses/")
        return any(_is_near(each) or (is_own and _held(each)) for each in whens)

    return [
        explain(report.issue, rulebook, id, facts)
        for id, response in rulebook.responses.items()
        if id not in found and (id in edited or came_near(response))
    ]


def nearest_miss(explanation: Explanation, response: Response) -> NearMiss | None:
    """The condition that stopped a response, or None if an alternative holds and no `unless` does."""
    nearest = nearest_alternative(explanation)
    files = dict(zip(map(id, explanation.traces), files_of(response), strict=True))
    if failed := next((step for step in nearest.steps if not step.truth), None):
        state = "fails" if failed.truth is False else "is unknown"
        reason = f"{_key(failed)} {state}{': ' if failed.note else ''}{failed.note}"
        return NearMiss(f"{files[id(nearest)]}:{nearest.line}", reason, evidence_of(nearest))
    if explanation.finding or explanation.unrenderable:
        return None
    for unless in (*nearest.unless, *_traces(explanation, "unless")):
        if unless.holds and not any(each.holds for each in unless.unless):
            place = f"{files.get(id(unless), files[id(nearest)])}:{unless.line}"
            return NearMiss(place, f"unless {' and '.join(map(_key, unless.steps))}", evidence_of(unless))
    return None


def files_of(response: Response) -> list[str]:
    """The file of each `when` and then each `unless`. An override has some of them from the built-in's."""
    builtin = load_rulebook().responses.get(response.id, response)
    inherited = [_identity(each) for each in (*builtin.when, *builtin.unless)]
    alternatives = (*response.when, *response.unless)
    return [builtin.path if _identity(each) in inherited else response.path for each in alternatives]


def nearest_alternative(explanation: Explanation) -> Trace:
    return max(_traces(explanation, "when"), key=lambda each: (each.holds, _is_near(each), len(_held(each))))


def evidence_of(trace: Trace) -> tuple[Evidence, ...]:
    return tuple(dict.fromkeys(each for step in trace.steps for each in step.evidence))


def _identity(alternative: Alternative) -> tuple[int, list[str]]:
    return alternative.line, [condition.label for condition in alternative.conditions]


def _traces(explanation: Explanation, key: str) -> Iterable[Trace]:
    return (each for each in explanation.traces if each.key == key)


def _held(trace: Trace) -> list[Step]:
    return [step for step in trace.steps if step.truth and step.evidence]


def _is_near(trace: Trace) -> bool:
    """Whether the alternative's error is there, or it needs none and its configuration is."""
    held = {_kind(step) for step in _held(trace)}
    failed = [_kind(step) for step in trace.steps if not step.truth]
    return not failed or "error" in held or ("config" in held and len(failed) == 1 and failed != ["error"])


def _kind(step: Step) -> str:
    return step.condition.partition(":")[0]


def _key(step: Step) -> str:
    return f"`{step.condition if _kind(step) == 'matcher' else _kind(step)}`"
