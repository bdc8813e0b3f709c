"""`firstreply doctor` against the stand-in: each fault is named, with its fix."""

import os
import subprocess
import sys

import pytest

from bot.admin.doctor.checkup import check_up
from bot.admin.manifest import PLACEHOLDER_WEBHOOK_URL
from bot.service.catch_up import CatchUp
from bot.service.metrics import Metrics
from bot.store.database import open_database
from bot.store.parked_jobs import keep_as_failed
from bot.store.periodic_tasks import PeriodicTasks
from bot.store.queue import Partition, QueuedJob, queue_on
from tests.support.proposals import BAD_PATTERN, GOOD, PATTERN_LINE, RESPONSE_PATH, SETTINGS_PATH
from tests.support.providers import make_provider, page, publish
from tests.support.standin.world import private_key

DATABASE_URL = "sqlite:///firstreply.db"


@pytest.fixture(autouse=True)
def healthy(github, repo, tmp_path, monkeypatch):
    # Set for doctor to read. No test here lets a webhook go there.
    github.app.webhook_url = f"{github.web_url}/webhook"
    monkeypatch.chdir(tmp_path)
    for name, value in {**github.environment(), "DATABASE_URL": DATABASE_URL}.items():
        monkeypatch.setenv(name, value)


async def _found(level="fault"):
    return [f"{each.subject}: {each.text}" async for each in check_up() if each.level == level]


def _run():
    return subprocess.run(
        [sys.executable, "-m", "bot", "doctor"], env=os.environ, capture_output=True, text=True
    )


def test_a_healthy_installation_passes_and_nothing_is_written(github, contract, repo, tmp_path):
    github.maintainer.push(repo, GOOD)

    done = _run()

    assert (done.returncode, done.stderr) == (0, "No faults.\n")
    assert f"ok     {repo.full_name}: live" in done.stdout
    assert github.writes == [] and list(tmp_path.iterdir()) == []


def test_a_missing_permission_and_a_broken_file_are_named(github, repo):
    github.app.permissions["issues"] = "read"
    github.maintainer.push(repo, {**BAD_PATTERN, SETTINGS_PATH: 'mode: live\n"\\e[2Jmod": off\n'})

    done = _run()

    assert done.returncode == 1
    assert "fault  permissions: the App lacks issues: write" in done.stdout
    assert f"fault  {repo.full_name}: {RESPONSE_PATH}:{PATTERN_LINE}: " in done.stdout
    assert f"fault  {repo.full_name}: {SETTINGS_PATH}:2: " in done.stdout
    assert "\x1b" not in done.stdout


def test_a_wrong_key_is_named_and_not_shown(monkeypatch):
    monkeypatch.setenv("GITHUB_PRIVATE_KEY", private_key("another"))

    done = _run()

    assert done.returncode == 1
    assert "fault  key: GitHub rejects the private key" in done.stdout
    assert "GITHUB_PRIVATE_KEY" in done.stdout and "BEGIN" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "value", "start"),
    [
        ("GITHUB_WEBHOOK_SECRET", "", "settings: GITHUB_WEBHOOK_SECRET is not set"),
        ("GITHUB_PRIVATE_KEY", "nonsense", "settings: GITHUB_PRIVATE_KEY does not give"),
        ("DATABASE_URL", "mysql://x", "settings: DATABASE_URL is not"),
        ("DATABASE_URL", "sqlite:///no/such.db", "database: no/such.db cannot be made"),
        ("GITHUB_APP_ID", "7", "key: http://127.0.0.1"),
    ],
)
async def test_a_bad_setting_is_one_fault(monkeypatch, name, value, start):
    monkeypatch.setenv(name, value)

    [fault] = await _found()

    assert fault.startswith(start)


async def test_a_broken_database_hides_no_other_check(github, tmp_path):
    (tmp_path / "firstreply.db").write_text("This is not a database. " * 20)
    github.app.events.remove("issue_comment")
    github.app.webhook_url = PLACEHOLDER_WEBHOOK_URL

    database, events, webhook = await _found()

    assert database.startswith("database: DATABASE_URL cannot be used")
    assert events.startswith("events: the App is not sent issue_comment")
    assert webhook.startswith("webhook: it has no address yet")


