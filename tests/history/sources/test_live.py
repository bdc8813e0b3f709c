from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.history.sources.api import HistoryApi
from bot.history.sources.cache import IssueCache
from bot.history.sources.live import LiveRepository
from bot.history.sources.records import Selection
from bot.model import BadInput
from bot.settings import ApiSettings

START = datetime(2020, 1, 1, tzinfo=UTC)


class Reader:
    def __init__(self, github, path):
        self.github, self.path = github, path
        self.said, self.slept = [], []
        self.sleep = self.slept.append

    def __call__(self, progress=lambda *_: None, **selection):
        self.github.calls.clear()
        settings = ApiSettings(api_url=self.github.url, token=self.github.personal_token())
        api = HistoryApi(settings, self.said.append, self.sleep)
        with closing(IssueCache(self.path)) as cache:
            live = LiveRepository("o/r", api, cache, Selection(**selection))
            live.fetch(progress)
            return list(live.issues())


@pytest.fixture
def read(github, tmp_path):
    return Reader(github, tmp_path / "cache.sqlite")


@pytest.fixture
def repo(github):
    return add_history(github, github.add_repository("o/r"), 350)


def add_history(github, repo, count):
    for n in range(1, count + 1):
        github.add_issue(
            repo, f"Issue {n}", state="closed" if n % 2 else "open", created_at=START + timedelta(hours=n)
        )
    return repo


def numbers(issues):
    return [issue.number for issue in issues]


def test_a_hundred_issues_a_request_and_no_pull_requests(github, repo, read):
    github.reporter.open_pull(repo, {"a": "b"})
    assert numbers(read()) == list(range(350, 0, -1))
    assert [call.method for call in github.calls] == ["GET"] * 4


def test_past_ten_thousand_issues(github, read):
    add_history(github, github.add_repository("o/r"), 10_150)
    assert len(read()) == 10_150


def test_the_next_run_asks_only_for_what_changed(github, repo, read):
    read()
    github.reporter.edit(repo.issues[3], title="Edited")
    github.reporter.open_issue(repo, "New", "")
    issues = read()
    assert (len(issues), issues[0].title, issues[-3].title) == (351, "New", "Edited")
    assert ["since" in call.query for call in github.calls] == [True]


def test_an_interrupted_run_resumes_and_misses_no_change(github, repo, read):
    def interrupt(what, done, total):
        if done >= 200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(interrupt)
    github.reporter.edit(repo.issues[300], title="Edited")
    issues = read()
    assert (numbers(issues), issues[50].title) == (list(range(350, 0, -1)), "Edited")
    assert len(github.calls) == 3


def test_a_limit_reads_no_further_than_it_must_and_can_be_raised(github, repo, read):
    assert numbers(read(limit=5))[:5] == [350, 349, 348, 347, 346]
    assert len(github.calls) == 1
    github.reporter.edit(repo.issues[1], title="An old one that changed is not among the newest")
    assert numbers(read(limit=101))[:101] == list(range(350, 249, -1))


def test_state_and_since(github, repo, read):
    assert numbers(read(state="open", since=START + timedelta(hours=346))) == [350, 348, 346]
    assert len(github.calls) == 1
    github.maintainer.close(repo.issues[348])
    assert numbers(read(state="open", since=START + timedelta(hours=346))) == [350, 346]
    assert len(read()) == 350


def test_comments_past_the_end_of_one_list(github, repo, read, monkeypatch):
    """GitHub's 300 pages, and the 100 that are read of one list, are scaled down to 3 and 2."""
    monkeypatch.setattr("tests.support.standin.routes.comments._MAX_LISTED", 300)
    monkeypatch.setattr("bot.history.sources.live._PAGES_OF_ONE_LIST", 2)
    for n in range(750):
        comment = github.reporter.comment(repo.issues[n % 350 + 1], str(n))
        comment.created_at = comment.updated_at = START + timedelta(days=30, minutes=n)
    bodies = [comment.body for issue in read(comments=True) for comment in issue.comments]
    assert sorted(map(int, bodies)) == list(range(750))


def test_comments_resume_and_reach_back_when_the_limit_is_raised(github, repo, read):
    def interrupt(what, done, total):
        if what == "Comments":
            raise KeyboardInterrupt

    for issue in repo.issues.values():
        comment = github.reporter.comment(issue, f"On {issue.number}")
        comment.created_at = comment.updated_at = issue.created_at
    assert read(comments=True, limit=1)[0].comments[0].body == "On 350"
    with pytest.raises(KeyboardInterrupt):
        read(interrupt, comments=True)
    assert [issue.comments[0].body for issue in read(comments=True)] == [f"On {n}" for n in range(350, 0, -1)]
    assert sum(call.path.endswith("comments") for call in github.calls) == 3


def test_comments_come_in_pages_too(github, repo, read):
    github.reporter.comment(repo.issues[349], "First")
    assert read()[1].comments is None
    github.maintainer.comment(repo.issues[349], "Second")
    assert [comment.body for comment in read(comments=True)[1].comments] == ["First", "Second"]
    github.reporter.comment(repo.issues[349], "Third")
    assert len(read(comments=True)[1].comments) == 3
    assert len(github.calls) == 2


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize("kind", ["primary", "secondary"])
def test_a_rate_limit_is_waited_out_with_a_message(github, repo, read, kind, status):
    def sleep(seconds):
        read.slept.append(seconds)
        getattr(github.limits, kind)(None, -5)

    read.sleep = sleep
    getattr(github.limits, kind)(None, 600, status=status)
    assert len(read()) == 350
    assert read.slept == [pytest.approx(600, abs=30)]
    assert "rate limit" in read.said[0]


@pytest.mark.parametrize("fault", ["error", "html", "drop"])
def test_a_short_outage_is_ridden_out(github, repo, read, fault):
    github.faults.add(fault, on="GET .*/issues$", times=2)
    assert len(read()) == 350
    assert read.slept == [1, 2]


def test_a_long_outage_is_named(github, repo, read):
    github.faults.add("error", on="GET .*/issues$", times=99)
    with pytest.raises(BadInput, match="is not answering"):
        read()


def test_a_damaged_cache_is_filled_again(repo, read):
    read.path.write_bytes(b"not a database" * 100)
    assert len(read()) == 350


def test_a_repository_that_was_empty_is_asked_again(github, read):
    repo = github.add_repository("o/r")
    assert read() == []
    github.reporter.open_issue(repo, "First", "")
    assert numbers(read()) == [1]
