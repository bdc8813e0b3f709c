"""The matchers that a response may name."""

from bot.matching.matchers import aws, azure, earlier, google, releases, terraform, triage, versions
from bot.matching.matchers.base import Matcher

MATCHERS = {
    value.name: value
    for module in (terraform, triage, azure, google, aws, versions, releases, earlier)
    for value in vars(module).values()
    if isinstance(value, Matcher)
}
