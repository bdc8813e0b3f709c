"""What a schema cannot say: who is let in, how lists are paged, and what each fault leaves behind."""

import hmac
import http.client
from datetime import UTC, datetime, timedelta

import pytest
from github import Auth, Github

from tests.support.rest import Rest, as_app, as_installation
from tests.support.standin.server import StandIn
from tests.support.standin.world import private_key

COMMENTS = "/repos/example/terraform-provider-example/issues/1/comments"


@pytest.fixture
def issue(github, repo):
    return github.add_issue(repo, "Title")


@pytest.fixture
def api(github, repo):
    return as_installation(github, repo)


def test_only_the_apps_own_short_lived_signature_is_taken(github):
    assert as_app(github)("GET", "/app").status == 200
    assert as_app(github, key=private_key("another"))("GET", "/app").status == 401
    assert as_app(github, seconds=700)("GET", "/app").status == 401
    assert as_app(github, seconds=-1)("GET", "/app").status == 401


def test_a_token_ends_with_its_time_or_its_installation(github, repo, issue, api):
    repo.installation.suspended = True
    assert api("GET", COMMENTS).status == 403
    repo.installation.suspended = False
    assert api("GET", COMMENTS).status == 200
    github.expire_tokens()
    assert api("GET", COMMENTS).status == 401


def test_a_write_needs_its_permission_in_that_repository(github, repo, issue):
    other = as_installation(github, github.add_repository("other/r"))
    fork = Rest(github, github.workflow_token(repo, read_only=True))

    for caller in (other, fork):
        refused = caller("POST", COMMENTS, {"body": "x"})
        assert (refused.status, refused.headers["X-Accepted-GitHub-Permissions"]) == (403, "issues=write")
    repo.private = True
    assert other("GET", COMMENTS).status == 404
    assert issue.comments == []


def test_a_renamed_repository_redirects(github, repo, issue, api):
    github.rename(repo, "renamed")

    moved = api("POST", COMMENTS, {"body": "x"})

    assert (api("GET", COMMENTS).status, moved.status, issue.comments) == (301, 307, [])
    assert api("POST", moved.headers["Location"], {"body": "x"}).status == 201


def test_an_unchanged_file_costs_no_quota(github, repo, api):
    path = f"/repos/{repo.full_name}/contents/README.md"
    first = api("GET", path)
    known = {"If-None-Match": first.headers["ETag"]}

    again = api("GET", path, headers=known)
    github.maintainer.push(repo, {"README.md": "changed"})

    assert (again.status, again.headers["X-RateLimit-Used"]) == (304, first.headers["X-RateLimit-Used"])
    assert api("GET", path, headers=known).status == 200


def test_pygithub_pages_by_cursor_under_a_prefix():
    start = datetime(2024, 1, 1, tzinfo=UTC)
    with StandIn(prefix="/api/v3") as github:
        repo = github.add_repository("o/r")
        for number in range(250):
            github.add_issue(repo, "Title", created_at=start + timedelta(days=number // 2))
        github.reporter.open_pull(repo, {"a": "b"})
        token = Auth.Token(github.personal_token())
        client = Github(base_url=github.url, auth=token, per_page=100, seconds_between_requests=0)
        remote = client.get_repo("o/r")

        assert [issue.number for issue in remote.get_issues()] == list(range(251, 0, -1))
        recent = remote.get_issues(since=start + timedelta(days=124), sort="updated", direction="asc")
        assert [issue.number for issue in recent] == [249, 250, 251]
        assert Rest(github)("GET", "/search/issues?q=repo:o/r+is:issue").data["total_count"] == 250
        assert Rest(github)("GET", "/repos/o/r/issues?per_page=100&page=101").status == 422


@pytest.mark.parametrize(
    ("kind", "status", "stored"),
    [("error", 502, 0), ("html", 503, 0), ("kept", 502, 1), ("slow", 201, 1), ("primary", 403, 0)],
)
def test_a_fault_answers_and_stores_as_named(github, issue, api, kind, status, stored):
    github.faults.add(kind, on="POST .*/comments$", seconds=0.1)

    assert (api("POST", COMMENTS, {"body": "x"}).status, len(issue.comments)) == (status, stored)


@pytest.mark.parametrize(("kind", "stored"), [("drop", 0), ("hang", 0), ("kept-hang", 1)])
def test_a_fault_can_leave_a_call_unanswered(github, issue, api, kind, stored):
    github.faults.add(kind, seconds=0.1)

    with pytest.raises((ConnectionError, http.client.HTTPException)):
        api("POST", COMMENTS, {"body": "x"})

    assert len(issue.comments) == stored


def test_a_late_write_lands_after_its_error(github, issue, api):
    order = []
    github.faults.add("late", seconds=1)

    order += [api("POST", COMMENTS, {"body": "x"}).status, len(issue.comments)]
    order.append(len(github.wait_for(lambda: issue.comments)))

    assert order == [502, 0, 1]


def test_the_hook_runs_between_a_write_and_its_answer(github, issue, api):
    seen = []
    github.faults.after_write = lambda call: seen.append((len(issue.comments), call.status))

    api("POST", COMMENTS, {"body": "x"})

    assert seen == [(1, 0)]


def test_a_rate_limit_holds_one_installation(github, repo, issue, api):
    other = as_installation(github, github.add_repository("other/r"))
    github.limits.secondary(repo.installation.id, 30, status=429)

    held = api("GET", COMMENTS)

    assert held.status == 429
    assert 0 < int(held.headers["Retry-After"]) <= 30
    assert other("GET", "/repos/other/r").status == 200


def test_a_seed_repeats_its_faults():
    def statuses(seed):
        with StandIn(seed=seed) as github:
            github.add_repository("o/r")
            github.faults.add("error", "html", rate=0.5)
            return [Rest(github)("GET", "/repos/o/r").status for _ in range(20)]

    assert statuses(1) == statuses(1) != statuses(2)
    assert set(statuses(1)) == {200, 502, 503}


def test_a_missed_webhook_is_listed_with_its_signed_payload(github, repo):
    delivery = github.reporter.open_issue(repo, "Title").delivery

    assert github.deliver(delivery) == 0

    [item] = as_app(github)("GET", "/app/hook/deliveries").data
    sent = as_app(github)("GET", f"/app/hook/deliveries/{item['id']}").data["request"]
    signature = hmac.new(github.app.webhook_secret.encode(), delivery.body, "sha256").hexdigest()
    assert (item["guid"], item["status_code"], sent["payload"]) == (delivery.guid, 0, delivery.payload)
    assert sent["headers"]["X-Hub-Signature-256"] == f"sha256={signature}"
