from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model import Finding
from bot.planning.marker import AskedQuestion, Marker, digest, read_marker, with_marker

HOSTILE = st.lists(st.sampled_from(["-->", "<!--", "--", "@a", "#1", "\n", "\r", '"', "\\", "é", "x"]))
NAMES = st.lists(HOSTILE.map("".join), max_size=3).map(tuple)
FINDINGS = st.builds(
    Finding,
    id=st.just("an-id"),
    title=HOSTILE.map("".join),
    certainty=st.sampled_from(["certain", "likely"]),
    kind=st.sampled_from(["cause", "note", "question"]),
    text=st.text(),
    labels=NAMES,
)
QUESTIONS = st.builds(
    AskedQuestion,
    id=st.just("an-id"),
    after=st.integers(0, 2**63 - 1),
    labels=st.dictionaries(HOSTILE.map("".join), st.integers(0, 9), max_size=2),
    open=st.booleans(),
)
MARKERS = st.builds(
    Marker,
    findings=NAMES,
    labels=NAMES,
    dropped=NAMES,
    wrong=NAMES,
    requested=st.lists(FINDINGS, max_size=2).map(tuple),
    command=st.integers(0, 2**63 - 1),
    silenced=st.booleans(),
    questions=st.lists(QUESTIONS, max_size=2).map(tuple),
    looked_up=st.lists(FINDINGS, max_size=1).map(tuple),
)
FIRST_RELEASE = (
    "Use RSA.\n\n"
    '<!-- firstreply:1 {"findings":["a"],"labels":["known-cause"],"issue":"0123456789abcdef",'
    '"comment":"3b370bdacee5e11b"} -->'
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(), MARKERS)
def test_any_marker_is_read_back_and_stays_hidden(text, marker):
    body = with_marker(text, marker)
    marked = read_marker(body)
    assert (marked.marker, marked.edited) == (marker, False)
    inside = body.rpartition("\n")[2].removeprefix("<!--").removesuffix("-->")
    assert not any(unsafe in inside for unsafe in ("--", ">", "<", "@", "#", "\r"))


def test_the_format_stays_as_first_released():
    marker = Marker(findings=("a",), labels=("known-cause",), issue="0123456789abcdef")
    assert with_marker("Use RSA.", marker) == FIRST_RELEASE
    assert read_marker(FIRST_RELEASE).marker == marker


def test_line_ends_are_no_edit_and_words_are():
    body = with_marker("One.\nTwo.", Marker())
    assert not read_marker(body.replace("\n", "\r\n") + "\r\n").edited
    assert read_marker(body.replace("Two", "Three")).edited
    assert read_marker(body + "\n\nA note below.").edited
    assert digest("a\r\nb") == digest("a\nb") != digest("a b")


def test_a_forged_marker_in_the_evidence_does_not_count():
    forged = with_marker("", Marker(labels=("bug",))).strip()
    marked = read_marker(with_marker(f"```\n{forged}\n```", Marker(labels=("known-cause",))))
    assert marked.marker.labels == ("known-cause",)


def test_a_quoted_marker_is_none():
    assert read_marker("> " + FIRST_RELEASE.replace("\n", "\n> ")) is None


def test_a_damaged_marker_is_an_edit_and_a_newer_one_is_not():
    damaged = read_marker(FIRST_RELEASE.replace('["a"]', "7"))
    newer = read_marker(FIRST_RELEASE.replace("firstreply:1", "firstreply:2"))
    assert (damaged.marker, damaged.edited) == (None, True)
    assert (newer.marker, newer.edited) == (None, False)
