"""`firstreply action`."""

from typing import Annotated

import typer

from bot.action import main


def run(
    app_slug: Annotated[
        str, typer.Option(metavar="SLUG", help="The App that GITHUB_TOKEN belongs to, if it is one of yours.")
    ] = "",
) -> None:
    """Answer the issue, or check the pull request, of the GitHub workflow that this is a step of."""
    raise typer.Exit(main(app_slug))
