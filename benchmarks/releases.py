"""Precision and recall of the `schema-*` responses, with the truth from real Terraform, and the reads they take.

For each provider it takes the oldest and the newest release that `.ci/install-terraform` installed. It draws
names and values that only one of them has, slips, and names that neither has; `timeouts` blocks are left out.
`terraform validate` prints each error. A reply is right if it is the expected response, and the release and
names that it gives agree with the schemas. A name that the docs never list counts as missed. Two replies that
these schemas cannot check are counted apart: that a made-up name came after the newest installed release, and
that a name which left google lives on in google-beta.

Each case starts with an empty cache, and every call to the clone is one that GitHub's API would get.
"""

import argparse
import random
import statistics
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.release_cases import Release, draw
from bot import Issue, load_rulebook
from bot.decide import with_lookups
from bot.lookups.fetch import BlockingLookups
from bot.lookups.provider.clone import Clone
from bot.lookups.provider.source import repository_of
from bot.matching.matchers.releases import NameHistory
from bot.reading.report import Report
from tests.support.terraform import VERSIONS


class CountedClone(Clone):
    reads = 0

    def __getattribute__(self, name):
        if name in ("tags", "commit", "top_level", "paths", "read"):
            self.reads += 1
        return super().__getattribute__(name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("providers", nargs="+", metavar="NAMESPACE/NAME=DIR", help="a clone with its tags")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=20, help="of each kind, for each provider")
    parser.add_argument("--show", action="store_true", help="list each wrong or missed case")
    arguments = parser.parse_args()
    total = Counter()
    for argument in arguments.providers:
        provider, _, folder = argument.partition("=")
        name = provider.partition("/")[2]
        with tempfile.TemporaryDirectory() as scratch:
            old, new = (Release(Path(scratch), name, VERSIONS[name][index]) for index in (0, -1))
            cases = draw(old, new, arguments.cases, random.Random(arguments.seed))
        total += score(CountedClone(provider, Path(folder)), old, new, cases, arguments.show)
    print(f"all: {_summary(total)}")


def score(clone, old, new, cases, show):
    rulebook = load_rulebook()
    by_kind, reads = defaultdict(Counter), []
    for case in cases:
        issue = _issue(clone.provider, case)
        with BlockingLookups([clone]) as lookups:

            def fetch(wanted, issue=issue, lookups=lookups):
                return lookups.fetch([each for each in wanted if hasattr(each, "rejection")], issue)

            clone.reads = 0
            decision, facts = with_lookups(Report(issue), rulebook, fetch)
            cold, clone.reads = clone.reads, 0
            fetch(facts)
            reads.append((cold, clone.reads))
        # A hand-written response may answer in its place, and is not what is measured.
        ids = [id for id, result in decision.results.items() if id.startswith("schema-") and result.finding]
        found = next((each for each in facts.values() if isinstance(each, NameHistory)), None)
        if ids and _is_beyond_the_schemas(case, found, new):
            verdict = "unchecked"
        elif ids:
            verdict = "right" if _is_right(case, ids[0], found, old, new) else "wrong"
        else:
            verdict = "missed" if case.expect else "silent"
        by_kind[case.kind].update([verdict, *["expected"] * bool(case.expect and verdict != "unchecked")])
        if show and verdict in ("wrong", "missed", "unchecked"):
            print(f"  {verdict}: {case}\n    {'; '.join(map(str, facts.values()))}")
    total = sum(by_kind.values(), Counter())
    cold, warm = zip(*reads, strict=True)
    print(f"{clone.provider} {old.version} and {new.version}: {_summary(total)}")
    print(
        f"  reads: cold, median {statistics.median(cold):.0f} and at most {max(cold)}; warm, at most {max(warm)}"
    )
    kinds = (
        f"{kind} {each['right']}/{each['expected']}" for kind, each in by_kind.items() if each["expected"]
    )
    print(f"  {', '.join(kinds)}")
    return total


def _issue(provider, case):
    body = (
        f"Terraform v1.15.5\non linux_amd64\n+ provider registry.terraform.io/{provider} v{case.version}\n\n"
    )
    if case.shows_configuration:
        body += f"```hcl\n{case.configuration}```\n\n"
    return Issue(
        title="Validation fails", body=f"{body}```\n{case.error}```", repository=repository_of(provider)
    )


def _is_beyond_the_schemas(case, found, new):
    if found.outcome == "beta-only":
        return case.expect == "schema-removed" and not found.release
    return found.outcome == "added" and not case.expect and _number(found.release) > _number(new.version)


def _is_right(case, id, found, old, new):
    if case.expect == "schema-misspelt":
        return id == case.expect and found.names == (case.meant,)
    # google-beta cannot be installed, so the release in which the name reached google is what is checked.
    if case.expect != id.replace("beta-only", "added") or found.beta or not found.release:
        return False
    release, low, high = map(_number, (found.release, old.version, new.version))
    if id != "schema-removed":
        return low < release <= high or (found.announced != "" and low < _number(found.announced) <= high)
    key = (case.mode, case.type)
    exist = all(
        name.split(".")[-1] in new.names(key) or (case.mode, name) in new.blocks for name in found.names
    )
    # Unless it is confirmed, the reply says only when the name left the docs, which may be long before.
    return (exist or found.beta) and release <= high and (low < release or not found.confirmed)


def _number(version):
    return tuple(map(int, version.split(".")))


def _summary(tally):
    right, wrong, expected = tally["right"], tally["wrong"], tally["expected"]
    return (
        f"{tally.total() - expected} errors, {right} right, {wrong} wrong,"
        f" {tally['missed']} missed, {tally['silent']} rightly silent, {tally['unchecked']} unchecked;"
        f" precision {right / max(right + wrong, 1):.1%}, recall {right / max(expected, 1):.1%}"
    )


if __name__ == "__main__":
    main()
