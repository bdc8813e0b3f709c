"""What the offline commands share: their options, and the rulebook of a folder."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import say
from bot.files import load_rulebook
from bot.matching.paths import SETTINGS_PATH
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
        fault = next((fault for fault in rulebook.faults if fault.path == SETTINGS_PATH), rulebook.faults[0])
        raise BadInput(printable(f"{version}{fault}"))
    for fault in rulebook.faults:
        say(printable(f"warning: {version}{fault}"))
    return rulebook
