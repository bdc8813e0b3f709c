"""Settings from the environment or `.env`, each fault named with its fix."""

import base64
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from bot.model import BadInput

ENV_FILE = Path(".env")
DEFAULT_API_URL = "https://api.github.com"
DEFAULT_DATABASE_URL = "sqlite:///firstreply.db"

_T = TypeVar("_T")
_PEM = re.compile(r"(-----BEGIN [A-Z ]+-----)(.*?)(-----END [A-Z ]+-----)", re.DOTALL)


class BadSettings(BadInput):
    """Every fault that was found. Each starts with its setting's name and never repeats a secret."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(" ".join(faults))
        self.faults = tuple(faults)


@dataclass(frozen=True, kw_only=True, slots=True)
class ApiSettings:
    """The settings for calling GitHub with a token. `api_url` has no trailing slash."""

    api_url: str
    token: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True, slots=True)
class AppSettings:
    """The App's identity. `private_key` is a PEM that is known to hold an RSA key."""

    app_id: str
    private_key: str = field(repr=False)
    api_url: str


@dataclass(frozen=True, kw_only=True, slots=True)
class ServiceSettings:
    """All that `serve` and `worker` need. A `host` of None means all interfaces."""

    app: AppSettings
    webhook_secret: str = field(repr=False)
    database_url: str = field(repr=False)
    host: str | None = None
    port: int = 8080
    writes_per_minute: int = 60


def read_environment(path: Path = ENV_FILE) -> dict[str, str]:
    """The process's variables, over those of `.env`."""
    if not path.is_file():
        return dict(os.environ)
    from dotenv import dotenv_values

    try:
        # Without interpolation, a `$` in a secret stays a `$`.
        saved = dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadSettings([f"{path} is not UTF-8: save it as UTF-8."]) from None
    except OSError as error:
        raise BadSettings([f"{path} cannot be read ({error.strerror}): check its owner and mode."]) from None
    values = {name: value for name, value in saved.items() if value is not None}
    return values | {name: value for name, value in os.environ.items() if value or name not in values}


def load_api_settings(environ: Mapping[str, str] | None = None) -> ApiSettings:
    with _Reader(environ) as reader:
        return ApiSettings(api_url=_read_api_url(reader), token=reader.get("GITHUB_TOKEN", _token, None))


def load_app_settings(environ: Mapping[str, str] | None = None) -> AppSettings:
    with _Reader(environ) as reader:
        return _read_app(reader)


def load_database_url(environ: Mapping[str, str] | None = None) -> str:
    """A URL that starts with `sqlite:///` or `postgresql://`."""
    with _Reader(environ) as reader:
        return reader.get("DATABASE_URL", _database_url, DEFAULT_DATABASE_URL)


def load_service_settings(environ: Mapping[str, str] | None = None) -> ServiceSettings:
    with _Reader(environ) as reader:
        return ServiceSettings(
            app=_read_app(reader),
            webhook_secret=reader.require("GITHUB_WEBHOOK_SECRET", str, "the App's webhook secret"),
            database_url=reader.get("DATABASE_URL", _database_url, DEFAULT_DATABASE_URL),
            host=reader.get("HOST", lambda text: text.strip("[]"), None),
            port=reader.get("PORT", _whole_number(0, 65535), 8080),
            writes_per_minute=reader.get("FIRSTREPLY_WRITES_PER_MINUTE", _whole_number(1, 10**9), 60),
        )


