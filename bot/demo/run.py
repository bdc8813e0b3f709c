"""Runs the real service against a fake GitHub on loopback, and opens the sample issues there."""

import asyncio
import secrets
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from bot.demo.fake_github import FakeGitHub, opened_webhook
from bot.service.service import run_service
from bot.settings import ServiceSettings, load_service_settings

_TIMEOUT_SECONDS = 60


async def run_demo() -> FakeGitHub:
    """The fake GitHub once the service has answered every sample. Reads no setting and leaves no file."""
    github = FakeGitHub()
    with TemporaryDirectory() as folder:
        async with TestServer(github.application()) as server:
            settings = _settings(str(server.make_url("")), Path(folder, "demo.db"))
            async with run_service(settings) as service, aiohttp.ClientSession() as session:
                url = f"http://127.0.0.1:{service.port}/webhook"
                for title, text in _samples():
                    body, headers = opened_webhook(github.open_issue(title, text), settings.webhook_secret)
                    await session.post(url, data=body, headers=headers, raise_for_status=True)
                await asyncio.wait_for(service.idle(), _TIMEOUT_SECONDS)
    return github


def _settings(api_url: str, database: Path) -> ServiceSettings:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return load_service_settings(
        {
            "GITHUB_API_URL": api_url,
            "GITHUB_APP_ID": "1",
            "GITHUB_PRIVATE_KEY": key.private_bytes(
                Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
            ).decode(),
            "GITHUB_WEBHOOK_SECRET": secrets.token_hex(20),
            "HOST": "127.0.0.1",
            "PORT": "0",
            "DATABASE_URL": f"sqlite:///{database}",
            # The usual pace, one write a second, is for GitHub's sake.
            "FIRSTREPLY_WRITES_PER_MINUTE": "6000",
        }
    )


def _samples() -> list[tuple[str, str]]:
    """The samples' titles and bodies. As for `check`, a file's first line is the title."""
    paths = sorted(files("bot.demo").joinpath("samples").iterdir(), key=lambda path: path.name)
    parts = (path.read_text(encoding="utf-8").partition("\n") for path in paths)
    return [(title, body.strip()) for title, _, body in parts]
