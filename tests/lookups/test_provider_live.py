"""A provider's repository, from the App, the workflow and the commands."""

import json
import os
import subprocess
import sys
import tracemalloc

import pytest

from bot.github.auth import Token
from bot.lookups.provider.cache import Cache
from bot.lookups.provider.clone import find_clone
from bot.lookups.provider.probe import probe
from bot.lookups.provider.source import Unreadable
from tests.support.jobs import FILES, QUOTA, SETTINGS, Bot
from tests.support.providers import issue_with, make_provider, page, panic, publish, rejected
from tests.support.service import Process, settings_for

DISK = "docs/resources/disk.md"
RELEASES = {
    "v1.0.0": {
        DISK: page(),
        "disk/disk.go": "package disk\n\nfunc expandDisk(raw any) string {\n\treturn raw.(string)\n}\n",
        "go.mod": "module github.com/acme/terraform-provider-acme/v2\n",
    },
    "v1.1.0": {DISK: page("size")},
}
TOO_NEW = issue_with(rejected("size")).body


@pytest.fixture
def folder(tmp_path):
    return make_provider(tmp_path / "acme", RELEASES)


@pytest.fixture(params=["app", "workflow"])
def bot_on(request, github, session, app_bot):
    def bot_on(repository):
        if request.param == "app":
            return app_bot
        return Bot(github, Token(session, github.workflow_token(repository), base_url=github.url))

    return bot_on


def comments(issue):
    return "".join(comment.body for comment in issue.comments)


async def test_a_providers_own_repository_answers_with_no_setting(github, folder, bot_on):
    repository = publish(github, "acme/acme", folder)
    bot = bot_on(repository)
    assert "documented since acme 1.1.0" in comments(await bot.opened(repository, TOO_NEW))
    assert "/disk/disk.go#L4" in comments(await bot.opened(repository, panic()))


async def test_a_modules_repository_reads_the_providers_that_it_names(github, folder, bot_on):
    publish(github, "acme/acme", folder, installed=False)
    module = github.add_repository("team/terraform-acme-disks", {SETTINGS: "providers: acme/acme"})
    assert "since acme 1.1.0" in comments(await bot_on(module).opened(module, TOO_NEW))


async def test_the_cache_shows_a_private_provider_to_nobody_else(github, folder, app_bot):
    own = publish(github, "acme/acme", folder, private=True)
    other = github.add_repository("stranger/module", {SETTINGS: "providers: acme/acme"})
    assert comments(await app_bot.opened(own, TOO_NEW))
    issue = github.reporter.open_issue(other, "It fails", TOO_NEW)
    assert "does not exist, or is private" in await app_bot.writes_nothing(issue)


@pytest.mark.parametrize("fault", ["error", "drop", "secondary"])
async def test_a_failed_lookup_holds_back_no_other_finding(github, folder, app_bot, fault):
    publish(github, "acme/acme", folder, installed=False)
    module = github.add_repository("team/module", FILES | {SETTINGS: "providers: acme/acme"})
    github.faults.add(fault, on="provider-acme", times=9, seconds=0.001)
    issue = github.reporter.open_issue(module, "It fails", f"{TOO_NEW}\n```\n{QUOTA}\n```")
    outcome = await app_bot.handle(issue)
    assert outcome.findings == ("quota",)
    assert any(call.fault for call in github.calls)


async def test_after_an_outage_the_next_try_gives_the_first_reply(github, folder, app_bot):
    repository = publish(github, "acme/acme", folder)
    github.faults.add("error", on="contents/docs", rate=1)
    issue = github.reporter.open_issue(repository, "It fails", TOO_NEW)
    assert (await app_bot.handle(issue)).retry_after is not None
    assert not issue.comments
    github.faults.clear()
    assert (await app_bot.handle(issue)).findings == ("schema-added",)


def test_the_service_tries_a_lookup_again_by_itself(github, folder, tmp_path):
    repository = publish(github, "acme/acme", folder)
    github.faults.add("error", on="git/trees", times=2)
    with Process(settings_for(github, f"sqlite:///{tmp_path}/firstreply.db"), tmp_path / "log") as serve:
        issue = github.reporter.open_issue(repository, "It fails", TOO_NEW)
        github.deliver(issue.delivery, serve.webhook)
        assert "since acme 1.1.0" in github.wait_for(lambda: comments(issue))
    assert sum(bool(call.fault) for call in github.calls) == 2


