"""What the bot says about an issue. Every entry point comes here, so a dry run is the live bot."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.matching.context import Variable
from bot.matching.documents import nearest
from bot.matching.match import Match, drop_superseded, match, stance_on, yields
from bot.matching.match import requested as requested_match
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.matching.template import CannotRender
from bot.matching.why import Trace, trace
from bot.model import BadInput, Evidence, Finding, Issue, Reply
from bot.reading.cleaning import clean
from bot.reading.report import Report
from bot.reading.secrets import redact
from bot.replying.compose import MAX_FINDINGS, compose
from bot.replying.wording import to_finding

_SILENCE = Reply()


def decide(
    issue: Issue, rulebook: Rulebook, *, only_certain: bool = False, requested: Sequence[Finding] = ()
) -> Reply:
    """The reply to an issue, whatever its state, age and answers so far.

    `requested` findings, which a maintainer asked for, come first and are never skipped.
    """
    report = Report(issue)
    skipped = _skip_reason(issue, rulebook)
    matches = [] if skipped else _matches(report, rulebook)
    if matches and report.kind != "bug":
        skipped, matches = report.kind, []
    if not matches and not requested:
        return Reply(skipped=skipped) if skipped else _SILENCE

    live = list(requested)
    shadowed: list[Finding] = []
    only_certain = only_certain or rulebook.settings.min_certainty == "certain"
    # A response that is only being tried out displaces no live one.
    kept = drop_superseded([each for each in matches if not rulebook.is_shadowed(each.response.id)])
    kept += [each for each in drop_superseded(matches) if rulebook.is_shadowed(each.response.id)]
    for each in sorted(kept, key=lambda each: each.certainty != "certain"):
        if (only_certain and each.certainty != "certain") or any(f.id == each.response.id for f in requested):
            continue
        with suppress(CannotRender):
            (shadowed if rulebook.is_shadowed(each.response.id) else live).append(_finding(each, rulebook))
    return replace(compose(live, rulebook.settings), shadowed=tuple(shadowed))


def requested_finding(issue: Issue, rulebook: Rulebook, id: str, values: Mapping[str, str]) -> Finding:
    """The finding that `/firstreply ID name=value` asks for. Raises BadInput."""
    response = _response(rulebook, id)
    variables: dict[str, Variable] = {}
    for name, value in values.items():
        if name not in response.variables:
            raise BadInput(f"{id} has no variable {name[:80]!r}. {nearest(name, response.variables)}")
        if name == "case" and value not in response.cases:
            raise BadInput(f"{id} has no case {value[:80]!r}. {nearest(value, response.cases)}")
        variables[name] = (
            value.lower() in ("true", "yes") if name in response.flags else redact(clean(value[:400]))
        )
    try:
        return _finding(requested_match(response, Report(issue), variables), rulebook)
    except CannotRender as error:
        raise BadInput(f"{id}: {error}. Give it as name=value") from None


@dataclass(frozen=True, kw_only=True, slots=True)
class Explanation:
    """Why a response applies or does not.

    `finding` is what it says when judged alone, whatever the settings. `verdict` is the outcome in the
    whole rulebook, and `unrenderable` the reason that a response which matched has no finding.
    """

    id: str
    verdict: str
    traces: tuple[Trace, ...]
    finding: Finding | None = None
    evidence: tuple[Evidence, ...] = ()
    unrenderable: str | None = None


def explain(issue: Issue, rulebook: Rulebook, id: str) -> Explanation:
    """Raises BadInput for an unknown id."""
    response = _response(rulebook, id)
    report = Report(issue)
    traces = tuple(trace(response, report))
    found = match(response, report, response.when)
    if report.kind != "bug":
        return Explanation(id=id, traces=traces, verdict=f"silent: the issue is a {report.kind}")
    if not found:
        held = [each for each in traces if each.key == "when" and each.holds]
        errors = [each.steps[0].evidence[0] for each in held if each.steps[0].condition.startswith("error")]
        if held and (stance := stance_on(response, report, next(iter(errors), None))):
            return Explanation(
                id=id, traces=traces, verdict=f"silent: {stance.reason}", evidence=(stance.evidence,)
            )
        return Explanation(
            id=id, traces=traces, verdict=f"silent: {'an unless holds' if held else 'no alternative holds'}"
        )
    try:
        finding = _finding(found, rulebook)
    except CannotRender as error:
        return Explanation(id=id, traces=traces, verdict=f"silent: {error}", unrenderable=str(error))
    return Explanation(id=id, traces=traces, finding=finding, verdict=_verdict(found, report, rulebook))


def _verdict(found: Match, report: Report, rulebook: Rulebook) -> str:
    response_id = found.response.id
    reply = decide(report.issue, rulebook)
    if any(finding.id == response_id for finding in reply.findings):
        return f"replies, as {found.certainty}"
    if reply.skipped:
        return f"matches, but the issue is skipped: {reply.skipped}"
    if not rulebook.is_enabled(response_id):
        return "matches, but the settings switch it off"
    if winner := next((other for other in _matches(report, rulebook) if yields(found, other)), None):
        return f"matches, but yields to {winner.response.id}"
    if rulebook.is_shadowed(response_id):
        return "matches, but the settings only try it out (shadow)"
    if found.certainty != "certain" and rulebook.settings.min_certainty == "certain":
        return "matches, but is less sure than min_certainty"
    return f"matches, but a reply holds at most {MAX_FINDINGS} findings"


def _response(rulebook: Rulebook, id: str) -> Response:
    if id not in rulebook.responses:
        mend = nearest(id, rulebook.responses)
        raise BadInput(
            f"no response has the id {id[:80]!r}. {mend if len(mend) < 120 else 'Check its spelling'}"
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


def _matches(report: Report, rulebook: Rulebook) -> list[Match]:
    candidates = rulebook.candidates(f"{report.title}\n{report.body}")
    return [found for response, each in candidates.items() if (found := match(response, report, each))]


def _finding(found: Match, rulebook: Rulebook) -> Finding:
    return to_finding(found, tuple(getattr(rulebook.settings.labels, found.certainty)))
