"""A repository's own files as they are in another folder or at a git commit."""

import subprocess
from pathlib import Path

from bot.files import load_rulebook, rulebook_from
from bot.history.sources.exports import on_disk
from bot.matching.paths import RESPONSES_DIR, SETTINGS_PATH, decode_file, is_own_file
from bot.matching.rulebook import Rulebook
from bot.model import BadInput
from bot.text import printable


def other_rulebook(version: str, repo_dir: Path) -> Rulebook:
    """`version` is a folder, or else a commit of the repository that holds `repo_dir`."""
    if on_disk(version) and Path(version).is_dir():
        return load_rulebook(Path(version))
    try:
        commit = _git(repo_dir, "rev-parse", "--verify", "--end-of-options", f"{version}^{{commit}}").strip()
        listing = _git(repo_dir, "ls-tree", "-r", "-z", commit, "--", SETTINGS_PATH, RESPONSES_DIR)
        entries = (entry.split(maxsplit=3) for entry in listing.split("\0") if entry)
        blobs = {path: blob for _, kind, blob, path in entries if kind == "blob" and is_own_file(path)}
        return rulebook_from({path: _git(repo_dir, "cat-file", "blob", blob) for path, blob in blobs.items()})
    except FileNotFoundError:
        problem = "is no folder, and git is not installed. Give a folder"
    except subprocess.CalledProcessError:
        problem = f"is neither a folder nor a git commit of {repo_dir.resolve()}. Give one, such as HEAD"
    raise BadInput(printable(f"--against {version} {problem}"))


def _git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=True)
    return decode_file(done.stdout)
