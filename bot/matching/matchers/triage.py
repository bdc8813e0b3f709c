"""Matchers about whether an issue is one to ask questions of."""

from bot.matching.context import ConditionResult, MatchContext
from bot.matching.matchers.base import matcher, no, yes
from bot.model import MAINTAINER_ASSOCIATIONS


@matcher()
def reports_failure(context: MatchContext) -> ConditionResult:
    """The issue shows that it is a bug report, and not a question, a task, or a docs or release post."""
    return yes() if context.report.reports_failure else no("nothing shows that this is a bug report")


@matcher()
def opened_by_maintainer(context: MatchContext) -> ConditionResult:
    """The reporter is an owner, a member or a collaborator of the repository."""
    is_maintainer = context.report.issue.association in MAINTAINER_ASSOCIATIONS
    return yes() if is_maintainer else no("the reporter is not known to be a maintainer")
