"""A repository: its description, its people's rights and its files."""

from base64 import encodebytes

from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, not_found
from tests.support.standin.git import Entry
from tests.support.standin.state import Json

_MAX_INLINE_BYTES = 1024 * 1024
_MAX_LISTED = 1000
_RAW = {"Content-Type": "application/vnd.github.raw; charset=utf-8"}

routes = Routes()


@routes.on("GET", REPO, "metadata")
def _repository(request: Request) -> Answer:
    return Answer(request.world.shapes.repository(request.repo))


@routes.on("GET", REPO + "/collaborators/{username}/permission", "metadata")
def _permission(request: Request) -> Answer:
    login, repository = request.parts["username"], request.repo
    stranger = "none" if repository.private else "read"
    role = "admin" if login == repository.owner.login else repository.roles.get(login, stranger)
    user = {**request.world.shapes.user(request.world.user(login)), "role_name": role}
    permission = {"triage": "read", "maintain": "write"}.get(role, role)
    return Answer({"permission": permission, "role_name": role, "user": user})


@routes.on("GET", REPO + "/contents/{path}", "contents")
def _contents(request: Request) -> Answer:
    git, path = request.repo.git, request.parts["path"]
    commit = _resolve(request, request.query.get("ref", "HEAD"))
    entry = git.find(commit, path)
    if entry is None:
        raise not_found()
    if entry.size is None:
        inside = list(git.entries(entry.sha, prefix=f"{path}/" if path else ""))
        return Answer([_described(request, item) for item in inside[:_MAX_LISTED]])
    content = git.blobs[entry.sha]
    if "raw" in request.accept:
        return Answer(content, headers=dict(_RAW))
    inline = _inline(content) if entry.size <= _MAX_INLINE_BYTES else {"content": "", "encoding": "none"}
    return Answer(_described(request, Entry(path, entry.sha, entry.size)) | inline)


@routes.on("GET", REPO + "/git/trees/{tree_sha}", "contents")
def _tree(request: Request) -> Answer:
    if not request.repo.git.refs:
        raise Refusal(409, "Git Repository is empty.")
    sha = _resolve(request, request.parts["tree_sha"])
    tree = [
        {"path": entry.path, "sha": entry.sha, "url": _git_url(request, entry)}
        | (
            {"mode": "040000", "type": "tree"}
            if entry.size is None
            else {"mode": "100644", "type": "blob", "size": entry.size}
        )
        for entry in request.repo.git.entries(sha, recursive="recursive" in request.query)
    ]
    return Answer({"sha": sha, "url": _git_url(request, Entry("", sha)), "tree": tree, "truncated": False})


@routes.on("GET", REPO + "/git/blobs/{file_sha}", "contents")
def _blob(request: Request) -> Answer:
    sha = request.parts["file_sha"]
    content = request.repo.git.blobs.get(sha)
    if content is None:
        raise not_found()
    if "raw" in request.accept:
        return Answer(content, headers=dict(_RAW))
    url = _git_url(request, Entry("", sha, len(content)))
    return Answer({"sha": sha, "node_id": f"B_{sha}", "url": url, "size": len(content), **_inline(content)})


def _resolve(request: Request, ref: str) -> str:
    if ref.partition(":")[0] == "HEAD":
        ref = request.repo.default_branch + ref.removeprefix("HEAD")
    if sha := request.repo.git.resolve(ref):
        return sha
    raise not_found()


def _inline(content: bytes) -> Json:
    return {"content": encodebytes(content).decode(), "encoding": "base64"}


def _git_url(request: Request, entry: Entry) -> str:
    kind = "trees" if entry.size is None else "blobs"
    return f"{request.world.shapes.api_url(request.repo)}/git/{kind}/{entry.sha}"


def _described(request: Request, entry: Entry) -> Json:
    url = f"{request.world.shapes.api_url(request.repo)}/contents/{entry.path}"
    git_url = _git_url(request, entry)
    return {
        "type": "dir" if entry.size is None else "file",
        "name": entry.path.rpartition("/")[2],
        "path": entry.path,
        "sha": entry.sha,
        "size": entry.size or 0,
        "url": url,
        "git_url": git_url,
        "html_url": None,
        "download_url": None,
        "_links": {"self": url, "git": git_url, "html": None},
    }
