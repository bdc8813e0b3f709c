"""The time and disk that the action's install steps take, against those of an earlier commit.

Each version's own `action.yml` is run as a runner would: every shell step but the last, in a new folder, with
pip's cache off.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

ROOT = Path(__file__).parents[1]


def install(action: Path) -> tuple[float, float]:
    """The seconds and megabytes of one install."""
    steps = yaml.safe_load((action / "action.yml").read_text())["runs"]["steps"]
    with TemporaryDirectory() as temp:
        runner = {"PYTHON": sys.executable, "RUNNER_TEMP": temp, "GITHUB_ACTION_PATH": str(action)}
        started = time.perf_counter()
        for script in [step["run"] for step in steps if "run" in step][:-1]:
            environment = os.environ | runner | {"PIP_NO_CACHE_DIR": "1"}
            subprocess.run(["bash", "-e", "-c", script], env=environment, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        return seconds, sum(path.lstat().st_size for path in Path(temp).rglob("*")) / 1e6


def main() -> None:
    commit = sys.argv[1] if sys.argv[1:] else "c649d64"
    with TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        (seconds, size), (old_seconds, old_size) = install(ROOT), install(Path(earlier))
    print(f"{commit}: {old_seconds:.1f} s, {old_size:.0f} MB")
    print(f"now: {seconds:.1f} s, {size:.0f} MB")
    print(f"{seconds / old_seconds:.2f} of the time, {size / old_size:.2f} of the disk")


if __name__ == "__main__":
    main()
