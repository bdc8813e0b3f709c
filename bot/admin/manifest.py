"""What the App asks GitHub for, and where it asks."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from bot.jobs.events import EVENTS
from bot.model import BadInput
from bot.settings import DEFAULT_API_URL


@dataclass(frozen=True, slots=True)
class Permission:
    name: str
    level: str
    purpose: str

    @property
    def title(self) -> str:
        """The name as GitHub's settings page has it."""
        return self.name.replace("_", " ").capitalize()


PERMISSIONS = (
    Permission("issues", "write", "read issues, and add the comment and its labels"),
    Permission("contents", "read", "read .github/firstreply.yml and .github/firstreply/"),
    Permission("pull_requests", "read", "see which pull requests change those files"),
    Permission("checks", "write", "report on those pull requests"),
    Permission("metadata", "read", "ask who may give the bot a command"),
)
# A manifest must name an address, even for a webhook that is switched off.
PLACEHOLDER_WEBHOOK_URL = "https://example.com/webhook"
_MAX_NAME = 34


@dataclass(frozen=True, kw_only=True, slots=True)
class AppOptions:
    """The App to register. It is the signed-in user's unless `organization` is given."""

    api_url: str
    name: str
    organization: str | None = None
    webhook_url: str | None = None
    public: bool = False

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= _MAX_NAME:
            raise BadInput(f"--name: GitHub takes 1 to {_MAX_NAME} characters. Choose another name")
        if self.organization and not re.fullmatch(r"[\w-]+", self.organization, re.ASCII):
            raise BadInput("--org: give the organisation's login alone, as it stands in its address")

    @property
    def web_url(self) -> str:
        parts = urlsplit(self.api_url)
        if not parts.path and parts.netloc.startswith("api."):
            return f"{parts.scheme}://{parts.netloc.removeprefix('api.')}"
        return self.api_url.removesuffix("/api/v3")

    @property
    def form_url(self) -> str:
        owner = f"/organizations/{self.organization}" if self.organization else ""
        return f"{self.web_url}{owner}/settings/apps/new"

    def manifest(self, redirect_url: str) -> dict[str, object]:
        return {
            "name": self.name,
            "description": "Answers Terraform provider issues whose cause is known.",
            "url": f"{self.web_url}/{self.organization or ''}",
            "hook_attributes": {
                "url": self.webhook_url or PLACEHOLDER_WEBHOOK_URL,
                "active": self.webhook_url is not None,
            },
            "redirect_url": redirect_url,
            "public": self.public,
            "default_permissions": {permission.name: permission.level for permission in PERMISSIONS},
            "default_events": list(EVENTS),
        }


def default_name(organization: str | None, suffix: str) -> str:
    """A name for the App that is likely to be free on GitHub."""
    return f"firstreply-{organization or suffix}"[:_MAX_NAME]


def api_url_of(github_url: str) -> str:
    """The API that belongs to the GitHub which a browser finds at this address."""
    url = _web_address("--github-url", github_url).removesuffix("/api/v3")
    parts = urlsplit(url)
    if parts.netloc in ("github.com", "api.github.com"):
        return DEFAULT_API_URL
    if parts.netloc.endswith(".ghe.com"):
        return f"https://api.{parts.netloc.removeprefix('api.')}"
    return f"{parts.scheme}://{parts.netloc}/api/v3"


def webhook_url_of(text: str, api_url: str) -> str:
    """The address that GitHub will post to. A bare host gets the service's path."""
    url = _web_address("--webhook-url", text)
    if _is_loopback(url) and not _is_loopback(api_url):
        raise BadInput("--webhook-url: GitHub cannot reach localhost. Give the service's public address")
    return url if urlsplit(url).path else f"{url}/webhook"


def _web_address(option: str, text: str) -> str:
    url = text.strip() if "://" in text else f"https://{text.strip()}"
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"[\s?#]", url):
        raise BadInput(f"{option}: {text!r} is not a web address. Write it like https://HOST")
    return url.rstrip("/")


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
