"""Comments on issues, and the reactions to them."""

from collections.abc import Iterable
from operator import attrgetter

from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, invalid, not_found
from tests.support.standin.issue_shapes import REACTIONS
from tests.support.standin.routes.issues import ISSUE, issue_of
from tests.support.standin.state import Comment

_COMMENT = REPO + "/issues/comments/{comment_id}"
_MAX_CHARACTERS = 65_536
_MAX_LISTED = 30_000

routes = Routes()


@routes.on("GET", ISSUE + "/comments", "issues")
def _list(request: Request) -> Answer:
    return request.page(_changed(request, issue_of(request).comments), request.world.shapes.comment)


@routes.on("GET", REPO + "/issues/comments", "issues")
def _list_all(request: Request) -> Answer:
    found = _changed(request, request.repo.comments.values())
    if sort := request.query.get("sort"):
        key = attrgetter("updated_at" if sort == "updated" else "created_at", "id")
        found.sort(key=key, reverse=request.query.get("direction") != "asc")
    return request.page(found[:_MAX_LISTED], request.world.shapes.comment)


@routes.on("POST", ISSUE + "/comments", "issues")
def _create(request: Request) -> Answer:
    issue = issue_of(request)
    if issue.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    return Answer(request.world.shapes.comment(request.actor.comment(issue, _body(request))), 201)


@routes.on("GET", _COMMENT, "issues")
def _get(request: Request) -> Answer:
    return Answer(request.world.shapes.comment(_comment(request)))


@routes.on("PATCH", _COMMENT, "issues")
def _update(request: Request) -> Answer:
    request.actor.edit_comment(_comment(request), _body(request))
    return _get(request)


@routes.on("DELETE", _COMMENT, "issues")
def _delete(request: Request) -> Answer:
    request.actor.delete_comment(_comment(request))
    return Answer(status=204)


@routes.on("GET", _COMMENT + "/reactions", "issues")
def _reactions(request: Request) -> Answer:
    wanted = request.query.get("content")
    found = [reaction for reaction in _comment(request).reactions if wanted in (None, reaction.content)]
    return request.page(found, request.world.shapes.reaction)


@routes.on("POST", _COMMENT + "/reactions", "issues")
def _react(request: Request) -> Answer:
    comment, content = _comment(request), request.fields.get("content", "")
    if content not in REACTIONS:
        raise invalid("Reaction", "content")
    before = len(comment.reactions)
    reaction = request.actor.react(comment, content)
    return Answer(request.world.shapes.reaction(reaction), 201 if len(comment.reactions) > before else 200)


def _changed(request: Request, comments: Iterable[Comment]) -> list[Comment]:
    since = request.since()
    return [comment for comment in comments if since is None or comment.updated_at >= since]


def _comment(request: Request) -> Comment:
    if comment := request.repo.comments.get(int(request.parts["comment_id"])):
        return comment
    raise not_found()


def _body(request: Request) -> str:
    body = request.fields.get("body")
    if not isinstance(body, str) or not body.strip():
        raise invalid("IssueComment", "body", "missing_field")
    if len(body) > _MAX_CHARACTERS:
        raise invalid("IssueComment", "body", "custom", message="Body is too long")
    return body
