"""Whole conversations with the real `serve`, which gets every webhook that GitHub would send."""

import json
import os
import subprocess
import sys

from tests.support.jobs import FILES, NOTHING, QUOTA, SETTINGS, TIMEOUT, response, response_path
from tests.support.postgres import database_url  # noqa: F401
from tests.support.service import Process, settings_for


def run_stats(settings, folder, *arguments):
    command = [sys.executable, "-m", "bot", "stats", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_follow_ups_commands_and_rejections_reach_stats(github, repo, database_url, tmp_path):  # noqa: F811
    own = github.add_repository("other/own", files={response_path("mine"): response("widget", "Ours.")})
    shadow = github.add_repository("third/shadow", files={**FILES, SETTINGS: "mode: shadow"})
    settings = settings_for(github, database_url)
    with Process(settings, tmp_path / "log", fast=False) as service:
        github.app.webhook_url = service.webhook
        bodies = (NOTHING, NOTHING, QUOTA, QUOTA, QUOTA, QUOTA, TIMEOUT)
        issues = [github.reporter.open_issue(repo, "It fails", body) for body in bodies]
        pasted, asked, wrong, disliked, deleted, unlabelled, edited = issues
        elsewhere, unanswered = (
            github.reporter.open_issue(each, "It fails", QUOTA) for each in (own, shadow)
        )
        github.reporter.comment(pasted, QUOTA)
        ignored = github.person("stranger").comment(asked, "/firstreply quota region=south")
        request = github.maintainer.comment(asked, "/firstreply timeout")
        github.wait_for(lambda: all(issue.labels for issue in (*issues, elsewhere)))

        github.person("stranger").comment(pasted, "/firstreply wrong")
        command = github.maintainer.comment(wrong, "/firstreply wrong")
        github.reporter.react(disliked.comments[0], "-1")
        github.maintainer.delete_comment(deleted.comments[0])
        github.reporter.edit(deleted, body=TIMEOUT)
        github.maintainer.unlabel(unlabelled, "known-cause")
        github.maintainer.edit_comment(edited.comments[0], "Better words.")
        github.reporter.close(pasted)
        github.wait_for(lambda: command.reactions and request.reactions)
        github.wait_for(lambda: any(attempt.delivery is pasted.delivery for attempt in github.attempts))
        service.wait_until_idle()
        by_webhook = json.loads(run_stats(settings, tmp_path, "--json", "--no-refresh"))
        found = json.loads(run_stats(settings, tmp_path, "--json"))
        shown = run_stats(settings, tmp_path, "--no-refresh")
        assert "Traceback" not in service.log and "north" not in service.log

    assert [len(issue.bot_comments) for issue in issues] == [1, 1, 1, 1, 0, 1, 1]
    assert "Ours." in elsewhere.comments[0].body and unanswered.comments == []
    assert (pasted.labels, asked.labels, wrong.labels) == (["known-cause"], ["possible-cause"], [])
    assert ignored.reactions == []
    rows = {row["response"]: row for row in found["responses"]}
    assert rows["quota"] == {
        "repository": repo.full_name,
        "response": "quota",
        "kind": "cause",
        "replies": 5,
        "thumbs_up": 0,
        "thumbs_down": 1,
        "deleted": 1,
        "edited": 0,
        "labels_removed": 1,
        "wrong": 1,
        "closed_by_reporter": 1,
        "rejected": 4,
        "rejected_issues": [issue.number for issue in (wrong, disliked, deleted, unlabelled)],
        "checked": None,
    }
    assert (rows["timeout"]["replies"], rows["timeout"]["edited"]) == (2, 1)
    [unpolled] = [row for row in by_webhook["responses"] if row["response"] == "quota"]
    assert all(unpolled[name] == 1 for name in ("deleted", "labels_removed", "wrong", "closed_by_reporter"))
    assert found["shadow"] == [{"repository": "third/shadow", "number": 1, "responses": ["quota"]}]
    assert f"quota in {repo.full_name}: people rejected 4 of 5 replies" in shown
    assert "third/shadow#1  quota" in shown
