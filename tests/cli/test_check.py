import json
import os
import pty
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Queue

import pytest

from tests.support.authoring import JAMMED, RESPONSE, SETTINGS, WIDGET, write
from tests.support.history import firstreply, json_lines
from tests.support.standin.server import StandIn

ISSUE = f"Stuck\nIt broke.\n\n{JAMMED}\n"
COMMAND = [sys.executable, "-m", "bot", "check"]


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {RESPONSE: WIDGET, "issue.txt": ISSUE})


def test_a_finding_comes_with_its_evidence_its_labels_and_the_comment_that_json_gives(folder):
    done = firstreply(folder, "check", "issue.txt")
    [line] = json_lines(firstreply(folder, "check", "-", "--json", stdin=ISSUE))
    assert (done.returncode, done.stderr) == (0, "")
    assert "  widget (certain, case jammed)\n    line 3: widget w-1 is jammed\n" in done.stdout
    assert f"Reply\n{line['comment']}\n\nLabels: known-cause\n" in done.stdout
    assert "Near misses" not in done.stdout


def test_an_issue_is_read_from_its_url(folder):
    with StandIn() as github:
        github.add_issue(github.add_repository("o/r"), "Stuck", JAMMED)
        done = firstreply(folder, "check", "o/r#1", "--json", env={"GITHUB_API_URL": github.url})
        assert github.writes == []
    assert [finding["id"] for finding in json_lines(done)[0]["findings"]] == ["widget"]


@pytest.mark.parametrize(
    ("issue", "settings", "expected"),
    [
        (
            "Hello\n│ Error: it is\n│ wrapped",
            "",
            ["line 1: Error: it is wrapped", "No reply: no known cause."],
        ),
        (
            "Stiff\nError: widget is stiff",
            "",
            [f"widget: `version` is unknown: the issue gives no version of aws ({RESPONSE}:7)"],
        ),
        (
            f"Jammed on purpose\n{JAMMED}",
            "",
            [f"widget: unless `prose` ({RESPONSE}:11)\n    title: on purpose"],
        ),
        (
            f"I already tried oil\n{JAMMED}",
            "",
            ["widget: the reporter has tried the remedy\n    title: I already"],
        ),
        (f"Feature request: oil\n{JAMMED}", "", ["No reply: the issue is a feature request."]),
        (ISSUE, "disable: [widget]", ["widget: matches, but `disable` names it", "No reply"]),
        (ISSUE, "mode: off", ["No reply: mode is off."]),
        (ISSUE, "mode: shadow", ["so it is not posted"]),
        (
            ISSUE,
            "shadow: [widget]",
            ["No reply: widget matches, but the settings only try it out (shadow).", "needs oil"],
        ),
    ],
)
def test_silence_has_a_reason(folder, issue, settings, expected):
    done = firstreply(write(folder, {SETTINGS: settings}), "check", "-", stdin=issue)
    assert done.returncode == 0
    assert [words for words in expected if words not in done.stdout] == []


def test_why_shows_what_held_failed_and_was_unknown(folder):
    done = firstreply(folder, "check", "-", "--why", "widget", stdin="Stiff\nError: widget is stiff")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    start = lines.index(f"when, case old ({RESPONSE}:7)")
    assert lines[start + 1 : start + 4] == [
        "held error: widget is stiff",
        "line 1: widget is stiff",
        "unknown version: aws < 5.0",
    ]
    assert "failed prose: on purpose" in lines
    assert lines[-1] == "widget: silent: no alternative holds"


def test_why_names_the_file_that_each_alternative_of_an_override_is_in(folder):
    id = "azure-ssh-key-ed25519"
    write(folder, {f".github/firstreply/{id}.md": "---\nunless:\n  - prose: fork\n---\n"})
    done = firstreply(folder, "check", "issue.txt", "--why", id, "--json")
    assert json.loads(done.stdout)["title"] == "Stuck"
    assert f"when, case provider (responses/azure/{id}.md:" in done.stderr
    assert f"unless (.github/firstreply/{id}.md:3)" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["missing.txt", "--watch"], "missing.txt: no such file"),
        (["issue.txt", "--watch", "--repo-dir", "missing"], "missing: no such folder"),
        (["issue.txt", "--why", "widgit"], "Did you mean `widget`?"),
    ],
)
def test_bad_input_is_one_line(folder, arguments, words):
    done = firstreply(folder, "check", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize("options", [[], ["--json"], ["--why", "widget"]])
def test_no_server_database_or_github_library_is_imported(folder, options):
    done = firstreply(folder, "check", "issue.txt", *options, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    servers = {"aiohttp", "prometheus_client", "structlog"}
    databases = {"sqlite3", "sqlalchemy", "alembic", "psycopg", "procrastinate"}
    assert done.returncode == 0
    assert "re2" in imported
    assert not imported & {*servers, *databases, "gidgethub", "github", "requests", "jwt"}


def test_a_terminal_gets_the_reply_rendered_and_an_issue_cannot_act_on_it(folder):
    issue = {
        "title": "[bold]a[/x] :smile: \x1b]0;owned\x07 \ud800",
        "body": JAMMED.replace("w-1", "[red]w\x1bc"),
    }
    write(folder, {"issue.json": json.dumps(issue)})
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "PYTHONUTF8": "1"}
    with subprocess.Popen([*COMMAND, "issue.json"], cwd=folder, stdout=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while piece := terminal.read(4096):
                shown += piece
    text = shown.decode()
    assert process.returncode == 0
    assert all(words in text for words in ("[bold]a[/x] :smile:", "[red]w", "Known cause", "╭"))
    assert not any(words in text for words in ("**", "\x1b]", "\x1bc", "\x07"))


def test_watch_shows_each_save_and_outlives_broken_files(folder):
    process = subprocess.Popen(
        [*COMMAND, "issue.txt", "--watch"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # A runner in the background ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    lines = Queue()
    threading.Thread(target=lambda: [lines.put(line) for line in process.stdout], daemon=True).start()

    def after_saving(files):
        write(folder, files)
        shown = ""
        while not (line := lines.get(timeout=60)).startswith("Checked at"):
            shown += line
        return shown

    try:
        assert "needs oil" in after_saving({})
        assert "needs wax" in after_saving({RESPONSE: WIDGET.replace("needs oil", "needs wax")})
        assert f"{RESPONSE}:6: RE2 rejects" in after_saving({RESPONSE: WIDGET.replace("is jam", "is (jam")})
        assert "widget: `error` fails" in after_saving({RESPONSE: WIDGET.replace("is jam", "was jam")})
        assert f"{SETTINGS}:1: `mode` has a wrong value" in after_saving({SETTINGS: "mode: loud"})
        assert "no issue here" in after_saving({"issue.txt": ""})
        assert "settings are broken" in after_saving({"issue.txt": ISSUE.replace("is jam", "was jam")})
        assert "needs oil" in after_saving({SETTINGS: ""})
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    finally:
        process.kill()
