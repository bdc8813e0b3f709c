"""Each built-in that matches on an error could have been found by `suggest`."""

from dataclasses import replace

import pytest
import yaml

from benchmarks import corpus
from bot.authoring.drafts import Seed, draft
from bot.explain import explain
from bot.files import builtin_files, rulebook_from
from bot.github.issue_json import issue_from_json
from bot.history.backtest import Backtest
from bot.history.recurring.groups import Grouper
from bot.history.recurring.pattern import conditions_for
from tests.support.retyping import retype

FILES = builtin_files()
# Their error is a bare 500, which has no signature. They go by the configuration.
SAY_NOTHING = {"azure-container-group-cpu"}


def matches_on_an_error(text):
    return any("error" in alternative for alternative in yaml.safe_load(text.split("\n---\n")[0])["when"])


EXAMPLES = {
    path.rpartition("/")[2].removesuffix(".md"): FILES[path.removesuffix(".md") + ".examples.yml"]
    for path, text in FILES.items()
    if path.endswith(".md") and matches_on_an_error(text)
}


@pytest.fixture(scope="module")
def others():
    backtest = Backtest(rulebook_from({}), with_errors=True)
    issues = (issue_from_json(data) for data in corpus.issues(150) if data["number"] % corpus.KNOWN_EVERY)
    return [(issue, backtest(issue).errors) for issue in issues]


@pytest.mark.parametrize("id", EXAMPLES)
def test_switched_off_it_is_found_again_and_its_draft_matches(id, others):
    backtest = Backtest(rulebook_from({".github/firstreply.yml": f"disable: [{id}]"}), with_errors=True)
    examples = [issue_from_json(data) for data in yaml.safe_load(EXAMPLES[id])["match"]]
    # One cause has many failures, each with its own attribute or value. So each comes again, as someone else pastes it.
    examples += [replace(issue, body=retype(issue.body, error="behind timestamps")) for issue in examples]
    mixed = [*others[:70], *((issue, backtest(issue).errors) for issue in examples), *others[70:]]
    grouper = Grouper()
    for issue, errors in mixed:
        grouper.add(issue, errors)

    groups = [(group, [mixed[member.place - 1][0] for member in group.members]) for group in grouper.groups()]
    found = [(group, issues) for group, issues in groups if any(issue in examples for issue in issues)]
    assert bool(found) == (id not in SAY_NOTHING), f"an example of {id} must show an error with a signature"
    for group, issues in found:
        rulebook = rulebook_from(
            {".github/firstreply/draft.md": draft(Seed("Draft", conditions_for(group.signatures)))}
        )
        assert all(issue in examples for issue in issues)
        assert all(explain(issue, rulebook, "draft").finding for issue in issues)
        assert not any(explain(issue, rulebook, "draft").finding for issue, _ in others[:10])
