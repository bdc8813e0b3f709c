"""A repository's list of issues, paged by cursor."""

import operator
from collections.abc import Iterable
from datetime import UTC, datetime

from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, invalid
from tests.support.standin.state import Issue, Repository

_MAX_WITHOUT_CURSOR = 10_000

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


def _present(repository: Repository) -> Iterable[Issue]:
    return (issue for issue in repository.issues.values() if not issue.deleted and not issue.moved_to)


def _cursor(text: str) -> tuple[datetime, int]:
    moment, _, number = text.partition("_")
    try:
        return datetime.fromtimestamp(float(moment), UTC), int(number)
    except ValueError:
        raise invalid("Issue", "after") from None
