import json
import os
import subprocess
import sys
from datetime import date

from bot.admin import stats
from bot.planning.feedback import Feedback, IssueRef
from bot.planning.timeline import Thumbs
from bot.store.records import Records
from tests.support.jobs import database  # noqa: F401

TODAY = date(2027, 6, 1)


async def note(database, repository_id, response, thumbs_down, checked=None):  # noqa: F811
    for number, down in enumerate(thumbs_down):
        issue = IssueRef(
            installation=1, repository_id=repository_id, repository=f"o/r{repository_id}", number=number
        )
        feedback = Feedback(comment_id=1, responses={response: checked}, thumbs=Thumbs(down=down))
        await Records(database).record_feedback(issue, feedback, 0)


async def flags(database, checked=None):  # noqa: F811
    found = await stats.gather(database, checked or {}, TODAY)
    return [(flag.kind, flag.response, flag.repository) for flag in found.flags]


async def test_a_response_is_flagged_when_people_keep_rejecting_it(database):  # noqa: F811
    await note(database, 1, "often", [1, 1, 1, 0])
    await note(database, 2, "piled-on-once", [40, 0])
    await note(database, 3, "seldom", [1, 1, 1] + [0] * 10)
    for repository_id in (4, 5, 6):
        await note(database, repository_id, "everywhere", [1])
    assert await flags(database) == [("rejected", "often", "o/r1"), ("rejected", "everywhere", None)]


async def test_a_response_is_flagged_when_its_facts_are_over_a_year_old(database):  # noqa: F811
    old, recent = date(2026, 5, 31), date(2026, 6, 1)
    await note(database, 1, "own", [0], checked=old)
    await note(database, 2, "checked-since", [0], checked=old)
    assert await flags(database, {"checked-since": recent, "never-used": old}) == [
        ("outdated", "never-used", None),
        ("outdated", "own", "o/r1"),
    ]


async def test_rejections_name_their_issues_and_since_leaves_out_older_replies(database):  # noqa: F811
    await note(database, 1, "often", [1, 0, 1, 1])
    issue = IssueRef(installation=1, repository_id=1, repository="o/r1", number=9)
    feedback = Feedback(
        comment_id=1, responses={"ask": None}, kinds={"ask": "question"}, label_rules={"rule": True}
    )
    await Records(database).record_feedback(issue, feedback, 100)

    found = await stats.gather(database, {}, TODAY)
    recent = await stats.gather(database, {}, TODAY, since=100)

    assert [flag.issues for flag in found.flags] == [("o/r1#0", "o/r1#2", "o/r1#3")]
    assert "  often in o/r1: #3, #2, #0" in stats.as_lines(found)
    assert [(row.response, row.kind, row.replies, row.rejected_issues) for row in recent.responses] == [
        ("ask", "question", 1, ()),
        ("rule", "label", 1, (9,)),
    ]
    assert recent.flags == []


async def test_a_reason_reaches_the_terminal_as_text(database):  # noqa: F811
    issue = IssueRef(installation=1, repository_id=1, repository="o/r", number=7)
    await Records(database).record_command(issue, 1, "no id \x1b[2J[red]", 0)
    found = await stats.gather(database, {}, TODAY)
    assert stats.as_lines(found) == [
        "The bot has not replied yet.",
        "",
        "Commands that were refused",
        "  o/r#7  no id \ufffd[2J[red]",
    ]
    assert list(json.loads(stats.as_json(found))) == ["responses", "flags", "shadow", "refused_commands"]


def test_without_a_database_it_says_where_to_run_it(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    command = [sys.executable, "-m", "bot", "stats", "--no-refresh"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "DATABASE_URL" in done.stderr and not list(tmp_path.iterdir())
