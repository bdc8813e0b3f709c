"""Shows, condition by condition, how a response fared on a report."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.facts import NO_FACTS, FactReader, Facts
from bot.matching.context import MAX_CHECKS, MatchContext
from bot.matching.match import contexts
from bot.matching.response import Alternative, Response
from bot.model import Evidence
from bot.reading.report import Report


@dataclass(frozen=True, kw_only=True, slots=True)
class Step:
    """One condition: true, false or unknown (None), with its evidence or the reason that it did not hold."""

    condition: str
    truth: bool | None
    evidence: tuple[Evidence, ...] = ()
    note: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class Trace:
    """One alternative, which begins on `line` of its file. A `when` carries the traces of its own `unless`."""

    key: Literal["when", "unless"]
    line: int
    case: str | None
    steps: tuple[Step, ...]
    unless: tuple["Trace", ...] = ()

    @property
    def holds(self) -> bool:
        return all(step.truth for step in self.steps)


def trace(response: Response, report: Report, facts: Facts = NO_FACTS) -> Iterator[Trace]:
    """Traces every `when`, then every `unless` as it fares beside the `when` that came nearest."""
    start = MatchContext(report, response.table, facts=FactReader(facts))
    traced = [_trace("when", alternative, start) for alternative in response.when]
    yield from (each for each, _ in traced)
    _, nearest = max(
        traced, key=lambda pair: (pair[0].holds, sum(bool(step.truth) for step in pair[0].steps))
    )
    yield from (_trace("unless", alternative, nearest)[0] for alternative in response.unless)


def _trace(
    key: Literal["when", "unless"], alternative: Alternative, context: MatchContext
) -> tuple[Trace, MatchContext]:
    context = replace(context, checks_left=iter(range(MAX_CHECKS)))
    bare = Alternative(alternative.line, alternative.conditions)
    goal = next(contexts(alternative, context), None) or next(contexts(bare, context), None)
    steps = []
    for condition in alternative.conditions:
        result = condition.check(context)
        # Of the ways in which a condition holds, follow the one on which the others hold too.
        on_course = (hit for hit in result.hits if goal and set(hit.evidence) <= set(goal.evidence))
        hit = next(on_course, result.hits[0] if result.hits else None)
        evidence, note = (hit.evidence, "") if hit else ((), result.note)
        steps.append(Step(condition=condition.label, truth=result.truth, evidence=evidence, note=note))
        context = context.after(hit) if hit else context
    unless = tuple(_trace("unless", each, context)[0] for each in alternative.unless)
    return Trace(
        key=key, line=alternative.line, case=alternative.case, steps=tuple(steps), unless=unless
    ), context
