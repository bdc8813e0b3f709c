"""Decides which signatures are one error. Two with different codes never are."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.reading.signature import Signature

_WORDS_OF_A_CUT_MESSAGE = 6
_WORDS_OF_A_LONG_MESSAGE = 10
_RIVALS_COMPARED = 12
_NEGATIONS = frozenset({"no", "not", "cannot", "never"})
# A code made only of these, such as InvalidParameterValue, stands for many errors.
_VAGUE = re.compile(
    "Access|Allowed|Argument|Bad|Client|Combination|Conflict|Content|Denied|Error|Exception|Failed|Failure|Fault"
    "|Forbidden|Found|Input|Internal|Invalid|Malformed|Missing|Not|Operation|Parameter|Property|Request|Resource"
    "|Server|State|Unsupported|Validation|Value"
)


@dataclass(slots=True)
class Cluster:
    words: str
    codes: dict[str, str]
    signatures: list[Signature] = field(default_factory=list)

    def takes(self, codes: Iterable[tuple[str, str]]) -> bool:
        """One SDK shows a code that another leaves out, so only codes that differ keep errors apart."""
        return all(self.codes.get(kind, code) == code for kind, code in codes)

    def add(self, signatures: Iterable[Signature], codes: Iterable[tuple[str, str]]) -> None:
        self.signatures += signatures
        self.codes.update(codes)


def clusters_of(commonest_first: Iterable[Signature], doubtful: Iterable[Signature]) -> list[Cluster]:
    """A doubtful signature starts no cluster, and joins one only word for word."""
    clusters: list[Cluster] = []
    by_words: defaultdict[str, list[Cluster]] = defaultdict(list)
    for signature in commonest_first:
        cluster = next((other for other in by_words[signature.words] if other.takes(signature.codes)), None)
        if cluster is None:
            clusters.append(cluster := Cluster(signature.words, {}))
            by_words[signature.words].append(cluster)
        cluster.add([signature], signature.codes)
    for signature in doubtful:
        if len(same := by_words.get(signature.words, [])) == 1 and same[0].takes(signature.codes):
            same[0].add([signature], ())
    return _join_cut_messages(_join_rewordings(clusters))


def _join_cut_messages(clusters: list[Cluster]) -> list[Cluster]:
    """A message that was pasted only in part joins the one message that it is the start of."""
    ordered = sorted(clusters, key=lambda cluster: cluster.words)
    joined = set()
    for at in reversed(range(len(ordered))):
        short = ordered[at]
        longer = [
            other
            for other in ordered[at + 1 : at + _RIVALS_COMPARED]
            if other.words.startswith(f"{short.words} ")
            and id(other) not in joined
            and other.takes(short.codes.items())
        ]
        if len(longer) == 1 and _is_cut(short, longer[0]):
            longer[0].add(short.signatures, short.codes.items())
            joined.add(id(short))
    return [cluster for cluster in clusters if id(cluster) not in joined]


def _is_cut(short: Cluster, long: Cluster) -> bool:
    """It is long enough to be known by, or is a heading whose detail is a sentence of its own."""
    if short.words.count(" ") + 1 >= _WORDS_OF_A_CUT_MESSAGE:
        return True
    heading, whole = short.signatures[0].template, long.signatures[0].template
    return whole.startswith(heading) and whole[len(heading) :].lstrip(" .…")[:1].isupper()


def _join_rewordings(clusters: list[Cluster]) -> list[Cluster]:
    """Messages get reworded over the years. Each is compared with a few that share its code, start or end."""
    kept: list[Cluster] = []
    shelves: defaultdict[tuple[str, ...], list[tuple[Cluster, set[str]]]] = defaultdict(list)
    for cluster in clusters:
        code, words = cluster.codes.get("code", ""), cluster.words.split()
        precise = bool(_VAGUE.sub("", code.title().replace("_", "") if code.isupper() else code))
        keys = [(code,)] if precise else [(code, "starts", *words[:2]), (code, "ends", *words[-3:])]
        ours = set(words)
        for other, theirs in (rival for key in keys for rival in shelves[key]):
            no_message = not (cluster.signatures[0].template and other.signatures[0].template)
            if (precise if no_message else _alike(ours, theirs, precise)) and other.takes(
                cluster.codes.items()
            ):
                other.add(cluster.signatures, cluster.codes.items())
                break
        else:
            kept.append(cluster)
            for key in keys:
                if len(shelves[key]) < _RIVALS_COMPARED:
                    shelves[key].append((cluster, ours))
    return kept


def _alike(ours: set[str], theirs: set[str], under_a_precise_code: bool) -> bool:
    shared, differing = len(ours & theirs), ours ^ theirs
    # Names of arguments and codes carry the meaning, as does a "not".
    if shared < len(differing) or any(
        "_" in word or not (word.islower() or word.isupper()) or word in _NEGATIONS for word in differing
    ):
        return False
    if under_a_precise_code:
        return True
    if shared >= _WORDS_OF_A_LONG_MESSAGE:
        return shared >= 1.5 * len(differing)
    return shared >= 5 and len(differing) == 1 and differing.pop().islower()
