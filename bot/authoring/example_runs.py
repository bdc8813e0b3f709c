"""Runs a response on one of its examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.authoring.examples import Example
from bot.authoring.misses import nearest_miss
from bot.authoring.text_faults import rendering_fault
from bot.decide import with_lookups
from bot.explain import Explanation, explain
from bot.facts import FactReader, Facts, Lookup, Unknown
from bot.github.issue_json import issue_from_json
from bot.lookups.earlier_index import twins_among
from bot.lookups.provider.example import stated_facts
from bot.matching.documents import Faulty, nearest
from bot.matching.match import Match, match
from bot.matching.matchers.earlier import EarlierIssues
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.matching.schema import Settings, SkipSettings
from bot.model import BadInput, Fault, Finding
from bot.reading.report import Report


@dataclass(frozen=True, slots=True)
class ExampleRun:
    """How a response fared on an example. `text_fault` is why it matched and yet has no `finding`."""

    example: Example
    response: Response
    explanation: Explanation
    finding: Finding | None
    text_fault: Fault | None

    @property
    def as_expected(self) -> bool:
        return (self.finding is not None) == (self.example.expectation == "match")

    def faults(self) -> Iterator[Fault]:
        example = self.example
        if self.text_fault:
            yield self.text_fault
        elif not self.as_expected:
            yield self._wrong_reply(self.finding) if self.finding else self._wrong_silence()
        elif self.finding:
            yield from _failed_assertions(example, self.finding, self.response)

    def _wrong_reply(self, finding: Finding) -> Fault:
        seen = f", on `{finding.evidence[0].text[:100]}`" if finding.evidence else ""
        got = f"the labels {_listed(finding.labels)}" if finding.kind == "label" else "a reply"
        return self.example.fault(
            f"the silent example {self.example.name} gets {got}{seen}",
            "Add an `unless` for what sets it apart, or narrow `when`",
        )

    def _wrong_silence(self) -> Fault:
        reason = self.explanation.verdict.removeprefix("silent: ").replace("matches, but", "it matches, but")
        fix = "Correct the example, or move it under `silent`"
        if self.explanation.evidence:
            reason += f" (`{self.explanation.evidence[0].text[:100]}`)"
        elif miss := nearest_miss(self.explanation, self.response):
            reason += f" ({miss.place}: {miss.reason})"
            fix = "Change that condition, or correct the example"
        missed = "label" if self.response.kind == "label" else "reply"
        return self.example.fault(f"the match example {self.example.name} gets no {missed}: {reason}", fix)


def without_settings(rulebook: Rulebook) -> Rulebook:
    """The rulebook with every response on, so that one that is off or in shadow is tested too."""
    settings = Settings(enable=["*"], skip=SkipSettings(labels=[]))
    return replace(rulebook, settings=settings, settings_broken=False)


def run_example(example: Example, response: Response, rulebook: Rulebook) -> ExampleRun:
    """Raises Faulty if the example's `facts` are malformed."""
    report = Report(example.issue)
    decision, facts = with_lookups(report, rulebook, partial(_stated_facts, example))
    explanation = explain(example.issue, rulebook, response.id, facts)
    found = match(response, report, response.when, FactReader(facts)) if explanation.unrenderable else None
    occasion = f"on the example {example.name}"
    return ExampleRun(
        example,
        response,
        explanation,
        finding=next((finding for finding in decision.reply.findings if finding.id == response.id), None),
        text_fault=rendering_fault(found, occasion) if isinstance(found, Match) else None,
    )


def _stated_facts(example: Example, wanted: Sequence[Lookup[Any]]) -> Facts:
    """Answers lookups from the example's `facts` alone."""
    facts: dict[Lookup[Any], Any] = dict.fromkeys(wanted, Unknown("the example states no such `facts`"))
    try:
        issues = [issue_from_json(each, example.issue.repository) for each in example.facts.issues]
    except BadInput as error:
        problem, _, fix = str(error).partition(". ")
        raise Faulty(example.fault(f"under `issues`, {problem}", fix, "facts")) from None
    if any(issue.number is None for issue in issues):
        raise Faulty(example.fault("an issue under `issues` has no number", "Give it one", "facts"))
    facts |= {
        each: twins_among(issues, each) for each in wanted if isinstance(each, EarlierIssues) and issues
    }
    try:
        return facts | dict(stated_facts(example.facts.releases, wanted) if example.facts.releases else {})
    except BadInput as error:
        problem, _, fix = str(error).partition(". ")
        raise Faulty(example.fault(problem, fix, "facts")) from None


def _failed_assertions(example: Example, finding: Finding, response: Response) -> Iterator[Fault]:
    fix = "Correct the example or the response"
    if example.case is not None and example.case not in response.cases:
        yield example.fault(
            f"there is no case `{example.case}`", nearest(example.case, response.cases), "case"
        )
    elif example.case not in (None, finding.case):
        got = f"the case `{finding.case}`" if finding.case else "an alternative with no case"
        yield example.fault(f"{example.name} matches {got}, not `{example.case}`", fix, "case")
    if example.certainty not in (None, finding.certainty):
        problem = f"{example.name} matches as {finding.certainty}, not {example.certainty}"
        yield example.fault(problem, fix, "certainty")
    if example.adds is not None and set(example.adds) != set(finding.labels):
        problem = f"{example.name} gets the labels {_listed(finding.labels)}, not {_listed(example.adds)}"
        yield example.fault(problem, fix, "adds")
    text = _flat(finding.text)
    for index, words in enumerate(example.says):
        if _flat(words) not in text:
            yield example.fault(f"the reply to {example.name} does not say `{words}`", fix, "says", index)
    for index, words in enumerate(example.never_says):
        if _flat(words) in text:
            yield example.fault(f"the reply to {example.name} says `{words}`", fix, "never_says", index)


def _listed(labels: Sequence[str]) -> str:
    return f"[{', '.join(labels)}]"


def _flat(text: str) -> str:
    """The text on one line, so that wrapping the reply or the example changes no result."""
    return " ".join(text.split())
