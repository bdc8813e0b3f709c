"""Notices when a file that a check depends on is saved."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bot.files import builtin_files
from bot.matching.paths import RESPONSES_DIR, SETTINGS_PATHS, is_own_file
from bot.matching.rulebook import Rulebook, read_builtins

# Polling also works on network disks and in containers, and there are few files.
_POLL_SECONDS = 0.15


def saves(folders: Sequence[Path], others: Sequence[Path]) -> Iterator[list[str]]:
    """Yields at once, and then for ever the paths that were saved or removed."""
    shown = _state(folders, others)
    yield []
    previous = shown
    while True:
        time.sleep(_POLL_SECONDS)
        state = _state(folders, others)
        # An editor may empty or rename a file before it writes, so the files must first be at rest.
        if state == previous != shown:
            yield [path for path in {*state, *shown} if state.get(path) != shown.get(path)]
            shown = state
        previous = state


def current_builtins() -> Rulebook:
    """The built-ins as they are on disk now, for whoever is editing one of those."""
    return read_builtins(builtin_files())


def _state(folders: Sequence[Path], others: Sequence[Path]) -> dict[str, object]:
    state: dict[str, object] = {}
    with suppress(OSError, UnicodeError):
        state |= builtin_files()
    responses = (each for folder in folders for each in (folder / RESPONSES_DIR).glob("*"))
    own = [each for each in responses if is_own_file(f"{RESPONSES_DIR}/{each.name}")]
    for path in (*(folder / name for folder in folders for name in SETTINGS_PATHS), *own, *others):
        with suppress(OSError):
            status = path.stat()
            state[path.as_posix()] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return state
