"""Commits as maps from path to content, with the trees and blobs that git would make of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha1


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    sha: str
    size: int | None = None  # None for a folder


class Objects:
    """One repository's commits, trees, blobs and branches. A commit's id also names its tree."""

    def __init__(self) -> None:
        self.refs: dict[str, str] = {}
        self.blobs: dict[str, bytes] = {}
        self.parents: dict[str, str | None] = {}
        self._trees: dict[str, list[Entry]] = {}
        self._files: dict[str, dict[str, bytes]] = {}

    def commit(self, ref: str, parent: str | None, changes: Mapping[str, str | bytes | None]) -> str:
        """Point `ref` at a child of `parent`. A change to None deletes that file."""
        merged = {**(self.files(parent) if parent else {}), **changes}
        files = {
            path: text.encode() if isinstance(text, str) else text
            for path, text in merged.items()
            if text is not None
        }
        tree = self._store_tree(files)
        sha = _sha("commit", f"{tree} {parent} {len(self._files)}".encode())
        self._files[sha], self._trees[sha], self.parents[sha] = files, self._trees[tree], parent
        self.refs[ref] = sha
        return sha

    def resolve(self, ref: str) -> str | None:
        """The commit or tree that a branch, an id or `REF:FOLDER` names."""
        ref, _, folder = ref.partition(":")
        sha = self.refs.get(ref.removeprefix("refs/").removeprefix("heads/"), ref)
        if sha not in self._trees:
            return None
        entry = self.find(sha, folder)
        return entry.sha if entry and entry.size is None else None

    def merge_base(self, one: str, other: str) -> str:
        ancestors = set(self._history(one))
        return next(commit for commit in self._history(other) if commit in ancestors)

    def files(self, commit: str) -> Mapping[str, bytes]:
        return self._files[commit]

    def find(self, tree: str, path: str) -> Entry | None:
        found: Entry | None = Entry("", tree)
        for name in filter(None, path.split("/")):
            entries = self._trees.get(found.sha, []) if found else []
            found = next((entry for entry in entries if entry.path == name), None)
        return found

    def entries(self, tree: str, *, recursive: bool = False, prefix: str = "") -> Iterator[Entry]:
        for entry in self._trees[tree]:
            yield Entry(prefix + entry.path, entry.sha, entry.size)
            if recursive and entry.size is None:
                yield from self.entries(entry.sha, recursive=True, prefix=f"{prefix}{entry.path}/")

    def _history(self, commit: str | None) -> Iterator[str]:
        while commit:
            yield commit
            commit = self.parents[commit]

    def _store_tree(self, files: Mapping[str, bytes]) -> str:
        entries = []
        folders: dict[str, dict[str, bytes]] = {}
        for path, content in files.items():
            name, _, rest = path.partition("/")
            if rest:
                folders.setdefault(name, {})[rest] = content
            else:
                entries.append(Entry(name, blob_sha(content), len(content)))
                self.blobs[entries[-1].sha] = content
        entries += [Entry(name, self._store_tree(inside)) for name, inside in folders.items()]
        entries.sort(key=lambda entry: entry.path)
        sha = _sha("tree", repr(entries).encode())
        self._trees[sha] = entries
        return sha


def blob_sha(content: bytes) -> str:
    return _sha("blob", content)


def _sha(kind: str, content: bytes) -> str:
    return sha1(f"{kind} {len(content)}\0".encode() + content, usedforsecurity=False).hexdigest()
