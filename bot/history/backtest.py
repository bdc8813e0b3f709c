"""Works out what the bot would have said on past issues."""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import IO, Any

from bot.decide import Decision, with_lookups
from bot.facts import NO_FACTS, Facts, Lookup, Unknown
from bot.files import rulebook_from
from bot.history.fact_finder import FactFinder
from bot.history.parallel import Task, from_tuple, in_order, run_in_order, to_tuple
from bot.history.recurring.groups import occurrences
from bot.history.result import IssueResult, facts_of, result_of
from bot.history.sources.reader import Sources
from bot.lookups.earlier_index import EarlierIndex, index_entry
from bot.matching.matchers.earlier import EarlierIssues
from bot.matching.rulebook import Rulebook
from bot.model import BadInput, Issue
from bot.reading.report import Report

# Shows progress as the issues go by.
ShowProgress = Callable[[Iterable[Issue]], Iterable[Issue]]
_EARLIER_MATCHERS = ("matcher: reported-before", "matcher: fixed-since")
_SPOOLED_AT_ONCE = 200
_LEFT_FOR_THE_API = Unknown("it is asked of the API later")


@dataclass(frozen=True)
class Backtest:
    """The work for one issue. It can be sent to another process, which builds the rulebooks anew.

    `live` has the rulebook of each repository that is read from GitHub, and `rulebook` serves the rest.
    `against` is another version to compare with. `with_errors` keeps the errors, for grouping.
    """

    rulebook: Rulebook
    against: Rulebook | None = None
    with_errors: bool = False
    live: Mapping[str, Rulebook] = field(default_factory=dict)
    finder: FactFinder = field(default_factory=FactFinder)

    @cached_property
    def seeks_earlier(self) -> bool:
        """Whether any response that is on asks for earlier issues."""
        rulebooks = filter(None, [self.rulebook, self.against, *self.live.values()])
        return any(map(_asks_for_earlier_issues, rulebooks))

    def __call__(
        self, issue: Issue, earlier: Facts | None = None, api: FactFinder | None = None
    ) -> IssueResult:
        """The result with these `earlier` issues. With None it assumes that there are none, and says so.

        The lookups of a live issue are left for a call with the `api`, so that one process caches them all.
        """
        report = Report(issue)
        entry = index_entry(report) if self.seeks_earlier and earlier is None else None
        # Most issues have no earlier twin, so this spares them a second evaluation.
        known: Facts = (
            {EarlierIssues(each): () for each in entry.signatures} if entry else earlier or NO_FACTS
        )
        finder = api if issue.repository in self.live else self.finder

        def decide(rulebook: Rulebook) -> Decision:
            def fetch(wanted: Sequence[Lookup[Any]]) -> Facts:
                others = [lookup for lookup in wanted if not isinstance(lookup, EarlierIssues)]
                found = finder.fetch(others, issue, rulebook, as_opened=True) if finder and others else {}
                return dict.fromkeys(wanted, ()) | dict.fromkeys(others, _LEFT_FOR_THE_API) | {**found}

            return with_lookups(report, rulebook, fetch, known)[0]

        decision = decide(self.live.get(issue.repository or "", self.rulebook))
        other = decide(self.against) if self.against else decision
        result, reply = result_of(report, decision), decision.reply
        if not (entry or decision.results or self.against or self.with_errors):
            return result
        asked = {**facts_of(other), **facts_of(decision)}
        return result._replace(
            before=None if other is decision or other.reply == reply else other.reply,
            errors=occurrences(report, reply) if self.with_errors else (),
            entry=entry,
            earlier={lookup: answer for lookup, answer in asked.items() if isinstance(lookup, EarlierIssues)},
            needs_api=any(answer is _LEFT_FOR_THE_API for answer in asked.values()),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        live = {name: _files(rulebook) for name, rulebook in self.live.items()}
        against = self.against and _files(self.against)
        return _rebuilt, (_files(self.rulebook), against, self.with_errors, live, self.finder)


def run_backtest(
    backtest: Backtest, sources: Sources, api: FactFinder, workers: int | None, show_progress: ShowProgress
) -> Iterator[tuple[Issue, IssueResult]]:
    """Each issue with its final result, in input order."""
    if backtest.seeks_earlier:
        results = _with_earlier_issues(backtest, sources, workers, show_progress)
    else:
        results = in_order(backtest, show_progress(sources), workers)
    for issue, result in results:
        yield issue, backtest(issue, result.earlier, api) if result.needs_api else result


def _with_earlier_issues(
    backtest: Backtest, sources: Sources, workers: int | None, show_progress: ShowProgress
) -> Iterator[tuple[Issue, IssueResult]]:
    """Two passes, since an older issue may come later. The second redoes only the issues that have a twin."""
    failure = None
    with closing(EarlierIndex()) as index, tempfile.TemporaryFile() as spool:

        def add_candidate(issue: Issue) -> None:
            if entry := index_entry(Report(issue)):
                index.add(entry)

        batch = []
        try:
            for issue, result in in_order(
                backtest, show_progress(sources.selected(left_out=add_candidate)), workers
            ):
                if result.entry:
                    index.add(result.entry)
                batch.append((to_tuple(issue), result._replace(entry=None)))
                if len(batch) == _SPOOLED_AT_ONCE:
                    pickle.dump(batch, spool)
                    batch = []
        except BadInput as error:
            failure = error

        def tasks() -> Iterator[Task[IssueResult]]:
            for values, result in chain(_spooled(spool), batch):
                issue = from_tuple(values)
                found = {lookup: index.answer(lookup, issue) for lookup in result.earlier}
                yield Task(issue, (found,)) if any(found.values()) else Task(issue, done=result)

        yield from run_in_order(backtest, tasks(), workers)
    if failure:
        raise failure


def _asks_for_earlier_issues(rulebook: Rulebook) -> bool:
    enabled = (each for each in rulebook.responses.values() if rulebook.is_enabled(each.id))
    alternatives = [one for each in enabled for one in chain(each.when, each.unless, *each.flags.values())]
    alternatives += [inner for one in alternatives for inner in one.unless]
    return any(each.label in _EARLIER_MATCHERS for one in alternatives for each in one.conditions)


def _spooled(spool: IO[bytes]) -> Iterator[Any]:
    spool.seek(0)
    with suppress(EOFError):
        while True:
            yield from pickle.load(spool)


def _files(rulebook: Rulebook) -> tuple[Any, ...]:
    return rulebook.own_files, rulebook.shared_files


def _rebuilt(own: Any, against: Any, with_errors: bool, live: dict[str, Any], finder: FactFinder) -> Backtest:
    rulebooks = {name: rulebook_from(*files, repository=name) for name, files in live.items()}
    return Backtest(rulebook_from(*own), against and rulebook_from(*against), with_errors, rulebooks, finder)
