"""`firstreply setup` as a process, driven from Chromium or by plain HTTP, against the stand-in."""

import html
import json
import os
import re
import stat
import subprocess
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import sync_playwright

from bot.admin.manifest import AppOptions, api_url_of, webhook_url_of
from bot.model import BadInput
from bot.settings import load_service_settings, read_environment
from tests.support.programs import require
from tests.support.standin.server import StandIn


@pytest.fixture
def setup(tmp_path):
    """Starts the command in an empty folder, and gives the process and its page's address."""
    with ExitStack() as stack:

        def start(*options, answer="", **environment):
            process = subprocess.Popen(
                [sys.executable, "-m", "bot", "setup", "--no-browser", *options],
                cwd=tmp_path,
                env={"PATH": os.environ["PATH"], **environment},
                text=True,
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            process.stdin.write(answer)
            process.stdin.close()
            found = re.search(r"http://\S+", process.stdout.readline())
            return process, found and found[0]

        yield start


@pytest.fixture
def page():
    chromium = require("chromium", "chromium-browser", "google-chrome", install="install Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


def _get(url, **headers):
    try:
        with urlopen(Request(url, headers=headers)) as answer:
            return answer.status, answer.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def _approved(github, url):
    """The address that GitHub sends the browser back to."""
    text = _get(url)[1]
    manifest = json.loads(html.unescape(re.search('name="manifest" value="(.*?)"', text)[1]))
    github.manifests["code"] = ("maintainer", manifest)
    state = re.search('state=([^"]+)', text)[1]
    return f"{manifest['redirect_url']}?code=code&state={state}"


def _saved(path):
    return load_service_settings(read_environment(path))


def test_the_manifest_flow_in_chromium(github, contract, setup, page, tmp_path):
    process, url = setup(GITHUB_API_URL=github.url)

    page.goto(url)
    page.get_by_label("Webhook address").fill(github.web_url)
    page.get_by_label("Organisation").fill("example")
    page.get_by_role("button", name="Register").click()
    page.get_by_label("GitHub App name").fill("Example replies")
    page.get_by_role("button", name="Create GitHub App").click()
    link = page.get_by_role("link", name="Install the App").get_attribute("href")

    app, settings = github.apps[-1], _saved(tmp_path / ".env")
    assert process.wait(20) == 0
    assert link == f"{github.web_url}/apps/example-replies/installations/new"
    assert (app.owner.login, app.webhook_url) == ("example", f"{github.web_url}/webhook")
    assert app.permissions == {
        "issues": "write",
        "checks": "write",
        "contents": "read",
        "pull_requests": "read",
        "metadata": "read",
    }
    assert sorted(app.events) == ["check_run", "check_suite", "issue_comment", "issues", "pull_request"]
    assert (settings.app.app_id, settings.app.private_key) == (str(app.id), app.private_key)
    assert settings.webhook_secret == app.webhook_secret
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    output = process.stdout.read() + process.stderr.read() + page.content()
    assert link in output
    assert app.webhook_secret not in output and "PRIVATE KEY" not in output


def test_enterprise_server_with_no_webhook_yet(setup, tmp_path):
    with StandIn(prefix="/api/v3") as github:
        process, url = setup("--github-url", github.web_url, "--org", "example")

        assert f'action="{github.web_url}/organizations/example/settings/apps/new?state=' in _get(url)[1]
        assert _get(_approved(github, url))[0] == 200

    settings = _saved(tmp_path / ".env")
    assert process.wait(20) == 0
    assert (settings.app.api_url, settings.webhook_secret) == (github.url, github.apps[-1].webhook_secret)


def test_only_this_runs_state_and_a_good_code_save_anything(github, setup, tmp_path):
    process, url = setup(GITHUB_API_URL=github.url)
    callback = _approved(github, url)

    for query in ("code=code", "code=code&state=", "code=code&state=wrong", "code=code&state=%C3%A9"):
        assert _get(f"{url}callback?{query}")[0] == 400
    assert _get(url, Host="elsewhere.example")[0] == 403
    assert github.calls == []
    assert _get(callback.replace("code=code", "code=spent"))[0] == 400
    github.faults.add("error")
    assert _get(callback)[0] == 502
    assert list(tmp_path.iterdir()) == []

    assert _get(callback)[0] == 200
    assert process.wait(20) == 0


@pytest.mark.parametrize("answer", ["", "n\n"])
def test_an_existing_file_is_left_without_a_yes(github, setup, tmp_path, answer):
    (tmp_path / ".env").write_text("GITHUB_APP_ID=1\n")

    process, url = setup(answer=answer, GITHUB_API_URL=github.url)

    assert (url, process.wait(20)) == (None, 2)
    assert "--force" in process.stderr.read()
    assert (tmp_path / ".env").read_text() == "GITHUB_APP_ID=1\n"


def test_a_yes_replaces_the_credentials_alone(github, setup, tmp_path):
    path = tmp_path / ".env"
    path.write_text('# mine\nPORT=9000\nGITHUB_APP_ID=1\nGITHUB_PRIVATE_KEY="old\nkey"\nHOST=::1')
    process, url = setup(answer="y\n", GITHUB_API_URL=github.url)

    _get(_approved(github, url))

    assert process.wait(20) == 0
    assert path.read_text().startswith(f"# mine\nPORT=9000\nHOST=::1\nGITHUB_APP_ID={github.apps[-1].id}\n")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_key(github, setup, tmp_path):
    process, url = setup(GITHUB_API_URL=github.url)
    (tmp_path / ".env").write_text("GITHUB_APP_ID=1\n")

    _get(_approved(github, url))

    app = github.apps[-1]
    assert process.wait(20) == 0
    assert (tmp_path / ".env").read_text() == "GITHUB_APP_ID=1\n"
    assert _saved(tmp_path / f".env.{app.id}").app.private_key == app.private_key


@pytest.mark.parametrize(
    ("given", "api", "web"),
    [
        ("https://github.com/", "https://api.github.com", "https://github.com"),
        ("git.example.org", "https://git.example.org/api/v3", "https://git.example.org"),
        ("https://api.example.org/api/v3", "https://api.example.org/api/v3", "https://api.example.org"),
        ("https://example.ghe.com", "https://api.example.ghe.com", "https://example.ghe.com"),
    ],
)
def test_each_kind_of_github_has_its_api_and_its_form(given, api, web):
    assert api_url_of(given) == api
    assert AppOptions(api_url=api, name="n").form_url == f"{web}/settings/apps/new"


@pytest.mark.parametrize(
    "url", ["http://localhost:8080/webhook", "ftp://example.org", "two words", "http://["]
)
def test_a_webhook_address_that_cannot_work_is_refused(url):
    with pytest.raises(BadInput, match="--webhook-url"):
        webhook_url_of(url, "https://api.github.com")
