"""A request as the routes see it, their answer, and the table that joins the two."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import unquote, urlencode

from tests.support.standin.actor import Actor
from tests.support.standin.state import App, Json, Repository, Token
from tests.support.standin.world import World

T = TypeVar("T")

REPO = "/repos/{owner}/{repo}"


@dataclass
class Answer:
    """`data` goes out as JSON, unless it is bytes."""

    data: Any = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """An answer in the shape of GitHub's errors."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None, **more: object):
        data = {"message": message, "documentation_url": "https://docs.github.com/rest", **more}
        self.answer = Answer({**data, "status": str(status)}, status, headers or {})


def not_found() -> Refusal:
    return Refusal(404, "Not Found")


def invalid(resource: str, name: str, code: str = "invalid", **more: str) -> Refusal:
    error = {"resource": resource, "field": name, "code": code, **more}
    return Refusal(422, "Validation Failed", errors=[error])


@dataclass(kw_only=True)
class Request:
    """`token` is None for an anonymous caller, and for an App that signs as itself (`app`)."""

    world: World
    method: str
    path: str
    parts: dict[str, str]
    query: Mapping[str, str]
    accept: str
    data: Any
    token: Token | None = None
    app: App | None = None
    repository: Repository | None = None

    @property
    def repo(self) -> Repository:
        assert self.repository
        return self.repository

    @property
    def actor(self) -> Actor:
        assert self.token
        return Actor(self.world, self.token.user, self.token.app)

    @property
    def fields(self) -> Json:
        if not isinstance(self.data, dict):
            raise Refusal(422, "Invalid request. The body is not an object.")
        return self.data

    @property
    def per_page(self) -> int:
        return min(self.number("per_page", 30), 100)

    def number(self, name: str, default: int) -> int:
        text = self.query.get(name, "")
        return int(text) if text.isdecimal() and int(text) else default

    def since(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.query["since"]).astimezone() if "since" in self.query else None
        except ValueError:
            raise invalid("Issue", "since") from None

    def link(self, relation: str, **changes: object) -> str:
        """A link to another page. As on GitHub, it names the repository by its id."""
        path = self.path
        if self.repository:
            path = re.sub("^/repos/[^/]+/[^/]+", f"/repositories/{self.repository.id}", path)
        return f'<{self.world.shapes.api}{path}?{urlencode({**self.query, **changes})}>; rel="{relation}"'

    def page(self, items: Sequence[T], shape: Callable[[T], Any], *, under: str | None = None) -> Answer:
        """One numbered page: a bare list, or a list `under` a key, beside the total."""
        size, number = self.per_page, self.number("page", 1)
        last = -(-len(items) // size)
        links = [self.link("prev", page=number - 1), self.link("first", page=1)] if number > 1 else []
        if number < last:
            links += [self.link("next", page=number + 1), self.link("last", page=last)]
        shaped = [shape(item) for item in items[(number - 1) * size : number * size]]
        data = {"total_count": len(items), under: shaped} if under else shaped
        return Answer(data, headers={"Link": ", ".join(links)} if links else {})


Handler = Callable[[Request], Answer]


@dataclass(frozen=True)
class Route:
    """`needs` is a permission's name, "jwt" for an App's own signature, or None."""

    method: str
    template: str
    needs: str | None
    handler: Handler
    pattern: re.Pattern[str]

    def match(self, method: str, path: str) -> dict[str, str] | None:
        found = self.pattern.fullmatch(path) if method == self.method else None
        return {name: unquote(text) for name, text in found.groupdict().items()} if found else None


class Routes(list[Route]):
    def on(self, method: str, template: str, needs: str | None = None) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            pattern = re.compile(re.sub(r"\{(\w+)\}", _part_pattern, template))
            self.append(Route(method, template, needs, handler, pattern))
            return handler

        return add


def _part_pattern(found: re.Match[str]) -> str:
    name = found[1]
    if name.endswith(("_id", "_number")):
        return rf"(?P<{name}>\d+)"
    return f"(?P<{name}>{'.*' if name in ('path', 'ref', 'tree_sha') else '[^/]+'})"
