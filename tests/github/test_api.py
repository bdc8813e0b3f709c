import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.github import app_calls
from bot.github.app import App
from bot.github.auth import Token
from bot.github.errors import (
    InstallationGone,
    NotFound,
    RateLimited,
    Refused,
    Transient,
    UnknownOutcome,
    VersionRetired,
)
from bot.github.issues import IssueCalls
from bot.model import BadInput
from bot.planning.timeline import Account
from tests.support.postgres import free_port


@pytest.fixture
def issue(github, repo):
    return github.reporter.open_issue(repo, "A title", "A body")


@pytest.fixture
def calls(app, repo, issue):
    return IssueCalls(app.api(repo.installation.id), repo.full_name, issue.number)


@pytest.fixture
def tokens_age_at_once(monkeypatch):
    monkeypatch.setattr("bot.github.app._NEW_SECONDS", 0)


def mints(github):
    return sum(call.path.endswith("/access_tokens") for call in github.calls)


@pytest.mark.usefixtures("tokens_age_at_once")
async def test_calls_at_the_same_moment_share_one_token_also_when_it_expires(github, calls):
    await asyncio.gather(*(calls.issue() for _ in range(8)))
    assert mints(github) == 1
    github.expire_tokens()
    issues = await asyncio.gather(*(calls.issue() for _ in range(8)))
    assert ({issue.title for issue in issues}, mints(github)) == ({"A title"}, 2)


@pytest.mark.usefixtures("tokens_age_at_once")
async def test_a_suspended_or_removed_installation_is_final(github, repo, calls):
    await calls.issue()
    repo.installation.suspended = True
    github.expire_tokens()
    with pytest.raises(InstallationGone, match="suspended"):
        await calls.issue()
    del github.installations[repo.installation.id]
    with pytest.raises(InstallationGone, match="uninstalled"):
        await calls.issue()


async def test_a_rejected_app_is_retried_and_a_rejected_token_is_not(session, github, repo):
    app = App(session, app_id="1", private_key=github.app.private_key, base_url=github.url)
    with pytest.raises(Transient, match="Integration not found"):
        await app.account()
    with pytest.raises(Transient, match="Integration not found"):
        await IssueCalls(app.api(repo.installation.id), repo.full_name, 1).issue()
    with pytest.raises(Refused, match="401"):
        await IssueCalls(Token(session, "nonsense", base_url=github.url).api(), repo.full_name, 1).issue()
    with pytest.raises(BadInput, match="private key"):
        App(session, app_id="1", private_key="nonsense", base_url=github.url)


async def test_each_identity_knows_its_login(session, github, repo, app):
    workflow = Token(session, github.workflow_token(repo), base_url=github.url)
    personal = Token(session, github.personal_token(), base_url=github.url)
    assert await app.account() == Account(login=f"{github.app.slug}[bot]", shared=False)
    assert await workflow.account() == Account(login="github-actions[bot]", shared=True)
    assert not (await personal.account()).login.endswith("[bot]")


@pytest.mark.parametrize("kind", ["error", "html", "drop", "hang"])
async def test_a_read_with_no_good_answer_is_transient_and_a_write_is_unknown(github, session, repo, kind):
    api = Token(session, github.workflow_token(repo), base_url=github.url, timeout=1).api()
    calls = IssueCalls(api, repo.full_name, github.add_issue(repo, "A title", "").number)
    github.faults.add(kind, on="/issues/", rate=1, seconds=5)
    with pytest.raises(Transient):
        await calls.issue()
    with pytest.raises(UnknownOutcome):
        await calls.write_comment(None, "Hello")
    assert len(github.writes) == 1


async def test_a_write_that_was_never_sent_is_only_transient(session):
    api = Token(session, "t", base_url=f"http://127.0.0.1:{free_port()}").api()
    with pytest.raises(Transient, match="cannot connect"):
        await IssueCalls(api, "o/r", 1).write_comment(None, "Hello")


async def test_a_rate_limit_stops_that_installation_alone(github, app, repo, calls):
    other = github.add_repository("other/repo")
    github.add_issue(other, "Elsewhere", "")
    await calls.issue()
    github.limits.secondary(repo.installation.id, 30, status=429)
    github.calls.clear()
    for _ in range(3):
        with pytest.raises(RateLimited) as caught:
            await calls.write_comment(None, "Hello")
        assert 28 < caught.value.wait <= 31
    assert len(github.calls) == 1
    assert (await IssueCalls(app.api(other.installation.id), other.full_name, 1).issue()).title == "Elsewhere"


async def test_a_write_to_a_renamed_repository_lands(github, repo, issue, calls):
    github.rename(repo, "renamed")
    await calls.write_comment(None, "Hello")
    assert [comment.body for comment in issue.comments] == ["Hello"]
    await calls.issue()
    assert calls.repository == repo.full_name


