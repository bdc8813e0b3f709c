"""Answers a command's lookups: from the providers' clones that it was given, and for live issues from the API."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.facts import Facts, Lookup, Unknown
from bot.lookups.provider.clone import Clone, find_clone
from bot.matching.rulebook import Rulebook
from bot.model import BadInput, Issue
from bot.text import printable

if TYPE_CHECKING:
    from bot.lookups.fetch import BlockingLookups


class FactFinder:
    """Looks facts up. Each process that it is forked or sent to opens the clones for itself.

    `providers` are the values of --provider, which are checked at once. Only an `online` one uses the network.
    """

    def __init__(
        self, providers: Sequence[str] = (), repo_dir: Path | None = None, *, online: bool = False
    ) -> None:
        self._arguments = (tuple(providers), repo_dir)
        self._online = online
        self._opened: dict[int, BlockingLookups] = {}
        _clones(providers)

    def fetch(
        self, wanted: Sequence[Lookup[Any]], issue: Issue, rulebook: Rulebook, *, as_opened: bool = False
    ) -> Facts:
        if os.getpid() not in self._opened:
            self._opened[os.getpid()] = self._open()
        return self._opened[os.getpid()].fetch(
            wanted, issue, rulebook.settings.providers, as_opened=as_opened
        )

    def close(self) -> None:
        if lookups := self._opened.pop(os.getpid(), None):
            lookups.__exit__()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_opened": {}}

    def _open(self) -> "BlockingLookups":
        # Imported here, since most issues call for no lookup.
        from bot.lookups.fetch import BlockingLookups

        providers, repo_dir = self._arguments
        clones = _clones(providers)
        if repo_dir and (own := find_clone(repo_dir)):
            clones.setdefault(own.provider, own)
        if not self._online:
            return BlockingLookups(clones.values())
        from bot.settings import load_api_settings

        settings = load_api_settings()
        return BlockingLookups(clones.values(), (settings.api_url, settings.token))


def unknown_reasons(answers: Iterable[object]) -> tuple[str, ...]:
    """Why lookups went unanswered, each reason once."""
    return tuple(dict.fromkeys(answer.reason for answer in answers if isinstance(answer, Unknown)))


def _clones(providers: Sequence[str]) -> dict[str, Clone]:
    clones: dict[str, Clone] = {}
    for argument in providers:
        name, _, folder = argument.partition("=")
        flag = printable(f"--provider {argument}")
        if not folder:
            raise BadInput(f"{flag} names no clone. Write it as in --provider hashicorp/azurerm=DIR")
        # A shell leaves a ~ after the = as it is.
        clone = Clone(name.strip(), Path(os.path.expanduser(folder)))  # noqa: PTH111
        if clones.setdefault(clone.provider, clone) is not clone:
            raise BadInput(f"{flag}: that provider is given twice. Keep one")
    return clones
