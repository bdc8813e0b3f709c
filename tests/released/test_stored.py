"""A database and a comment that c649d64 wrote still open, and the work in them is finished."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.postgres import database_url  # noqa: F401
from tests.support.service import KNOWN_CAUSE, Process, is_answered, settings_for
from tests.support.standin import github  # noqa: F401

HERE = Path(__file__).parent
REPOSITORY = "example/terraform-provider-example"
RESPONSE = "azure-ssh-key-ed25519"


@pytest.fixture
def released(database_url):  # noqa: F811
    """Issue 1 has a reply and a refused command, the job of issue 2 failed, and that of 3 is queued."""
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((HERE / "database.sqlite.sql").read_text())
        return database_url
    import psycopg
    from procrastinate.schema import SchemaManager

    dump = (HERE / "database.postgres.sql").read_text()
    with psycopg.connect(database_url, autocommit=True) as connection:
        # The dump leaves out procrastinate's own schema, and lists the migrations that made it.
        for name in re.findall(r"queue_migrations VALUES \('(.+)'\)", dump):
            connection.execute(Path(SchemaManager.get_migrations_path(), name).read_text())
        connection.execute(dump)
    return database_url


def firstreply(url, *arguments):
    command = [sys.executable, "-m", "bot", *arguments]
    done = subprocess.run(command, env=os.environ | {"DATABASE_URL": url}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_records_open_whole_and_the_jobs_run(released, github, tmp_path):  # noqa: F811
    stats = json.loads(firstreply(released, "stats", "--json", "--no-refresh"))
    assert [(row["repository"], row["response"], row["replies"]) for row in stats["responses"]] == [
        (REPOSITORY, RESPONSE, 1)
    ]
    assert stats["shadow"] == [{"repository": "example/other", "number": 1, "responses": [RESPONSE]}]
    assert [row["comment_id"] for row in stats["refused_commands"]] == [4294967302]
    assert f"{REPOSITORY}#2" in firstreply(released, "retry")

    repo = github.add_repository(REPOSITORY)
    assert (repo.id, repo.installation.id) == (1007, 1008)
    replied, failed, queued = (github.reporter.open_issue(repo, *KNOWN_CAUSE) for _ in range(3))
    comment = github.bot.comment(replied, (HERE / "comment.md").read_text().strip())
    github.bot.label(replied, "known-cause")
    with Process(settings_for(github, released), tmp_path / "log") as service:
        github.wait_for(lambda: is_answered(failed) and is_answered(queued))
        github.deliver(github.reporter.edit(replied, title="Plan is slow", body="Slow."), service.webhook)
        github.wait_for(lambda: not replied.labels)

    assert replied.comments == [comment]
    assert "no longer applies" in comment.body
