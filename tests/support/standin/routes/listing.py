"""Many issues at once: a repository's list, paged by cursor, and search."""

import operator
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from tests.support.standin.access import belongs
from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, invalid
from tests.support.standin.state import Issue, Json, Repository

_MAX_WITHOUT_CURSOR = 10_000
_MAX_SEARCH_RESULTS = 1000
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}

routes = Routes()


@routes.on("GET", REPO + "/issues", "issues")
def _list(request: Request) -> Answer:
    state, since = request.query.get("state", "open"), request.since()
    if state not in ("open", "closed", "all"):
        raise invalid("Issue", "state")
    found = [
        issue
        for issue in _present(request.repo)
        if state in ("all", issue.state) and (since is None or issue.updated_at >= since)
    ]
    field = "updated_at" if request.query.get("sort") == "updated" else "created_at"
    key, descending = operator.attrgetter(field, "number"), request.query.get("direction") != "asc"
    size, page = request.per_page, request.number("page", 1)
    skipped = 0
    if after := request.query.get("after"):
        cursor, beyond = _cursor(after), operator.lt if descending else operator.gt
        found = [issue for issue in found if beyond(key(issue), cursor)]
    elif (skipped := (page - 1) * size) >= _MAX_WITHOUT_CURSOR:
        raise Refusal(422, "This list is too long for the page parameter: use cursor based pagination.")
    found.sort(key=key, reverse=descending)
    shown = found[skipped : skipped + size]
    answer = Answer([request.world.shapes.issue(issue) for issue in shown])
    if len(found) > skipped + size:
        moment, number = key(shown[-1])
        answer.headers["Link"] = request.link("next", after=f"{moment.timestamp()}_{number}", page=page + 1)
    return answer


@routes.on("GET", "/search/issues")
def _search(request: Request) -> Answer:
    terms = request.query.get("q", "").split()
    names = [term.removeprefix("repo:").casefold() for term in terms if term.startswith("repo:")]
    repository = request.world.names.get(names[0]) if names else None
    if repository is None or (repository.private and not belongs(request, repository)):
        raise invalid("Search", "q", message="The listed repositories cannot be searched.")
    tests = [_test(term) for term in terms if not term.startswith("repo:")]
    found = [issue for issue in _present(repository) if all(test(issue) for test in tests)]

    def shape(issue: Issue) -> Json:
        return {**request.world.shapes.issue(issue), "body": issue.body or "", "score": 1.0}

    answer = request.page(found[:_MAX_SEARCH_RESULTS], shape, under="items")
    answer.data |= {"total_count": len(found), "incomplete_results": False, "search_type": "lexical"}
    return answer


def _present(repository: Repository) -> Iterable[Issue]:
    return (issue for issue in repository.issues.values() if not issue.deleted and not issue.moved_to)


def _cursor(text: str) -> tuple[datetime, int]:
    moment, _, number = text.partition("_")
    try:
        return datetime.fromtimestamp(float(moment), UTC), int(number)
    except ValueError:
        raise invalid("Issue", "after") from None


def _test(term: str) -> Callable[[Issue], bool]:
    name, _, value = term.partition(":")
    if name in ("is", "type", "state"):
        return lambda issue: value in (issue.state, "pr" if issue.pull else "issue")
    if name in ("created", "updated"):
        text = value.lstrip("<>=")
        try:
            compare, moment = _COMPARISONS[value.removesuffix(text)], datetime.fromisoformat(text)
        except (KeyError, ValueError):
            raise invalid("Search", "q") from None
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return lambda issue: compare(getattr(issue, f"{name}_at"), moment)
    return lambda issue: term.casefold() in f"{issue.title} {issue.body}".casefold()
