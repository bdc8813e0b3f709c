"""The App itself: its installations, their tokens, and its webhook's deliveries."""

import time
from datetime import UTC, datetime

from tests.support.standin.access import SUSPENDED, belongs
from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, not_found
from tests.support.standin.shapes import stamp
from tests.support.standin.state import Attempt, Installation, Json, Token

_DELIVERY = "/app/hook/deliveries/{delivery_id}"

routes = Routes()


@routes.on("GET", "/app", "jwt")
def _app(request: Request) -> Answer:
    return Answer(request.world.shapes.app(request.app))


@routes.on("GET", "/user")
def _user(request: Request) -> Answer:
    if request.token is None:
        raise Refusal(401, "Requires authentication")
    if request.token.app:
        raise Refusal(403, "Resource not accessible by integration")
    return Answer(request.world.shapes.profile(request.token.user))


@routes.on("GET", "/app/installations", "jwt")
def _installations(request: Request) -> Answer:
    own = [each for each in request.world.installations.values() if each.app is request.app]
    return request.page(own, request.world.shapes.installation)


@routes.on("GET", "/app/installations/{installation_id}", "jwt")
def _installation(request: Request) -> Answer:
    return Answer(request.world.shapes.installation(_own(request, int(request.parts["installation_id"]))))


@routes.on("GET", REPO + "/installation", "jwt")
def _installation_for(request: Request) -> Answer:
    number = request.repo.installation.id if request.repo.installation else 0
    return Answer(request.world.shapes.installation(_own(request, number)))


@routes.on("POST", "/app/installations/{installation_id}/access_tokens", "jwt")
def _token(request: Request) -> Answer:
    installation = _own(request, int(request.parts["installation_id"]))
    if installation.suspended:
        raise Refusal(403, SUSPENDED)
    app, permissions = installation.app, dict(installation.permissions)
    expires = time.time() + request.world.token_lifetime
    token = Token(user=app.bot, app=app, installation=installation, permissions=permissions, expires=expires)
    expires_at = stamp(datetime.fromtimestamp(expires, UTC))
    text = request.world.issue_token(token)
    return Answer({"token": text, "expires_at": expires_at, "permissions": permissions}, 201)


@routes.on("GET", "/installation/repositories")
def _repositories(request: Request) -> Answer:
    if request.token is None or request.token.app is None:
        raise Refusal(403, "You must authenticate with an installation access token.")
    own = [each for each in request.world.repositories.values() if belongs(request, each)]
    return request.page(own, request.world.shapes.repository, under="repositories")


@routes.on("GET", "/app/hook/config", "jwt")
def _hook(request: Request) -> Answer:
    assert request.app
    url = request.app.webhook_url or ""
    return Answer({"url": url, "content_type": "json", "insecure_ssl": "0", "secret": "********"})


@routes.on("PATCH", "/app/hook/config", "jwt")
def _change_hook(request: Request) -> Answer:
    assert request.app
    request.app.webhook_url = request.fields.get("url", request.app.webhook_url)
    request.app.webhook_secret = request.fields.get("secret", request.app.webhook_secret)
    return _hook(request)


@routes.on("GET", "/app/hook/deliveries", "jwt")
def _deliveries(request: Request) -> Answer:
    below = request.number("cursor", 2**63)
    # GitHub's filter goes by status code, so "failure" leaves out what nothing answered.
    codes = {"success": range(200, 400), "failure": range(400, 600)}.get(request.query.get("status", ""))
    shown: list[Attempt] = []
    for attempt in reversed(request.world.attempts):
        if attempt.id >= below or attempt.delivery.app is not request.app:
            continue
        if len(shown) == request.per_page:
            link = request.link("next", cursor=shown[-1].id)
            return Answer([_item(each) for each in shown], headers={"Link": link})
        if codes is None or attempt.status_code in codes:
            shown.append(attempt)
    return Answer([_item(each) for each in shown])


@routes.on("GET", _DELIVERY, "jwt")
def _delivery(request: Request) -> Answer:
    attempt = _attempt(request)
    sent = {"headers": attempt.delivery.headers, "payload": attempt.delivery.payload}
    return Answer({**_item(attempt), "request": sent, "response": {"headers": None, "payload": None}})


@routes.on("POST", _DELIVERY + "/attempts", "jwt")
def _redeliver(request: Request) -> Answer:
    request.world.send(_attempt(request).delivery, True)
    return Answer({}, 202)


def _own(request: Request, number: int) -> Installation:
    installation = request.world.installations.get(number)
    if installation is None or installation.app is not request.app:
        raise not_found()
    return installation


def _attempt(request: Request) -> Attempt:
    number = int(request.parts["delivery_id"])
    for attempt in reversed(request.world.attempts):
        if attempt.id == number and attempt.delivery.app is request.app:
            return attempt
    raise not_found()


def _item(attempt: Attempt) -> Json:
    payload, code = attempt.delivery.payload, attempt.status_code
    failure = f"Invalid HTTP Response: {code}" if code else "failed to connect to host"
    return {
        "id": attempt.id,
        "guid": attempt.delivery.guid,
        "delivered_at": stamp(attempt.delivered_at),
        "redelivery": attempt.redelivery,
        "duration": 0.01,
        "status": "OK" if attempt.ok else failure,
        "status_code": code,
        "event": attempt.delivery.event,
        "action": payload.get("action"),
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
        "throttled_at": None,
    }
