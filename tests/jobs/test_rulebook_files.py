from bot import Issue, decide
from bot.files import rulebook_from
from bot.jobs.rulebook_files import RulebookFiles
from bot.planning.assessment import summarise
from tests.support.jobs import response, response_path

ISSUE = Issue(title="Apply fails", body="Error: alpha")


def test_a_merged_draft_is_never_posted():
    path, draft = response_path("own"), response("alpha", "TODO: write the reply.")
    live = RulebookFiles({path: draft.encode()}).load()
    assert decide(ISSUE, rulebook_from({path: draft})).findings
    assert decide(ISSUE, live).comment is None
    assert "own" not in summarise(live).responses
    assert [fault.problem for fault in summarise(live).faults] == ["the body is still a draft"]
    assert decide(ISSUE, RulebookFiles({path: response("alpha", "Text.").encode()}).load()).comment
