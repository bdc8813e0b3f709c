import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.history import JAMMED, write_issues


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
@pytest.mark.parametrize(
    "command",
    ["--version", "check --help", "check a.jsonl", "dry-run a.jsonl --json", "test --list", "new widget"],
)
def test_a_full_disk_is_one_line_and_no_traceback(tmp_path, command):
    write_issues(tmp_path / "a.jsonl", [{"title": "Jam", "body": JAMMED}])
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "bot", *command.split()],
            cwd=tmp_path,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("firstreply: the output is incomplete: No space left")
    assert "Traceback" not in done.stderr