async def test_the_probe_says_what_can_be_read_or_why_not(github, session, folder, tmp_path):
    api = Token(session, github.personal_token(), base_url=github.url).api()
    publish(github, "acme/acme", folder)
    publish(github, "acme/bare", make_provider(tmp_path / "bare", {"v1.0.0": {"README.md": ""}}))
    publish(github, "acme/odd", make_provider(tmp_path / "odd", {"v1.0.0": {DISK: "<html>"}}))
    github.add_repository("acme/terraform-provider-new")
    assert "1.1.0" in await probe(api, "acme/acme")
    for name, reason in {
        "bare": "no docs",
        "odd": "parsed",
        "new": "no release",
        "gone": "not exist",
    }.items():
        with pytest.raises(Unreadable, match=reason):
            await probe(api, f"acme/{name}")


def test_the_cache_stays_within_its_bound_and_keeps_what_is_in_use():
    cache = Cache(100_000)
    tracemalloc.start()
    for number in range(5000):
        text = f"{number}".ljust(2000)
        cache.put(("url", number), text, sys.getsizeof(text))
        assert cache.get(("url", 0))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 100_000
    assert ("url", 1) not in cache


def firstreply(*arguments, cwd, **environment):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)


@pytest.fixture
def issue_file(tmp_path):
    (tmp_path / "issue.md").write_text(f"It fails\n{TOO_NEW}")
    return tmp_path / "issue.md"


def test_check_reads_a_clone_and_shows_what_it_looked_up(tmp_path, folder, issue_file):
    bare = tmp_path / "bare.git"
    subprocess.run(["git", "clone", "-q", "--bare", folder, bare], check=True)
    why = firstreply("check", issue_file, f"--provider=acme/acme={bare}", "--why=schema-added", cwd=tmp_path)
    assert "the argument size in acme_disk" in why.stdout
    assert "1.1.0" in why.stdout
    assert "since acme 1.1.0" in firstreply("check", issue_file, "--json", cwd=folder).stdout
    without = firstreply("check", issue_file, cwd=tmp_path)
    assert "--provider" in without.stdout + without.stderr


def test_a_folder_that_is_no_whole_clone_is_refused(tmp_path, folder, issue_file):
    subprocess.run(["git", "clone", "-q", "--depth=1", folder.as_uri(), tmp_path / "shallow"], check=True)
    (folder / "inside").mkdir()
    for name, reason in {
        "shallow": "is shallow",
        "acme/inside": "no git clone",
        "gone": "no such folder",
    }.items():
        done = firstreply("check", issue_file, f"--provider=acme/acme={name}", cwd=tmp_path)
        assert (done.returncode, reason in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert find_clone(tmp_path / "shallow") is None


def test_a_dry_run_gives_each_issue_the_releases_of_its_day(tmp_path, folder, github):
    days = {1: "2024-01-02T12:00:00Z", 2: "2024-02-01T00:00:00Z"}
    issues = [
        {"number": n, "title": "It fails", "body": TOO_NEW, "created_at": day} for n, day in days.items()
    ]
    (tmp_path / "issues.json").write_text(json.dumps(issues))
    done = firstreply("dry-run", "issues.json", "--json", f"--provider=acme/acme={folder}", cwd=tmp_path)
    answered = {
        each["number"]: "schema-added" in str(each) for each in map(json.loads, done.stdout.splitlines())
    }
    assert answered == {1: False, 2: True}


def test_on_github_the_commands_use_the_api(tmp_path, folder, github):
    repository = publish(github, "acme/acme", folder)
    github.add_issue(repository, "It fails", TOO_NEW)
    environment = {
        "GITHUB_API_URL": github.url,
        "GITHUB_TOKEN": github.personal_token(),
        "XDG_CACHE_HOME": str(tmp_path),
    }
    for arguments in (["check", f"{repository.full_name}#1"], ["dry-run", repository.full_name]):
        done = firstreply(*arguments, "--json", cwd=tmp_path, **environment)
        assert "since acme 1.1.0" in done.stdout, done.stderr
