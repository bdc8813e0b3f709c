from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.decide import Decision
from bot.model import Comment, Finding, Issue
from bot.planning.issue_state import why_held_back
from bot.planning.marker import Marker, with_marker

NOW = datetime(2026, 1, 9, tzinfo=UTC)
ISSUE = Issue(title="t", author="reporter", state="open", created_at=NOW)
OLD = {"created_at": NOW - timedelta(days=8)}
ANSWER = Comment(body="Looking.", author="maintainer", association="MEMBER")
FOLLOW_UP = Comment(body="Thanks.", author="reporter")
REPLY = Comment(body=with_marker("Text.", Marker()), author="bot[bot]", by_bot=True)


@pytest.mark.parametrize(
    ("kinds", "change", "reason"),
    [
        (["cause"], {}, None),
        ([], OLD, None),
        (["cause"], OLD, "the issue is over 7 days old"),
        (["cause"], {"state": "closed"}, "the issue is closed"),
        (["cause"], {"comments": (REPLY,)}, "the bot has already replied"),
        (["cause"], {"comments": (ANSWER,)}, "a maintainer has answered"),
        (["cause"], {"comments": (ANSWER, FOLLOW_UP)}, None),
        (["note"], {"comments": (ANSWER, FOLLOW_UP)}, "a maintainer has answered, and no cause is certain"),
        (["label"], {"comments": (ANSWER,)}, None),
        (["label"], OLD, "the issue is over 7 days old"),
    ],
)
def test_why_the_live_bot_would_hold_a_reply_back(kinds, change, reason):
    findings = tuple(
        Finding(id=kind, kind=kind, title="T", certainty="certain", text="Text.") for kind in kinds
    )
    assert why_held_back(replace(ISSUE, **change), Decision(findings=findings), NOW) == reason
