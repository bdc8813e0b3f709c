"""Matchers that ask a provider's repository: which releases have a name, and where a crash happened."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import and_
from typing import Literal

from bot.facts import Lookup, Unknown
from bot.matching.context import (
    MAX_HITS,
    ConditionResult,
    Expression,
    Hit,
    MatchContext,
    OwnText,
    Variable,
    unknown,
)
from bot.matching.matchers.base import matcher, no, quote, yes
from bot.model import Evidence
from bot.reading.constraints import Number, Range, parse_version
from bot.reading.crashes import Frame
from bot.reading.errors import ErrorMessage
from bot.reading.rejections import Rejection, is_outside_a_resource, read_rejection, refusal_in, written_value
from bot.reading.report import Report

# Each name costs up to thirty reads, and the first few errors of a run say what the rest would.
MAX_NAMES = 3

Outcome = Literal["added", "removed", "beta-only", "misspelt"]

_REFUSES = (
    "not expected here|Unsupported argument on |Unsupported block type on "
    "|rovider.* does.* support (?:resource|data|ephemeral)"
    "|be one of.*got|invalid or unknown key|No argument or block type is named"
)
_TYPE_WORDS = {"resource": "resource", "data": "data source", "ephemeral": "ephemeral resource"}
_GA_IN_USE = re.compile(r"hashicorp/google\b(?!-)|provider[.-]google[ _]v")
_BETA_IN_USE = re.compile(r"hashicorp/google-beta\b|provider[.-]google-beta[ _]v")
_NAMES = ("name", "type", "argument")
_CHECKED = ("provider", "provider_name", "subject", "current", "link")
_CHANGE = (*_CHECKED, "release", "constraint", "confirmed")
_ARRIVAL = (*_CHANGE, "announced", "new_major")


@dataclass(frozen=True, slots=True)
class NoAnswer:
    """The repository has nothing to say on a lookup, and `why`."""

    why: str

    def __str__(self) -> str:
        return self.why


@dataclass(frozen=True, kw_only=True, slots=True)
class NameHistory:
    """What a provider's docs say of a rejected name.

    `current` is the release that was read as the reporter's. `release` is the one in which the name came or
    went, and is `confirmed` if a changelog or an upgrade guide says so too. Where the docs lag, the changelog
    `announced` it earlier. `last` is the last release that had it. `names` holds its successors or the name
    that was meant, `in_place` if it is one argument of the same block. `url` is made of checked parts.
    """

    outcome: Outcome
    provider: str
    current: str
    url: str
    release: str = ""
    confirmed: bool = False
    announced: str = ""
    last: str = ""
    names: tuple[str, ...] = ()
    renamed: bool = False
    in_place: bool = False
    beta: bool = False
    in_guide: bool = False

    def __str__(self) -> str:
        release = f", changed in {self.release}" if self.release else ""
        names = f", see {' and '.join(self.names)}" if self.names else ""
        return f"{self.outcome} as of {self.provider} {self.current}{release}{names}: {self.url}"


@dataclass(frozen=True, slots=True)
class NameLookup(Lookup[NameHistory | NoAnswer]):
    """Asks which releases have a rejected name. The reporter runs one from `low` up to `high`."""

    rejection: Rejection
    low: Number
    high: Number

    @property
    def is_exact(self) -> bool:
        return self.high <= (self.low[0], self.low[1] + 1, 0)

    def __str__(self) -> str:
        rejection = self.rejection
        place = "" if rejection.subject == "type" else f" in {rejection.type}"
        return f"the {_subject(rejection)} {rejection.word}{place}"


@dataclass(frozen=True, kw_only=True, slots=True)
class SourceLine:
    """A line of a provider's source at a release. `url` is made of checked parts, and names the commit."""

    provider: str
    release: str
    url: str

    def __str__(self) -> str:
        return f"{self.provider} {self.release}: {self.url}"


@dataclass(frozen=True, slots=True)
class FrameLookup(Lookup[SourceLine | NoAnswer]):
    """Asks for the line that a crash's frame names, at the release that crashed."""

    frame: Frame
    version: str

    def __str__(self) -> str:
        return f"{self.frame.path}:{self.frame.line} in {self.frame.provider} {self.version}"


@matcher(needs=_REFUSES, gives=_NAMES, checked=(*_ARRIVAL, "beta"), looks_up=True)
def name_added(context: MatchContext) -> ConditionResult:
    """The name or value that the error rejects is documented from a release after the reporter's."""
    return _history(context, "added")


@matcher(
    needs=_REFUSES,
    gives=(*_NAMES, "successors", "new_name", "written"),
    checked=(*_CHANGE, "last", "renamed", "in_guide", "beta"),
    looks_up=True,
)
def name_removed(context: MatchContext) -> ConditionResult:
    """The name or value that the error rejects went before the reporter's release."""
    return _history(context, "removed")


@matcher(needs=_REFUSES, gives=_NAMES, checked=_ARRIVAL, looks_up=True)
def name_in_beta(context: MatchContext) -> ConditionResult:
    """At the reporter's release, only google-beta has the name that the error rejects."""
    return _history(context, "beta-only")


@matcher(needs=_REFUSES, gives=(*_NAMES, "new_name", "written"), checked=_CHECKED, looks_up=True)
def name_misspelt(context: MatchContext) -> ConditionResult:
    """The name or value that the error rejects is a slip for one that the reporter's release has."""
    return _history(context, "misspelt")


