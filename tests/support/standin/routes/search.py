"""The search for issues: whole words in any order, a few qualifiers, and GitHub's limits on a query."""

import operator
import re
from collections.abc import Callable
from datetime import UTC, datetime

from tests.support.standin.access import belongs
from tests.support.standin.exchange import Answer, Request, Routes, invalid
from tests.support.standin.state import Issue, Json

_MAX_RESULTS = 1000
_MAX_CHARACTERS = 256
_MAX_OPERATORS = 5
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_QUALIFIER = re.compile(r"(repo|is|type|state|in|created|updated):(\S+)")

routes = Routes()


@routes.on("GET", "/search/issues")
def _search(request: Request) -> Answer:
    query = request.query.get("q", "")
    qualifiers = _QUALIFIER.findall(query)
    text = _QUALIFIER.sub("", query).strip()
    if len(text) > _MAX_CHARACTERS or len(re.findall(r"\b(?:AND|OR|NOT)\b", text)) > _MAX_OPERATORS:
        raise invalid("Search", "q", message="The search is too long, or has too many operators.")
    repository = request.world.names.get(dict(qualifiers).get("repo", "").casefold())
    if repository is None or (repository.private and not belongs(request, repository)):
        raise invalid("Search", "q", message="The listed repositories cannot be searched.")
    tests = [_test(name, value) for name, value in qualifiers if name not in ("repo", "in")]
    places, wanted = dict(qualifiers).get("in", "title,body,comments"), _words(text)
    found = [
        issue
        for issue in repository.issues.values()
        if not issue.deleted and not issue.moved_to and all(test(issue) for test in tests)
        if not wanted or wanted <= _words(_text(issue, places))
    ]
    if (sort := request.query.get("sort")) in ("created", "updated"):
        found.sort(
            key=operator.attrgetter(f"{sort}_at", "number"), reverse=request.query.get("order") != "asc"
        )

    def shape(issue: Issue) -> Json:
        return {**request.world.shapes.issue(issue), "body": issue.body or "", "score": 1.0}

    answer = request.page(found[:_MAX_RESULTS], shape, under="items")
    answer.data |= {"total_count": len(found), "incomplete_results": False, "search_type": "lexical"}
    return answer


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _text(issue: Issue, places: str) -> str:
    parts = {
        "title": [issue.title],
        "body": [issue.body or ""],
        "comments": [each.body for each in issue.comments],
    }
    return " ".join(text for place in places.split(",") for text in parts.get(place, ()))


def _test(name: str, value: str) -> Callable[[Issue], bool]:
    if name not in ("created", "updated"):
        return lambda issue: value in (issue.state, "pr" if issue.pull else "issue")
    text = value.lstrip("<>=")
    try:
        compare, moment = _COMPARISONS[value.removesuffix(text)], datetime.fromisoformat(text)
    except (KeyError, ValueError):
        raise invalid("Search", "q") from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return lambda issue: compare(getattr(issue, f"{name}_at"), moment)
