"""A repository's own files in the live service."""

import asyncio
import os
from contextlib import suppress
from random import Random

import psutil
import pytest

from bot.files import load_rulebook
from bot.github.errors import Refused, Transient
from bot.github.own_files import fetch_own_files
from bot.jobs import rulebooks
from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.sandbox.pool import SandboxPool
from bot.matching.paths import MAX_FILE_BYTES, MAX_FILES
from tests.support.jobs import FILES, NOTHING, QUOTA, SETTINGS, TIMEOUT, response, response_path


def downloads(github):
    return [call.path for call in github.calls if call.path.endswith((".md", ".yml"))]


async def test_two_installations_with_different_files_get_different_replies(github, repo, app_bot):
    files = {
        SETTINGS: "labels: {certain: [answered]}\nfooter: Our own footer.",
        response_path("quota"): response("widget quota", "Write to support."),
    }
    other = github.add_repository("other/repo", files=files, private=True)
    ours, theirs = await asyncio.gather(app_bot.opened(repo), app_bot.opened(other))
    assert ("Ask for more" in ours.comments[0].body, ours.labels) == (True, ["known-cause"])
    assert "Write to support." in theirs.comments[0].body and "Our own footer." in theirs.comments[0].body
    assert theirs.labels == ["answered"]


async def test_files_are_cached_and_then_only_what_changed_is_downloaded(github, repo, app_bot):
    app_bot.restart(fresh_seconds=60)
    await asyncio.gather(*(app_bot.opened(repo, NOTHING) for _ in range(5)))
    assert len(downloads(github)) == len(FILES)

    app_bot.restart()
    await app_bot.opened(repo, NOTHING)
    github.calls.clear()
    await app_bot.opened(repo, NOTHING)
    assert [call.status for call in github.calls] == [304, 304]

    changes = {
        response_path("quota"): response("widget", "Merged."),
        ".github/firstreply/quota.examples.yml": "",
    }
    github.maintainer.push(repo, changes)
    assert "Merged." in (await app_bot.opened(repo)).comments[0].body
    assert [path.rpartition("/")[2] for path in downloads(github)] == ["quota.md"]

    github.maintainer.push(repo, dict.fromkeys([*FILES, *changes]))
    assert (await app_bot.opened(repo, "Error: widget")).comments == []


@pytest.mark.parametrize("on", [r"contents/\.github$", "firstreply$", r"\.yml$"])
@pytest.mark.parametrize(("kind", "status"), [("error", 502), ("error", 403), ("html", 200), ("html", 404)])
async def test_a_failed_fetch_is_never_read_as_no_files(github, repo, app_bot, on, kind, status):
    github.maintainer.push(repo, {SETTINGS: "mode: off"})
    issue = github.reporter.open_issue(repo, "It fails", QUOTA)
    github.faults.add(kind, on=on, status=status)
    with pytest.raises(Transient):
        await app_bot.handle(issue)
    assert await app_bot.writes_nothing(issue) == "mode is off"


async def test_a_broken_response_silences_its_id_and_broken_settings_everything(github, repo, app_bot):
    told = []
    app_bot.restart(on_fault=lambda repository, fault: told.append((repository, fault.path)))
    github.maintainer.push(repo, {response_path("quota"): b"\xff\xfe\x00"})
    for _ in range(2):
        assert (await app_bot.opened(repo, f"{QUOTA}\n\n{TIMEOUT}")).labels == ["possible-cause"]
    assert told == [(repo.full_name, response_path("quota"))]
    github.maintainer.push(repo, {SETTINGS: "mood: live"})
    assert "broken" in await app_bot.writes_nothing(github.reporter.open_issue(repo, "It fails", TIMEOUT))


