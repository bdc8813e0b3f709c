"""Lets the stand-in serve a real git repository, with its tags."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.support.standin.git import Entry, Objects


class CloneObjects(Objects):
    """Give it to a repository as its `git`. It is read-only, and sees each later commit and tag."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self.refs["main"] = "HEAD"

    def tags(self) -> list[list[str]]:
        """Each tag's name, object, commit (if it is annotated) and date."""
        fields = "%(refname:strip=2) %(objectname) %(*objectname) %(creatordate:iso-strict)"
        listed = self._git("for-each-ref", f"--format={fields}", "refs/tags").decode()
        return [line.split(" ") for line in listed.splitlines()]

    def resolve(self, ref: str) -> str | None:
        name = f"{self.refs.get(ref, ref)}^{{tree}}"
        return (
            self._git("rev-parse", "--verify", "--quiet", "--end-of-options", name).decode().strip() or None
        )

    def find(self, tree: str, path: str) -> Entry | None:
        found = next(self._listed(tree, "--", path), None) if path else Entry("", tree)
        if found and found.size is not None:
            self.blobs = {found.sha: self._git("cat-file", "blob", found.sha)}
        return found

    def entries(self, tree: str, *, recursive: bool = False, prefix: str = "") -> Iterator[Entry]:
        for entry in self._listed(*["-rt"] * recursive, tree):
            yield Entry(prefix + entry.path, entry.sha, entry.size)

    def _listed(self, *arguments: str) -> Iterator[Entry]:
        for line in self._git("ls-tree", "-lz", *arguments).decode().split("\0")[:-1]:
            described, _, path = line.partition("\t")
            _, kind, sha, size = described.split()
            yield Entry(path, sha, None if kind == "tree" else int(size) if size.isdigit() else 0)

    def _git(self, *arguments: str) -> bytes:
        return subprocess.run(
            ["git", "-C", self._folder, *arguments], capture_output=True, check=False
        ).stdout
