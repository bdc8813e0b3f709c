"""What the bot says about an issue, and why. Every entry point comes here, so a dry run is the live bot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.facts import NO_FACTS, NOT_FETCHED, FactReader, Facts, Lookup, Unknown
from bot.matching.documents import nearest
from bot.matching.match import Match, Silenced, match, yields
from bot.matching.response import ANY_CERTAIN_CAUSE, Alternative, Response
from bot.matching.rulebook import Rulebook
from bot.matching.template import CannotRender
from bot.model import BadInput, Evidence, Finding, Issue, Reply
from bot.reading.report import Report
from bot.replying.compose import compose, select
from bot.replying.wording import to_finding

# The answer to one lookup may call for another. This bounds the chain.
MAX_ROUNDS = 4

Posted = Mapping[str, Finding | None]
"""The ids in the bot's comment. One that rests on facts has its finding, as it was posted."""


@dataclass(kw_only=True, slots=True)
class ResponseResult:
    """How one response fared on an issue.

    `finding` is what it says when judged alone. `reason` says why it has none, or why that is left out,
    and is None if it applies or if its conditions do not hold. It has no text from the issue: `evidence`
    has that. It is `undecided` if the issue is not what keeps it out. `facts` holds what it looked up.
    """

    finding: Finding | None = None
    reason: str | None = None
    evidence: tuple[Evidence, ...] = ()
    undecided: bool = False
    unrenderable: bool = False
    facts: Facts = field(default_factory=dict)

    @property
    def unknown(self) -> Unknown | None:
        return next((answer for answer in self.facts.values() if isinstance(answer, Unknown)), None)


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The result of one pass of a rulebook over an issue.

    `findings` holds all that apply, the surest first, before a reply's limits. `results` is by id, for
    each response that came close. `skipped` says why the issue was passed over, and `by_settings` is true
    if that has nothing to do with its text. `wanted` holds the lookups that the facts did not answer.
    """

    findings: tuple[Finding, ...] = ()
    shadowed: tuple[Finding, ...] = ()
    results: Mapping[str, ResponseResult] = field(default_factory=dict)
    skipped: str | None = None
    by_settings: bool = False
    wanted: tuple[Lookup[Any], ...] = ()
    footer: str = ""

    @cached_property
    def reply(self) -> Reply:
        """The reply to an issue on which nothing has happened yet."""
        return replace(compose(self._selection[0], self.footer), skipped=self.skipped, shadowed=self.shadowed)

    @cached_property
    def reasons(self) -> dict[str, str]:
        """By id, why each response that came close is not in the reply."""
        return {id: each.reason for id, each in self.results.items() if each.reason} | self._selection[1]

    @property
    def reason(self) -> str:
        """One line for the whole, with no text from the issue."""
        if any(finding.kind != "label" for finding in self.findings):
            return "replied"
        return "labelled" if self.findings else self.why_no_comment

    @property
    def why_no_comment(self) -> str:
        if self.skipped:
            return self.skipped if self.by_settings else f"the issue is a {self.skipped}"
        reasons = [
            f"{id} {'may match' if each.unknown and not each.finding else 'matches'}, but {each.reason}"
            for id, each in self.results.items()
            if each.reason
        ]
        return "; ".join(reasons[:3]) or "no known cause"

    @cached_property
    def _selection(self) -> tuple[tuple[Finding, ...], dict[str, str]]:
        return select(self.findings)


_NO_MATCH = Decision()


def decide(
    issue: Issue, rulebook: Rulebook, *, only_certain: bool = False, requested: Sequence[Finding] = ()
) -> Reply:
    """The reply to an issue, whatever its state, age and answers so far.

    `requested` findings, which a maintainer asked for, come first and are never skipped.
    """
    decision = evaluate(Report(issue), rulebook, only_certain=only_certain)
    if not requested:
        return decision.reply
    reply = compose(select(decision.findings, requested)[0], rulebook.settings.footer)
    shadowed = tuple(each for each in decision.shadowed if all(each.id != f.id for f in requested))
    return replace(reply, shadowed=shadowed)


def evaluate(
    report: Report,
    rulebook: Rulebook,
    facts: Facts = NO_FACTS,
    *,
    only_certain: bool = False,
    also: Response | None = None,
    posted: Posted | None = None,
) -> Decision:
    """Matches the rulebook against an issue, once.

    `also` gets a result whatever the settings. A `posted` finding stands as it is while its facts are unknown.
    """
    skipped = _skip_reason(report.issue, rulebook)
    if skipped and not also:
        return Decision(skipped=skipped, by_settings=True)
    candidates: dict[Response, Sequence[Alternative]] = {
        **rulebook.candidates(f"{report.title}\n{report.body}", with_off=True)
    }
    if also:
        candidates[also] = also.when
    results: dict[str, ResponseResult] = {}
    matches: list[Match] = []
    wrong_kind = False
    for response, alternatives in candidates.items():
        # One that is switched off is matched only so that a silence can name the setting.
        off = rulebook.why_off(response.id)
        if off and response.looks_up and response is not also:
            continue
        reader = FactReader(facts)
        found = match(response, report, alternatives, reader)
        came_close = isinstance(found, Match) if off else found or reader.asked
        if not came_close and response is not also:
            continue
        if response.kind != "label" and report.kind != "bug":
            wrong_kind |= isinstance(found, Match) and not off
            reason = f"the issue is a {report.kind}" if found or response is also else None
            results[response.id] = ResponseResult(reason=reason)
            continue
        result = results[response.id] = _result(found, reader.asked, rulebook)
        if result.unknown and posted and (kept := posted.get(response.id)):
            result.finding, result.reason = kept, None
            found = Match(response, kept.certainty, kept.case, (), {}, None)
        if result.finding and (skipped or off):
            result.reason = f"the issue is skipped: {skipped}" if skipped else off
        elif isinstance(found, Match) and not off:
            matches.append(found)
    if not results:
        return _NO_MATCH

    live, shadowed = _rank(matches, results, rulebook, only_certain, posted or {})
    # What a certain cause would leave out anyway is not worth a lookup, nor the wait for it.
    moot = not also and any(each.kind == "cause" and each.certainty == "certain" for each in live)
    asking = (
        each
        for id, each in results.items()
        if (also or rulebook.is_enabled(id))
        and not (moot and ANY_CERTAIN_CAUSE in rulebook.responses[id].yields_to)
    )
    asked = {lookup: answer for each in asking for lookup, answer in each.facts.items()}
    return Decision(
        findings=live,
        shadowed=shadowed,
        results=results,
        skipped=skipped or (report.kind if wrong_kind and not live else None),
        by_settings=skipped is not None,
        wanted=tuple(lookup for lookup, answer in asked.items() if answer is NOT_FETCHED),
        footer=rulebook.settings.footer,
    )


def with_lookups(
    report: Report,
    rulebook: Rulebook,
    fetch: Callable[[Sequence[Lookup[Any]]], Facts],
    facts: Facts = NO_FACTS,
    *,
    also: Response | None = None,
) -> tuple[Decision, Facts]:
    """Evaluates an issue, and again with what `fetch` finds for as long as more lookups are wanted."""
    decision = evaluate(report, rulebook, facts, also=also)
    for _ in range(MAX_ROUNDS):
        if not decision.wanted:
            break
        facts = {**facts, **fetch(decision.wanted)}
        decision = evaluate(report, rulebook, facts, also=also)
    return decision, facts


def _result(found: Match | Silenced | None, facts: Facts, rulebook: Rulebook) -> ResponseResult:
    result = ResponseResult(facts=facts)
    result.undecided = result.unknown is not None
    if isinstance(found, Silenced):
        result.reason, result.evidence = found.reason, found.evidence
    elif found:
        try:
            result.finding = finding_of(found, rulebook)
        except CannotRender as error:
            result.reason, result.undecided, result.unrenderable = str(error), True, True
    elif result.unknown:
        result.reason = result.unknown.reason
    return result


def _rank(
    matches: Iterable[Match],
    results: Mapping[str, ResponseResult],
    rulebook: Rulebook,
    only_certain: bool,
    posted: Posted,
) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """The live and the shadowed findings, the surest first. Each other match gets its reason."""
    matches = sorted(matches, key=lambda each: each.certainty != "certain")
    only_certain = only_certain or rulebook.settings.min_certainty == "certain"
    live: list[Finding] = []
    shadowed: list[Finding] = []
    for each in matches:
        result, in_shadow = results[each.response.id], rulebook.is_shadowed(each.response.id)
        if not result.finding:
            continue
        # A response that is only being tried out displaces no live one.
        rivals = (other for other in matches if in_shadow or not rulebook.is_shadowed(other.response.id))
        if each.response.id in posted:
            # Without its facts it is not known which error a finding is about, so two that stood together stay.
            rivals = (
                o
                for o in rivals
                if o.response.id not in posted or not (result.unknown or results[o.response.id].unknown)
            )
        if winner := next((other for other in rivals if yields(each, other)), None):
            result.reason, result.undecided = f"yields to {winner.response.id}", False
        elif only_certain and each.certainty != "certain":
            result.reason, result.undecided = "is less sure than min_certainty", True
        elif in_shadow:
            result.reason = "the settings only try it out (shadow)"
            shadowed.append(result.finding)
        else:
            live.append(result.finding)
    return tuple(live), tuple(shadowed)


def response_named(rulebook: Rulebook, id: str) -> Response:
    """The response with this id. Raises BadInput."""
    if id not in rulebook.responses:
        fix = nearest(id, rulebook.responses)
        raise BadInput(
            f"no response has the id {id[:80]!r}. {fix if len(fix) < 120 else 'Check its spelling'}"
        )
    return rulebook.responses[id]


def _skip_reason(issue: Issue, rulebook: Rulebook) -> str | None:
    settings = rulebook.settings
    if rulebook.settings_broken:
        return "the repository's settings are broken"
    if settings.mode == "off":
        return "mode is off"
    if issue.by_bot:
        return "opened by a bot"
    if issue.labels:
        labels = {label.casefold() for label in issue.labels}
        if label := next((each for each in settings.skip.labels if each.casefold() in labels), None):
            return f"has the label {label}"
    names = (
        {(issue.author or "").casefold(), (issue.association or "").casefold()}
        if settings.skip.authors
        else ()
    )
    if any(author.removeprefix("@").casefold() in names for author in settings.skip.authors):
        return "the settings skip its author"
    return None


def finding_of(found: Match, rulebook: Rulebook) -> Finding:
    """A match in words, with the labels that the settings give a cause. Raises CannotRender."""
    is_cause = found.response.kind == "cause"
    return to_finding(found, tuple(getattr(rulebook.settings.labels, found.certainty)) if is_cause else ())
