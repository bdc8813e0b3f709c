"""Every built-in's reply on each of its examples is as recorded in snapshots/.

After a change that is meant, run this file with UPDATE_SNAPSHOTS=1, and read the diff as the reporter would.
"""

import os
from pathlib import Path

import pytest

from tests.support.replies import IDS, replies

SNAPSHOTS = Path(__file__).with_name("snapshots")


def snapshot(id):
    titles = {}
    for issue, finding in replies(id):
        reply = f"{finding.text}\n\nLabels: {', '.join(finding.labels) or 'none'}"
        titles.setdefault(reply, []).append(f"# {issue.title}\n")
    return "\n".join(f"{''.join(each)}\n{reply}\n" for reply, each in titles.items())


@pytest.mark.parametrize("id", IDS)
def test_the_replies_are_as_recorded(id):
    path = SNAPSHOTS / f"{id}.md"
    assert replies(id), "no example gets the reply"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(snapshot(id), encoding="utf-8")
    assert path.exists(), "a new response: record it with UPDATE_SNAPSHOTS=1"
    assert snapshot(id) == path.read_text(encoding="utf-8")


def test_no_snapshot_outlives_its_response():
    assert {path.stem for path in SNAPSHOTS.iterdir()} <= set(IDS)
