"""Reads the built-in responses and a repository's own files from disk."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from bot.matching.paths import MAX_FILE_BYTES, RESPONSES_DIR, SETTINGS_PATHS, decode_file, is_own_file
from bot.matching.rulebook import Rulebook, read_builtins, with_own_files
from bot.model import BadInput

_PACKAGE = Path(__file__).parent


def load_rulebook(
    repo_dir: str | PathLike[str] | None = None, extends_dir: str | PathLike[str] | None = None
) -> Rulebook:
    """The built-in responses, with the own files of the repository checked out in `repo_dir`, if given.

    `extends_dir` is a checkout of the repository that its settings name under `extends`.
    """
    own = {} if repo_dir is None else repository_files(repo_dir)
    if extends_dir is not None and not (rulebook := rulebook_from(own)).settings.extends:
        if rulebook.settings_broken:
            return rulebook
        raise BadInput(f"{extends_dir} would not be read. Add `extends: OWNER/REPO` to {SETTINGS_PATHS[0]}")
    return rulebook_from(own, None if extends_dir is None else repository_files(extends_dir))


def rulebook_from(
    own: Mapping[str, str],
    shared: Mapping[str, str] | None = None,
    *,
    repository: str | None = None,
    unread: str = "",
) -> Rulebook:
    """A rulebook from texts keyed by their paths in the repository. What is wrong with them is in `faults`.

    Settings with `extends` are broken without that repository's `shared` files, and `unread` may say why
    there are none. They are also broken if it has another owner than `repository`.
    """
    return with_own_files(_builtins(), own, shared, repository, unread)


def builtin_files() -> dict[str, str]:
    """The built-in responses and their examples, keyed like `responses/azure/<id>.md`."""
    # Only a wheel has the copy inside the package; a checkout has the folder beside it.
    folder = next(each for each in (_PACKAGE / "responses", _PACKAGE.parent / "responses") if each.is_dir())
    paths = sorted(path for path in folder.glob("*/*") if path.suffix in (".md", ".yml"))
    return {path.relative_to(folder.parent).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def repository_files(repo_dir: str | PathLike[str]) -> dict[str, str]:
    """The settings, responses and examples in a checkout. Of one over the limit, only the start is read."""
    root = Path(repo_dir)
    if not root.is_dir():
        raise BadInput(f"{root}: no such folder. Give the root of a repository's checkout")
    files = {}
    for path in [*(root / name for name in SETTINGS_PATHS), *sorted((root / RESPONSES_DIR).glob("*"))]:
        name = path.relative_to(root).as_posix()
        if is_own_file(name) and path.is_file():
            try:
                with path.open("rb") as file:
                    files[name] = decode_file(file.read(2 * MAX_FILE_BYTES + 4))
            except OSError as error:
                raise BadInput(f"{path}: {error.strerror}. Make it readable") from None
    return files


@cache
def _builtins() -> Rulebook:
    return read_builtins(builtin_files())
