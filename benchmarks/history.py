"""`dry-run` and `suggest` beside a keyword labeller: `python -m benchmarks.history [--corpus PATH]`.

The issues are the made-up ones of `corpus`, or with `--corpus` the posts in a JSON Lines file or a folder of
them, repeated up to `--issues`. Each repetition is a repository of its own, so as many issues have an earlier
twin as in the posts themselves. With `--twins` they share one, and every issue with a signature has a twin.

Every figure is of a whole process, start-up included, that reads the same JSON Lines file and writes JSON to
a file. The commands take turns for `--rounds` rounds, and the best wall time of each counts. "Without links"
switches off `earlier-issue` and `fixed-in-later-release`, and "one core" pins the process to one. Memory is the
peak, sampled every 20 ms, of the resident sizes of the command and its workers added up; that is measured
apart from the timing, with links, on the corpus and on one ten times as large, and those two runs also show
how time grows. Exits with 1 when a figure misses its bound.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks import corpus

_FIRST_DAY = datetime(2018, 1, 1, tzinfo=UTC)
_LABELLER = Path(__file__).with_name("keyword_labeller.py")


def _firstreply(command: str, issues: Path, *, links: bool = True) -> list[str]:
    folder = issues.with_name("with links" if links else "without links")
    (folder / ".github").mkdir(parents=True, exist_ok=True)
    if not links:
        (folder / ".github/firstreply.yml").write_text("disable: [earlier-issue, fixed-in-later-release]\n")
    return [sys.executable, "-m", "bot", command, str(issues), "--json", "--repo-dir", str(folder)]


def _write_posts(path: Path, count: int, source: Path, twins: bool) -> None:
    files = sorted(source.glob("*.jsonl")) if source.is_dir() else [source]
    posts = [json.loads(line) for file in files for line in file.read_bytes().splitlines() if line.strip()]
    with path.open("w", encoding="utf-8") as file:
        for number, post in zip(range(count), cycle(posts)):
            copy = 0 if twins else number // len(posts)
            issue = {
                "repository": f"copy{copy}-{post.get('repository') or 'posts/posts'}",
                "number": number + 1,
                "title": post["title"],
                "body": post.get("body") or "",
                "labels": post.get("labels", []),
                "created_at": (_FIRST_DAY + timedelta(minutes=number)).isoformat(),
            }
            file.write(json.dumps(issue) + "\n")


def _seconds(command: list[str], output: Path, one_core: bool) -> float:
    pin = (lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})) if one_core else None
    with output.open("wb") as file:
        start = time.perf_counter()
        subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL, check=True, preexec_fn=pin)
        return time.perf_counter() - start


def _seconds_and_megabytes(command: list[str], output: Path) -> tuple[float, float]:
    peak = 0
    with output.open("wb") as file:
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            time.sleep(0.02)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def _report(what: str, ratio: float, *, least: float = 0, most: float = float("inf")) -> bool:
    bound = f"at least {least}" if least else f"at most {most}" if most < float("inf") else "no bound"
    met = least <= ratio <= most
    print(f"{what}: {ratio:.2f} times ({bound}){'' if met else ' MISSED'}")
    return met


def _speed(issues: Path, count: int, rounds: int, bounds: dict[str, float]) -> list[bool]:
    runs = {
        "keyword labeller": ([sys.executable, str(_LABELLER), str(issues)], False),
        "dry-run without links": (_firstreply("dry-run", issues, links=False), False),
        "dry-run": (_firstreply("dry-run", issues), False),
        "suggest": (_firstreply("suggest", issues), False),
    }
    if hasattr(os, "sched_setaffinity"):
        runs["dry-run without links on one core"] = (_firstreply("dry-run", issues, links=False), True)
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(rounds):
        for name, (command, one_core) in runs.items():
            best[name] = min(best[name], _seconds(command, issues.with_name(name), one_core))
    with issues.with_name("dry-run").open() as lines:
        results = [(line["comment"] is not None, "links" in line) for line in map(json.loads, lines)]
    assert len(results) == count
    replies, linked = map(sum, zip(*results, strict=True))
    size = issues.stat().st_size // count
    groups = issues.with_name("suggest").read_text().count("\n")
    print(f"{count:,} issues of {size:,} bytes; {replies:,} replies, {linked:,} with links; {groups} groups")
    for name, seconds in best.items():
        print(f"{name}: {seconds:.2f} s")
    speeds = {name: best["keyword labeller"] / best[name] for name in best if name.startswith("dry-run")}
    return [
        *(
            _report(f"{name} beside the labeller", speed, least=bounds.get(name, 0))
            for name, speed in speeds.items()
        ),
        _report("time of suggest beside dry-run", best["suggest"] / best["dry-run"], most=3),
    ]


def _growth(issues: Path, count: int, write: Callable[[Path, int], None]) -> list[bool]:
    many = issues.with_name("many.jsonl")
    write(many, count * 10)
    (short, small), (long, large) = (
        _seconds_and_megabytes(_firstreply("dry-run", file), issues.with_name("growth"))
        for file in (issues, many)
    )
    print(f"{count:,} issues: {short:.2f} s, {small:.0f} MB; ten times as many: {long:.2f} s, {large:.0f} MB")
    return [
        _report("memory added by an issue, beside 1 KB", (large - small) * 1000 / (count * 9), most=1),
        _report("peak memory at ten times the issues", large / small, most=1.5),
        _report("time at ten times the issues", long / short, most=12),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--corpus", type=Path, metavar="PATH", help="real posts, in place of made-up issues")
    parser.add_argument("--twins", action="store_true", help="repeat the posts within the same repositories")
    parser.add_argument("--issues", type=int, default=30_000)
    parser.add_argument("--rounds", type=int, default=2, help="0 leaves out the comparison of speeds")
    parser.add_argument("--no-growth", action="store_true", help="leave out the run on ten times the issues")
    arguments = parser.parse_args()
    write, bounds = corpus.write, {"dry-run without links": 2}
    if arguments.corpus:
        write = partial(_write_posts, source=arguments.corpus, twins=arguments.twins)
        bounds = {"dry-run without links": 3, "dry-run": 1.5}
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as folder:
        issues = Path(folder, "issues.jsonl")
        write(issues, arguments.issues)
        met = _speed(issues, arguments.issues, arguments.rounds, bounds) if arguments.rounds else []
        met += [] if arguments.no_growth else _growth(issues, arguments.issues, write)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
