"""Time from a delivery to its comment, in round trips to GitHub, and the API calls that a reply costs.

`firstreply serve` runs on SQLite with its default settings, and the stand-in answers in 100 ms. Issues arrive
one at a time, far enough apart that the write pacing never waits. The time runs from sending the delivery
until the stand-in has stored the comment, which it does halfway through that call. A round trip is the
median of plain calls to the stand-in in the same run. The first issue finds every cache cold.
"""

import argparse
import re
import statistics
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.support.service import KNOWN_CAUSE, NO_CAUSE, Process, is_answered, settings_for
from tests.support.standin.server import StandIn

_SECONDS_APART = 2.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=10)
    count = parser.parse_args().issues
    with StandIn(latency=0.1) as github, tempfile.TemporaryDirectory() as folder:
        repository = github.add_repository()
        round_trip = statistics.median(_round_trip(github, repository) for _ in range(9))
        settings = settings_for(
            github, f"sqlite:///{folder}/firstreply.db", FIRSTREPLY_WRITES_PER_MINUTE="60"
        )
        with Process(settings, Path(folder, "serve.log"), fast=False) as serve:
            github.app.webhook_url = serve.webhook
            cold, *warm = (_reply(github, repository) for _ in range(1 + count))
            github.calls.clear()
            unanswered = github.reporter.open_issue(repository, *NO_CAUSE)
            time.sleep(_SECONDS_APART)
    seconds, calls = zip(*warm, strict=True)
    print(f"one round trip: {round_trip * 1000:.0f} ms")
    print(f"cold caches: {cold[0] / round_trip:.2f} round trips, {cold[1]} calls")
    print(
        f"warm caches: median {statistics.median(seconds) / round_trip:.2f} round trips,"
        f" slowest {max(seconds) / round_trip:.2f}; at most {max(calls)} calls"
    )
    print(f"an issue with no finding: {_calls(github, unanswered)} calls")


def _round_trip(github, repository):
    started = time.perf_counter()
    urllib.request.urlopen(f"{github.url}/repos/{repository.full_name}").close()
    return time.perf_counter() - started


def _reply(github, repository):
    stored = {}
    github.faults.after_write = lambda call: stored.setdefault(call.path.split("/")[-1], time.perf_counter())
    github.calls.clear()
    started = time.perf_counter()
    issue = github.reporter.open_issue(repository, *KNOWN_CAUSE)
    github.wait_for(lambda: is_answered(issue))
    time.sleep(_SECONDS_APART)
    return stored["comments"] - started, _calls(github, issue)


def _calls(github, issue):
    """All but those that run on a timer: the catch-up's, and the poll's look at earlier replies."""
    timed = re.compile(rf"^/app/hook/|/issues/(?!{issue.number}\b)\d+")
    return sum(not timed.search(call.path) for call in github.calls)


if __name__ == "__main__":
    main()