@matcher()
def name_is_certain(context: MatchContext) -> ConditionResult:
    """After a `name-*` matcher: the issue gives its release, and a guide or changelog lists any removal."""
    if not context.value("current"):
        return no("the issue does not say which release rejects the name")
    if context.value("last") and not context.variables.get("confirmed"):
        return no("no upgrade guide or changelog lists the removal")
    return yes()


@matcher(
    needs="panic|fatal",
    gives=("function", "file", "message"),
    checked=("provider", "release", "line", "link"),
    looks_up=True,
)
def crash_line(context: MatchContext) -> ConditionResult:
    """A panic's top frame in the provider is a line of the function that it names, at the reporter's release."""
    result = no("no panic has a provider's file and line, and the release that crashed")
    for crash in context.report.crashes[:MAX_NAMES]:
        frame = crash.frame
        if not frame or not frame.path or not (version := crash.version or _exact(context.report, frame)):
            continue
        found = context.fact(FrameLookup(frame, version))
        if isinstance(found, SourceLine):
            return yes(
                Evidence(line=crash.line, text=f"panic: {crash.message}"),
                provider=OwnText(found.provider),
                release=OwnText(found.release),
                link=OwnText(found.url),
                function=frame.function,
                file=frame.path,
                line=OwnText(frame.line),
                message=crash.message,
            )
        result = unknown(found.reason) if isinstance(found, Unknown) else no(found.why)
    return result


def _exact(report: Report, frame: Frame) -> str | None:
    """The provider's release, if the issue gives just one, in full."""
    versions = {each.text for each in report.versions.get(frame.provider.removesuffix("-beta"), ())}
    return versions.pop() if len(versions) == 1 and re.fullmatch(r"\d+\.\d+\.\d+", min(versions)) else None


# Each of the four responses asks about the same report.
@lru_cache(maxsize=1)
def _asked(report: Report) -> tuple[tuple[NameLookup, Hit], ...]:
    """The lookups for the first few names that are rejected. A quoted error counts if none is pasted."""
    lookups: dict[NameLookup, Hit] = {}
    pasted = [(error, found) for error in report.errors if (found := refusal_in(error))]
    refusals = pasted or [(error, found) for error in report.unmarked_errors if (found := refusal_in(error))]
    for error, found in refusals[:MAX_HITS]:
        if is_outside_a_resource(error, found):
            continue
        rejection = read_rejection(error, found, report.configuration)
        if rejection and (lookup := _lookup(report, rejection)) not in lookups and len(lookups) < MAX_NAMES:
            lookups[lookup] = Hit((quote(error.passage, found),), error=error)
    return tuple(lookups.items())


def _lookup(report: Report, rejection: Rejection) -> NameLookup:
    if rejection.prefix == "google" and not rejection.provider:
        text = report.text.text
        if _BETA_IN_USE.search(text) and not _GA_IN_USE.search(text):
            rejection = replace(rejection, provider="google-beta")
    ranges = [version.range for version in report.versions.get(rejection.prefix, ())]
    span = reduce(and_, ranges, Range())
    if span.is_empty:
        span = Range(min(each.low for each in ranges), max(each.high for each in ranges))
    return NameLookup(rejection, span.low, span.high)


def _history(context: MatchContext, outcome: Outcome) -> ConditionResult:
    hits = []
    otherwise = no("no error rejects a name or a value of a resource or a data source")
    for lookup, hit in _asked(context.report):
        found = context.fact(lookup)
        if isinstance(found, NameHistory) and found.outcome == outcome and hit.error:
            hits.append(replace(hit, variables=_variables(lookup, found, hit.error)))
        elif otherwise.truth is not None:
            otherwise = unknown(found.reason) if isinstance(found, Unknown) else no(str(found))
    return ConditionResult(True, tuple(hits)) if hits else otherwise


def _variables(lookup: NameLookup, found: NameHistory, error: ErrorMessage) -> dict[str, Variable]:
    rejection = lookup.rejection
    variables: dict[str, Variable] = {
        "provider": OwnText(found.provider),
        "provider_name": OwnText(found.provider.partition("/")[2]),
        "subject": OwnText(_subject(rejection)),
        "name": rejection.word,
        "type": rejection.type if rejection.subject != "type" else "",
        "argument": rejection.name if rejection.value else "",
        "current": OwnText(found.current if lookup.is_exact else ""),
        "link": OwnText(found.url),
        "release": OwnText(found.release),
        "confirmed": found.confirmed,
        "announced": OwnText(found.announced),
        "last": OwnText(found.last),
        "successors": found.names,
        "renamed": found.renamed,
        "beta": found.beta,
        "in_guide": found.in_guide,
    }
    if target := parse_version(found.last or found.release):
        # Without the guide's word, nothing shows that the releases after the last documented one have it.
        release = (*target.low[:2], 0) if found.in_guide else target.low
        variables["constraint"] = OwnText(found.last if found.last and not found.in_guide else _from(release))
        variables["new_major"] = lookup.high <= (target.low[0], 0, 0)
    if len(found.names) == 1:
        variables["new_name"] = found.names[0]
    if found.in_place and (written := written_value(error, rejection.name)):
        variables["written"] = Expression(written)
    return variables


def _subject(rejection: Rejection) -> str:
    return _TYPE_WORDS[rejection.mode] if rejection.subject == "type" else rejection.subject


def _from(release: Number) -> str:
    """A constraint that stays within the release's major version, since the next one may lack the name."""
    major, minor, patch = release
    return f">= {major}.{minor}.{patch}, < {major + 1}.0.0" if patch else f"~> {major}.{minor}"
