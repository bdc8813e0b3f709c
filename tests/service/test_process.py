"""The service as a process: signals, crashes, outages and neighbours."""

import resource
import signal
import time
from contextlib import ExitStack

import pytest

from tests.support.postgres import shared_postgres
from tests.support.service import KNOWN_CAUSE, NO_CAUSE, Process, is_answered, settings_for
from tests.support.storm import run_storm


@pytest.fixture
def launch(github, tmp_path):
    with ExitStack() as stack:
        logs = (tmp_path / f"{number}.log" for number in range(10))

        def launch(url, *arguments, fast=True):
            process = Process(settings_for(github, url), next(logs), *arguments, fast=fast)
            stack.push(process)
            return process.spawn()

        yield launch


def comments_sent(github):
    return sum(call.path.endswith("/comments") for call in github.writes)


def test_sigterm_lets_a_running_job_finish_and_exits_cleanly(launch, sqlite_url, github, repo):
    serve = launch(sqlite_url, "serve", fast=False).ready()
    github.api.latency = 0.05
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    assert github.deliver(issue.delivery, serve.webhook) == 202
    github.wait_for(lambda: any(call.installation for call in github.calls))
    serve.child.send_signal(signal.SIGTERM)
    assert serve.stop() == 0
    assert is_answered(issue)
    assert "Traceback" not in serve.log and '"stopped"' in serve.log


@pytest.mark.parametrize("how", ["kill", "stop"])
def test_a_write_in_flight_at_the_end_is_not_repeated(launch, database_url, github, repo, how):
    serve = launch(database_url).ready()
    github.faults.add("kept-hang", on="POST .*/comments$", seconds=60)
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    github.deliver(issue.delivery, serve.webhook)
    github.wait_for(lambda: issue.comments)
    getattr(serve, how)()
    serve.spawn().ready().wait_until_idle()
    assert is_answered(issue)
    assert comments_sent(github) == 1


def test_own_responses_work_in_the_process_and_a_broken_one_is_logged(launch, sqlite_url, github):
    own = "---\ntitle: Tags\ncertainty: certain\nwhen:\n  - prose: update the tags\n---\nIgnore the tags.\n"
    files = {".github/firstreply/tags.md": own, ".github/firstreply/broken.md": "---\n: [\n---\n"}
    serve = launch(sqlite_url).ready()
    issue = github.reporter.open_issue(github.add_repository(files=files), *NO_CAUSE)
    github.deliver(issue.delivery, serve.webhook)
    github.wait_for(lambda: is_answered(issue))
    assert "Ignore the tags." in issue.comments[0].body
    assert serve.stop() == 0
    assert ".github/firstreply/broken.md:" in serve.log


def test_a_port_in_use_is_named_in_one_line(sqlite_url, github, tmp_path):
    settings = settings_for(github, sqlite_url, PORT=github.url.rpartition(":")[2])
    serve = Process(settings, tmp_path / "serve.log", fast=False).spawn()
    assert serve.child.wait(60) == 2
    assert "change HOST or PORT" in serve.log and serve.log.count("\n") == 1


def test_a_second_process_on_sqlite_is_refused(launch, sqlite_url):
    launch(sqlite_url).ready()
    second = launch(sqlite_url, "worker", fast=False)
    assert second.child.wait(60) == 2
    assert "PostgreSQL" in second.log and second.log.count("\n") == 1


def test_processes_start_together_and_one_takes_over_from_a_frozen_one(launch, postgres_url, github, repo):
    processes = [launch(postgres_url, role) for role in ("serve", "worker", "worker")]
    serve, *workers = (process.ready() for process in processes)
    for worker in workers:
        worker.child.send_signal(signal.SIGSTOP)

    def freeze_after_planning(call):
        if call.path.endswith("/timeline"):
            github.faults.before = None
            serve.child.send_signal(signal.SIGSTOP)
            for worker in workers:
                worker.child.send_signal(signal.SIGCONT)

    github.faults.before = freeze_after_planning
    issue = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    github.deliver(issue.delivery, serve.webhook)
    github.wait_for(lambda: is_answered(issue))
    serve.child.send_signal(signal.SIGCONT)
    github.wait_for(lambda: '"event": "job ' in serve.log)
    serve.wait_until_idle()
    assert comments_sent(github) == 1


def check_outage(serve, github, repo, begin, end):
    begin()
    try:
        refused = github.reporter.open_issue(repo, *KNOWN_CAUSE)
        assert github.deliver(refused.delivery, serve.webhook) == 503
        assert serve.get("/healthz")[0] == 503
        assert serve.get("/metrics")[0] == 200
        time.sleep(0.5)
        assert not refused.comments
    finally:
        end()
    later = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    assert github.deliver(later.delivery, serve.webhook) == 202
    github.wait_for(lambda: is_answered(refused) and is_answered(later))
    status, body = serve.get("/healthz")
    assert status == 200, body
    assert "Traceback" not in serve.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process, which needs Linux")
def test_a_full_disk_gives_503_and_the_service_recovers(launch, sqlite_url, github, repo):
    serve = launch(sqlite_url).ready()

    def limit_files(size):
        resource.prlimit(serve.child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    check_outage(serve, github, repo, lambda: limit_files(0), lambda: limit_files(resource.RLIM_INFINITY))


def test_a_database_outage_gives_503_and_the_service_recovers(launch, postgres_url, github, repo):
    server = shared_postgres()
    serve = launch(postgres_url).ready()
    interrupted = github.reporter.open_issue(repo, *KNOWN_CAUSE)
    github.faults.add("slow", on="POST .*/comments$", seconds=0.5)
    github.deliver(interrupted.delivery, serve.webhook)
    github.wait_for(lambda: comments_sent(github))
    check_outage(serve, github, repo, server.stop, server.start)
    github.wait_for(lambda: is_answered(interrupted))


def test_kills_and_failing_calls_lose_and_double_nothing(database_url, tmp_path):
    result = run_storm(database_url, tmp_path, issues=120, kills=4, seed=1)
    assert (result.lost, result.posted_twice, result.unlabelled) == (0, 0, 0)
    assert result.failed_calls > result.calls / 10
