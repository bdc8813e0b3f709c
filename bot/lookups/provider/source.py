"""What lookups need of a provider's repository, whether it is read from a clone or through GitHub's API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

GITHUB = "https://github.com"


class Unreadable(Exception):
    """The repository cannot answer. The message is one line, with no text from the issue."""


@dataclass(frozen=True, slots=True)
class Tag:
    """A tag's name and its object, which is a commit unless the tag is annotated."""

    name: str
    id: str
    annotated: bool


@dataclass(frozen=True, slots=True)
class Commit:
    """The commit that a tag names, and the tag's date."""

    id: str
    date: datetime


class Source(Protocol):
    """One repository. Each method raises Unreadable or GitHubError."""

    @property
    def provider(self) -> str:
        """NAMESPACE/NAME."""

    @property
    def url(self) -> str:
        """The address of the repository's page."""

    async def tags(self) -> Sequence[Tag]: ...

    async def commit(self, tag: Tag) -> Commit: ...

    async def top_level(self, tag: Tag) -> Mapping[str, str]:
        """The object id of each file and folder at the root."""

    async def paths(self, tree: str) -> Sequence[str]:
        """Every file below the folder with this object id."""

    async def read(self, tag: Tag, path: str) -> str | None:
        """A file's text, or None if it is not there."""


def repository_of(provider: str) -> str:
    """`hashicorp/terraform-provider-aws`, for `hashicorp/aws`."""
    return provider.replace("/", "/terraform-provider-", 1)


def provider_of(repository: str | None) -> str | None:
    """`hashicorp/aws`, for `hashicorp/terraform-provider-aws`. None for any other kind of repository."""
    namespace, marker, name = (repository or "").lower().partition("/terraform-provider-")
    return f"{namespace}/{name}" if marker and name else None
