"""Reads what a sentence or a table says of each version number in it: whose it is, and whether it worked."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Literal

MAX_LINES = 600
MAX_LINE = 2000
MAX_ROWS = 20

# "worked" is surely not what the reporter runs now. "works" may be, if they name no other release.
ClaimedOutcome = Literal["worked", "works", "fails"]

NUMBER = r"\d{1,4}\.(?:\d{1,4}|[xX])(?:\.(?:\d{1,4}|[xX]))?(?![\d]|\.\d)"
_ANY_NUMBER = re.compile(r"\.(?<=\d\.)[\dxX]")
_VERSION = re.compile(
    rf"(?<![\w./$-])(?<![<>]=)(?<!\d:)(?:(?:~>|>=|<=|>|<) ?)?v?{NUMBER}"
    r"(?![a-z%/]|:\d| ?(?:[kmgt]i?b|sec|min|hour|v?cpu|core))"
)
_SENTENCE_END = re.compile(r"[.!?](?:\s+|$)|\f")
_CLAUSE_END = re.compile(r"[,;()]|\s(?:but|and|while|whereas|however|though|so|then|vs\.?)\s")
_WORD = re.compile(r"[a-z][\w-]*")
_FILLER = re.compile(r"providers?|versions?|ver|v|release|cli|is|at|on|of|to|from|pinned|now|plugin|core|the")
_CORE = ("terraform", "opentofu", "tofu", "tf", "module")
# A number after any other word is that thing's version, as in "Python 3.9".
_LEADS_TO_NUMBER = re.compile(
    r"with|in|since|until|till|before|after|under|prior|up|through|using|use|running|run|for|was|were|as|than|or|by"
    r"|not|only|even|also|both|last|latest|newest|old(?:er)?|new(?:er)?|previous(?:ly)?|current(?:ly)?|back|i|we|re|m"
    r"|am|are|have|our|my|your|this|that|it|a|same|what|which|when|if|like|took|tried|tested|good|bad|fine|ok|broken"
    r"|(?:work|fail|pin|upgrad|downgrad|updat|bump|revert|regress|affect|mov)\w*"
)

_OTHER_PRODUCT = re.compile(
    r"\b(?:kubernetes|k8s|postgres\w*|mysql|mariadb|aurora|redis|\w+search|engine|runtime|python|java|tls|ubuntu)\b"
)
# Products with versions of their own and a provider of their name. "Vault 1.14" is the server's; "vault 4.2" is not.
_NAMESAKE = re.compile(
    r"(?<![Pp]rovider )\b(?:Kubernetes|Helm|Vault|Consul|Nomad|Docker|Git[Hh]ub|Git[Ll]ab|PostgreSQL|MySQL|Keycloak"
    r"|Grafana|vSphere|Proxmox|OpenStack|Rancher|Kafka|RabbitMQ|OpenSearch|NetBox)(?=[ :*]+(?:[Vv]ersion\W+)?v?\d)"
)
_MARKUP = re.compile(rf"[`*\"@]|\b(?:registry\.[a-z.]+/)?hashicorp/|\((?=v?{NUMBER}\))")

_FAILS = re.compile(
    r"(?:\bnot|n't|\bnever|\bno longer|\bstop\w*|\bnor)(?: \w+){0,2}"
    r" (?:work|fine|ok\b|help|fix|good|as expected|correctly)"
    r"|\bis(?: not|n't)\s*$"
    r"|\b(?:fail|br[eo]a?k|crash|panic|regress|bad\b|error|throws|affected|reproduc|happens|occurs"
    r"|same (?:error|problem|issue|result|thing)|no (?:effect|luck|difference|change\b))|[❌✗✖]|:x:"
)
_NO_FAILURE = re.compile(
    r"(?:\bnot|n't|\bnever|\bno|\bwithout)(?: (?:see|get|have|had|hit|any|an?|such|this|the|that))*"
    r" (?:fail\w*|happen\w*|occur\w*|errors?|issues?|problems?|complaints?|trouble"
    r"|affected|reproduc\w+|present|crash\w*|this|it)\b"
    r"|\bunaffected|(?:fix|resolv|solv|avoid)e?[sd] (?:it|this|that|the \w+)|(?:error|problem|it) (?:goes|went) away"
)
_WORKS = re.compile(
    r"\b(?:(?<!am )(?<!'m )(?<!'re )work(?:s|ed|ing)?(?! ?around)|fine|ok(?:ay)?|good"
    r"|succe(?:ed|ss)\w*|pass(?:es|ed)|green|clean(?:ly)?|helps|as expected|correctly)\b"
    r"|[✅✓✔]|:(?:white|heavy)_check_mark:"
)
_SUPPOSED = re.compile(r"\b(?:should|would|might|expect\w*|supposed|hop\w+|if|whether)\b")
_GOES_BACK = re.compile(r"\b(?:downgrad|revert|roll\w* back|(?:go|going|went) back|pinn?(?:ing|ed)? back)")
_EARLIER = re.compile(r"\b(?:was|previously|(?:fixed|added|introduced|removed) in)\b.{0,25}$")
_BEFORE = re.compile(r"\b(?:before|until|till|prior to)(?: [a-z]+){0,3} $")
_FROM = re.compile(rf"^ ?(?:to|->|=>|→) (?:[a-z]+ ){{0,2}}v?{NUMBER}")
_IN_VAIN = re.compile(
    r"\b(?:same|still|also|either|too|both|already|tried|no (?:effect|luck|difference))\b|(?:not|n't) (?:help|fix)"
)
_RUNS = re.compile(
    r"\b(?:(?:'re|'m|are|am|now) on|using|running|since|(?:upgrad|updat|bump|mov)\w+ to)(?: version)? $"
)
_OLD = re.compile(r"^\W*(?:before|old|previous(?:ly)?)\b")


@dataclass(frozen=True, slots=True)
class VersionClaim:
    """A version as written. `name` is None if the words do not say whose it is."""

    name: str | None
    text: str
    line: int
    outcome: ClaimedOutcome | None


def claims(lines: list[str], providers: Collection[str]) -> Iterator[VersionClaim]:
    """Each version number that may be Terraform's, a provider's or a module's."""
    numbered = (number for number, line in enumerate(lines) if _ANY_NUMBER.search(line))
    for number in islice(numbered, MAX_LINES):
        line = _plain(lines[number])
        for sentence in _table_sentences(lines, number) if line.count("|") > 1 else _SENTENCE_END.split(line):
            yield from _in_sentence(sentence, number, providers)


