"""Saves the App's credentials in `.env`, for its owner's eyes only, beside what is already there."""

import io
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from bot.model import BadInput

# An earlier App's key file, and the GitHub that it was on, must not outlive it.
_REPLACED = ("GITHUB_PRIVATE_KEY_PATH", "GITHUB_API_URL")


class EnvFile:
    """The `.env` file. It is opened before the App is made, so an unwritable folder is found in time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._seen = self._read()
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
        except (OSError, UnicodeDecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            raise BadInput(f"{path} cannot be written ({cause}). Fix that, or use another folder") from None

    @property
    def exists(self) -> bool:
        return bool(self._seen.strip())

    def save(self, values: Mapping[str, str], spare: Path) -> Path:
        """Saves the values and returns where: in `spare` if the file has changed since it was opened."""
        lines = "".join(f"{name}={_quoted(value)}\n" for name, value in values.items())
        if self._read() != self._seen:
            _write(spare, lines)
            return spare
        bindings = parse_stream(io.StringIO(self._seen))
        kept = "".join(each.original.string for each in bindings if each.key not in (*values, *_REPLACED))
        _write(self.path, f"{kept.rstrip()}\n{lines}".lstrip())
        return self.path

    def _read(self) -> str:
        return self.path.read_text(encoding="utf-8-sig") if self.path.exists() else ""


def _quoted(value: str) -> str:
    plain = all(character.isalnum() or character in "-_.:/" for character in value)
    return value if plain else json.dumps(value, ensure_ascii=False)


def _write(path: Path, text: str) -> None:
    """Replaces the file atomically, with mode 600 from its first byte."""
    target = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
