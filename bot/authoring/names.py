"""Finds names that lead nowhere: ids that no response has, and files that the bot will never read."""

import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import filter as matching
from pathlib import Path

from bot.matching.documents import nearest_id
from bot.matching.paths import EXAMPLES_SUFFIX, RESPONSE_SUFFIX, RESPONSES_DIR, SETTINGS_PATH, is_own_file
from bot.matching.response import ANY_CAUSE, ANY_CERTAIN_CAUSE, Response
from bot.model import Fault

_SETTINGS = re.compile(r"\.?first[-_]?reply(?:\.(?:ya?ml|json|toml|txt))+", re.IGNORECASE)
_FOLDER = re.compile(r"(?:\.github/)?\.?first[-_]?reply/", re.IGNORECASE)
_YAML = re.compile(r"(.+?)(?:[._-](?:examples?|tests?))?\.ya?ml(?:\.txt)?", re.IGNORECASE)
_MARKDOWN = re.compile(r"(.+?)\.(?:md|markdown|mdx)(?:\.txt)?", re.IGNORECASE)
_USUAL_SETTINGS_NAMES = ("config", "settings")


def unknown_in_response(response: Response, text: str, ids: Collection[str]) -> Iterator[Fault]:
    for other in response.yields_to:
        if not matching({*ids, ANY_CAUSE, ANY_CERTAIN_CAUSE} - {response.id}, other):
            key = re.search(r"^\s*\W?yields_to\b", text, re.MULTILINE)
            line = text.count("\n", 0, max(text.find(other, key.end()), key.end())) + 1 if key else 1
            problem = f"`{other}` in `yields_to` names no other response"
            fix = nearest_id(other, set(ids) - {response.id})
            yield Fault(path=response.path, line=line, problem=problem, mend=fix)


def stray_files(paths: Iterable[str]) -> Iterator[Fault]:
    for path in paths:
        if not is_own_file(path) and (meant := _intended_path(path)):
            problem = "the bot does not read a file of this name or in this place"
            yield Fault(path=path, line=1, problem=problem, mend=f"Move it to {meant}")


def paths_nearby(repo_dir: Path) -> list[str]:
    """The files of a checkout that may be meant for the bot."""
    named = [*repo_dir.glob("*[Rr]eply*.*"), *repo_dir.glob(".github/*[Rr]eply*")]
    paths = (each for path in named for each in (path, *path.glob("*"), *path.glob("*/*")) if each.is_file())
    return sorted(path.relative_to(repo_dir).as_posix() for path in paths)


def _intended_path(path: str) -> str | None:
    """Where the file probably belongs. None for a picture, an editor's backup and the like."""
    folder, _, name = path.rpartition("/")
    is_inside = path.startswith(".github/") and _FOLDER.match(path)
    if _SETTINGS.fullmatch(name) and (folder in ("", ".github") or is_inside):
        return SETTINGS_PATH
    if not is_inside or name.startswith(".") or name.lower() == "readme.md":
        return None
    if found := _YAML.fullmatch(name):
        is_settings = found[1].lower() in _USUAL_SETTINGS_NAMES
        return SETTINGS_PATH if is_settings else f"{RESPONSES_DIR}/{found[1]}{EXAMPLES_SUFFIX}"
    found = _MARKDOWN.fullmatch(name)
    return f"{RESPONSES_DIR}/{found[1]}{RESPONSE_SUFFIX}" if found else None
