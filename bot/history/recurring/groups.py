"""Groups issues by the error that they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.history.answers import first_answer
from bot.history.recurring.clusters import Cluster, clusters_of
from bot.history.recurring.pattern import shared_wording
from bot.history.recurring.sightings import ErrorOccurrence
from bot.model import Issue
from bot.reading.signature import Signature

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Member:
    """An issue without its text, and with no comment but a maintainer's first. `place` counts the input."""

    place: int
    issue: Issue


@dataclass(frozen=True, slots=True)
class Group:
    """`members` have no reply, and are in input order. `answered` counts those with the error that do."""

    signature: str
    pattern: str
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
    def __init__(self) -> None:
        self.latest: datetime | None = None
        self.issues = 0
        self._seen: defaultdict[Signature, list[tuple[Member, ErrorOccurrence]]] = defaultdict(list)

    def add(self, issue: Issue, sightings: Sequence[ErrorOccurrence]) -> None:
        self.issues += 1
        if issue.created_at:
            self.latest = max(self.latest or issue.created_at, issue.created_at)
        if sightings:
            member = Member(self.issues, _without_text(issue))
            for sighting in sightings:
                self._seen[sighting.signature].append((member, sighting))

    def groups(self, fewest: int = 2) -> list[Group]:
        """Largest first, and among equals the one that came first."""
        sure = [each for each, seen in self._seen.items() if not all(one.doubtful for _, one in seen)]
        doubtful = [each for each, seen in self._seen.items() if all(one.doubtful for _, one in seen)]
        clusters = clusters_of(sorted(sure, key=lambda each: -len(self._seen[each])), doubtful)
        groups = [(group, cluster) for cluster in clusters if (group := self._group(cluster, fewest))]
        names = Counter(group.signature for group, _ in groups)
        named = [
            _told_apart(group, cluster) if names[group.signature] > 1 else group for group, cluster in groups
        ]
        return sorted(named, key=lambda group: (-group.count, group.members[0].place))

    def _group(self, cluster: Cluster, fewest: int) -> Group | None:
        seen = [pair for signature in cluster.signatures for pair in self._seen[signature]]
        silent = [(member, sighting) for member, sighting in seen if not sighting.answered_by]
        members = {member.place: member for member, _ in silent}
        answered = {member.place: sighting.answered_by for member, sighting in seen if sighting.answered_by}
        # Where a response answers most issues with this error, it chose to be silent on the rest.
        if len(members) < max(fewest, len(answered) + 1):
            return None
        wording = shared_wording(list(dict.fromkeys(sighting.signature for _, sighting in silent)))
        resources = dict.fromkeys((member.place, sighting.resource) for member, sighting in silent)
        counts = Counter(resource for _, resource in resources if resource)
        return Group(
            signature=wording.text,
            pattern=wording.pattern,
            members=[members[place] for place in sorted(members)],
            resources=[resource for resource, _ in counts.most_common()],
            answered=Counter(answered.values()),
        )


def _without_text(issue: Issue) -> Issue:
    answer = first_answer(issue.comments, issue.author)
    comments = (replace(answer, body=""),) if answer else None if issue.comments is None else ()
    return replace(issue, body="", labels=(), comments=comments)


def _told_apart(group: Group, cluster: Cluster) -> Group:
    codes = ", ".join(code for code in cluster.codes.values() if code not in group.signature)
    return replace(group, signature=f"{group.signature} [{codes}]") if codes else group
