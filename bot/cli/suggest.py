"""`firstreply suggest`: errors that keep coming back and have no response."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, ExtendsDir, RepoDir
from bot.cli.rulebooks import load_local
from bot.cli.source_options import (
    Comments,
    Limit,
    Since,
    SourceNames,
    State,
    StateChoice,
    Workers,
    open_sources,
)
from bot.cli.terminal import say, show, with_counter
from bot.cli.views.groups import RECENT, as_json_line, as_lines, details_of
from bot.files import load_rulebook
from bot.history.backtest import Backtest
from bot.history.parallel import in_order
from bot.history.recurring.drafting import KeptIssues, id_for
from bot.history.recurring.groups import Group, Grouper
from bot.history.recurring.pattern import conditions_for
from bot.history.sources.reader import Sources
from bot.model import BadInput
from bot.text import counted, printable

_GROUPS_SHOWN = 20


def run(
    names: SourceNames,
    as_json: AsJson = False,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Groups to print.", show_default="20, or all as JSON"),
    ] = None,
    min_issues: Annotated[int, typer.Option(min=1, metavar="N", help="The fewest issues in a group.")] = 2,
    draft: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Start a response for group N.")
    ] = None,
    id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The id of that response.")] = None,
    since: Since = None,
    state: State = StateChoice.ALL,
    limit: Limit = None,
    comments: Comments = False,
    workers: Workers = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Find the errors that keep coming back and have no response."""
    if id is not None and draft is None:
        raise BadInput("--id names a draft. Add --draft N")
    sources = open_sources(names, since, state, limit, comments)
    backtest = Backtest(load_local(repo_dir, extends_dir), with_errors=True)
    grouper = Grouper()
    with closing(KeptIssues()) as kept:
        for issue, result in with_counter(in_order(backtest, sources, workers)):
            grouper.add(replace(issue, title=result.title), result.errors)
            if draft and result.errors:
                kept.keep(grouper.issues, issue)
        groups = grouper.groups(min_issues)
        if draft is None:
            _list(groups, grouper, sources, as_json, top or (None if as_json else _GROUPS_SHOWN))
        elif draft > len(groups):
            raise BadInput(
                f"--draft {draft}: found {counted(len(groups), 'group')}. Run without it to see them"
            )
        else:
            group = groups[draft - 1]
            _draft(group, id, kept, repo_dir, report=say if as_json else show)
            if as_json:
                show(as_json_line(details_of(group, grouper.latest, None)))
    if sources.broken:
        raise typer.Exit(2)


def _list(groups: list[Group], grouper: Grouper, sources: Sources, as_json: bool, top: int | None) -> None:
    shown = groups[:top]
    for rank, group in enumerate(shown, 1):
        details = details_of(group, grouper.latest, sources.comments_on if rank <= _GROUPS_SHOWN else None)
        show(as_json_line(details) if as_json else "\n".join(as_lines(rank, details)))
    found = counted(len(groups), "recurring error")
    more = f" Showing {len(shown)}; --top N shows more." if len(shown) < len(groups) else ""
    say(f"Read {counted(grouper.issues, 'issue')}: {found} with no response.{more}")
    if groups and grouper.latest:
        say(f"Recent means opened in the {RECENT.days} days to {grouper.latest.date()}, the source's last.")
    for remark in sources.remarks():
        say(remark)
    if groups:
        say("Add --draft N to start a response for group N.")


def _draft(
    group: Group, id: str | None, kept: KeptIssues, repo_dir: Path, report: Callable[[str], None]
) -> None:
    from bot.authoring.drafts import Seed
    from bot.authoring.start import draft_response

    id = id or id_for(group, taken=load_rulebook().responses)
    when = conditions_for(group.signatures)
    seed = Seed(group.signature, when, kept.exceptions_to(when, group))
    started = draft_response(repo_dir, id, seed, kept.examples_of(group))
    say(f"Drafted {id} for {counted(group.count, 'issue')} with: {group.signature}")
    for path in started.paths:
        report(printable(str(path)))
    for remark in dict.fromkeys(started.remarks):
        say(printable(remark))
    say(f"Write its title and body, then run `firstreply test {id}`.")