@pytest.mark.parametrize(
    ("files", "downloaded"),
    [
        ({response_path("big"): "x" * (MAX_FILE_BYTES + 1)}, 0),
        ({SETTINGS: "#" * (5 * 1024 * 1024)}, 0),
        ({response_path(f"r{n}"): response("a", str(n)) for n in range(MAX_FILES + 1)}, 0),
        ({response_path(f"r{n}"): response("a", str(n) + "x" * 60_000) for n in range(20)}, 0),
        ({SETTINGS: "mood: live".encode("utf-16"), ".github/firstreply/sub/a.md": "", ".github/a.md": ""}, 1),
    ],
)
async def test_limits_are_refused_before_downloading_as_on_disk(github, app, tmp_path, files, downloaded):
    repo = github.add_repository("other/repo", files=files)
    fetched = RulebookFiles(await fetch_own_files(app.api(repo.installation.id), repo.full_name)).load()
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert fetched.faults == load_rulebook(tmp_path).faults != ()
    assert len(downloads(github)) == downloaded


async def test_files_can_be_read_at_a_ref_and_a_pull_requests_never_reach_a_reply(github, repo, app, app_bot):
    proposed = response("widget quota", "From a stranger.")
    pull = github.person("stranger").open_pull(repo, {response_path("quota"): proposed}, fork=True)
    old_name = repo.full_name
    github.rename(repo, "renamed")
    files = await fetch_own_files(app.api(repo.installation.id), old_name, pull.pull.head_sha)
    assert files[response_path("quota")] == proposed.encode()
    assert "Ask for more" in (await app_bot.opened(repo)).comments[0].body


async def test_an_empty_repository_gets_the_built_ins(github, app):
    repo = github.add_repository("other/empty")
    assert await fetch_own_files(app.api(repo.installation.id), repo.full_name) == {}


def costly_files():
    """Within every limit on size, and minutes of work on a long issue."""
    conditions = "".join(f"  - text: '[ab]*a[ab]{{{count}}}[c-z]'\n" for count in range(300, 320))
    return {response_path(f"r{n}"): f"---\ntitle: T{n}\nwhen:\n{conditions}---\nText.\n" for n in range(20)}


async def test_costly_responses_are_cut_off_and_hold_up_no_other_repository(github, repo, app_bot):
    app_bot.restart(sandboxes=SandboxPool(seconds=1), fresh_seconds=60)
    hostile = github.add_repository(f"{repo.owner.login}/hostile", files=costly_files() | FILES)
    assert (await app_bot.opened(hostile)).comments
    stuck = asyncio.create_task(app_bot.opened(hostile, "".join(Random(0).choices("ab", k=65_000))))
    assert (await app_bot.opened(repo)).labels == ["known-cause"]
    assert not stuck.done()
    with pytest.raises(Refused, match="need over 1 s"):
        await stuck
    assert (await app_bot.opened(hostile)).comments


def cell_processes():
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "bot.jobs.sandbox.child" in child.cmdline():
                found.append((child, child.environ()))
    return found


async def test_own_responses_run_without_credentials_and_outlast_a_killed_process(github, repo, app_bot):
    await app_bot.opened(repo)
    processes, environments = zip(*cell_processes(), strict=True)
    assert "PYTEST_CURRENT_TEST" in os.environ
    assert len(processes) > 1 and not any("PYTEST_CURRENT_TEST" in each for each in environments)
    for process in reversed(processes):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes[:1], 10)
    assert (await app_bot.opened(repo)).labels == ["known-cause"]


async def test_many_repositories_share_a_few_processes_and_each_keeps_its_own_words(github, app_bot):
    repos = [
        github.add_repository(f"o{n}/r", files={response_path("mine"): response("widget", f"Words of {n}.")})
        for n in range(12)
    ]
    for _ in range(2):
        issues = await asyncio.gather(*map(app_bot.opened, repos))
        assert all(f"Words of {n}." in issue.comments[0].body for n, issue in enumerate(issues))


async def test_the_cache_is_bounded(github, repo, app_bot, monkeypatch):
    monkeypatch.setattr(rulebooks, "_MAX_REPOSITORIES", 1)
    app_bot.restart(fresh_seconds=60)
    for each in (repo, github.add_repository("other/repo"), repo):
        await app_bot.opened(each, NOTHING)
    assert len(downloads(github)) == 2 * len(FILES)