async def test_a_transferred_issue_is_not_followed_even_under_the_same_number(github, repo, issue, calls):
    moved = github.maintainer.transfer(issue, github.add_repository(f"{repo.owner.login}/other"))
    assert moved.number == issue.number
    with pytest.raises(Refused, match="transferred"):
        await calls.issue()


async def test_a_deleted_issue_is_final(github, issue, calls):
    github.maintainer.delete(issue)
    with pytest.raises(NotFound, match="deleted"):
        await calls.issue()


@pytest.mark.parametrize("name", ["c#", "service/aks", "a b?c", "100%", "{name}", "größe 🐛"])
async def test_a_label_of_any_name_comes_off_alone(github, issue, calls, name):
    await calls.add_labels(("c", name))
    await calls.remove_label(name)
    assert issue.labels == ["c"]


@pytest.mark.parametrize("name", ["", ".", ".."])
async def test_a_name_that_would_mean_another_resource_is_never_sent(github, calls, name):
    with pytest.raises(Refused):
        await calls.remove_label(name)
    assert not github.writes


async def test_the_timeline_is_read_past_its_first_page(github, issue, calls):
    for number in range(130):
        github.reporter.comment(issue, str(number))
    assert [post.body for post in (await calls.timeline()).posts] == [str(number) for number in range(130)]


async def test_the_token_does_not_follow_a_redirect_to_another_host(session, github):
    async def elsewhere(request):
        raise web.HTTPMovedPermanently(f"{github.url}/repos/o/r/issues/1")

    redirecting = web.Application()
    redirecting.router.add_get("/{path:.*}", elsewhere)
    async with TestServer(redirecting) as server:
        api = Token(session, "secret", base_url=str(server.make_url(""))).api()
        with pytest.raises(Refused, match="another host"):
            await IssueCalls(api, "o/r", 1).issue()
    assert not github.calls


async def test_the_observer_sees_routes_and_quota_and_no_names(session, github, repo, issue):
    seen, quota = [], {}

    class Observer:
        def api_called(self, method, route, status, seconds):
            seen.append((method, route, status))

        def quota_seen(self, installation, remaining):
            quota[installation] = remaining

    credentials = {"app_id": str(github.app.id), "private_key": github.app.private_key}
    app = App(session, **credentials, base_url=github.url, observer=Observer())
    await IssueCalls(app.api(repo.installation.id), repo.full_name, issue.number).timeline()
    assert seen[1:] == [("GET", "/repos/{repo}/issues/{number}/timeline", 200)]
    assert quota == {repo.installation.id: 4999}


async def test_a_missed_delivery_is_listed_with_its_payload(github, app, issue):
    github.record_attempt(issue.delivery, 0)
    [attempt] = [attempt async for attempt in app_calls.attempts(app.own_api)]
    assert (attempt.guid, attempt.succeeded, attempt.event) == (issue.delivery.guid, False, "issues")
    assert await app_calls.payload_of(app.own_api, attempt) == issue.delivery.payload


async def test_a_token_that_github_never_took_is_kept_and_one_that_it_revoked_is_replaced(
    github, calls, monkeypatch
):
    monkeypatch.setattr("bot.github.app._NEW_SECONDS", 0)
    github.faults.add("new-token", on="/issues/", times=4)
    for _ in range(2):
        with pytest.raises(Transient, match="401"):
            await calls.issue()
    await calls.issue()
    assert mints(github) == 1
    github.expire_tokens()
    await calls.issue()
    assert mints(github) == 2


async def test_a_410_with_no_reason_is_a_retired_version_if_the_repository_gets_one_too(github, calls):
    await calls.issue()
    github.faults.add("gone", rate=1)
    with pytest.raises(VersionRetired):
        await calls.issue()


@pytest.mark.parametrize("limited", ["/search/issues", "/repos/o/r/tags"])
async def test_a_lookups_rate_limit_holds_back_only_its_own_kind_of_call(session, limited):
    async def answer(request):
        seen.append(request.path)
        if request.path == limited:
            return web.json_response(
                {"message": "API rate limit exceeded"}, status=403, headers={"Retry-After": "30"}
            )
        return web.json_response({})

    seen, server_app = [], web.Application()
    server_app.router.add_get("/{path:.*}", answer)
    [other] = {"/search/issues", "/repos/o/r/tags"} - {limited}
    async with TestServer(server_app) as server:
        api = Token(session, "t", base_url=str(server.make_url(""))).api()
        for _ in range(2):
            with pytest.raises(RateLimited):
                await api.for_lookups().get(limited, dict)
        await api.for_lookups().get(other, dict)
        await api.get("/repos/o/r", dict)
    assert seen == [limited, other, "/repos/o/r"]


async def test_lookups_leave_the_end_of_the_quota_to_replies(github, app, repo, calls):
    github.limits.per_hour = 40
    lookups = app.api(repo.installation.id).for_lookups()
    with pytest.raises(RateLimited, match="not sent"):
        for _ in range(40):
            await lookups.get("/repos/{repo}", dict, repo=repo.full_name)
    await calls.write_comment(None, "Hello")
