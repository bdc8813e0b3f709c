"""Loads a command's rulebook: from a checkout, from a repository on GitHub, or from another version."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

from bot.cli.terminal import say
from bot.files import repository_files, rulebook_from
from bot.history.sources.exports import on_disk
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    RESPONSES_DIR,
    SETTINGS_PATH,
    SETTINGS_PATHS,
    decode_file,
    is_own_file,
)
from bot.matching.rulebook import Rulebook, shared_repository
from bot.model import BadInput
from bot.text import printable

Files = Mapping[str, str]


def local_files(repo_dir: Path, extends_dir: Path | None) -> tuple[Files, Files | None]:
    """The own and the shared files in the folders of the command line."""
    for flag, folder in (("--repo-dir", repo_dir), ("--extends-dir", extends_dir)):
        if folder and not folder.is_dir():
            raise BadInput(f"{flag} {folder}: no such folder. Give the root of a repository")
    return repository_files(repo_dir), repository_files(extends_dir) if extends_dir else None


def load_local(repo_dir: Path, extends_dir: Path | None = None) -> Rulebook:
    """The rulebook of a checkout, read without the network."""
    own, shared = local_files(repo_dir, extends_dir)
    return usable(rulebook_from(own, shared), shared_given=shared is not None)


def load_for(repository: str, repo_dir: Path, extends_dir: Path | None) -> Rulebook:
    """The rulebook for a repository on GitHub, which may be broken. Says which files it is made of.

    Local files come first, and GitHub is asked for the rest.
    """
    from bot.history.sources.own_files import CannotFetch, fetch_files

    own, shared = local_files(repo_dir, extends_dir)
    used = f"the files in {repo_dir / '.github'}, not those of {repository}"
    if all(path.endswith(EXAMPLES_SUFFIX) for path in own):
        try:
            own = fetch_files(repository)
            used = f"the files of {repository}" if own else f"the built-ins alone: {repository} has no files"
        except CannotFetch as error:
            used = f"the built-ins alone: the files of {repository} cannot be read ({error})"
    unread = ""
    if name := shared_repository(own, repository):
        used += f", on top of those {f'in {extends_dir}' if extends_dir else f'of {name}'}"
        try:
            shared = fetch_files(name) if shared is None else shared
        except CannotFetch as error:
            unread = str(error)
    say(printable(f"Using {used}."))
    return rulebook_from(own, shared, repository=repository, unread=unread)


def load_other(version: str, repo_dir: Path, shared: Files | None) -> Rulebook:
    """The rulebook in the folder `version`, or else at that commit of the repository in `repo_dir`."""
    is_folder = on_disk(version) and Path(version).is_dir()
    own = repository_files(version) if is_folder else _files_at(version, repo_dir)
    return usable(rulebook_from(own, shared), f"--against {version}: ")


def usable(rulebook: Rulebook, prefix: str = "", *, shared_given: bool = False) -> Rulebook:
    """Refuses broken settings, and warns of other faults: a broken response stays silent, as it would live."""
    if rulebook.settings_broken:
        raise BadInput(printable(f"{prefix}{rulebook.faults[0]}"))
    if shared_given:
        require_extends(rulebook)
    for fault in rulebook.faults:
        say(printable(f"warning: {prefix}{fault}"))
    return rulebook


def require_extends(rulebook: Rulebook) -> None:
    """Refuses an --extends-dir that the settings would leave unread."""
    if not rulebook.settings.extends and not rulebook.settings_broken:
        raise BadInput(f"--extends-dir would not be read. Add `extends: OWNER/REPO` to {SETTINGS_PATH}")


def _files_at(version: str, repo_dir: Path) -> Files:
    try:
        commit = _git(repo_dir, "rev-parse", "--verify", "--end-of-options", f"{version}^{{commit}}").strip()
        listing = _git(repo_dir, "ls-tree", "-r", "-z", commit, "--", *SETTINGS_PATHS, RESPONSES_DIR)
        entries = (entry.split(maxsplit=3) for entry in listing.split("\0") if entry)
        blobs = {path: blob for _, kind, blob, path in entries if kind == "blob" and is_own_file(path)}
        return {path: _git(repo_dir, "cat-file", "blob", blob) for path, blob in blobs.items()}
    except FileNotFoundError:
        problem = "is no folder, and git is not installed. Give a folder"
    except subprocess.CalledProcessError:
        problem = f"is neither a folder nor a git commit of {repo_dir.resolve()}. Give one, such as HEAD"
    raise BadInput(printable(f"--against {version} {problem}"))


def _git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=True)
    return decode_file(done.stdout)
