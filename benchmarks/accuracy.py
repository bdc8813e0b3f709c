"""Precision and recall of the built-in responses on model-written, model-labelled issues.

Each finding counts once: right if the issue's `expect` has its id. The rules were tuned on the files in
tests/data, and never on those in held-out/, whose misses are therefore not listed: read them, and it is spent.
"""

import sys
from pathlib import Path

from bot import decide, load_rulebook
from tests.support.reading import LABELLED, labelled_cases

SETS = (*LABELLED, *sorted(Path(__file__).with_name("held-out").glob("*.jsonl")))


def main() -> None:
    rulebook = load_rulebook()
    for path in [Path(name) for name in sys.argv[1:]] or SETS:
        issues = right = wrong = missed = 0
        for _, issue, expected in labelled_cases([path]):
            got = {finding.id for finding in decide(issue, rulebook).findings}
            issues += 1
            right += len(got & expected)
            wrong += len(got - expected)
            missed += len(expected - got)
        print(
            f"{path.name}: {issues} issues, {right} right, {wrong} wrong, {missed} missed; "
            f"precision {right / max(right + wrong, 1):.1%}, recall {right / max(right + missed, 1):.1%}"
        )


if __name__ == "__main__":
    main()
