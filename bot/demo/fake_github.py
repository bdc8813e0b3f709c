"""The few routes of GitHub's API that the demo needs, served from memory."""

import hmac
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.fake_provider import provider_routes

REPOSITORY = "example/terraform-provider-example"
BOT_LOGIN = "firstreply[bot]"


@dataclass(kw_only=True)
class DemoIssue:
    """An issue, with the comments and labels that the bot has put on it."""

    number: int
    title: str
    body: str
    comments: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "title": self.title,
            "body": self.body,
            "state": "open",
            "user": {"login": "reporter", "type": "User"},
            "labels": [{"name": name} for name in self.labels],
            "created_at": datetime.now(UTC).isoformat(),
        }


class FakeGitHub:
    """One repository with the App installed. It checks no credential, and counts the calls that it gets."""

    def __init__(self) -> None:
        self.issues: list[DemoIssue] = []
        self.calls = 0

    def open_issue(self, title: str, body: str) -> DemoIssue:
        self.issues.append(DemoIssue(number=len(self.issues) + 1, title=title, body=body))
        return self.issues[-1]

    def application(self) -> web.Application:
        repo = f"/repos/{REPOSITORY}"
        issue = repo + r"/issues/{number:\d+}"
        application = web.Application(middlewares=[self._answer])
        application.add_routes(
            [
                web.get("/app", _always({"slug": BOT_LOGIN.removesuffix("[bot]")})),
                web.get("/app/hook/deliveries", _always([])),
                web.post("/app/installations/1/access_tokens", _always({"token": "demo"})),
                web.get(repo, _always({"id": 1, "full_name": REPOSITORY, "default_branch": "main"})),
                web.get(repo + "/contents/.github", _always([])),
                web.post(repo + "/labels", _always({})),
                web.get("/search/issues", self._search),
                web.get(issue, self._get_issue),
                web.get(issue + "/timeline", self._get_timeline),
                web.post(issue + "/comments", self._add_comment),
                web.post(issue + "/labels", self._add_labels),
                *provider_routes(repo),
            ]
        )
        return application

    @web.middleware
    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.calls += 1
        try:
            return await handler(request)
        except web.HTTPNotFound:
            return web.json_response({"message": "Not Found"}, status=404)

    def _issue(self, request: web.Request) -> DemoIssue:
        return self.issues[int(request.match_info["number"]) - 1]

    async def _search(self, request: web.Request) -> web.Response:
        words = [word for word in request.query["q"].split() if ":" not in word]
        found = [issue for issue in self.issues if all(word in issue.body.lower() for word in words)]
        return web.json_response({"items": [issue.as_json() for issue in found]})

    async def _get_issue(self, request: web.Request) -> web.Response:
        return web.json_response(self._issue(request).as_json())

    async def _get_timeline(self, request: web.Request) -> web.Response:
        issue = self._issue(request)
        return web.json_response([_comment(issue, body) for body in issue.comments])

    async def _add_comment(self, request: web.Request) -> web.Response:
        issue = self._issue(request)
        issue.comments.append((await request.json())["body"])
        return web.json_response(_comment(issue, issue.comments[-1]), status=201)

    async def _add_labels(self, request: web.Request) -> web.Response:
        self._issue(request).labels += (await request.json())["labels"]
        return web.json_response([])


def opened_webhook(issue: DemoIssue, secret: str) -> tuple[bytes, dict[str, str]]:
    """The body and headers of the signed delivery that announces a new issue."""
    place = {"repository": {"id": 1, "full_name": REPOSITORY}, "installation": {"id": 1}}
    body = json.dumps({"action": "opened", "issue": issue.as_json(), **place}).encode()
    return body, {
        "Content-Type": "application/json",
        "X-GitHub-Event": "issues",
        "X-GitHub-Delivery": f"demo-{issue.number}",
        "X-Hub-Signature-256": f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}",
    }


def _always(data: object) -> Handler:
    async def answer(_: web.Request) -> web.Response:
        return web.json_response(data)

    return answer


def _comment(issue: DemoIssue, body: str) -> dict[str, Any]:
    author = {"login": BOT_LOGIN, "type": "Bot"}
    return {"id": issue.number, "event": "commented", "body": body, "user": author}
