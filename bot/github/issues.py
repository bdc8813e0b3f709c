"""The calls that read and write one issue."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Literal

from bot.github.api import Api, ignore
from bot.github.errors import NotFound, Refused
from bot.github.issue_json import comment_from_json, issue_from_json, time_from_json
from bot.model import Issue
from bot.planning.timeline import LabelChange, Post, Thumbs, Timeline, same_name

_ISSUE = "/repos/{repo}/issues/{number}"
_COMMENT = "/repos/{repo}/issues/comments/{id}"
_MAX_TIMELINE_ITEMS = 5000
_MAX_REACTIONS = 300
_TRIAGE_ROLES = ("triage", "write", "maintain", "admin")


@dataclass(frozen=True, slots=True)
class Reaction:
    content: str
    login: str | None


@dataclass(frozen=True, slots=True)
class _StateChange:
    closed_by: str | None


class IssueCalls:
    """The calls about one issue. `repository` follows a rename, so that writes need no redirect."""

    def __init__(self, api: Api, repository: str, number: int) -> None:
        self._api = api
        self._number = number
        self.repository = repository

    async def issue(self) -> Issue:
        try:
            issue = await self._api.get(_ISSUE, issue_from_json, repo=self.repository, number=self._number)
        except NotFound as error:
            if error.status == 410 and "deleted" not in str(error):
                # With a retired API version every call gets a 410, and this one raises VersionRetired.
                await self._api.get("/repos/{repo}", ignore, repo=self.repository)
            raise NotFound("the issue was deleted, or is hidden from the bot", status=error.status) from None
        # GitHub redirects both for a renamed repository and for an issue that moved to another.
        if issue.repository and not same_name(issue.repository, self.repository):
            name = await self._api.get("/repos/{repo}", lambda data: data["full_name"], repo=self.repository)
            if not same_name(issue.repository, name):
                raise NotFound("the issue was transferred")
            self.repository = issue.repository
        if issue.number not in (None, self._number):
            raise NotFound("the issue was transferred")
        return issue

    async def timeline(self) -> Timeline:
        posts: dict[int, Post] = {}
        changes: list[LabelChange] = []
        closed_by, count = None, 0
        route = _ISSUE + "/timeline{?per_page}"
        async with aclosing(self._api.each(route, _item, repo=self.repository, number=self._number)) as items:
            async for item in items:
                if (count := count + 1) > _MAX_TIMELINE_ITEMS:
                    raise Refused(f"the issue's timeline has over {_MAX_TIMELINE_ITEMS} entries")
                if isinstance(item, Post):
                    posts[item.id] = item
                elif isinstance(item, LabelChange):
                    changes.append(item)
                elif item:
                    closed_by = item.closed_by
        return Timeline(posts=tuple(posts.values()), label_changes=tuple(changes), closed_by=closed_by)

    async def write_comment(self, id: int | None, body: str) -> Post:
        method, route = ("POST", _ISSUE + "/comments") if id is None else ("PATCH", _COMMENT)
        return await self._api.write(
            method, route, _post, {"body": body}, repo=self.repository, number=self._number, id=id
        )

    async def delete_comment(self, id: int) -> None:
        await self._delete(_COMMENT, id=id)

    async def create_label(self, name: str, colour: str, description: str) -> None:
        """Creates the label, unless it exists or GitHub forbids it: adding it may still make a grey one."""
        label = {"name": name, "color": colour, "description": description}
        try:
            await self._api.write(
                "POST", "/repos/{repo}/labels", ignore, label, repeatable=True, repo=self.repository
            )
        except Refused as error:
            if error.status in (401, 404):
                raise

    async def add_labels(self, names: tuple[str, ...]) -> None:
        await self._api.write(
            "POST", _ISSUE + "/labels", ignore, {"labels": names}, repo=self.repository, number=self._number
        )

    async def remove_label(self, name: str) -> None:
        await self._delete(_ISSUE + "/labels/{name}", number=self._number, name=name)

    async def reactions(self, comment_id: int) -> list[Reaction]:
        found: list[Reaction] = []
        route = _COMMENT + "/reactions{?per_page}"
        try:
            async with aclosing(
                self._api.each(route, _reaction, repo=self.repository, id=comment_id)
            ) as each:
                async for reaction in each:
                    found.append(reaction)
                    if len(found) == _MAX_REACTIONS:
                        break
        except NotFound:
            return []
        return found

    async def react(self, comment_id: int, content: Literal["+1", "confused"]) -> None:
        route, data = _COMMENT + "/reactions", {"content": content}
        await self._api.write(
            "POST", route, ignore, data, repeatable=True, repo=self.repository, id=comment_id
        )

    async def can_triage(self, login: str) -> bool:
        """Whether the user has triage rights. An association shows private members as strangers."""
        route = "/repos/{repo}/collaborators/{login}/permission"
        try:
            return await self._api.get(route, _can_triage, repo=self.repository, login=login)
        except NotFound:
            return False

    async def _delete(self, route: str, **variables: Any) -> None:
        try:
            await self._api.write("DELETE", route, ignore, repo=self.repository, **variables)
        except NotFound:
            return


def _item(data: Any) -> Post | LabelChange | _StateChange | None:
    event = data.get("event")
    if event == "commented":
        return _post(data)
    actor = (data.get("actor") or {}).get("login")
    if event in ("labeled", "unlabeled") and (name := (data.get("label") or {}).get("name")):
        at = time_from_json(data.get("created_at"))
        return LabelChange(name=str(name), added=event == "labeled", actor=actor, at=at)
    if event in ("closed", "reopened"):
        return _StateChange(actor if event == "closed" else None)
    return None


def _post(data: Any) -> Post:
    comment = comment_from_json({**data, "user": data.get("user") or data.get("actor")})
    counts = data.get("reactions")
    return Post(
        id=int(data["id"]),
        body=comment.body,
        author=comment.author,
        association=comment.association,
        by_bot=comment.by_bot,
        created_at=comment.created_at,
        updated_at=time_from_json(data.get("updated_at")),
        thumbs=_thumbs(counts) if counts else None,
    )


def _thumbs(counts: Any) -> Thumbs:
    up, down, confused = (int(counts.get(content) or 0) for content in ("+1", "-1", "confused"))
    return Thumbs(up=up, down=down, confused=confused)


def _reaction(data: Any) -> Reaction:
    return Reaction(str(data["content"]), (data.get("user") or {}).get("login"))


def _can_triage(data: Any) -> bool:
    # `permission` gives triage as read. A custom role has a name of its own, and shows in the user's rights.
    rights = (data.get("user") or {}).get("permissions") or {}
    return (
        data["permission"] in _TRIAGE_ROLES
        or data.get("role_name") in _TRIAGE_ROLES
        or rights.get("triage") is True
    )