class _Reader:
    """Collects faults and raises them together on leaving, so that one run names them all."""

    def __init__(self, environ: Mapping[str, str] | None) -> None:
        self._environ = read_environment() if environ is None else environ
        self._faults: list[str] = []

    def __enter__(self) -> "_Reader":
        return self

    def __exit__(self, *_: object) -> None:
        if self._faults:
            raise BadSettings(self._faults)

    def text(self, name: str) -> str:
        return self._environ.get(name, "").strip()

    def get(self, name: str, parse: Callable[[str], _T], default: _T) -> _T:
        try:
            return parse(text) if (text := self.text(name)) else default
        except ValueError as error:
            self._faults.append(f"{name} {error}.")
            return default

    def require(self, name: str, parse: Callable[[str], str], wanted: str) -> str:
        if not self.text(name):
            hint = "" if self._faults else " (`firstreply setup` registers an App and writes .env)"
            self._faults.append(f"{name} is not set: set it to {wanted}{hint}.")
        return self.get(name, parse, "")


def _read_api_url(reader: _Reader) -> str:
    return reader.get("GITHUB_API_URL", _api_url, DEFAULT_API_URL)


def _read_app(reader: _Reader) -> AppSettings:
    app_id = reader.require("GITHUB_APP_ID", _app_id, "the App ID on the App's settings page")
    if reader.text("GITHUB_PRIVATE_KEY_PATH") and not reader.text("GITHUB_PRIVATE_KEY"):
        key = reader.get("GITHUB_PRIVATE_KEY_PATH", _key_file, "")
    else:
        wanted = "the App's private key, or GITHUB_PRIVATE_KEY_PATH to its .pem file"
        key = reader.require("GITHUB_PRIVATE_KEY", _private_key, wanted)
    return AppSettings(app_id=app_id, private_key=key, api_url=_read_api_url(reader))


def _app_id(text: str) -> str:
    if not re.fullmatch(r"[0-9]+|Iv[0-9A-Za-z.]+", text):
        raise ValueError("is neither a number nor a client ID: copy the App ID from the App's settings page")
    return text


def _token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("holds a space or a character that no token has: copy the token again")
    return text


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,12}", text) or not least <= int(text) <= most:
            raise ValueError(f"is {text[:40]!r}: set it to a whole number from {least} to {most:,}")
        return int(text)

    return parse


def _api_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        usable = parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"[\s?#@]", text):
        raise ValueError(f"is not the API's address: write it like {DEFAULT_API_URL} or https://HOST/api/v3")
    return text.rstrip("/")


def _database_url(text: str) -> str:
    scheme, separator, rest = text.partition("://")
    if separator and scheme.partition("+")[0] in {"postgres", "postgresql"}:
        return f"postgresql://{rest}"
    if scheme == "sqlite" and rest in {"", "/", "/:memory:"}:
        raise ValueError(f"names no file, so a restart would lose jobs: write it like {DEFAULT_DATABASE_URL}")
    if scheme == "sqlite" and rest.startswith("/"):
        return text
    raise ValueError(
        f"is not a SQLite or PostgreSQL URL: write it like {DEFAULT_DATABASE_URL}"
        " or postgresql://USER:PASSWORD@HOST/NAME"
    )


def _key_file(text: str) -> str:
    if "-----BEGIN" in text or len(text) > 1000:
        raise ValueError("holds a key, not a path: put it in GITHUB_PRIVATE_KEY")
    try:
        return _private_key(Path(text).expanduser().read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise ValueError(
            f"names {text!r}, which cannot be read ({error.strerror}): point it at the App's .pem file"
        ) from None


def _private_key(text: str) -> str:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    try:
        if "-----BEGIN" not in text:
            text = base64.b64decode(text).decode()
        if parts := _PEM.search(text):
            # Dashboards turn a key's line ends into `\n` or into spaces.
            lines = re.sub(r"\\+[rn]", " ", parts[2]).split()
            pem = "\n".join([parts[1], *lines, parts[3], ""])
            if isinstance(load_pem_private_key(pem.encode(), password=None), RSAPrivateKey):
                return pem
    except (ValueError, TypeError, UnsupportedAlgorithm):
        pass
    raise ValueError(
        "does not give an RSA private key in PEM form: use the whole .pem file from the App's settings page,"
        " as it is or in base64"
    )
