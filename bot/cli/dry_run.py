"""`firstreply dry-run`: what the bot would have said on past issues."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, ExtendsDir, RepoDir
from bot.cli.rulebooks import load_local, load_other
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
from bot.cli.views import summary
from bot.history.backtest import Backtest
from bot.history.parallel import in_order
from bot.history.recurring.groups import Grouper
from bot.history.result import json_line
from bot.history.tally import DryRunCounts
from bot.text import printable

_GROUPS_ON_THE_PAGE = 10


def run(
    names: SourceNames,
    as_json: AsJson = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report for the browser.")] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="DIR|REF", help="Compare with the responses in a folder, or at a git commit."),
    ] = None,
    since: Since = None,
    state: State = StateChoice.ALL,
    limit: Limit = None,
    comments: Comments = False,
    workers: Workers = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Show what the bot would have said on past issues. Never writes to GitHub."""
    sources = open_sources(names, since, state, limit, comments)
    rulebook = load_local(repo_dir, extends_dir)
    other = None if against is None else load_other(against, repo_dir, rulebook.shared_files)
    tally, grouper, page = DryRunCounts(), Grouper(), None
    with ExitStack() as stack:
        if html:
            from bot.history.page.writer import PageWriter

            page = stack.enter_context(closing(PageWriter(html, sources=names, against=against)))
        backtest = Backtest(rulebook, other, with_errors=page is not None)
        for issue, result in with_counter(in_order(backtest, sources, workers)):
            tally.add(issue, result)
            if as_json:
                sys.stdout.write(json_line(issue, result, with_change=other is not None) + "\n")
            if page:
                page.add(issue, result)
                grouper.add(issue, result.errors)
        remarks = [*summary.skipped(tally), *sources.remarks()]
        if page:
            page.write(tally, grouper.groups()[:_GROUPS_ON_THE_PAGE], remarks)

    for line in summary.results(tally, against):
        (say if as_json else show)(line)
    for line in [summary.total(tally), *remarks]:
        say(line)
    if html:
        say(f"Wrote {printable(str(html))}.")
    if sources.broken:
        raise typer.Exit(2)
