"""The bot as a GitHub App: its JWT, and a token for each installation."""

import asyncio
import time
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import aiohttp
import jwt
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from gidgethub import sansio

from bot.github.api import DEFAULT_URL, TIMEOUT_SECONDS, Api, Observer
from bot.github.auth import USER_AGENT
from bot.github.errors import InstallationGone, NotFound, Refused, Transient
from bot.model import BadInput
from bot.planning.timeline import Account

_NEW_SECONDS = 5
_NEW_SECONDS_IF_NEVER_ACCEPTED = 60


class App:
    """A GitHub App. `own_api` speaks as the App itself, and `api` as one of its installations."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        *,
        app_id: str,
        private_key: str,
        base_url: str = DEFAULT_URL,
        observer: Observer | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._session = session
        self._options: dict[str, Any] = {"base_url": base_url, "observer": observer, "timeout": timeout}
        self._installations: dict[int, Api] = {}
        self._account: Account | None = None
        self._asking = asyncio.Lock()
        self.own_api = Api(session, _AppJwt(app_id, private_key), **self._options)

    def api(self, installation: int | None) -> Api:
        if installation is None:
            raise InstallationGone("the delivery names no installation of the App")
        if installation not in self._installations:
            token = _InstallationToken(self.own_api, installation)
            self._installations[installation] = Api(
                self._session, token, installation=installation, **self._options
            )
        return self._installations[installation]

    async def account(self) -> Account:
        async with self._asking:
            if self._account is None:
                try:
                    slug = await self.own_api.get("/app", lambda data: str(data["slug"]))
                except Refused as error:
                    raise Transient(str(error), status=error.status) from None
                self._account = Account(login=f"{slug}[bot]", shared=False)
            return self._account


class _AppJwt:
    """Signs the App's JWT. The key is parsed once: gidgethub parses it each time, which stalls the loop."""

    def __init__(self, app_id: str, private_key: str) -> None:
        try:
            key = load_pem_private_key(private_key.encode(), password=None)
        except (ValueError, TypeError):
            key = None
        if not isinstance(key, RSAPrivateKey):
            raise BadInput("the App's private key is not an RSA key in PEM. Use the .pem file from GitHub")
        self._key = key
        self._app_id = str(app_id)
        self._jwt = ""
        self._signed_at = 0

    async def headers(self) -> dict[str, str]:
        now = int(time.time())
        if not 0 <= now - self._signed_at < 300:
            # A minute is left at each end for a clock that differs from GitHub's.
            claims = {"iat": now - 60, "exp": now + 540, "iss": self._app_id}
            self._jwt, self._signed_at = jwt.encode(claims, self._key, algorithm="RS256"), now
        return sansio.create_headers(USER_AGENT, jwt=self._jwt)

    def accepted(self, headers: Mapping[str, str]) -> None:
        pass

    def renew(self, rejected: Mapping[str, str]) -> bool:
        self._signed_at = 0
        return True


class _InstallationToken:
    """One token for all of an installation's jobs, minted once however many ask at the same moment."""

    def __init__(self, own_api: Api, installation: int) -> None:
        self._own_api = own_api
        self._installation = installation
        self._minting = asyncio.Lock()
        self._headers: dict[str, str] = {}
        self._good_until = 0.0
        self._minted_at = 0.0
        self._new_for = 0.0

    async def headers(self) -> dict[str, str]:
        async with self._minting:
            if time.time() >= self._good_until:
                token, expires = await self._mint()
                self._headers = sansio.create_headers(USER_AGENT, oauth_token=token)
                self._good_until = expires - min(300.0, (expires - time.time()) / 2)
                self._minted_at, self._new_for = time.monotonic(), _NEW_SECONDS_IF_NEVER_ACCEPTED
            return self._headers

    def accepted(self, headers: Mapping[str, str]) -> None:
        if self._is_current(headers):
            self._new_for = _NEW_SECONDS

    def renew(self, rejected: Mapping[str, str]) -> bool:
        """Discards the token, unless it is new: GitHub takes a while to know one, and the next as long."""
        if self._is_current(rejected) and time.monotonic() - self._minted_at >= self._new_for:
            self._good_until = 0.0
        return True

    def _is_current(self, headers: Mapping[str, str]) -> bool:
        # Another call may have been rejected first, and have minted the next token already.
        return headers.get("authorization") == self._headers.get("authorization")

    async def _mint(self) -> tuple[str, float]:
        route = "/app/installations/{id}/access_tokens"
        try:
            return await self._own_api.write("POST", route, _token, repeatable=True, id=self._installation)
        except Refused as error:
            # A wrong App id is a 404 too. The operator can fix that, so no job may be dropped for it.
            if isinstance(error, NotFound) and "integration" not in str(error).lower():
                raise InstallationGone("the App was uninstalled", status=error.status) from None
            if "suspended" in str(error).lower():
                raise InstallationGone("the installation is suspended", status=error.status) from None
            # Whoever reads the error must not take it for GitHub's answer to the call that needed the token.
            raise Transient(str(error)) from None


def _token(data: Any) -> tuple[str, float]:
    expires = data.get("expires_at")
    return str(data["token"]), datetime.fromisoformat(expires).timestamp() if expires else time.time() + 3600
