"""Reads a provider's repository from a git clone, bare or not, and never from the network."""

import os
import re
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from bot.lookups.provider.source import GITHUB, Commit, Tag, Unreadable, repository_of
from bot.model import BadInput
from bot.text import printable

_PROVIDER = re.compile(r"[a-z0-9][\w.-]*/[a-z0-9][\w-]*", re.ASCII)
_IN_ADDRESS = re.compile(r"([a-z0-9][\w.-]*)/terraform-provider-([a-z0-9][\w-]*)", re.ASCII)
_TAG_FIELDS = "%(refname:strip=2) %(objectname) %(*objectname) %(creatordate:unix)"


class Clone:
    """A Source for the provider NAMESPACE/NAME. Raises BadInput if the folder is no whole clone."""

    def __init__(self, provider: str, folder: Path) -> None:
        self.provider = provider.lower()
        self.url = f"{GITHUB}/{repository_of(self.provider)}"
        self._folder = folder
        self._reader: tuple[int, subprocess.Popen[bytes]] | None = None
        flag = printable(f"--provider {provider}={folder}")
        if not _PROVIDER.fullmatch(self.provider) or "/terraform-provider-" in self.provider:
            raise BadInput(f"{flag}: that is no provider's name. Write it as in hashicorp/azurerm=DIR")
        if not folder.is_dir():
            raise BadInput(f"{flag}: no such folder. Make it with `git clone {self.url}`")
        try:
            shallow = _git(folder, "rev-parse", "--is-shallow-repository") == "true\n"
        except FileNotFoundError:
            raise BadInput(f"{flag}: git is not installed. Install it to read a clone") from None
        except Unreadable:
            raise BadInput(f"{flag}: this is no git clone. Give the root of a clone of {self.url}") from None
        if shallow:
            raise BadInput(f"{flag}: the clone is shallow. Run `git fetch --unshallow --tags` in it")

    async def tags(self) -> Sequence[Tag]:
        return tuple(self._commits)

    async def commit(self, tag: Tag) -> Commit:
        return self._commits[tag]

    async def top_level(self, tag: Tag) -> Mapping[str, str]:
        entries = _git(self._folder, "ls-tree", "-z", tag.id).split("\0")[:-1]
        return {entry.partition("\t")[2]: entry.split()[2] for entry in entries}

    async def paths(self, tree: str) -> Sequence[str]:
        return _git(self._folder, "ls-tree", "-rz", "--name-only", tree).split("\0")[:-1]

    async def read(self, tag: Tag, path: str) -> str | None:
        if not path.isprintable() or {"", ".", ".."} & set(path.split("/")):
            return None
        git = self._cat_file()
        assert git.stdin and git.stdout
        with suppress(BrokenPipeError):
            git.stdin.write(f"{tag.id}:{path}\n".encode())
            git.stdin.flush()
        header = git.stdout.readline().split()
        if not header:
            self._reader = None
            raise Unreadable("git cannot read the clone's files. Make it anew, without --filter")
        if not header[-1].isdigit():
            return None
        content = git.stdout.read(int(header[-1]) + 1)[:-1]
        return content.decode(errors="replace") if header[1] == b"blob" else None

    @cached_property
    def _commits(self) -> dict[Tag, Commit]:
        listed = _git(self._folder, "for-each-ref", f"--format={_TAG_FIELDS}", "refs/tags")
        return {
            Tag(name, id, bool(target)): Commit(target or id, datetime.fromtimestamp(int(date or 0), UTC))
            for name, id, target, date in (line.split(" ") for line in listed.split("\n")[:-1])
        }

    def _cat_file(self) -> subprocess.Popen[bytes]:
        """One git process serves every read. A forked worker starts its own."""
        if not self._reader or self._reader[0] != os.getpid():
            git = subprocess.Popen(
                _command(self._folder, "cat-file", "--batch"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._reader = (os.getpid(), git)
            weakref.finalize(self, _stop, *self._reader)
        return self._reader[1]


def find_clone(folder: Path) -> Clone | None:
    """The folder as a provider's whole clone, if it is one. Its remotes or its `go.mod` say whose."""
    if not (folder / ".git").exists() and not (folder / "HEAD").is_file():
        return None
    for question in ("config remote.upstream.url", "config remote.origin.url", "cat-file blob HEAD:go.mod"):
        with suppress(Unreadable, BadInput, FileNotFoundError):
            if named := _IN_ADDRESS.search(_git(folder, *question.split()).partition("\n")[0].lower()):
                return Clone(f"{named[1]}/{named[2]}", folder)
    return None


def _command(folder: Path, *arguments: str) -> list[str]:
    # Naming the directory keeps git from finding one further up. A partial clone must not fetch.
    directory = folder / ".git" if (folder / ".git").exists() else folder
    return ["git", f"--git-dir={directory}", "-c", "protocol.allow=never", *arguments]


def _git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(_command(folder, *arguments), capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise Unreadable(f"`git {arguments[0]}` fails in the clone")
    return done.stdout.decode(errors="replace")


def _stop(owner: int, git: subprocess.Popen[bytes]) -> None:
    if owner == os.getpid():
        git.kill()
        git.communicate()
