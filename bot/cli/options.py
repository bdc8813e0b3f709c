"""What the offline commands share: their options, and the rulebook of a folder."""

import subprocess
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import say
from bot.files import load_rulebook, rulebook_from
from bot.history.sources.exports import on_disk
from bot.matching.paths import RESPONSES_DIR, SETTINGS_PATHS, decode_file, is_own_file
from bot.matching.rulebook import Rulebook
from bot.model import BadInput
from bot.text import printable

RepoDir = Annotated[
    Path,
    typer.Option(
        "--repo-dir",
        metavar="DIR",
        help="The folder whose .github/firstreply.yml and .github/firstreply/ are read.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def offline_rulebook(repo_dir: Path) -> Rulebook:
    if not repo_dir.is_dir():
        raise BadInput(f"--repo-dir {repo_dir}: no such folder. Give the root of a repository")
    return usable(load_rulebook(repo_dir))


def usable(rulebook: Rulebook, version: str = "") -> Rulebook:
    """Broken settings stop the command. A broken response is reported and stays silent, as it would live."""
    if rulebook.settings_broken:
        raise BadInput(printable(f"{version}{rulebook.faults[0]}"))
    for fault in rulebook.faults:
        say(printable(f"warning: {version}{fault}"))
    return rulebook


def other_rulebook(version: str, repo_dir: Path) -> Rulebook:
    """`version` is a folder, or else a commit of the repository that holds `repo_dir`."""
    if on_disk(version) and Path(version).is_dir():
        return load_rulebook(Path(version))
    try:
        commit = _git(repo_dir, "rev-parse", "--verify", "--end-of-options", f"{version}^{{commit}}").strip()
        listing = _git(repo_dir, "ls-tree", "-r", "-z", commit, "--", *SETTINGS_PATHS, RESPONSES_DIR)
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
