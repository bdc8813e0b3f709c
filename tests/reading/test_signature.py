from itertools import combinations
from pathlib import Path

import pytest
import yaml

from bot.lookups.earlier_search import search_query
from bot.model import Issue
from bot.reading.failures import failures_in
from bot.reading.report import Report
from bot.reading.signature import same_failure
from tests.support import retyping

CASES = yaml.safe_load((Path(__file__).parent.parent / "data/same-failure.yml").read_text(encoding="utf-8"))
FAILURES = CASES["failures"]
PLACE = '\n\n  with {0}.a,\n  on main.tf line 3, in resource "{0}" "a":\n   3: resource "{0}" "a" {{'


def body_of(entry):
    resource, _, pasted = entry.partition(" ")
    pasted = (pasted + "\n").replace("@\n", PLACE.format(resource) + "\n").rstrip()
    return f'It fails:\n\n```\n{pasted}\n```\n\n```hcl\nresource "{resource}" "a" {{\n}}\n```'


def signature(body, title="Help"):
    return next(iter(failures_in(Report(Issue(title=title, body=body)))), None)


def shown(entry):
    return (entry if isinstance(entry, str) else entry[0])[:90]


@pytest.mark.parametrize("entries", [each for each in FAILURES if len(each) > 1], ids=shown)
def test_reports_of_one_failure_match_and_a_search_finds_the_earlier(entries):
    for one, other in combinations(map(body_of, entries), 2):
        ours, theirs = signature(one), signature(other)
        assert ours and theirs and same_failure(ours, theirs) and same_failure(theirs, ours), (ours, theirs)
        assert set(ours.keys) & set(theirs.keys), (ours, theirs)
        assert all(word in one.lower() for word in search_query("o/r", theirs).split()[3:]), theirs


@pytest.mark.parametrize("width", [80, 120])
def test_words_that_a_terminal_cut_in_two(width):
    error = "Error: creating Pool (a-1): operation error Gears: CreatePool, https response error StatusCode: 400, "
    error += "PoolLocked: Pool a-1 cannot be resized while another snapshot of its volumes is pending."
    cut = "\n".join(error[at : at + width] for at in range(0, len(error), width))
    assert signature(f"```\n{cut}\n```") == signature(error)


def crash(function, message="runtime error: index out of range [3] with length 0"):
    frame = f"github.com/acme/terraform-provider-gears/{function}(0x0)\n\tresource.go:12 +0x1f"
    return signature(f"Error: Plugin did not respond\n\npanic: {message}\n\ngoroutine 9 [running]:\n{frame}")


@pytest.mark.parametrize(
    ("other", "same"),
    [
        (("internal/pool.flatten", "runtime error: index out of range [0] with length 0"), True),
        (("internal/pool.flatten", "runtime error: index out of range"), True),
        (("internal/pool.flatten.func2",), True),
        (("gears.flatten",), True),
        (("internal/queue.flatten",), False),
        (("internal/pool.expand",), False),
        (("internal/pool.flatten", "interface conversion: interface {} is nil, not string"), False),
    ],
)
def test_a_crash_is_its_function_and_its_panic(other, same):
    assert same_failure(crash("internal/pool.flatten"), crash(*other)) == same


TAIL = "The pool cannot be resized while a snapshot is pending."


@pytest.mark.parametrize(
    "body",
    [
        f"### Actual Behavior\n\n```\n{TAIL}\n```",
        f"It ends with:\n\n> {TAIL}",
        f"The output is\r\n\r\n    {TAIL}\r\n",
        f"I changed the size and now get `{TAIL}`",
        f'Apply fails with "{TAIL}"',
        f"Hello\nPoolLocked: {TAIL}",
    ],
)
def test_a_tail_alone_is_the_same_failure(body):
    assert same_failure(
        signature(body, "It fails"), signature(f"Error: updating Pool (a): PoolLocked: {TAIL}")
    )


@pytest.mark.parametrize(
    "body",
    [
        "> Reports without a reproduction cannot be triaged by the maintainers.",
        "Error reports\n> Note: reports without a reproduction cannot be triaged.",
        f"<!-- Paste the error, such as `{TAIL}` -->",
        "```\nPaste the whole output here, and do not include secrets\n```",
        "```\nNo changes. Your infrastructure matches the configuration.\n```",
        "```\nThere is no error, the plan does not converge at all\n```",
        '```\n  # gears_pool.a must be replaced\n-/+ resource "gears_pool" "a" {\n```',
    ],
)
def test_what_many_issues_share_and_is_no_error_has_no_signature(body):
    assert signature(body, "It fails") is None


def test_no_two_failures_match():
    found = [(n, signature(body_of(entry))) for n, entries in enumerate(FAILURES) for entry in entries]
    pairs = combinations([(n, each) for n, each in found if each], 2)
    assert [(a, b) for (n, a), (m, b) in pairs if n != m and same_failure(a, b)] == []
    assert [FAILURES[n][0] for n, each in found if not each] == []


@pytest.mark.parametrize("entry", CASES["nothing"], ids=shown)
def test_what_says_nothing_has_no_signature(entry):
    assert signature(body_of(entry)) is None


@pytest.mark.parametrize("way", [way for way in retyping.ERRORS if way != "cut at a fixed width"])
def test_however_it_was_pasted(way):
    bodies = [body_of(entries[0]) for entries in FAILURES]
    pairs = [(signature(body), signature(retyping.retype(body, error=way))) for body in bodies]
    assert [(a and a.words, b and b.words) for a, b in pairs if not (a and b and same_failure(a, b))] == []