def outcome_of(words: str, *, heading: bool = False) -> ClaimedOutcome | None:
    """Whether these few words tell of success or of failure. A `heading` may be a mere "Before"."""
    words = words.lower()
    rest = _NO_FAILURE.sub("", words)
    if _FAILS.search(words if re.search(r"(?:not|n't) (?:fix|resolv|solv)", words) else rest):
        return "fails"
    works = _NO_FAILURE.search(words) or _WORKS.search(words) or (heading and _OLD.match(words))
    # "If it works on 4.1" supposes it, and "it works if I pin 4.1" does not.
    return "works" if works and not _SUPPOSED.search(words, 0, works.start()) else None


def _plain(line: str) -> str:
    return _MARKUP.sub(" ", _NAMESAKE.sub("engine", line[:MAX_LINE]).lower()).replace("  ", " ")


def _in_sentence(sentence: str, line: int, providers: Collection[str]) -> Iterator[VersionClaim]:
    clauses = [clause for clause in _CLAUSE_END.split(sentence) if clause.strip()]
    name: str | None = None
    outcome: ClaimedOutcome | None = None
    for index, clause in enumerate(clauses):
        found = list(islice(_VERSION.finditer(clause), 8))
        if not found:
            name, outcome = None, None
            continue
        sequel = " ".join(takewhile(lambda each: not _VERSION.search(each), clauses[index + 1 : index + 3]))
        # In "works on 4.10 and 4.11", the second number shares all that is said of the first.
        is_listed = (
            index and _VERSION.search(clauses[index - 1]) and not _WORD.search(_VERSION.sub("", clause))
        )
        for version in found:
            before, after = clause[: version.start()][-100:], clause[version.end() :][:100]
            if not is_listed:
                name, outcome = _name(before, after, providers), _outcome(before, after, sequel[:100])
            if name == "" or (name is None and _OTHER_PRODUCT.search(clause)):
                continue
            if outcome == "worked" and _BEFORE.search(before):
                yield VersionClaim(name, f"< {version[0].lstrip('v')}", line, outcome)
                yield VersionClaim(None, version[0], line, "fails")
            elif outcome == "worked" or not (_EARLIER.search(before) or _FROM.match(after)):
                yield VersionClaim(name, version[0], line, outcome)


