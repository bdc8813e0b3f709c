import json

import pytest

from bot.github.errors import NotFound, RateLimited, Refused, Transient, UnknownOutcome
from bot.github.http_response import HttpResponse

NOW = 1_800_000_000.0
SECONDARY = "You have exceeded a secondary rate limit"
SPENT = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(NOW) + 900)}


def failure(status, message="No", headers=None, *, risky=False, strikes=0):
    body = json.dumps({"message": message}).encode() if message else b"<html>Unicorn!</html>"
    answer = HttpResponse(call="GET /issues", risky=risky, status=status, headers=headers or {}, body=body)
    return answer.failure(now=NOW, strikes=strikes)


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize(
    ("message", "headers", "strikes", "wait"),
    [
        ("No", {"retry-after": "7", **SPENT}, 0, 7),
        ("No", {"retry-after": "Fri, 15 Jan 2027 08:00:30 GMT"}, 0, 30),
        ("No", SPENT, 0, 900),
        ("No", {**SPENT, "date": "Fri, 15 Jan 2027 07:59:00 GMT"}, 0, 960),
        ("No", {**SPENT, "x-ratelimit-reset": "1"}, 0, 1),
        (SECONDARY, {"x-ratelimit-remaining": "4000"}, 0, 60),
        (SECONDARY, {"retry-after": "soon"}, 2, 240),
    ],
)
def test_a_rate_limit_gives_the_wait_that_github_asks_for(status, message, headers, strikes, wait):
    error = failure(status, message, headers, strikes=strikes, risky=True)
    assert isinstance(error, RateLimited)
    assert error.wait == wait


@pytest.mark.parametrize(
    ("status", "message", "on_read", "on_write"),
    [
        (429, None, RateLimited, RateLimited),
        (403, "Resource not accessible by integration", Refused, Refused),
        (404, "Not Found", NotFound, NotFound),
        (410, "This issue was deleted", NotFound, NotFound),
        (422, "Validation Failed", Refused, Refused),
        (500, "Server Error", Transient, UnknownOutcome),
        (520, None, Transient, UnknownOutcome),
        (404, None, Transient, UnknownOutcome),
    ],
)
def test_each_failure_says_what_to_do_next(status, message, on_read, on_write):
    assert type(failure(status, message)) is on_read
    assert type(failure(status, message, risky=True)) is on_write


def test_a_missing_permission_is_named():
    error = failure(403, "Not accessible\x1b[0m", {"x-accepted-github-permissions": "issues=write"})
    assert str(error) == "GET /issues: 403 Not accessible\ufffd[0m (needs issues=write)"


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("text/html", b"<html>"),
        ("application/json", b'{"id": '),
        ("application/json", b"\xff"),
        ("application/json; charset=nonsense", b"{}"),
        ("application/json", b""),
    ],
)
def test_a_success_that_is_not_json_is_no_success(content_type, body):
    answer = HttpResponse(
        call="POST /x", risky=True, status=201, headers={"content-type": content_type}, body=body
    )
    with pytest.raises(UnknownOutcome):
        answer.decoded()
