"""`firstreply check`: what the bot would say about one issue, and why."""

from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.authoring.misses import near_misses
from bot.authoring.names import paths_nearby, stray_files
from bot.authoring.watch import current_builtins, saves
from bot.cli.options import AsJson, ExtendsDir, Providers, RepoDir
from bot.cli.rulebooks import load_for, load_local, local_files, usable
from bot.cli.terminal import say, show
from bot.cli.views.issue import show_reading, show_reply, show_title, show_why
from bot.cli.views.screen import Screen
from bot.decide import with_lookups
from bot.explain import explain
from bot.facts import Facts, Lookup
from bot.history.fact_finder import FactFinder, unknown_reasons
from bot.history.one_issue import is_on_github, read_one_issue
from bot.history.result import json_line, result_of
from bot.matching.documents import nearest_id
from bot.matching.paths import RESPONSE_SUFFIX, id_of
from bot.matching.rulebook import Rulebook, with_own_files
from bot.model import BadInput, Issue
from bot.planning.issue_state import why_held_back
from bot.reading.report import Report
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
    providers: Providers = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Show what the bot would say about one issue, and why."""
    is_live = is_on_github(source)
    local_files(repo_dir, extends_dir)  # refuses a folder that is not there
    with closing(FactFinder(providers or (), repo_dir, online=is_live)) as finder:
        check = _Check(Screen(aside=as_json), finder, as_json, why)
        issue = read_one_issue(source, say)
        fetched = load_for(issue.repository, repo_dir, extends_dir) if is_live and issue.repository else None
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(check, source, issue, fetched, repo_dir, extends_dir)
            return
        rulebook = (
            usable(fetched, shared_given=bool(extends_dir)) if fetched else load_local(repo_dir, extends_dir)
        )
        for fault in stray_files(paths_nearby(repo_dir)):
            say(printable(f"warning: {fault}"))
        check.show(issue, rulebook)


@dataclass
class _Check:
    """Decides on an issue and prints the result. A lookup is fetched once, however often that is done."""

    screen: Screen
    finder: FactFinder
    as_json: bool
    why: str | None
    known: dict[Lookup[Any], Any] = field(default_factory=dict)

    def show(self, issue: Issue, rulebook: Rulebook, edited: Collection[str] = ()) -> None:
        if self.why is not None and self.why not in rulebook.responses:
            if any(id_of(fault.path) == self.why for fault in rulebook.faults):
                raise BadInput(f"--why {printable(self.why)}: its file is broken. Fix it first")
            fix = nearest_id(self.why, rulebook.responses)
            raise BadInput(f"--why: no response has the id {self.why[:80]!r}. {fix}")

        def fetch(wanted: Sequence[Lookup[Any]]) -> Facts:
            missing = [lookup for lookup in wanted if lookup not in self.known]
            self.known |= self.finder.fetch(missing, issue, rulebook) if missing else {}
            return {lookup: self.known[lookup] for lookup in wanted}

        report = Report(issue)
        decision, facts = with_lookups(report, rulebook, fetch)
        held_back = why_held_back(issue, decision, datetime.now(UTC), rulebook.settings.mode)
        if self.as_json:
            result = result_of(report, decision)
            show(json_line(issue, result, held_back=held_back))
        if self.why is not None:
            # A response that is switched off has asked for nothing yet.
            _, facts = with_lookups(report, rulebook, fetch, facts, also=rulebook.responses[self.why])
            show_title(self.screen, report)
            show_reading(self.screen, report)
            show_why(self.screen, explain(issue, rulebook, self.why, facts), rulebook.responses[self.why])
            return
        if not self.as_json:
            show_title(self.screen, report)
            show_reply(
                self.screen,
                report,
                rulebook,
                decision,
                near_misses(report, rulebook, decision, facts, edited),
            )
            if held_back:
                self.screen.line((f"The live bot would hold this back: {held_back}.", "yellow"))
        for reason in unknown_reasons(facts.values()):
            self.screen.line((f"Not looked up: {reason}.", "dim"))


def _watch(
    check: _Check,
    source: str,
    issue: Issue,
    fetched: Rulebook | None,
    repo_dir: Path,
    extends_dir: Path | None,
) -> None:
    """Checks again at each save. Bad input is shown and waited out."""
    # A pipe can be read only once, and GitHub is asked only once.
    files = [Path(source)] if source != "-" and Path(source).is_file() else []
    screen = check.screen
    edited: set[str] = set()
    for saved in saves([repo_dir, *filter(None, [extends_dir])], files):
        edited = {id_of(path) for path in saved if path.endswith(RESPONSE_SUFFIX)} or edited
        if screen.is_terminal and not check.as_json:
            screen.clear()
        elif saved and not check.as_json:
            screen.line("=" * 72)
        problems: list[str] = []
        try:
            own, shared = local_files(repo_dir, extends_dir)
            if fetched:
                own, shared = own or fetched.own_files, shared or fetched.shared_files
            rulebook = with_own_files(current_builtins(), own, shared, issue.repository if fetched else None)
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
