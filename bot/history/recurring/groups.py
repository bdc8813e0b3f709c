"""Groups the issues that no response answers by the failure that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

from bot.history.answers import first_answer
from bot.history.recurring.pattern import shared_text
from bot.model import Issue, Reply
from bot.reading.error_signature import error_signature
from bot.reading.errors import ErrorMessage
from bot.reading.failures import failures_in
from bot.reading.report import Report
from bot.reading.signature import Signature, same_failure

_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_FEWEST_TITLE_WORDS = 6
# A signature is compared with this many groups under each key, and this many signatures of each.
_MOST_COMPARED = 12


class ErrorOccurrence(NamedTuple):
    """A failure in one issue. `answered_by` is a cause that the issue got. A title may be no error at all."""

    signature: Signature
    answered_by: str | None = None
    in_title: bool = False


def occurrences(report: Report, reply: Reply) -> tuple[ErrorOccurrence, ...]:
    """An issue's failures. There are none in one that the bot would skip, since no response could answer it."""
    if reply.skipped:
        return ()
    # A note, a question or a label explains nothing.
    cause = next((each.id for each in (*reply.findings, *reply.shadowed) if each.kind == "cause"), None)
    if signatures := failures_in(report) and failures_in(report, to_show=True):
        return tuple(ErrorOccurrence(each, cause) for each in signatures) if report.kind == "bug" else ()
    words = report.title.split()
    title = len(words) >= _FEWEST_TITLE_WORDS and error_signature(ErrorMessage(" ".join(words), 0))
    return (ErrorOccurrence(title, cause, in_title=True),) if title and not title.brief else ()


@dataclass(frozen=True, slots=True)
class Member:
    """An issue without its text, and with no comment but a maintainer's first. `place` counts the input."""

    place: int
    issue: Issue


@dataclass(frozen=True, slots=True)
class Group:
    """The issues with one failure, which `signature` words and `signatures` are the forms of.

    `members` have no cause, and are in input order. `answered` counts the others by their response.
    """

    signature: str
    signatures: Sequence[Signature]
    members: Sequence[Member]
    resources: Sequence[str]
    answered: Counter[str]

    @property
    def count(self) -> int:
        return len(self.members)

    def newest(self, most: int | None = None) -> list[Issue]:
        issues = (member.issue for member in self.members)
        return sorted(issues, key=lambda issue: issue.created_at or _LONG_AGO, reverse=True)[:most]


class Grouper:
    """Collects issues one by one. `latest` is when the newest was opened."""

    def __init__(self) -> None:
        self.latest: datetime | None = None
        self.issues = 0
        self._seen: defaultdict[Signature, list[tuple[Member, str | None]]] = defaultdict(list)
        self._pasted: set[Signature] = set()

    def add(self, issue: Issue, found: Sequence[ErrorOccurrence]) -> None:
        self.issues += 1
        if issue.created_at:
            self.latest = max(self.latest or issue.created_at, issue.created_at)
        if found:
            member = Member(self.issues, _without_text(issue))
            for each in found:
                self._seen[each.signature].append((member, each.answered_by))
            self._pasted.update(each.signature for each in found if not each.in_title)

    def groups(self, fewest: int = 2) -> list[Group]:
        """Largest first, and among equals the one that came first."""
        groups = [group for forms in self._failures() if (group := self._group(forms, fewest))]
        names = Counter(group.signature for group in groups)
        named = [_told_apart(group) if names[group.signature] > 1 else group for group in groups]
        return sorted(named, key=lambda group: (-group.count, group.members[0].place))

    def _failures(self) -> list[list[Signature]]:
        """The signatures, sorted into failures. The commonest go first, and a title only ever joins."""
        failures: list[list[Signature]] = []
        filed: defaultdict[tuple[str, str | None], list[list[Signature]]] = defaultdict(list)
        for signature in sorted(
            self._seen, key=lambda each: (each not in self._pasted, -len(self._seen[each]))
        ):
            keys = [(key, type) for type in (signature.resource or "", None) for key in signature.keys]
            candidates = chain.from_iterable(filed.get(key, ()) for key in keys)
            forms = next((forms for forms in candidates if _fits(signature, forms)), None)
            if forms is None and signature in self._pasted:
                failures.append(forms := [])
                for key in keys:
                    filed[key] += [forms] * (len(filed[key]) < _MOST_COMPARED)
            if forms is not None:
                forms.append(signature)
        return failures

    def _group(self, forms: list[Signature], fewest: int) -> Group | None:
        seen = [(form, member, cause) for form in forms for member, cause in self._seen[form]]
        silent = [(form, member) for form, member, cause in seen if not cause]
        members = {member.place: member for _, member in silent}
        answered = {member.place: cause for _, member, cause in seen if cause}
        # Where a response answers most issues with this error, it chose to be silent on the rest.
        if len(members) < max(fewest, len(answered) + 1):
            return None
        signatures = list(dict.fromkeys(form for form, _ in silent))
        resources = dict.fromkeys((member.place, form.resource) for form, member in silent)
        return Group(
            signature=shared_text(signatures),
            signatures=signatures,
            members=[members[place] for place in sorted(members)],
            resources=[type for type, _ in Counter(type for _, type in resources if type).most_common()],
            answered=Counter(answered.values()),
        )


def _fits(signature: Signature, forms: Iterable[Signature]) -> bool:
    """With all of them, or a message pasted without its code would join two codes."""
    return all(same_failure(signature, form) for _, form in zip(range(_MOST_COMPARED), forms, strict=False))


def _without_text(issue: Issue) -> Issue:
    answer = first_answer(issue.comments, issue.author)
    comments = (replace(answer, body=""),) if answer else None if issue.comments is None else ()
    return replace(issue, body="", labels=(), comments=comments)


def _told_apart(group: Group) -> Group:
    """Adds the codes and the resource type to a signature that reads like another's."""
    marks = [code for each in group.signatures for kind, code in each.codes if kind != "doing"]
    marks += [each.resource for each in group.signatures if each.generic and each.resource]
    added = ", ".join(mark for mark in dict.fromkeys(marks) if mark not in group.signature)
    return replace(group, signature=f"{group.signature} [{added}]") if added else group
