"""The calls about the App itself: its registration, its installations and its log of deliveries."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from bot.github.api import Api, ignore
from bot.github.retry import READ


@dataclass(frozen=True, kw_only=True, slots=True)
class Registration:
    """An App as GitHub has it. `events` is None if GitHub did not say."""

    id: str
    slug: str
    url: str | None
    permissions: Mapping[str, str]
    events: tuple[str, ...] | None

    @property
    def install_url(self) -> str | None:
        return f"{self.url}/installations/new" if self.url else None


@dataclass(frozen=True, kw_only=True, slots=True)
class NewApp:
    """An App that was just registered. GitHub gives out the private key only this once."""

    registration: Registration
    private_key: str = field(repr=False)
    webhook_secret: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True, slots=True)
class Installation:
    """The App on one account. `permissions` are those that the owner accepted, if GitHub says."""

    id: int
    account: str
    url: str | None
    permissions: Mapping[str, str] | None
    suspended: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class InstalledRepository:
    name: str
    takes_issues: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class Attempt:
    """One try at a delivery. All tries at the same delivery share its `guid`.

    `status_code` is 0 when nothing answered.
    """

    id: int
    guid: str
    delivered_at: datetime
    succeeded: bool
    status_code: int
    event: str
    action: str | None


async def convert_manifest(anonymous: Api, code: str) -> NewApp:
    return await anonymous.write("POST", "/app-manifests/{code}/conversions", _new_app, code=code)


async def set_webhook_secret(own_api: Api, secret: str) -> None:
    await own_api.write("PATCH", "/app/hook/config", ignore, {"secret": secret}, repeatable=True)


async def read_registration(own_api: Api) -> Registration:
    return await own_api.get("/app", _registration)


async def read_webhook_url(own_api: Api) -> str:
    return await own_api.get("/app/hook/config", lambda data: str(data.get("url") or ""))


def installations(own_api: Api) -> AsyncIterator[Installation]:
    return own_api.each("/app/installations{?per_page}", _installation)


def installed_repositories(api: Api) -> AsyncIterator[InstalledRepository]:
    return api.each("/installation/repositories{?per_page}", _repository, within="repositories", retries=READ)


def attempts(own_api: Api) -> AsyncIterator[Attempt]:
    """The App's delivery attempts, newest first, fetched a page at a time as they are used.

    GitHub's own filter for failures is not used: it goes by status code, and an outage leaves none.
    """
    return own_api.each("/app/hook/deliveries{?per_page}", _attempt, retries=READ)


async def payload_of(own_api: Api, attempt: Attempt) -> object:
    """The JSON that the delivery carried, for `job_from_event`."""
    return await own_api.get(
        "/app/hook/deliveries/{id}", lambda data: data["request"]["payload"], id=attempt.id
    )


def _registration(data: Any) -> Registration:
    events = data.get("events")
    return Registration(
        id=str(data["id"]),
        slug=str(data.get("slug") or data.get("name") or data["id"]),
        url=data.get("html_url"),
        permissions=dict(data.get("permissions") or {}),
        events=None if events is None else tuple(events),
    )


def _new_app(data: Any) -> NewApp:
    secret = data.get("webhook_secret")
    return NewApp(registration=_registration(data), private_key=str(data["pem"]), webhook_secret=secret)


def _installation(data: Any) -> Installation:
    account = data.get("account") or {}
    return Installation(
        id=int(data["id"]),
        account=str(account.get("login") or account.get("slug") or data["id"]),
        url=data.get("html_url"),
        permissions=data.get("permissions"),
        suspended=bool(data.get("suspended_at")),
    )


def _repository(data: Any) -> InstalledRepository:
    takes_issues = data.get("has_issues", True) and not data.get("archived")
    return InstalledRepository(name=str(data["full_name"]), takes_issues=bool(takes_issues))


def _attempt(data: Any) -> Attempt:
    return Attempt(
        id=int(data["id"]),
        guid=str(data["guid"]),
        delivered_at=datetime.fromisoformat(data["delivered_at"]),
        succeeded=data["status"] == "OK",
        status_code=int(data.get("status_code") or 0),
        event=str(data["event"]),
        action=data.get("action"),
    )