def _name(before: str, after: str, providers: Collection[str]) -> str | None:
    """Whose number stands between these words: None if they do not say, and "" if it is something else's."""
    words = _WORD.findall(_VERSION.sub("", before))
    fillers = list(takewhile(_FILLER.fullmatch, reversed(words)))
    word = words[-len(fillers) - 1] if len(words) > len(fillers) else ""
    word = word.removeprefix("terraform-provider-")
    if owner := re.match(r" of (?:the )?([\w-]+)", after):
        word, fillers = owner[1], ["provider"] * ("provider" in after[:40])
    if "provider" in fillers:
        is_name = word in (*providers, "azure", "gcp", "kubernetes", "helm")
        return word if is_name else "provider" if word != "random" else ""
    if word and word in (*providers, *_CORE):
        return word
    is_free = not word or _LEADS_TO_NUMBER.fullmatch(word) or {"on", "to", "at", "from"} & set(fillers)
    return None if is_free else ""


def _outcome(before: str, after: str, sequel: str) -> ClaimedOutcome | None:
    if _FROM.match(after):
        # Moving from a release tells that it worked, unless the move was a vain attempt at a fix.
        moved_on = not _GOES_BACK.search(before) and not _IN_VAIN.search(f"{before} {after} {sequel}")
        return "worked" if moved_on else None
    if _GOES_BACK.search(before):
        vain = "fails" in (outcome_of(after), outcome_of(sequel))
        return None if vain else "worked"
    told = outcome_of(f"{before} {after}")
    if told == "works":
        return "worked" if outcome_of(before) or re.search(r"\b(?:worked|was|did)\b", after) else told
    if _RUNS.search(before) or re.search(rf"{NUMBER} ?(?:to|->|=>|→) $", before):
        return "fails"
    return told or outcome_of(sequel)


def _table_sentences(lines: list[str], number: int) -> Iterator[str]:
    """A sentence for each version in a table's row, with the headings and results that belong to it."""
    top = number
    while top > max(number - MAX_ROWS, 0) and "|" in lines[top - 1]:
        top -= 1
    rows = [
        [cell.strip() for cell in _plain(line).strip().strip("|").split("|")[:MAX_ROWS]]
        for line in takewhile(lambda line: "|" in line, lines[top : number + MAX_ROWS])
    ]
    row = rows[number - top]
    for column, cell in enumerate(row):
        if _VERSION.search(cell):
            down = [each[column] for each in rows if column < len(each) and not _VERSION.search(each[column])]
            across = [each for each in row if not _VERSION.search(each)]
            if number == top:
                heading, results = " ".join(across[:1]), down
            else:
                heading = rows[0][column] if column < len(rows[0]) else ""
                # The versions may run along the row, with their results above or below them.
                results = across if outcome_of(" ".join(across)) else down
                heading = row[0] if column and row[0] in across and not outcome_of(row[0]) else heading
                answers = zip(rows[0], row, strict=False)
                results += [
                    f"{'not ' * (said == 'no')}{asked}" for asked, said in answers if said in ("yes", "no")
                ]
            yield _CLAUSE_END.sub(" ", f"{heading} {cell} {' '.join(results)}")
