"""What answers from a provider's repository cost: the service's memory, and the time of `check` with a clone.

`firstreply serve` answers one issue for each of 1,000 resources of 100 providers, whose pages add up to several
times its cache. Given a clone, `check` also runs on an issue with and without it, by turns; CPU time, git's
included, is compared.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import psutil

from bot.lookups.provider.source import repository_of
from tests.support.providers import issue_with, make_provider, page, rejected
from tests.support.service import Process, settings_for
from tests.support.standin.clone import CloneObjects
from tests.support.standin.server import StandIn

_RESOURCES_EACH = 10
_RUNS = 5


class _Remembered(CloneObjects):
    """Every provider is served from one repository, so git is asked each thing once."""

    _git = cache(CloneObjects._git)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--providers", type=int, default=100)
    parser.add_argument(
        "--check", nargs=2, metavar=("ISSUE", "NAMESPACE/NAME=DIR"), action="append", default=[]
    )
    arguments = parser.parse_args()
    for issue, clone in arguments.check:
        runs = [(_cpu_seconds(issue), _cpu_seconds(issue, f"--provider={clone}")) for _ in range(_RUNS)]
        plain, cloned = map(statistics.median, zip(*runs, strict=True))
        print(f"check {Path(issue).name}: {cloned / plain:.2f} times as long with the clone")
    if arguments.providers:
        with tempfile.TemporaryDirectory() as folder:
            _memory(Path(folder), arguments.providers)


def _cpu_seconds(*arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "bot", "check", *arguments], capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _memory(folder, count):
    def pages(*arguments):
        words = "Some words about it. " * 2000
        return {
            f"docs/resources/thing{index}.md": page(
                *arguments,
                top=" ".join(f"p{each}_thing{index}" for each in range(count)),
                more=f"## Notes\n{words}",
            )
            for index in range(_RESOURCES_EACH)
        }

    releases = {f"v1.{minor}.0": {} for minor in range(8)} | {"v1.0.0": pages(), "v1.5.0": pages("size")}
    git = _Remembered(make_provider(folder / "provider", releases))
    with StandIn() as github:
        settings = settings_for(github, f"sqlite:///{folder}/firstreply.db")
        with Process(settings, folder / "serve.log") as serve:
            sizes, answered = {}, 0
            for number in range(count):
                provider = f"owner{number}/p{number}"
                repository = github.add_repository(repository_of(provider))
                repository.git = git
                issues = []
                for index in range(_RESOURCES_EACH):
                    body = issue_with(rejected("size", f"p{number}_thing{index}"), provider=provider).body
                    issues.append(github.reporter.open_issue(repository, "It fails", body))
                    github.deliver(issues[-1].delivery, serve.webhook)
                serve.wait_until_idle()
                answered += sum("1.5.0" in comment.body for issue in issues for comment in issue.bot_comments)
                github.calls.clear()
                if number == 0 or (number + 1) % max(count // 4, 1) == 0:
                    sizes[(number + 1) * _RESOURCES_EACH] = psutil.Process(serve.child.pid).memory_info().rss
    print(f"{answered:,} of {count * _RESOURCES_EACH:,} issues answered, for {count} providers")
    print("memory: " + ", ".join(f"{size / 2**20:.0f} MB after {issues:,}" for issues, size in sizes.items()))


if __name__ == "__main__":
    main()
