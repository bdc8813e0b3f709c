"""How long repositories with costly patterns delay another repository in their installation.

Each costly repository has responses that are within every limit on size, and take minutes on a long issue.
`firstreply serve` gets a flood of such issues. Meanwhile a neighbour, which has a plain response of its own,
gets one issue after another. Its time from delivery to label is shown beside that on the quiet service.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from tests.support.service import Process, settings_for
from tests.support.standin.server import StandIn

_CONDITIONS = "".join(f"  - text: '[ab]*a[ab]{{{count}}}[c-z]'\n" for count in range(300, 320))
_COSTLY = {
    f".github/firstreply/r{n}.md": f"---\ntitle: T{n}\nwhen:\n{_CONDITIONS}---\nText.\n" for n in range(20)
}
_PLAIN = {
    ".github/firstreply/own.md": "---\ntitle: Own\nwhen:\n  - error: widget quota\n---\nAsk for more.\n"
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--costly", type=int, default=3, help="repositories")
    parser.add_argument("--flood", type=int, default=20, help="issues in each of them")
    parser.add_argument("--seconds", type=float, default=20, help="how long the neighbour is timed")
    options = parser.parse_args()
    with StandIn() as github, tempfile.TemporaryDirectory() as folder:
        neighbour = github.add_repository("owner/neighbour", _PLAIN)
        costly = [github.add_repository(f"owner/costly{n}", _COSTLY) for n in range(options.costly)]
        settings = settings_for(github, f"sqlite:///{folder}/firstreply.db")
        with Process(settings, Path(folder, "serve.log"), fast=False) as serve:
            github.app.webhook_url = serve.webhook
            _, *quiet = (_seconds_to_reply(github, neighbour) for _ in range(6))
            body = "".join(Random(0).choices("ab", k=65_000))
            for repository in costly * options.flood:
                github.reporter.open_issue(repository, "It fails", body)
            until, busy = time.monotonic() + options.seconds, []
            while time.monotonic() < until:
                time.sleep(0.5)
                busy.append(_seconds_to_reply(github, neighbour))
    for name, times in (("quiet", quiet), (f"beside {options.costly} costly", busy)):
        print(
            f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, {len(times)} issues"
        )


def _seconds_to_reply(github, repository):
    started = time.monotonic()
    issue = github.reporter.open_issue(repository, "It fails", "Error: widget quota exceeded")
    github.wait_for(lambda: issue.labels, 600)
    return time.monotonic() - started


if __name__ == "__main__":
    main()
