"""The options that the offline commands share."""

from pathlib import Path
from typing import Annotated

import typer

RepoDir = Annotated[
    Path,
    typer.Option(
        "--repo-dir",
        metavar="DIR",
        help="The folder whose .github/firstreply.yml and .github/firstreply/ are read.",
    ),
]
ExtendsDir = Annotated[
    Path | None,
    typer.Option("--extends-dir", metavar="DIR", help="A checkout of the repository that `extends` names."),
]
Providers = Annotated[
    list[str] | None,
    typer.Option(
        "--provider", metavar="NAMESPACE/NAME=DIR", help="A provider's git clone, with its tags. Repeatable."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
