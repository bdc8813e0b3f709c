"""Tags, and the commits that they name. Only a repository that is served from a real clone has any."""

from tests.support.standin.clone import CloneObjects
from tests.support.standin.exchange import REPO, Answer, Request, Routes, not_found
from tests.support.standin.state import Json

_UNSIGNED = {"verified": False, "reason": "unsigned", "signature": None, "payload": None, "verified_at": None}

routes = Routes()


@routes.on("GET", REPO + "/git/matching-refs/{ref}", "contents")
def _matching_refs(request: Request) -> Answer:
    return Answer(
        [
            {
                "ref": f"refs/tags/{name}",
                "node_id": f"REF_{name}",
                "url": _url(request, "ref", f"tags/{name}"),
                "object": _object(request, "tag" if commit else "commit", sha),
            }
            for name, sha, commit, _ in _tags(request)
            if f"tags/{name}".startswith(request.parts["ref"])
        ]
    )


@routes.on("GET", REPO + "/git/tags/{tag_sha}", "contents")
def _tag(request: Request) -> Answer:
    for name, sha, commit, date in _tags(request):
        if commit and sha == request.parts["tag_sha"]:
            described = {"tag": name, "tagger": _person(date), "object": _object(request, "commit", commit)}
            return Answer(_common(request, "tag", sha) | described)
    raise not_found()


@routes.on("GET", REPO + "/git/commits/{commit_sha}", "contents")
def _commit(request: Request) -> Answer:
    for _, sha, commit, date in _tags(request):
        if not commit and sha == request.parts["commit_sha"]:
            tree = request.repo.git.resolve(sha) or ""
            people = {"author": _person(date), "committer": _person(date)}
            links = {"tree": {"sha": tree, "url": _url(request, "tree", tree)}, "parents": []}
            page = f"{request.world.shapes.repository(request.repo)['html_url']}/commit/{sha}"
            return Answer(_common(request, "commit", sha) | people | links | {"html_url": page})
    raise not_found()


def _tags(request: Request) -> list[list[str]]:
    git = request.repo.git
    return git.tags() if isinstance(git, CloneObjects) else []


def _url(request: Request, kind: str, name: str) -> str:
    return f"{request.world.shapes.api_url(request.repo)}/git/{kind}s/{name}"


def _object(request: Request, kind: str, sha: str) -> Json:
    return {"type": kind, "sha": sha, "url": _url(request, kind, sha)}


def _common(request: Request, kind: str, sha: str) -> Json:
    url = _url(request, kind, sha)
    return {"sha": sha, "node_id": f"G_{sha}", "url": url, "message": "Release", "verification": _UNSIGNED}


def _person(date: str) -> Json:
    return {"name": "maintainer", "email": "maintainer@example.com", "date": date}
