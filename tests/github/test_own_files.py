import pytest

from bot.github.errors import NotFound, Transient
from bot.github.own_files import fetch_own_files
from bot.matching.paths import MAX_FILES, MAX_TOTAL_BYTES
from tests.support.contract import contract  # noqa: F401
from tests.support.jobs import FILES


async def test_examples_count_toward_no_limit(github, app):
    examples = {f".github/firstreply/r{n}.examples.yml": f"# {n}" + "x" * 6000 for n in range(MAX_FILES + 1)}
    assert sum(map(len, examples.values())) > MAX_TOTAL_BYTES
    repo = github.add_repository("other/repo", files=FILES | examples)
    api = app.api(repo.installation.id)

    for wanted in (FILES, FILES | examples):
        files = await fetch_own_files(api, repo.full_name, examples=wanted != FILES)
        assert files == {path: text.encode() for path, text in wanted.items()}


async def test_the_settings_are_fetched_under_either_spelling(github, app):
    files = {".github/firstreply.yaml": b"mode: off", ".github/firstreply.yml": b"mode: live"}
    repo = github.add_repository("other/repo", files=files)

    assert await fetch_own_files(app.api(repo.installation.id), repo.full_name) == files


@pytest.mark.parametrize("folder", [r"\.github$", "firstreply$"])
async def test_a_folder_that_is_listed_and_not_found_is_not_taken_for_empty(github, app, folder):
    repo = github.add_repository("other/repo", files=FILES)
    github.faults.add("unseen", on=folder, rate=1)

    with pytest.raises(Transient, match="is listed"):
        await fetch_own_files(app.api(repo.installation.id), repo.full_name)


@pytest.mark.usefixtures("contract")
async def test_a_repository_without_the_folder_has_no_files_and_a_hidden_one_raises(github, app):
    plain = github.add_repository("other/plain", files={"README.md": "Hello."})
    github.add_repository("third/hidden", private=True)
    api = app.api(plain.installation.id)

    assert await fetch_own_files(api, plain.full_name) == {}
    with pytest.raises(NotFound):
        await fetch_own_files(api, "third/hidden")
