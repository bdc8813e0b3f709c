from datetime import UTC, datetime

import pytest

from bot.github.issue_json import is_pull_request, issue_from_json
from bot.model import BadInput, Comment, Issue, Milestone

OPENED = datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)
REST = {
    "url": "https://api.github.com/repos/o/r/issues/7",
    "html_url": "https://github.com/o/r/issues/7",
    "number": 7,
    "title": "T",
    "body": None,
    "user": {"login": "reporter", "type": "User"},
    "author_association": "NONE",
    "labels": [{"name": "bug"}],
    "state": "closed",
    "state_reason": "not_planned",
    "locked": True,
    "created_at": "2024-05-06T07:08:09Z",
    "comments": 2,
}


def test_rest():
    assert issue_from_json(REST) == Issue(
        title="T",
        repository="o/r",
        number=7,
        url="https://github.com/o/r/issues/7",
        author="reporter",
        association="NONE",
        labels=("bug",),
        state="closed",
        state_reason="not_planned",
        locked=True,
        created_at=OPENED,
    )


def test_only_the_title_is_required():
    assert issue_from_json({"title": "T", "user": None, "labels": None, "created_at": "soon"}) == Issue(
        title="T"
    )


def test_a_webhook_names_the_repository():
    assert issue_from_json({"issue": {"title": "T"}, "repository": {"full_name": "a/b"}}).repository == "a/b"


def test_the_address_in_the_api_is_not_the_page():
    issue = issue_from_json({"title": "T", "url": REST["url"]})
    assert (issue.url, issue.repository, issue.number) == (None, "o/r", 7)


def test_gh():
    comment = {"id": "IC_1", "author": {"login": "maintainer"}, "authorAssociation": "MEMBER", "body": "Hm"}
    data = {"title": "T", "url": REST["html_url"], "state": "OPEN", "stateReason": "", "comments": [comment]}
    issue = issue_from_json(data | {"createdAt": "2024-05-06T09:08:09+02:00"})
    assert (issue.url, issue.state, issue.state_reason, issue.created_at) == (
        REST["html_url"],
        "open",
        None,
        OPENED,
    )
    assert issue.comments == (Comment(body="Hm", author="maintainer", association="MEMBER"),)


@pytest.mark.parametrize(
    ("person", "expected"),
    [
        ({"is_bot": True, "login": "app/renovate"}, ("renovate[bot]", True)),
        ({"is_bot": True, "login": "app/"}, (None, False)),
        ({"type": "Bot", "login": "Copilot"}, ("Copilot", True)),
        ("reporter", ("reporter", False)),
    ],
)
def test_authors(person, expected):
    issue = issue_from_json({"title": "T", "author": person})
    assert (issue.author, issue.by_bot) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {"title": "v1.2.0", "state": "closed", "closed_at": "2024-05-06T07:08:09Z"},
            Milestone(title="v1.2.0", state="closed", closed_at=OPENED),
        ),
        ({"title": "v1.2.0", "state": "OPEN", "closedAt": None}, Milestone(title="v1.2.0", state="open")),
        ({"number": 3, "title": "v1.2.0", "description": "", "dueOn": None}, Milestone(title="v1.2.0")),
        ("v1.2.0", Milestone(title="v1.2.0")),
        *[(nothing, None) for nothing in (None, "", {}, {"title": ""}, 3)],
    ],
)
def test_milestones(given, expected):
    assert issue_from_json({"title": "T", "milestone": given}).milestone == expected


@pytest.mark.parametrize("key", ["closed_at", "closedAt"])
def test_when_it_was_closed(key):
    assert issue_from_json({"title": "T", key: "2024-05-06T07:08:09Z"}).closed_at == OPENED


def test_a_count_of_no_comments_is_knowledge():
    assert issue_from_json(REST | {"comments": 0}).comments == ()


def test_pull_requests():
    assert is_pull_request(REST | {"pull_request": {}})
    assert is_pull_request({"url": "https://github.com/o/r/pull/7"})
    assert not is_pull_request(REST | {"pull_request": None})


@pytest.mark.parametrize("data", [None, [], {}, {"title": 3}, {"title": "T", "body": ["x"]}])
def test_what_is_no_issue(data):
    with pytest.raises(BadInput):
        issue_from_json(data)
