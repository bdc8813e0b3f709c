"""`firstreply check`: what the bot would say about one issue, and why."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.names import paths_nearby, stray_files
from bot.authoring.watch import current_rulebook, saves
from bot.cli.options import AsJson, RepoDir, offline_rulebook
from bot.cli.terminal import say, show
from bot.cli.views.issue import show_reading, show_reply, show_title, show_why
from bot.cli.views.screen import Screen
from bot.decide import decide, explain
from bot.files import repository_files
from bot.history.json_line import json_line
from bot.history.one_issue import read_one_issue
from bot.matching.documents import nearest_id
from bot.matching.paths import RESPONSE_SUFFIX, id_of
from bot.matching.rulebook import Rulebook
from bot.model import BadInput, Issue
from bot.text import printable


def run(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE|URL|-", help="One issue, as JSON or as text whose first line is the title."
        ),
    ],
    as_json: AsJson = False,
    why: Annotated[
        str | None, typer.Option(metavar="ID", help="Show how each condition of this response fared.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again each time a response or the issue's file is saved.")
    ] = False,
    repo_dir: RepoDir = Path(),
) -> None:
    """Show what the bot would say about one issue, and why."""
    check = _Check(Screen(aside=as_json), as_json, why)
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(check, source, repo_dir)
        return
    rulebook = offline_rulebook(repo_dir)
    for fault in stray_files(paths_nearby(repo_dir)):
        say(printable(f"warning: {fault}"))
    check.show(read_one_issue(source, say), rulebook)


@dataclass(frozen=True)
class _Check:
    screen: Screen
    as_json: bool
    why: str | None

    def show(self, issue: Issue, rulebook: Rulebook, edited: Collection[str] = ()) -> None:
        if self.why is not None and self.why not in rulebook.responses:
            if any(id_of(fault.path) == self.why for fault in rulebook.faults):
                raise BadInput(f"--why {printable(self.why)}: its file is broken. Fix it first")
            fix = nearest_id(self.why, rulebook.responses)
            raise BadInput(f"--why: no response has the id {self.why[:80]!r}. {fix}")
        if self.as_json:
            show(json_line(issue, decide(issue, rulebook)))
        if self.why is not None:
            show_title(self.screen, issue)
            show_reading(self.screen, issue)
            show_why(self.screen, explain(issue, rulebook, self.why), rulebook.responses[self.why])
        elif not self.as_json:
            show_title(self.screen, issue)
            show_reply(self.screen, issue, rulebook, decide(issue, rulebook), edited)


def _watch(check: _Check, source: str, repo_dir: Path) -> None:
    """Bad input stops it only at the start. Later, it is shown and waited out."""
    repository_files(repo_dir)  # refuses a folder that is not there
    issue = read_one_issue(source, say)
    # A pipe can be read only once, and GitHub is asked only once.
    files = [Path(source)] if source != "-" and Path(source).is_file() else []
    screen = check.screen
    edited: set[str] = set()
    for saved in saves(repo_dir, files):
        edited = {id_of(path) for path in saved if path.endswith(RESPONSE_SUFFIX)} or edited
        if screen.is_terminal and not check.as_json:
            screen.clear()
        elif saved and not check.as_json:
            screen.line("=" * 72)
        problems: list[str] = []
        try:
            rulebook = current_rulebook(repo_dir)
            problems += map(str, (*rulebook.faults, *stray_files(paths_nearby(repo_dir))))
            check.show(read_one_issue(source, say) if files else issue, rulebook, edited)
        except (BadInput, OSError, UnicodeError) as error:
            problems.append(str(error))
        # Last, where a long reply cannot push them off the screen.
        if problems:
            screen.heading("Faults")
        for problem in problems:
            screen.line((problem, "red"))
        say(f"\nChecked at {datetime.now():%H:%M:%S}. Waiting for a file to be saved; Ctrl-C stops.")
