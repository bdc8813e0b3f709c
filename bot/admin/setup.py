"""Registers the App through GitHub's manifest flow, from a page on loopback."""

import asyncio
import json
import os
import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.admin.env_file import EnvFile
from bot.admin.manifest import PERMISSIONS, PLACEHOLDER_WEBHOOK_URL, AppOptions
from bot.github.app import App
from bot.github.app_calls import NewApp, Registration, convert_manifest, set_webhook_secret
from bot.github.auth import Token, open_session
from bot.github.errors import GitHubError, Refused
from bot.model import BadInput
from bot.settings import DEFAULT_API_URL

_FLOW_SECONDS = 3600  # GitHub's limit for the whole flow
_PAGES = Environment(loader=PackageLoader("bot.admin", "pages"), autoescape=True, undefined=StrictUndefined)


@dataclass(frozen=True, kw_only=True, slots=True)
class Registered:
    """The result of `setup`. `remarks` name what is left to do by hand."""

    app: Registration
    saved_in: Path
    remarks: tuple[str, ...]


async def register(
    options: AppOptions, env_file: EnvFile, port: int, ready: Callable[[str], None]
) -> Registered:
    """Serve the page, call `ready` with its address, and wait until the App's credentials are saved."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"--port {port} cannot be used ({cause}). Choose another, or leave it out") from None
    async with open_session(options.api_url) as session:
        flow = _Flow(options, env_file, session, listener.getsockname()[1])
        app = web.Application()
        app.add_routes([web.get("/", flow.start), web.get("/callback", flow.finish, allow_head=False)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            ready(flow.url)
            return await asyncio.wait_for(flow.done, _FLOW_SECONDS)
        except TimeoutError:
            raise BadInput("no App was registered within an hour. Run `firstreply setup` again") from None
        finally:
            await runner.cleanup()


class _Flow:
    def __init__(
        self, options: AppOptions, env_file: EnvFile, session: aiohttp.ClientSession, port: int
    ) -> None:
        self.url = f"http://127.0.0.1:{port}/"
        self.done: asyncio.Future[Registered] = asyncio.get_running_loop().create_future()
        self._options, self._env_file, self._session = options, env_file, session
        self._state = secrets.token_urlsafe(32)
        self._finishing = asyncio.Lock()

    async def start(self, request: web.Request) -> web.Response:
        # Another site can point its own name at this machine, and must not get to read the state.
        if request.url.host not in ("127.0.0.1", "localhost"):
            return _problem(403, f"Open this page at {self.url}")
        manifest = json.dumps(self._options.manifest(f"{self.url}callback"))
        return _page(
            "start.html",
            options=self._options,
            manifest=manifest,
            state=self._state,
            permissions=PERMISSIONS,
            placeholder=PLACEHOLDER_WEBHOOK_URL,
        )

    async def finish(self, request: web.Request) -> web.Response:
        state, code = request.query.get("state", ""), request.query.get("code", "")
        if not secrets.compare_digest(state.encode(errors="replace"), self._state.encode()):
            return _problem(400, "This answer does not belong to this run of setup: its state is wrong.")
        if not code:
            return _problem(400, "GitHub's answer holds no code.")
        async with self._finishing:
            if self.done.done():
                return _problem(409, "This run of setup has ended: see the terminal.")
            try:
                new = await convert_manifest(
                    Token(self._session, None, base_url=self._options.api_url).api(), code
                )
            except Refused as error:
                return _problem(400, f"GitHub refused the code, which works once and for an hour ({error}).")
            except GitHubError as error:
                return _problem(502, f"GitHub did not hand over the credentials ({error}). Reload to retry.")
            try:
                registered = await self._keep(new)
            except (OSError, UnicodeDecodeError) as error:
                message = (
                    f"{new.registration.slug} is registered, but its credentials cannot be saved ({error}). "
                    "Make a new private key and webhook secret in its settings on GitHub"
                )
                self.done.set_exception(BadInput(message))
                return _problem(500, message)
            self.done.set_result(registered)
            return _page("done.html", registered=registered)

    async def _keep(self, new: NewApp) -> Registered:
        app, api_url, path = new.registration, self._options.api_url, self._env_file.path
        secret = new.webhook_secret or secrets.token_hex(32)
        values = {
            "GITHUB_APP_ID": app.id,
            "GITHUB_WEBHOOK_SECRET": secret,
            "GITHUB_PRIVATE_KEY": new.private_key,
        }
        if api_url != DEFAULT_API_URL:
            values["GITHUB_API_URL"] = api_url
        saved_in = self._env_file.save(values, spare=path.with_name(f"{path.name}.{app.id}"))
        remarks = []
        if saved_in != path:
            remarks.append(
                f"{path} changed meanwhile and was left alone: move the lines of {saved_in} into it."
            )
        if not new.webhook_secret:
            try:
                github = App(self._session, app_id=app.id, private_key=new.private_key, base_url=api_url)
                await set_webhook_secret(github.own_api, secret)
            except (GitHubError, BadInput):
                remarks.append(
                    f"Copy GITHUB_WEBHOOK_SECRET from {saved_in} into the App's settings on GitHub."
                )
        return Registered(app=app, saved_in=saved_in, remarks=tuple(remarks))


def _problem(status: int, message: str) -> web.Response:
    return _page("problem.html", status, message=message)


def _page(name: str, status: int = 200, **values: object) -> web.Response:
    nonce = secrets.token_urlsafe(16)
    policy = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; frame-ancestors 'none'"
    )
    return web.Response(
        status=status,
        text=_PAGES.get_template(name).render(nonce=nonce, **values),
        content_type="text/html",
        headers={"Content-Security-Policy": policy, "Cache-Control": "no-store"},
    )
