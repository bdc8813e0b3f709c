import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import rulebook_from
from bot.matching.match import match
from bot.matching.prefilter import words_in_pattern
from bot.reading.report import Report
from tests.support.reading import labelled_cases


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


def test_the_prefilter_turns_away_no_response_that_would_match():
    rulebook = rulebook_from({".github/firstreply.yml": "enable: ['*']"})
    for name, issue, _ in list(labelled_cases())[::4]:
        report = Report(issue)
        candidates = rulebook.candidates(f"{issue.title}\n{issue.body}")
        for response in rulebook.responses.values():
            assert match(response, report, response.when) == match(
                response, report, candidates.get(response, ())
            ), name
