"""The `firstreply` command. Each subcommand is the function `run` in the module of its name."""

import errno
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import typer

from bot.model import BadInput

COMMANDS = (
    "check",
    "dry-run",
    "test",
    "new",
    "suggest",
    "demo",
    "setup",
    "doctor",
    "serve",
    "worker",
    "retry",
    "log",
    "stats",
    "action",
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"firstreply {version('firstreply')}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Print the version."),
) -> None:
    """Answer Terraform provider issues whose cause is known."""


def main() -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_options)
    # Only the chosen command is imported, so none pays for another's libraries.
    for name in [name for name in COMMANDS if name in sys.argv[1:2]] or COMMANDS:
        app.command(name)(import_module(f"bot.cli.{name.replace('-', '_')}").run)
    try:
        try:
            app(prog_name="firstreply")
        finally:
            sys.stdout.flush()
    except BadInput as error:
        _fail(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        # Python would try the rest of the output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        _fail(f"the output is incomplete: {error.strerror}. Make room for it and for temporary files")


def _fail(message: str) -> NoReturn:
    with suppress(OSError):
        print(f"firstreply: {message}", file=sys.stderr)
    sys.exit(2)
