import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import Issue, decide
from bot.files import rulebook_from
from bot.matching.match import match
from bot.matching.prefilter import phrases_in_pattern, words_in_pattern
from bot.reading.cleaning import letters_of
from bot.reading.report import Report
from tests.support.reading import labelled_cases
from tests.support.retyping import ERRORS, retype


@pytest.mark.parametrize(
    ("pattern", "needs"),
    [
        (r"quota\.exceeded", [{"exceeded"}, {"quota"}]),
        ("(?i)Colou?rs", [{"colo"}]),
        ("alpha|gamma", [{"alpha", "gamma"}]),
        ("(?:alpha)?(?P<named>gamma)+", [{"gamma"}]),
        ("alpha|x", []),
        (r"[alpha]\p{Greek}\x41bc", []),
    ],
)
def test_the_required_words_of_a_pattern(pattern, needs):
    assert words_in_pattern(pattern) == needs


PATTERNS = st.recursive(
    st.sampled_from(["alpha", "gamma", " ", r"\d", "[a-c)|]", r"\(", "deltas?", "omega{0,2}"]),
    lambda inner: (
        st.tuples(inner, inner).map("".join)
        | st.tuples(inner, inner).map("|".join)
        | st.tuples(inner, st.sampled_from(["", "?", "*", "+", "{0}", "{2}"])).map(
            lambda pair: "(?:{}){}".format(*pair)
        )
    ),
    max_leaves=6,
)


@given(PATTERNS, st.data())
def test_whatever_a_pattern_matches_holds_its_required_words(pattern, data):
    text = data.draw(st.from_regex(re.compile(pattern), fullmatch=True))
    assert all(any(word in text for word in need) for need in words_in_pattern(pattern))
    assert all(any(phrase in letters_of(text) for phrase in need) for need in phrases_in_pattern(pattern))


def test_the_prefilter_turns_away_no_response_that_would_match():
    rulebook = rulebook_from({".github/firstreply.yml": "enable: ['*']"})
    for name, issue, _ in list(labelled_cases())[::4]:
        report = Report(issue)
        candidates = rulebook.candidates(f"{issue.title}\n{issue.body}")
        for response in rulebook.responses.values():
            assert match(response, report, response.when) == match(
                response, report, candidates.get(response, ())
            ), name


PHRASE = "the 3rd gear of the widget is worn and jammed"
JAM = {".github/firstreply/jam.md": f"---\ntitle: Jam\nwhen:\n  - error: {PHRASE}\n---\nOil."}


@pytest.mark.parametrize("shape", ERRORS)
def test_a_phrase_is_found_however_its_error_was_pasted(shape):
    error = f"Error: creating Widget ({'w' * 25}): {PHRASE}"
    assert decide(
        Issue(title="T", body=retype(f"```\n{error}\n```", error=shape)), rulebook_from(JAM)
    ).findings


def test_the_words_of_a_phrase_in_another_order_are_not_worth_a_search_for_errors():
    report = Report(Issue(title="T", body="Error: the widget is jammed, and its 3rd gear is worn"))
    response = rulebook_from(JAM).responses["jam"]
    assert match(response, report, response.when) is None
    assert "_diagnostics" not in vars(report)
