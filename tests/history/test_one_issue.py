import json
import subprocess
import sys

import pytest

from bot.history.one_issue import read_one_issue
from bot.model import BadInput


@pytest.mark.parametrize(
    "text",
    [
        "T\nB",
        json.dumps({"title": "T", "body": "B"}, indent=2),
        json.dumps([{"title": "T", "body": "B"}]),
        json.dumps({"action": "opened", "issue": {"title": "T", "body": "B"}}),
    ],
)
def test_a_file(tmp_path, text):
    (tmp_path / "issue").write_text(text)
    issue = read_one_issue(str(tmp_path / "issue"), print)
    assert (issue.title, issue.body) == ("T", "B")


@pytest.mark.parametrize(
    "title", ["[Bug] x", "{{ x }} fails", "[] is rejected", "Title, body and more", "Summary"]
)
def test_a_title_that_looks_like_another_format(tmp_path, title):
    (tmp_path / "issue").write_text(f"{title}\nB")
    assert read_one_issue(str(tmp_path / "issue"), print).title == title


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no issue here"),
        ('{"title": "a"}\n{"title": "b"}', "more than one"),
        ('\n{"title": ', "issue:2: "),
    ],
)
def test_bad_files(tmp_path, text, said):
    (tmp_path / "issue").write_text(text)
    with pytest.raises(BadInput, match=said):
        read_one_issue(str(tmp_path / "issue"), print)


def test_a_url_brings_the_comments(github, repo, monkeypatch):
    monkeypatch.setenv("GITHUB_API_URL", github.url)
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    github.reporter.comment(github.add_issue(repo, "T"), "More")
    url = f"https://github.com/{repo.full_name}/issues"
    assert [comment.body for comment in read_one_issue(f"{url}/1#issuecomment-1", print).comments] == ["More"]
    with pytest.raises(BadInput, match="404"):
        read_one_issue(f"{url}/2", print)


def test_a_file_needs_no_github_or_database_library(tmp_path):
    (tmp_path / "issue").write_text("T")
    code = (
        "import sys; from bot.history.one_issue import *; read_one_issue('issue', print); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert not {"github", "gidgethub", "requests", "aiohttp", "sqlite3", "sqlalchemy"} & set(
        done.stdout.split()
    )
