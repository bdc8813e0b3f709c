"""Scores the links to earlier issues on a labelled history: `python -m benchmarks.earlier_issues [FILE]`.

The file is JSON Lines of issues, each with three labels: `same_as` has the numbers of the earlier issues with
the same failure, `may_link` those that are acceptable too, and `fixed_in` the release to name, or null. It runs
`dry-run` with the two responses alone and reads the comments. Exits with 1 when a figure misses its bound.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HISTORY = Path(__file__).parent.parent / "tests/data/history.jsonl"

_LINK = re.compile(r"\]\(https://redirect\.github\.com/[^/]+/[^/]+/issues/(\d+)\)")
_RELEASE = re.compile(r'version = ">= ([\d.]+),')


@dataclass
class Score:
    """What was linked and named, beside the labels. `mistakes` has a line for each difference."""

    links: int = 0
    wrong_links: int = 0
    with_twin: int = 0
    linked_to_twin: int = 0
    fixes: int = 0
    right_fixes: int = 0
    wrong_fixes: int = 0
    mistakes: list[str] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return 1 - self.wrong_links / max(self.links, 1)

    @property
    def recall(self) -> float:
        return self.linked_to_twin / max(self.with_twin, 1)

    def add(self, issue: dict[str, Any], comment: str) -> None:
        name = f"{issue['repository']}#{issue['number']}"
        linked = {int(number) for number in _LINK.findall(comment)}
        wrong = linked - {*issue["same_as"], *issue["may_link"]}
        self.links += len(linked)
        self.wrong_links += len(wrong)
        self.mistakes += [f"{name}: wrongly linked to #{number}" for number in sorted(wrong)]
        if issue["same_as"]:
            self.with_twin += 1
            self.linked_to_twin += bool(linked - wrong)
            self.mistakes += [] if linked - wrong else [f"{name}: not linked to {issue['same_as']}"]
        named = found[1] if (found := _RELEASE.search(comment)) else None
        expected = issue["fixed_in"] and issue["fixed_in"].removeprefix("v")
        self.fixes += bool(expected)
        self.right_fixes += bool(named) and named == expected
        self.wrong_fixes += bool(named) and named != expected
        self.mistakes += [] if named == expected else [f"{name}: names the release {named}, not {expected}"]


def score(history: Path) -> Score:
    """Runs `dry-run` on the history, and compares its comments with the labels."""
    issues = [json.loads(line) for line in history.read_text(encoding="utf-8").split("\n") if line.strip()]
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, ".github/firstreply.yml")
        settings.parent.mkdir()
        settings.write_text("only: [earlier-issue, fixed-in-later-release]\n")
        command = [sys.executable, "-m", "bot", "dry-run", str(history), "--json", "--repo-dir", folder]
        lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    result = Score()
    for issue, line in zip(issues, lines, strict=True):
        result.add(issue, json.loads(line)["comment"] or "")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("history", nargs="?", type=Path, default=HISTORY)
    parser.add_argument(
        "--precision", type=float, default=0.98, help="the least share of links that are right"
    )
    parser.add_argument(
        "--recall", type=float, default=0.85, help="the least share of repeats that get a link"
    )
    parser.add_argument("--mistakes", action="store_true", help="list each difference from the labels")
    arguments = parser.parse_args()
    result = score(arguments.history)
    if arguments.mistakes:
        print(*result.mistakes, sep="\n")
    print(
        f"Links that are right: {result.links - result.wrong_links} of {result.links} ({result.precision:.1%})"
    )
    print(
        f"Issues with an earlier twin that get one: {result.linked_to_twin} of {result.with_twin} ({result.recall:.1%})"
    )
    print(f"Fixes named: {result.right_fixes} of {result.fixes}; wrong: {result.wrong_fixes}")
    met = (
        result.precision >= arguments.precision
        and result.recall >= arguments.recall
        and not result.wrong_fixes
    )
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
