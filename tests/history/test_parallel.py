import pickle
from operator import attrgetter

import pytest

from bot.files import rulebook_from
from bot.history.backtest import Backtest
from bot.history.parallel import in_order
from bot.model import BadInput, Issue
from tests.support.history import JAMMED, RESPONSE


def issues(count):
    return (Issue(title="T", number=number) for number in range(count))


@pytest.mark.parametrize("count", [0, 1, 400, 401, 3000])
@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_input_order(count, workers):
    results = in_order(attrgetter("number"), issues(count), workers)
    assert [(issue.number, result) for issue, result in results] == [(n, n) for n in range(count)]


def test_the_input_is_read_only_a_little_ahead():
    source = issues(100_000)
    for issue, _ in in_order(attrgetter("number"), source, 2):
        if issue.number == 1000:
            break
    assert next(source).number < 3000


def test_what_was_read_before_a_failure_is_not_lost():
    def failing():
        yield from issues(1001)
        raise BadInput("gone")

    results = []
    with pytest.raises(BadInput):
        results.extend(in_order(attrgetter("number"), failing(), 2))
    assert len(results) == 1001


def test_the_work_survives_the_trip_to_a_worker_that_is_not_forked():
    backtest = Backtest(rulebook_from({".github/firstreply/jam.md": RESPONSE}), against=rulebook_from({}))
    result = pickle.loads(pickle.dumps(backtest))(Issue(title="T", body=JAMMED))
    assert result.change.gained == ("jam",)
