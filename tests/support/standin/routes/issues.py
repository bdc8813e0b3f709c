"""One issue, its events and its timeline."""

from tests.support.standin.access import forbidden, moved
from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, not_found
from tests.support.standin.state import Comment, Event, Issue, Json

ISSUE = REPO + "/issues/{issue_number}"

routes = Routes()


def issue_of(request: Request) -> Issue:
    number = request.parts["issue_number"]
    issue = request.repo.issues.get(int(number))
    if issue is None:
        raise not_found()
    if issue.deleted:
        raise Refusal(410, "This issue was deleted")
    if target := issue.moved_to:
        rest = request.path.split("/", 6)[6:]
        raise moved(
            request, "/".join([f"/repos/{target.repository.full_name}/issues/{target.number}", *rest])
        )
    permissions = request.token.permissions if request.token else None
    if issue.pull and request.method != "GET" and permissions and permissions.get("pull_requests") != "write":
        raise forbidden("pull_requests", "write")
    return issue


@routes.on("GET", ISSUE, "issues")
def _issue(request: Request) -> Answer:
    return Answer(request.world.shapes.issue(issue_of(request)))


@routes.on("GET", ISSUE + "/events", "issues")
def _events(request: Request) -> Answer:
    return request.page(
        issue_of(request).events, lambda event: request.world.shapes.event(request.repo, event)
    )


@routes.on("GET", ISSUE + "/timeline", "issues")
def _timeline(request: Request) -> Answer:
    issue, shapes = issue_of(request), request.world.shapes

    def shape(item: Comment | Event) -> Json:
        if isinstance(item, Event):
            return shapes.event(request.repo, item)
        return {**shapes.comment(item), "event": "commented", "actor": shapes.user(item.user)}

    items: list[Comment | Event] = [*issue.comments, *issue.events]
    return request.page(sorted(items, key=lambda item: item.id), shape)
