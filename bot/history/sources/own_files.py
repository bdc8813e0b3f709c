"""Fetches the settings and responses of a repository on GitHub, as the live bot does."""

import asyncio

from bot.github.auth import Token, open_session
from bot.github.errors import GitHubError, Refused
from bot.github.own_files import OwnFilesReader
from bot.github.retry import READ, retry
from bot.matching.paths import decode_file
from bot.model import BadInput
from bot.settings import load_api_settings


class CannotFetch(Exception):
    """The repository is missing, or the token may not read its contents."""


def fetch_files(repository: str) -> dict[str, str]:
    """The texts by path. Raises CannotFetch, and BadInput for a failure that may pass."""
    settings = load_api_settings()

    async def fetch() -> dict[str, str]:
        async with open_session(settings.api_url) as session:
            api, reader = Token(session, settings.token, base_url=settings.api_url).api(), OwnFilesReader()
            files = await retry(lambda: reader.read(api, repository), READ)
        return {path: decode_file(content) for path, content in files.items()}

    try:
        return asyncio.run(fetch())
    except GitHubError as error:
        if isinstance(error, Refused) or error.lacks_permission:
            raise CannotFetch(str(error)) from None
        raise BadInput(
            f"the files of {repository} could not be fetched ({error}). Run again, or give its checkout as --repo-dir"
        ) from None
