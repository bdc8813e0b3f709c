"""`firstreply dry-run`: what the bot would have said on past issues."""

import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, ExtendsDir, Providers, RepoDir
from bot.cli.rulebooks import load_for, load_local, load_other, local_files, usable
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
from bot.history.backtest import Backtest, run_backtest
from bot.history.counts import DryRunCounts
from bot.history.fact_finder import FactFinder
from bot.history.recurring.groups import Grouper
from bot.history.result import json_line
from bot.history.sources.reader import Sources
from bot.matching.rulebook import Rulebook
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
    providers: Providers = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Show what the bot would have said on past issues. Never writes to GitHub."""
    sources = open_sources(names, since, state, limit, comments)
    counts, grouper, page = DryRunCounts(), Grouper(), None
    with ExitStack() as stack:
        finder, api = (
            stack.enter_context(closing(FactFinder(providers or (), repo_dir, online=each)))
            for each in (False, True)
        )
        if html:
            from bot.history.page.writer import PageWriter

            page = stack.enter_context(closing(PageWriter(html, sources=names, against=against)))
        rulebook, live = _rulebooks(sources, repo_dir, extends_dir)
        other = None if against is None else load_other(against, repo_dir, rulebook.shared_files)
        backtest = Backtest(rulebook, other, page is not None, live, finder)
        for issue, result in run_backtest(backtest, sources, api, workers, with_counter):
            if as_json:
                sys.stdout.write(json_line(issue, result, with_change=other is not None) + "\n")
            if page:
                page.add(issue, result)
            shown = issue if result.title == issue.title else replace(issue, title=result.title)
            counts.add(shown, result)
            if page:
                grouper.add(shown, result.errors)
        remarks = [*summary.remarks(counts), *sources.remarks()]
        if backtest.seeks_earlier and sources.is_partial:
            remarks.append("Earlier issues were sought only among those that were read.")
        if page:
            page.write(counts, grouper.groups()[:_GROUPS_ON_THE_PAGE], remarks)

    sys.stdout.flush()
    for line in summary.results(counts, against):
        (say if as_json else show)(line)
    for line in [summary.total(counts), *summary.shares(counts), *remarks]:
        say(line)
    if html:
        say(f"Wrote {printable(str(html))}.")
    if sources.broken:
        raise typer.Exit(2)


def _rulebooks(
    sources: Sources, repo_dir: Path, extends_dir: Path | None
) -> tuple[Rulebook, dict[str, Rulebook]]:
    """The rulebook for issues from files, and that of each repository that is read from GitHub."""
    local_files(repo_dir, extends_dir)  # refuses a folder that is not there
    live = {
        name: usable(load_for(name, repo_dir, extends_dir), shared_given=bool(extends_dir))
        for name in dict.fromkeys(sources.repositories.values())
    }
    return load_local(repo_dir, extends_dir) if sources.has_files else next(iter(live.values())), live
