"""`firstreply demo` and its sample issues."""

import os
import subprocess
import sys

from bot.demo.run import run_demo
from bot.planning.marker import read_marker

CAUSES = [
    "azure-vm-size-unprefixed",
    "azure-ssh-key-ed25519",
    "gke-master-cidr-missing",
    "azure-container-group-cpu",
    "gke-cluster-lookup-location",
]


async def test_each_sample_gets_its_own_response_and_the_real_bug_gets_none():
    demo = await run_demo()

    answered, real_bug = demo.issues[:5], demo.issues[7]
    markers = [read_marker(issue.comments[0]).marker for issue in answered]
    assert [marker.findings for marker in markers] == [(id,) for id in CAUSES]
    assert all(len(issue.comments) == 1 and issue.labels for issue in answered)
    assert (real_bug.comments, real_bug.labels) == ([], [])


async def test_the_providers_releases_answer_a_new_argument_and_a_crash():
    too_new, crash = (await run_demo()).issues[5:7]

    assert "arrived in example 2.3.0" in too_new.comments[0]
    assert "/internal/volume/backup.go#L4" in crash.comments[0]


async def test_the_second_report_of_a_failure_gets_a_link_to_the_first():
    *_, first, second = (await run_demo()).issues

    assert first.comments == []
    assert f"[#{first.number}](https://redirect.github.com/" in second.comments[0]


def test_the_command_shows_the_replies_whatever_the_settings_and_leaves_nothing(github, tmp_path):
    environment = os.environ | {"DATABASE_URL": "nonsense", "GITHUB_APP_ID": "nonsense", "COLUMNS": "100"}
    environment["http_proxy"] = github.web_url

    done = subprocess.run(
        [sys.executable, "-m", "bot", "demo"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    assert done.stdout.count("firstreply[bot] commented") == 8
    assert "Standard_D4s_v5" in done.stdout.partition("#2")[0]
    assert "8 answered, 2 left" in done.stderr
    assert list(tmp_path.iterdir()) == github.calls == []
