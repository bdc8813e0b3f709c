"""A repository's labels, and those on an issue."""

import re

from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, invalid, not_found
from tests.support.standin.routes.issues import ISSUE, issue_of

routes = Routes()


@routes.on("GET", REPO + "/labels", "issues")
def _list(request: Request) -> Answer:
    labels = list(request.repo.labels.values())
    return request.page(labels, lambda label: request.world.shapes.label(request.repo, label))


@routes.on("GET", REPO + "/labels/{name}", "issues")
def _get(request: Request) -> Answer:
    if label := request.repo.labels.get(request.parts["name"].casefold()):
        return Answer(request.world.shapes.label(request.repo, label))
    raise not_found()


@routes.on("POST", REPO + "/labels", "issues")
def _create(request: Request) -> Answer:
    name = _name(request.fields.get("name"))
    color, description = request.fields.get("color", "ededed"), request.fields.get("description")
    if name.casefold() in request.repo.labels:
        raise invalid("Label", "name", "already_exists")
    if not re.fullmatch("[0-9a-fA-F]{6}", str(color)):
        raise invalid("Label", "color")
    if len(description or "") > 100:
        raise invalid("Label", "description")
    label = request.world.label(request.repo, name)
    label.color, label.description = color, description
    return Answer(request.world.shapes.label(request.repo, label), 201)


@routes.on("GET", ISSUE + "/labels", "issues")
def _on_issue(request: Request) -> Answer:
    return request.page(request.world.shapes.labels(issue_of(request)), dict)


@routes.on("POST", ISSUE + "/labels", "issues")
def _add(request: Request) -> Answer:
    issue = issue_of(request)
    given = request.data if isinstance(request.data, list) else request.fields.get("labels")
    if not given or not isinstance(given, list):
        raise invalid("Label", "labels")
    for name in [_name(item.get("name") if isinstance(item, dict) else item) for item in given]:
        request.actor.label(issue, name)
    return Answer(request.world.shapes.labels(issue))


@routes.on("DELETE", ISSUE + "/labels/{name}", "issues")
def _remove(request: Request) -> Answer:
    issue, name = issue_of(request), request.parts["name"]
    if name.casefold() not in map(str.casefold, issue.labels):
        raise Refusal(404, "Label does not exist")
    request.actor.unlabel(issue, name)
    return Answer(request.world.shapes.labels(issue))


def _name(name: object) -> str:
    if not isinstance(name, str) or name != name.strip() or not 0 < len(name) <= 50:
        raise invalid("Label", "name")
    return name
