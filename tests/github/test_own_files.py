from bot.github.own_files import fetch_own_files
from bot.matching.paths import MAX_FILES, MAX_TOTAL_BYTES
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
