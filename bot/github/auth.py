"""Connects to GitHub with a token. The App is in `app.py`, whose libraries a workflow does not install."""

from collections.abc import Mapping
from typing import Protocol
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from gidgethub import sansio

from bot.github.api import DEFAULT_URL, TIMEOUT_SECONDS, Api
from bot.planning.timeline import Account

WORKFLOW_LOGIN = "github-actions[bot]"
USER_AGENT = "firstreply"
_PERSONAL_TOKEN_PREFIXES = ("ghp_", "github_pat_", "gho_", "ghu_")


class GitHub(Protocol):
    """An identity on GitHub: an App or a Token."""

    def api(self, installation: int | None) -> Api: ...

    async def account(self) -> Account: ...


class Token:
    """A workflow's token, or any other. With None, calls are anonymous.

    GitHub cannot be asked whose an installation token is: `login` says, if it is not the workflow's own.
    """

    def __init__(
        self,
        session: aiohttp.ClientSession,
        token: str | None,
        *,
        base_url: str = DEFAULT_URL,
        login: str | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._api = Api(session, _FixedToken(token), base_url=base_url, timeout=timeout)
        personal = (token or "").startswith(_PERSONAL_TOKEN_PREFIXES)
        self._login = login or (None if personal else WORKFLOW_LOGIN)

    def api(self, installation: int | None = None) -> Api:
        return self._api

    async def account(self) -> Account:
        if self._login is None:
            self._login = await self._api.get("/user", lambda data: str(data["login"]))
        return Account(login=self._login, shared=True)


class _FixedToken:
    def __init__(self, token: str | None) -> None:
        self._token = token or None

    async def headers(self) -> dict[str, str]:
        return sansio.create_headers(USER_AGENT, oauth_token=self._token)

    def accepted(self, headers: Mapping[str, str]) -> None:
        pass

    def renew(self, rejected: Mapping[str, str]) -> bool:
        return False


def open_session(api_url: str) -> aiohttp.ClientSession:
    """Opens the HTTP session. A limit on connections would let one slow installation hold up the others."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar(), proxy=proxy_for(api_url)
    )


def proxy_for(url: str) -> str | None:
    # aiohttp's `trust_env` would also apply ~/.netrc, and then refuse every call that carries a token.
    parts = urlsplit(url)
    direct = parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc)
    return None if direct else getproxies().get(parts.scheme)
