"""What the bot would have said on a past issue."""

from dataclasses import dataclass
from typing import Any

from bot.decide import decide
from bot.files import rulebook_from
from bot.history.comparison import Change, compare
from bot.history.recurring.sightings import ErrorOccurrence, sightings
from bot.matching.rulebook import Rulebook
from bot.model import Issue, Reply


@dataclass(frozen=True, slots=True)
class IssueResult:
    """`before` is the reply of the other version of the responses, where it differs."""

    reply: Reply
    before: Reply | None = None
    errors: tuple[ErrorOccurrence, ...] = ()

    @property
    def change(self) -> Change:
        return compare(self.before or self.reply, self.reply)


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
        errors = sightings(issue, reply) if self._with_errors else ()
        if reply == before == _NO_REPLY and not errors:
            return _SILENCE
        return IssueResult(reply, None if before == reply else before, errors)

    def __reduce__(self) -> tuple[Any, ...]:
        against = None if self._against is None else dict(self._against.own_files)
        return _rebuilt, (dict(self._rulebook.own_files), against, self._with_errors)


def _rebuilt(own: dict[str, str], against: dict[str, str] | None, with_errors: bool) -> Backtest:
    return Backtest(rulebook_from(own), None if against is None else rulebook_from(against), with_errors)