async def test_each_installation_is_judged_alone(github, repo):
    del repo.installation.permissions["checks"]
    github.add_repository("paused/provider").installation.suspended = True
    github.add_repository("careful/provider", {SETTINGS_PATH: "mode: shadow"})

    unaccepted, suspended = await _found()

    assert unaccepted.startswith("example: the installation lacks checks: write. An owner must accept")
    assert suspended.startswith("paused: the installation is suspended")
    assert any(note.startswith("careful/provider: mode is shadow") for note in await _found("note"))


async def test_an_app_that_is_installed_nowhere_gets_its_link(github):
    github.installations.clear()

    [fault] = await _found()

    assert fault.endswith("/apps/firstreply/installations/new")


async def test_files_that_cannot_be_fetched_do_not_pass_for_none(github, repo):
    github.faults.add("error", on="/contents/", rate=1)

    [fault] = await _found()

    assert fault.startswith(f"{repo.full_name}: cannot be checked")


async def test_a_failed_delivery_is_a_fault_until_it_is_taken_up(github, repo, app):
    url, github.app.webhook_url = github.app.webhook_url, None
    missed, redelivered = (github.reporter.open_issue(repo, "Title") for _ in range(2))
    github.record_attempt(redelivered.delivery, 502)
    github.record_attempt(redelivered.delivery, 202, redelivery=True)
    github.record_attempt(github.maintainer.label(redelivered, "bug"), 0)
    github.record_attempt(missed.delivery, 401)
    github.app.webhook_url = url

    [fault] = await _found()
    async with open_database(DATABASE_URL) as database:
        tasks = PeriodicTasks(database)
        await CatchUp(app.own_api, queue_on(database), tasks, metrics=Metrics(), dry_run=False).run()

    assert fault.startswith("deliveries: 1 delivery failed") and "GITHUB_WEBHOOK_SECRET" in fault
    assert await _found() == []


async def test_a_failed_job_points_to_retry():
    entry = QueuedJob(partition=Partition(1, 1, False), lock="1#7", payload="{}", received_at=0)
    async with open_database(DATABASE_URL) as database:
        await database.run(keep_as_failed(entry, "o/r#7", "gave up"))

    [fault] = await _found()

    assert fault.startswith("jobs: 1 job failed, the last o/r#7: gave up") and "firstreply retry" in fault


async def test_shared_files_are_named_and_so_is_the_layer_of_a_fault(github, repo):
    github.maintainer.push(repo, {SETTINGS_PATH: "extends: example/shared"})
    [missing] = await _found()
    shared = github.add_repository("example/shared", GOOD)
    fine = await _found("ok")
    github.maintainer.push(shared, BAD_PATTERN)
    [broken] = [fault for fault in await _found() if fault.startswith(repo.full_name)]
    github.faults.add("error", on="example/shared/contents", status=403, rate=1)
    [forbidden] = [fault for fault in await _found() if fault.startswith(repo.full_name)]

    assert f"{SETTINGS_PATH}:1: the files of example/shared cannot be read: it does not exist" in missing
    assert missing.endswith("Nothing is written here until then.")
    assert any("it extends example/shared, which has 1 response file" in line for line in fine)
    assert f"example/shared:{RESPONSE_PATH}:{PATTERN_LINE}: " in broken
    assert broken.endswith("That response is silent until then.")
    assert "the files of example/shared cannot be read" in forbidden and "403" in forbidden


async def test_a_setting_that_names_no_response_is_a_fault_that_silences_nothing(github, repo):
    github.maintainer.push(repo, {SETTINGS_PATH: "disable: [azure-ssh-key]"})

    [fault] = await _found()

    assert "`azure-ssh-key` in `disable` names no response" in fault and "until then" not in fault


async def test_it_says_which_providers_it_can_read(github, repo, tmp_path):
    folder = make_provider(
        tmp_path / "widget", {"v1.2.0": {"docs/resources/box.md": page("size", type="widget_box")}}
    )
    publish(github, "acme/widget", folder, installed=False)
    github.maintainer.push(repo, {SETTINGS_PATH: "providers: [acme/widget, acme/absent]"})

    [fault] = await _found()

    assert fault.startswith(f"{repo.full_name}: the provider acme/absent cannot be read")
    assert any("acme/widget can be read: its newest release, 1.2.0" in line for line in await _found("ok"))
    assert any("the provider example/example cannot be read" in line for line in await _found("note"))
