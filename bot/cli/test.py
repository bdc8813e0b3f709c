"""`firstreply test`: every fault in the responses, their examples and the settings."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fnmatch import filter as matching
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.audit import Audit, AuditResult, builtin_audit, own_audit
from bot.authoring.names import paths_nearby, stray_files
from bot.cli.options import RepoDir
from bot.cli.terminal import say, show
from bot.cli.views.screen import Screen
from bot.files import repository_files
from bot.matching.documents import nearest_id
from bot.matching.paths import RESPONSES_DIR, id_of
from bot.model import BadInput, Fault
from bot.text import counted, printable, table


def run(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Ids or globs.", show_default="every response"),
    ] = None,
    replies: Annotated[bool, typer.Option("--replies", help="Show the reply to each example too.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the responses, and test nothing.")] = False,
    repo_dir: RepoDir = Path(),
) -> None:
    """Check the settings, the responses and their examples. Exits 1 on a fault."""
    own, builtin = own_audit(repository_files(repo_dir)), builtin_audit()
    chosen = _chosen(names or ["*"], {*own.ids, *builtin.ids})
    if listing:
        _list(own, builtin, chosen)
        return

    report = _Printer(Screen(), repo_dir, replies)
    report.show_faults([*own.general_faults(), *stray_files(paths_nearby(repo_dir))])
    own_results = [own.result(id) for id in own.ids if id in chosen]
    builtin_results = [builtin.result(id) for id in builtin.ids if id in chosen]
    # Unless they are asked for, sound built-ins would only bury a repository's own few.
    for result in builtin_results:
        if result.faults or (result.id not in own.ids and (names or not own.ids)):
            report.show(result, builtin)
    for result in own_results:
        report.show(result, own)

    tested = [
        _totals(each, kind) for each, kind in ((own_results, "own"), (builtin_results, "built-in")) if each
    ]
    say(
        f"Tested {' and '.join(tested)}: {counted(report.faults, 'fault') if report.faults else 'no faults'}."
    )
    if not own.ids and not names:
        say(
            printable(
                f"There are no responses in {repo_dir / RESPONSES_DIR}. `firstreply new ID` starts one."
            )
        )
    if report.faults:
        raise typer.Exit(1)


class _Printer:
    def __init__(self, screen: Screen, repo_dir: Path, replies: bool) -> None:
        self.faults = 0
        self._screen, self._repo_dir, self._replies = screen, repo_dir, replies

    def show(self, result: AuditResult, audit: Audit) -> None:
        state = ("FAIL", "bold red") if result.faults else ("ok  ", "green")
        examples = f" ({counted(len(result.runs), 'example')})" if result.runs else ""
        self._screen.line(state, f" {result.id}", (examples, "dim"))
        self.show_faults(result.faults)
        for remark in result.remarks:
            self._screen.line(("     note: ", "yellow"), remark)
        for title, comment in audit.replies(result) if self._replies else ():
            self._screen.heading(f"On {title}")
            self._screen.comment(comment)
            self._screen.line()

    def show_faults(self, faults: Sequence[Fault]) -> None:
        """Prints each as `file:line: ...`, with a path that an editor can open from here."""
        self.faults += len(faults)
        for fault in faults:
            is_builtin = fault.path.startswith("responses/")
            self._screen.line(
                str(fault if is_builtin else replace(fault, path=str(self._repo_dir / fault.path)))
            )


def _chosen(names: Sequence[str], ids: Collection[str]) -> set[str]:
    """The ids that the arguments name. A response's file may stand for its id, as a shell completes it."""
    chosen: set[str] = set()
    for name in names:
        if not (found := matching(ids, id_of(name))):
            raise BadInput(f"no response has the id {name[:80]!r}. {nearest_id(id_of(name), ids)}")
        chosen.update(found)
    return chosen


def _totals(results: Sequence[AuditResult], kind: str) -> str:
    examples = sum(len(result.runs) for result in results)
    return f"{counted(len(results), f'{kind} response')} on {counted(examples, 'example')}"


def _list(own: Audit, builtin: Audit, chosen: Collection[str]) -> None:
    rulebook = own.rulebook
    rows = []
    for id in sorted(each for each in chosen if each in own.known_ids):
        response = rulebook.responses.get(id)
        is_changed = f"{RESPONSES_DIR}/{id}.md" in rulebook.own_files
        origin = "own" if id not in builtin.known_ids else "override" if is_changed else "built-in"
        if response is None or rulebook.settings_broken:
            state = "broken"
        elif not rulebook.is_enabled(id):
            state = "off"
        else:
            state = (
                "shadow"
                if rulebook.is_shadowed(id) and rulebook.settings.mode == "live"
                else rulebook.settings.mode
            )
        rows.append([id, origin, state, response.title if response else ""])
    for line in table(["id", "from", "state", "title"], rows):
        show(line)
