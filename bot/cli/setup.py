"""`firstreply setup`."""

import asyncio
import os
import secrets
import sys
import webbrowser
from threading import Thread
from typing import Annotated

import typer

from bot.admin.env_file import EnvFile
from bot.admin.manifest import AppOptions, api_url_of, default_name, webhook_url_of
from bot.admin.setup import register
from bot.cli.terminal import say
from bot.model import BadInput
from bot.settings import ENV_FILE, load_api_settings
from bot.text import printable


def run(
    webhook_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where GitHub will reach `serve`. The page asks too.")
    ] = None,
    org: Annotated[
        str | None,
        typer.Option(metavar="LOGIN", help="The organisation that will own the App. Default: you."),
    ] = None,
    github_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="An Enterprise Server. Default: the GitHub of GITHUB_API_URL."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The App's name, which its comments carry.")] = None,
    public: Annotated[bool, typer.Option("--public", help="Let other accounts install the App.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port. 0 takes a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    force: Annotated[bool, typer.Option("--force", help="Change an existing .env without asking.")] = False,
) -> None:
    """Register the GitHub App, and save its credentials in .env."""
    api_url = api_url_of(github_url) if github_url else load_api_settings().api_url
    options = AppOptions(
        api_url=api_url,
        name=name or default_name(org, secrets.token_hex(3)),
        organization=org,
        webhook_url=webhook_url_of(webhook_url, api_url) if webhook_url else None,
        public=public,
    )
    env_file = EnvFile(ENV_FILE)
    if env_file.exists and not force and not _agreed():
        raise BadInput(f"{ENV_FILE} exists and was left as it is. Answer yes, pass --force, or move it")

    def ready(url: str) -> None:
        print(f"Open {url} to register the App.", flush=True)
        if browser and _has_screen():
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    registered = asyncio.run(register(options, env_file, port, ready))
    print(printable(f"Registered {registered.app.slug}. Its credentials are in {registered.saved_in}."))
    print(printable(f"Install it: {registered.app.install_url or 'see its settings on GitHub'}"))
    for remark in registered.remarks:
        say(remark)
    for variable in ("GITHUB_APP_ID", "GITHUB_PRIVATE_KEY", "GITHUB_WEBHOOK_SECRET"):
        if os.environ.get(variable):
            say(f"{variable} is also set in the environment, which wins over {ENV_FILE}: unset it.")
    say("Then run `firstreply serve`, and `firstreply doctor` to check it all.")


def _agreed() -> bool:
    say(f"{ENV_FILE} exists. Overwrite any App's credentials in it, and keep its other lines? [y/N]")
    return sys.stdin is not None and sys.stdin.readline().strip().lower() in ("y", "yes")


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over this terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
