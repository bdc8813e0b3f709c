"""What c649d64 offered is still there."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from bot.files import rulebook_from
from tests.released.interface import interface
from tests.support.reading import DATA

HERE = Path(__file__).parent


def test_every_released_name_flag_case_and_variable_is_still_offered():
    released = set((HERE / "interface.txt").read_text().splitlines())
    now = interface()

    assert sorted(released - now) == []
    values = {line.partition("(")[0] for line in released if line.startswith("bot.")}
    newly_required = [line for line in now - released if line.endswith("required")]
    assert [line for line in newly_required if line.partition("(")[0] in values] == []


def test_an_override_that_fitted_a_released_text_fits_the_one_that_it_now_inherits():
    released = (HERE / "interface.txt").read_text()
    files = {}
    for id in re.findall(r"^response ([\w-]+)$", released, re.MULTILINE):
        cases, names = (re.findall(rf"response {id}: {what} (.+)", released) for what in ("case", "variable"))
        error = "".join(f"(?P<{name}>x)" for name in names)
        keys = {"when": [{"case": case, "error": error} for case in cases or [None]]}
        keys["flags"] = {"ours": {"prose": "ours"}}
        files[f".github/firstreply/{id}.md"] = f"---\n{json.dumps(keys)}\n---\n"

    assert len(files) == 41
    assert rulebook_from(files).faults == ()


def test_the_json_and_comments_on_the_labelled_cases_are_as_recorded():
    """After a change that is meant, run this with UPDATE_SNAPSHOTS=1 and read the diff."""
    snapshot = HERE / "cases.snapshot.jsonl"
    command = [sys.executable, "-m", "bot", "dry-run", DATA / "cases.jsonl", "--json"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(printed)

    assert printed.splitlines() == snapshot.read_text().splitlines()
    for line in map(json.loads, printed.splitlines()):
        assert {*line} >= {"repository", "number", "title", "url", "skipped", "labels", "comment", "findings"}
        assert all({*finding} >= {"id", "certainty", "evidence"} for finding in line["findings"])
