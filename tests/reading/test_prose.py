import pytest

from bot import Comment, Issue
from bot.reading.follow_ups import reporter_text
from bot.reading.silence import RemedySeen, find_silence_reason
from tests.support.reading import report


def test_prose_is_only_the_reporters_own_words():
    read = report(
        """
        ### Is there an existing issue for this?
        - [x] I looked
        <!-- a hint
        on two lines -->
        ### Terraform Configuration Files
        ```hcl
        resource "a_b" "c" {
          size = "x" # a remark
        }
        ### Debug Output
        _No response_
        **Actual Behaviour**: The `size` is
        refused.
        """
    )
    assert read.prose.text == "Apply fails\nThe size is refused."
    assert read.prose.line_at(read.prose.text.index("refused")) == 13
    assert 'size = "x"' in read.text.text
    assert "remark" not in read.text.text
    assert "hint" not in read.text.text


@pytest.mark.parametrize(
    ("title", "body", "labels", "kind"),
    [
        ("Support for Ed25519 keys", "", (), "feature request"),
        ("[Enhancement]: shorter sizes", "", (), "feature request"),
        ("azurerm_subnet: allow two prefixes", "", (), "feature request"),
        ("Replace template_file", "", (), "feature request"),
        ("Sizes", "### New or Affected Resource(s)\n\nx", (), "feature request"),
        ("Sizes", "", ("kind/feature",), "feature request"),
        ("[Docs]: sizes", "", (), "documentation request"),
        ("Docs should seen the prefix", "", (), "documentation request"),
        ("Failing test(s): TestAccCluster", "", (), "test failure"),
        ("Nightly", "--- FAIL: TestAccCluster_basic (12s)", (), "test failure"),
        ("Reject short sizes while planning", "", (), "feature request"),
        ("Validate says the block is missing", "", (), "bug"),
        ("Add node pool fails with 400", "", (), "bug"),
        ("Replace of a template", "", (), "bug"),
        ("The example in the docs fails", "", ("bug", "documentation"), "bug"),
    ],
)
def test_kind(title, body, labels, kind):
    assert report(body, title, labels=labels).kind == kind


def silenced_by(words, seen=RemedySeen.ONLY_IN_PROSE):
    found = find_silence_reason(report(words).prose, lambda sentence: "the_flag" in sentence, seen)
    return found and found.reason


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("We already set the_flag.", "tried"),
        ("With the_flag everything applies.", "knows the remedy"),
        ("I know why this happens.", "knows the cause"),
        ("Hosted runners are naturally turned away.", "knows the cause"),
        ("The plan stops, which makes perfect sense.", "knows the cause"),
        ("My own fault, I copied the wrong line.", "knows the cause"),
        ("Fair enough, it was announced.", "knows the cause"),
        ("Could the check be deferred until it matters?", "asks for a change"),
        ("Are there plans to lift the limit?", "asks for a change"),
        ("An admin took care of that.", "solved"),
        ("That is solved, but how do I list them?  Thanks.\n\nEdit: solved.", "solved"),
        ("The actual bug is the diff.", "something else"),
        ("What I want to report: the pool is replaced.", "something else"),
        ("It clears up within a minute, so could the provider retry?", "asks for a change"),
        ("Please bring back the old default.", "asks for a change"),
    ],
)
def test_reporters_who_need_no_explanation(words, reason):
    assert reason in silenced_by(words)


@pytest.mark.parametrize(
    "words",
    [
        "I already tried running it again.",
        "I have not set the_flag.",
        "Should I set the_flag?",
        "I know very little about why Azure does this.",
        "The error makes no sense to me.",
        "It is probably my mistake.",
        "The reason is not clear to me.",
        "Could this be caused by my network?",
        "Could someone take a look?",
        "I hope that makes sense.",
        "I thought it was fixed.",
        "I fixed the timeout.",
        "Please make the error message clearer.",
        "Can I please get some assistance?",
        "Is there a workaround?",
        "How could the provider use a key that I never gave it?",
    ],
)
def test_reporters_who_still_do(words):
    assert silenced_by(words) is None


def test_a_remedy_that_the_error_names_or_the_configuration_shows_is_not_knowledge():
    assert silenced_by("It mentions the_flag.", RemedySeen.IN_ERROR) is None
    assert silenced_by("I added the_flag.", RemedySeen.IN_ERROR)
    assert silenced_by("Then the_flag. Same error.", RemedySeen.IN_ERROR)
    assert silenced_by("I added the_flag.", RemedySeen.IN_CONFIGURATION) is None


def test_follow_ups_are_the_reporters_own_less_quotes_of_the_bot():
    comments = (
        Comment(body="The size lacks its **prefix**.", author="firstreply[bot]", by_bot=True),
        Comment(body="Which error?", author="maintainer"),
        Comment(
            body="> The size lacks its prefix.\r\n\r\nNo:\r\n> Error: quota\r\n/firstreply wrong",
            author="Reporter",
        ),
    )
    issue = Issue(title="t", body="It fails.", author="reporter", comments=comments)
    assert reporter_text(issue) == "It fails.\n\n\nNo:\n> Error: quota"
