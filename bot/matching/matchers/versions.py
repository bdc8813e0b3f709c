"""Matchers about the releases that the reporter says worked."""

from collections.abc import Callable

from bot.matching.context import ConditionResult, MatchContext
from bot.matching.matchers.base import matcher, no, yes
from bot.model import Evidence
from bot.reading.versions import Version


def _worked(
    context: MatchContext, beside: Callable[[Version, Version], bool] | None = None
) -> ConditionResult:
    """Holds for a release that worked and, if `beside` is given, stands that way to the one that fails."""
    report = context.report
    for name, versions in report.working_versions.items():
        for worked in versions:
            if not beside or any(beside(worked, failing) for failing in report.versions.get(name, ())):
                return yes(Evidence(line=worked.line, text=f"{name} {worked.text}"))
    return no("no such release is said to have worked")


@matcher()
def regression(context: MatchContext) -> ConditionResult:
    """A release of the same major version is said to have worked."""
    return _worked(context, lambda worked, failing: worked.major == failing.major)


@matcher()
def worked_on_another_version(context: MatchContext) -> ConditionResult:
    """Any other release is said to have worked."""
    return _worked(context)


@matcher()
def worked_on_earlier_version(context: MatchContext) -> ConditionResult:
    """A release before the one that fails is said to have worked."""
    return _worked(context, lambda worked, failing: worked.range.high <= failing.range.low)


@matcher()
def worked_on_later_version(context: MatchContext) -> ConditionResult:
    """A release after the one that fails is said to have worked."""
    return _worked(context, lambda worked, failing: worked.range.low >= failing.range.high)
