"""Reads `<id>.examples.yml`: the issues that a response must answer, and those that it must not."""

# ruff: noqa: RUF012 (pydantic copies a default for each value)

from dataclasses import dataclass
from typing import Any, Literal

from bot.matching.documents import Strict, YamlFile, read_yaml
from bot.matching.schema import Many, Text
from bot.model import Certainty, Fault, Issue

Expectation = Literal["match", "silent"]


class StatedFacts(Strict):
    """What an example says that lookups would find: a provider's `releases`, and earlier `issues`."""

    releases: Any = None
    issues: list[dict[str, Any]] = []


class _IssueSpec(Strict):
    title: Text
    body: Text | None = None
    repository: str | None = None
    labels: Many[Text] = []
    association: str | None = None
    facts: StatedFacts = StatedFacts()


class _MatchSpec(_IssueSpec):
    case: str | None = None
    certainty: Certainty | None = None
    says: Many[Text] = []
    never_says: Many[Text] = []
    adds: Many[Text] | None = None


class _ExamplesSpec(Strict):
    match: Many[_MatchSpec] = []
    silent: Many[_IssueSpec] = []


@dataclass(frozen=True, kw_only=True, slots=True)
class Example:
    """One issue of an examples file, with what it asserts."""

    document: YamlFile
    expectation: Expectation
    index: int
    issue: Issue
    facts: StatedFacts
    case: str | None = None
    certainty: Certainty | None = None
    says: tuple[str, ...] = ()
    never_says: tuple[str, ...] = ()
    adds: tuple[str, ...] | None = None

    @property
    def line(self) -> int:
        return self.document.line((self.expectation, self.index))

    @property
    def name(self) -> str:
        title = " ".join(self.issue.title.split())
        return f'"{title if len(title) <= 60 else title[:59] + "…"}"'

    def fault(self, problem: str, fix: str, *key: str | int) -> Fault:
        """A fault on the line of the example, or of one of its keys."""
        return self.document.fault((self.expectation, self.index, *key), problem, fix)


def read_examples(path: str, text: str) -> tuple[Example, ...]:
    """The examples of a file, those under `match` first. Raises Faulty."""
    document = read_yaml(path, text)
    spec = document.validate(_ExamplesSpec)
    matches = (
        Example(
            document=document,
            expectation="match",
            index=index,
            issue=_issue(each),
            facts=each.facts,
            case=each.case,
            certainty=each.certainty,
            says=tuple(each.says),
            never_says=tuple(each.never_says),
            adds=None if each.adds is None else tuple(each.adds),
        )
        for index, each in enumerate(spec.match)
    )
    silences = (
        Example(document=document, expectation="silent", index=index, issue=_issue(each), facts=each.facts)
        for index, each in enumerate(spec.silent)
    )
    return (*matches, *silences)


def _issue(spec: _IssueSpec) -> Issue:
    return Issue(
        title=spec.title,
        body=spec.body or "",
        repository=spec.repository,
        labels=tuple(spec.labels),
        association=spec.association and spec.association.upper(),
    )
