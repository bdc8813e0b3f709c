import asyncio
import gzip
import hmac
import json
from urllib.parse import urlencode

import pytest

from bot.service.receiver import MAX_BODY_BYTES
from tests.support.octokit import webhook_examples
from tests.support.service import KNOWN_CAUSE, NO_CAUSE, is_answered


@pytest.fixture
async def service(start):
    return await start()


@pytest.fixture
def post(service, http, github):
    async def post(body, event="issues", secret=github.app.webhook_secret, send=None, **headers):
        signature = "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
        usual = {"X-GitHub-Event": event, "X-GitHub-Delivery": "1", "X-Hub-Signature-256": signature}
        usual |= {name.replace("_", "-"): value for name, value in headers.items()}
        sent = {name: value for name, value in usual.items() if value is not None}
        async with http.post(f"{service.url}/webhook", data=send or body, headers=sent) as answer:
            return answer.status

    return post


async def test_a_signed_delivery_is_answered(start, database_url, github, repo):
    service = await start(database_url)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    assert await service.deliver(issue.delivery) == 202
    await service.idle()
    assert is_answered(issue)


async def test_bad_signatures_get_401_and_change_nothing(service, post, github, repo):
    body = github.reporter.open_issue(repo, *KNOWN_CAUSE).delivery.body
    sha1 = "sha1=" + hmac.new(github.app.webhook_secret.encode(), body, "sha1").hexdigest()
    for signature in (None, "", "sha256=", "sha256=é", "sha256=" + "0" * 64, sha1):
        assert await post(body, X_Hub_Signature_256=signature, X_Hub_Signature=sha1) == 401, signature
    assert await post(body, secret="another") == 401
    assert await post(body, secret="") == 401
    assert await post(body, send=body + b" ") == 401
    assert await post(body, send=gzip.compress(body), Content_Encoding="gzip") == 401
    await service.idle()
    assert not [call for call in github.calls if call.installation]


async def test_odd_deliveries_get_the_right_status_and_no_traceback(service, post, github, repo, capsys):
    opened = github.reporter.open_issue(repo, "No body", None).delivery
    assert opened.payload["issue"]["body"] is None
    assert await post(opened.body) == 202
    assert await post(b'{"zen": "Keep it simple.", "hook_id": 1}', "ping") == 200
    assert await post(b'{"action": "created"}', "invented_next_year") == 200
    assert await post(json.dumps(opened.payload | {"action": "invented"}).encode()) == 200
    for body in (
        b"",
        b"{",
        b"null",
        b"[]",
        b"{}",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b"payload=",
        b'{"action": "opened"}',
    ):
        assert await post(body) == 400, body[:20]
    assert await post(opened.body, event=None) == 400
    assert await post(opened.body, X_GitHub_Delivery=None) == 400
    await service.idle()
    lines = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    assert all(line["reason"] for line in lines if line["event"] != "delivery stored")
    assert {line["event"] for line in lines} == {
        "delivery stored",
        "delivery ignored",
        "delivery refused",
        "job done",
    }


@pytest.mark.parametrize("event", ["issues", "issue_comment", "pull_request", "installation", "ping"])
async def test_every_recorded_payload_is_taken(service, post, event):
    for payload in webhook_examples()[event]:
        status = await post(json.dumps(payload).encode(), event)
        assert status in (200, 202), payload.get("action")
        if payload.get("action") == "opened":
            assert await post(json.dumps(payload | {"installation": {"id": 1}}).encode(), event) == 202


async def test_a_form_encoded_delivery_is_read(service, post, github, repo):
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    assert await post(urlencode({"payload": issue.delivery.body}).encode()) == 202
    await service.idle()
    assert is_answered(issue)


async def test_text_that_no_database_likes_is_stored(start, database_url, github, repo):
    service = await start(database_url)
    issue = github.reporter.open_issue(repo, "\x00 \ud800", "\x00 \udfff")
    assert await service.deliver(issue.delivery) == 202
    await service.idle()


async def test_a_body_is_taken_up_to_githubs_limit_and_no_further(post, github, repo):
    body = github.reporter.open_issue(repo, *NO_CAUSE).delivery.body.ljust(MAX_BODY_BYTES)

    async def chunked(data):
        for start in range(0, len(data), 1 << 20):
            yield data[start : start + (1 << 20)]

    assert await post(body, send=chunked(body)) == 202
    assert await post(body, send=chunked(body + b" ")) == 413


async def test_an_announced_oversized_body_is_refused_before_it_is_sent(service):
    reader, writer = await asyncio.open_connection("127.0.0.1", service.port)
    writer.write(b"POST /webhook HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n")
    assert (await reader.readline()).split()[1] == b"413"
    writer.close()


async def test_stalled_large_bodies_hold_up_no_ordinary_delivery(start, github, repo):
    service = await start(receive=2)
    stalled = [await asyncio.open_connection("127.0.0.1", service.port) for _ in range(130)]
    for _, writer in stalled:
        writer.write(b"POST /webhook HTTP/1.1\r\nHost: x\r\nX-Hub-Signature-256: sha256=0\r\n")
        writer.write(b"Content-Length: 9999999\r\n\r\n" + b" " * 200_000)
    assert await service.deliver(github.reporter.open_issue(repo, *NO_CAUSE).delivery) == 202
    for reader, writer in stalled:
        assert (await reader.readline()).split()[1] == b"503"
        writer.close()


async def test_the_same_delivery_twice_leaves_one_comment(start, database_url, github, repo):
    service = await start(database_url)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    opened = issue.delivery
    for _ in range(2):
        assert await service.deliver(opened) == 202
        await service.idle()
    assert is_answered(issue)


async def test_deliveries_for_one_issue_at_once_leave_one_comment(start, database_url, github, repo):
    services = [await start(database_url) for _ in range(1 if database_url.startswith("sqlite") else 2)]
    github.api.latency = 0.02
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    deliveries = [issue.delivery, github.reporter.edit(issue, title="Still cannot create a VM")] * 2
    await asyncio.gather(*(service.deliver(delivery) for delivery in deliveries for service in services))
    await services[0].idle()
    assert is_answered(issue)
    assert sum(call.path.endswith("/comments") for call in github.writes) == 1
