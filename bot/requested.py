"""The finding that a maintainer asks for by a command, whatever the response's conditions."""

from collections.abc import Mapping

from bot.decide import ResponseResult, finding_of, response_named
from bot.facts import FactReader, Unknown
from bot.matching.context import MatchContext, Variable
from bot.matching.documents import nearest
from bot.matching.match import any_holds
from bot.matching.match import requested as requested_match
from bot.matching.rulebook import Rulebook
from bot.matching.template import CannotRender
from bot.model import BadInput, Finding, Issue
from bot.reading.cleaning import clean
from bot.reading.report import Report
from bot.reading.secrets import redact


def requested_finding(
    rulebook: Rulebook, issue: Issue, id: str, values: Mapping[str, str], facts: FactReader | None = None
) -> Finding:
    """The finding that `/firstreply ID name=value` asks for. Raises BadInput."""
    response = response_named(rulebook, id)
    variables: dict[str, Variable] = {}
    for name, value in values.items():
        if name not in response.variables:
            raise BadInput(f"{id} has no variable {name[:80]!r}. {nearest(name, response.variables)}")
        if name == "case" and value not in response.cases:
            raise BadInput(f"{id} has no case {value[:80]!r}. {nearest(value, response.cases)}")
        variables[name] = (
            value.lower() in ("true", "yes") if name in response.flags else redact(clean(value[:400]))
        )
    report, facts = Report(issue), facts or FactReader()
    # Without facts or values of its own, such a response would claim what nobody found.
    start = MatchContext(report, response.table, facts=facts)
    if response.looks_up and not values.keys() - {"case"} and not any_holds(response.when, start):
        reason = ResponseResult(facts=facts.asked).unknown or Unknown(
            "its lookups found nothing for this issue"
        )
        raise BadInput(f"{id} has nothing to say: {reason.reason}")
    try:
        finding = finding_of(requested_match(response, report, variables, facts), rulebook)
    except CannotRender as error:
        raise BadInput(f"{id}: {error}. Give it as name=value") from None
    if not finding.text and not finding.labels:
        raise BadInput(f"{id} has no label for this issue")
    return finding
