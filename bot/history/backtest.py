"""What the bot would have said on a past issue."""

from typing import Any

from bot.decide import decide
from bot.files import rulebook_from
from bot.history.recurring.groups import occurrences
from bot.history.result import IssueResult
from bot.matching.rulebook import Rulebook
from bot.model import Issue, Reply
from bot.reading.report import Report

_NO_REPLY = Reply()
# Most issues get this one value, which a batch of results then carries between processes once.
_SILENCE = IssueResult(_NO_REPLY)


class Backtest:
    """The work for one issue. It can be sent to another process, which builds the rulebooks anew."""

    def __init__(
        self, rulebook: Rulebook, against: Rulebook | None = None, with_errors: bool = False
    ) -> None:
        self._rulebook = rulebook
        self._against = against
        self._with_errors = with_errors

    def __call__(self, issue: Issue) -> IssueResult:
        reply = decide(issue, self._rulebook)
        before = reply if self._against is None else decide(issue, self._against)
        errors = occurrences(Report(issue), reply) if self._with_errors else ()
        if reply == before == _NO_REPLY and not errors:
            return _SILENCE
        return IssueResult(reply, None if before == reply else before, errors)

    def __reduce__(self) -> tuple[Any, ...]:
        against = None if self._against is None else _files(self._against)
        return _rebuilt, (_files(self._rulebook), against, self._with_errors)


def _files(rulebook: Rulebook) -> tuple[Any, ...]:
    return rulebook.own_files, rulebook.shared_files


def _rebuilt(own: Any, against: Any, with_errors: bool) -> Backtest:
    return Backtest(rulebook_from(*own), None if against is None else rulebook_from(*against), with_errors)
