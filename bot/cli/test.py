"""`firstreply test`: every fault in the responses, their examples and the settings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fnmatch import filter as matching
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.audit import Audit, AuditResult, own_audit
from bot.authoring.names import paths_nearby, stray_files
from bot.cli.options import ExtendsDir, RepoDir
from bot.cli.rulebooks import local_files, require_extends
from bot.cli.terminal import say, show
from bot.cli.views.screen import Screen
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
    extends_dir: ExtendsDir = None,
) -> None:
    """Check the settings, the responses and their examples. Exits 1 on a fault."""
    own = own_audit(*local_files(repo_dir, extends_dir))
    if extends_dir:
        require_extends(own.rulebook)
    layers = _layers(own)
    chosen = _chosen(names or ["*"], {id for audit in layers.values() for id in audit.ids})
    if listing:
        _list(layers, chosen)
        return

    report = _Printer(Screen(), repo_dir, extends_dir, replies)
    report.show_faults([*own.general_faults(), *stray_files(paths_nearby(repo_dir))])
    tested: list[str] = []
    for origin, audit in layers.items():
        results = [audit.result(id) for id in audit.ids if id in chosen]
        for result in results:
            # Unless they are asked for, sound inherited responses would only bury a repository's own few.
            if audit is own or result.faults or (result.id not in own.ids and (names or not own.ids)):
                report.show(result, audit)
        tested = [_totals(results, origin), *tested] if results else tested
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
    def __init__(self, screen: Screen, repo_dir: Path, extends_dir: Path | None, replies: bool) -> None:
        self.faults = 0
        self._extends_dir = extends_dir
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
            shared, _, path = fault.path.rpartition(":.github/")
            if shared:
                fault = replace(fault, path=f"{self._extends_dir}/.github/{path}")
            elif not path.startswith("responses/"):
                fault = replace(fault, path=str(self._repo_dir / path))
            self._screen.line(str(fault))


def _layers(own: Audit) -> dict[str, Audit]:
    """The audit of each layer of files by its name, the built-ins first."""
    assert own.base
    if own.base.base:
        return {"built-in": own.base.base, "shared": own.base, "own": own}
    return {"built-in": own.base, "own": own}


def _chosen(names: Sequence[str], ids: Collection[str]) -> set[str]:
    """The ids that the arguments name. A response's file may stand for its id, as a shell completes it."""
    chosen: set[str] = set()
    for name in names:
        if not (found := matching(ids, id_of(name))):
            raise BadInput(f"no response has the id {name[:80]!r}. {nearest_id(id_of(name), ids)}")
        chosen.update(found)
    return chosen


def _totals(results: Sequence[AuditResult], origin: str) -> str:
    examples = sum(len(result.runs) for result in results)
    return f"{counted(len(results), f'{origin} response')} on {counted(examples, 'example')}"


def _list(layers: Mapping[str, Audit], chosen: Collection[str]) -> None:
    rulebook = layers["own"].rulebook
    rows = []
    for id in sorted(each for each in chosen if each in layers["own"].known_ids):
        response = rulebook.responses.get(id)
        origins = [name for name, audit in layers.items() if id in audit.response_paths]
        origin = origins[0] if len(origins) == 1 else "override"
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
        rows.append([id, origin, state, *((response.kind, response.title) if response else ("", ""))])
    for line in table(["id", "from", "state", "kind", "title"], rows):
        show(line)
