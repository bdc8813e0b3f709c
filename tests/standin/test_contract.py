"""The stand-in is honest: every route and every webhook fits GitHub's own description."""

import pytest

from tests.support.contract import Contract
from tests.support.providers import make_provider, publish
from tests.support.rest import Rest, as_app, as_installation
from tests.support.standin.api import ROUTES
from tests.support.standin.exchange import Answer
from tests.support.standin.faults import Call


def test_every_route_fits(github, contract, tmp_path):
    repo = github.add_repository("o/r", {"folder/file.md": "text", "old.md": "moved"})
    issue = github.reporter.open_issue(repo, "Title", None, labels=["bug"])
    comment = github.reporter.comment(issue, "More")
    github.reporter.edit(issue, title="Another title")
    for act in (github.maintainer.close, github.maintainer.reopen):
        act(issue)
    github.maintainer.lock(github.add_issue(repo, "Locked", state="closed"))
    pull = github.reporter.open_pull(repo, {"a": "new", "old.md": None, "new.md": "moved"}, fork=True)
    github.record_attempt(issue.delivery, 0)
    github.manifests["code"] = ("o", {"name": "firstreply", "hook_attributes": {"url": github.url}})
    app, api, person = as_app(github), as_installation(github, repo), Rest(github, github.personal_token())
    head, attempt = pull.pull.head_sha, f"/app/hook/deliveries/{github.attempts[0].id}"
    note = {"path": "a", "start_line": 1, "end_line": 1, "annotation_level": "failure", "message": "No"}
    output = {"title": "T", "summary": "S", "annotations": [note]}

    for path in ("", "/installations", f"/installations/{repo.installation.id}", "/hook/deliveries"):
        app("GET", f"/app{path}")
    app("PATCH", "/app/hook/config", {"secret": "another"})
    for path in ("/app/hook/config", attempt, "/repos/o/r/installation"):
        app("GET", path)
    app("POST", f"{attempt}/attempts")
    person("GET", "/user")
    person("GET", "/search/issues?q=repo:o/r+is:issue")
    api("GET", "/installation/repositories")
    run = api("POST", "/repos/o/r/check-runs", {"name": "n", "head_sha": head, "output": output}).data
    for method, path, data in [
        ("PATCH", f"check-runs/{run['id']}", {"conclusion": "failure"}),
        ("POST", "issues/1/comments", {"body": "Reply"}),
        ("PATCH", f"issues/comments/{comment.id}", {"body": "Changed"}),
        ("POST", f"issues/comments/{comment.id}/reactions", {"content": "+1"}),
        ("POST", "labels", {"name": "a b", "color": "00ff00", "description": "D"}),
        ("POST", "issues/1/labels", {"labels": ["a b"]}),
        ("DELETE", "issues/1/labels/bug", None),
    ]:
        api(method, f"/repos/o/r/{path}", data)
    for path in [
        "",
        "/issues?state=all&sort=updated&since=2020-01-01T00:00:00Z",
        *(f"/issues/{n}{part}" for n in (1, 2, 3) for part in ("", "/events", "/timeline", "/labels")),
        "/issues/1/comments",
        "/issues/comments",
        f"/issues/comments/{comment.id}",
        f"/issues/comments/{comment.id}/reactions",
        "/labels",
        "/labels/a%20b",
        "/collaborators/maintainer/permission",
        "/contents/folder",
        "/contents/folder/file.md?ref=main",
        "/git/trees/main?recursive=1",
        f"/git/blobs/{next(iter(repo.git.blobs))}",
        "/pulls",
        "/pulls/3",
        "/pulls/3/files",
        f"/commits/{head}/check-runs",
    ]:
        assert api("GET", f"/repos/o/r{path}").status == 200, path
    api("DELETE", f"/repos/o/r/issues/comments/{comment.id}")
    Rest(github)("POST", "/app-manifests/code/conversions")
    tagged = publish(github, "o/r", make_provider(tmp_path, {"v1.0.0": {"a": ""}, "v1.1.0": {}}))
    for ref in api("GET", f"/repos/{tagged.full_name}/git/matching-refs/tags").data:
        assert api("GET", ref["object"]["url"]).status == 200

    assert contract.answered == {(route.method, route.template) for route in ROUTES}


def test_refusals_fit(github, contract):
    repo = github.add_repository("o/r")
    api = as_installation(github, repo)
    gone, moved, locked = (github.add_issue(repo, "Title") for _ in range(3))
    github.maintainer.delete(gone)
    github.maintainer.transfer(moved, github.add_repository("o/other"))
    github.maintainer.lock(locked)
    github.label(repo, "bug")

    statuses = [
        api("GET", "/repos/o/r/issues/1").status,
        api("GET", "/repos/o/r/issues/2").status,
        api("POST", "/repos/o/r/issues/2/comments", {"body": "x"}).status,
        api("POST", "/repos/o/r/issues/3/comments", {"body": "x"}).status,
        api("GET", "/repos/o/r/issues/4").status,
        api("POST", "/repos/o/r/labels", {"name": "BUG"}).status,
        Rest(github, "unknown")("GET", "/repos/o/r").status,
    ]

    assert statuses == [410, 301, 307, 403, 404, 422, 401]


def test_every_webhook_fits(github, repo):
    reporter, maintainer = github.reporter, github.maintainer
    issue = reporter.open_issue(repo, "Title", None)
    deliveries = [issue.delivery, reporter.edit(issue, title="New", body="New")]
    comment = github.bot.comment(issue, "Reply")
    deliveries += [
        issue.delivery,
        maintainer.edit_comment(comment, "Changed"),
        maintainer.delete_comment(comment),
        github.bot.label(issue, "bug"),
        maintainer.unlabel(issue, "bug"),
        maintainer.close(issue),
        maintainer.reopen(issue),
        maintainer.lock(issue),
    ]
    moved = maintainer.transfer(issue, github.add_repository("example/other"))
    deliveries += [issue.delivery, moved.delivery, maintainer.delete(moved)]
    pull = reporter.open_pull(repo, {"a": "b"}, fork=True)
    deliveries += [pull.delivery, reporter.push_to_pull(pull, {"a": "c"})]
    contract = Contract()

    for delivery in deliveries:
        contract.check_delivery(delivery)

    assert not contract.breaches, "\n".join(contract.breaches)


@pytest.mark.parametrize(
    ("route", "query", "data", "answer", "breach"),
    [
        ("/repos/{owner}/{repo}/label", {}, {"name": "a"}, Answer({}, 404), "no such route"),
        ("/repos/{owner}/{repo}/labels", {"x": "1"}, {"name": "a"}, Answer({}, 404), "no parameter x"),
        ("/repos/{owner}/{repo}/labels", {}, {"name": None}, Answer({}, 404), "not of type 'string'"),
        ("/repos/{owner}/{repo}/labels", {}, {"name": "a"}, Answer({}, 200), "no such status"),
        ("/repos/{owner}/{repo}/labels", {}, {"name": "a"}, Answer({"id": 1}, 201), "required property"),
    ],
)
def test_the_contract_notices_a_breach(route, query, data, answer, breach):
    contract = Contract()

    contract.check_call(Call(method="POST", path="", route=route, query=query, data=data, at=0), answer)

    [found] = contract.breaches
    assert breach in found
