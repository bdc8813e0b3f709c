"""Pull requests, their files and their check runs."""

from tests.support.standin.exchange import REPO, Answer, Refusal, Request, Routes, invalid, not_found
from tests.support.standin.git import blob_sha
from tests.support.standin.shapes import ids, stamp
from tests.support.standin.state import CheckRun, Issue, Json

_PULL = REPO + "/pulls/{pull_number}"
_MAX_FILES = 3000
_MAX_OUTPUT_BYTES = 65_535
_MAX_ANNOTATIONS = 50

routes = Routes()


@routes.on("GET", REPO + "/pulls", "pull_requests")
def _open_pulls(request: Request) -> Answer:
    pulls = [issue for issue in request.repo.issues.values() if issue.pull and issue.state == "open"]
    return request.page(pulls[::-1], request.world.shapes.pull)


@routes.on("GET", _PULL, "pull_requests")
def _pull(request: Request) -> Answer:
    return Answer(request.world.shapes.pull(_pull_of(request)))


@routes.on("GET", _PULL + "/files", "pull_requests")
def _files(request: Request) -> Answer:
    pull, shapes = _pull_of(request).pull, request.world.shapes
    assert pull
    git = request.repo.git
    old, new = git.files(git.merge_base(pull.base_sha, pull.head_sha)), git.files(pull.head_sha)
    gone = {content: path for path, content in old.items() if path not in new}
    renamed = {path: gone.pop(new[path]) for path in new if path not in old and new[path] in gone}

    def shape(path: str) -> Json:
        status = "removed" if path not in new else "modified" if path in old else "added"
        page = f"{shapes.web_url(request.repo)}/blob/{pull.head_sha}/{path}"
        return {
            "filename": path,
            "status": status,
            "sha": blob_sha(new[path] if path in new else old[path]),
            "contents_url": f"{shapes.api_url(request.repo)}/contents/{path}?ref={pull.head_sha}",
            **dict.fromkeys(("blob_url", "raw_url"), page),
            **dict.fromkeys(("additions", "deletions", "changes"), 0),
            **({"status": "renamed", "previous_filename": renamed[path]} if path in renamed else {}),
        }

    changed = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}
    return request.page(sorted(changed - set(renamed.values()))[:_MAX_FILES], shape)


@routes.on("POST", REPO + "/check-runs", "checks")
def _create(request: Request) -> Answer:
    if request.token is None or request.token.app is None:
        raise Refusal(403, "You must authenticate via a GitHub App.")
    name, head_sha = request.fields.get("name"), request.fields.get("head_sha", "")
    if not name or head_sha not in request.repo.git.parents:
        raise invalid("CheckRun", "head_sha" if name else "name")
    world = request.world
    run = CheckRun(
        id=world.next_id(), app=request.token.app, name=name, head_sha=head_sha, started_at=world.now()
    )
    _apply(run, request.fields)
    request.repo.check_runs.append(run)
    return Answer(_shape(request, run), 201)


@routes.on("PATCH", REPO + "/check-runs/{check_run_id}", "checks")
def _update(request: Request) -> Answer:
    for run in request.repo.check_runs:
        if run.id == int(request.parts["check_run_id"]):
            _apply(run, request.fields)
            return Answer(_shape(request, run))
    raise not_found()


@routes.on("GET", REPO + "/commits/{ref}/check-runs", "checks")
def _list(request: Request) -> Answer:
    sha, name = request.repo.git.resolve(request.parts["ref"]), request.query.get("check_name")
    runs = [run for run in request.repo.check_runs if run.head_sha == sha and name in (None, run.name)]
    return request.page(runs[::-1], lambda run: _shape(request, run), under="check_runs")


def _pull_of(request: Request) -> Issue:
    issue = request.repo.issues.get(int(request.parts["pull_number"]))
    if issue is None or issue.pull is None:
        raise not_found()
    return issue


def _apply(run: CheckRun, fields: Json) -> None:
    if "output" in fields:
        output = dict(fields["output"])
        annotations = output.pop("annotations", [])
        too_long = any(len(output.get(key, "").encode()) > _MAX_OUTPUT_BYTES for key in ("summary", "text"))
        if too_long or len(annotations) > _MAX_ANNOTATIONS or not {"title", "summary"} <= output.keys():
            raise invalid("CheckRun", "output")
        if any(note.get("start_line", 0) < 1 or len(note.get("title", "")) > 255 for note in annotations):
            raise invalid("CheckRun", "annotations")
        run.output = output
        run.annotations += annotations
    run.external_id = fields.get("external_id", run.external_id)
    run.conclusion = fields.get("conclusion", run.conclusion)
    run.status = "completed" if run.conclusion else fields.get("status", run.status)


def _shape(request: Request, run: CheckRun) -> Json:
    shapes = request.world.shapes
    url = f"{shapes.api_url(request.repo)}/check-runs/{run.id}"
    return {
        **ids("CR", run.id),
        "name": run.name,
        "head_sha": run.head_sha,
        "external_id": run.external_id,
        "status": run.status,
        "conclusion": run.conclusion,
        "started_at": stamp(run.started_at),
        "completed_at": stamp(run.started_at) if run.conclusion else None,
        "output": {
            **{key: run.output.get(key) for key in ("title", "summary", "text")},
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
        "app": shapes.app(run.app),
        "url": url,
        "html_url": f"{shapes.web_url(request.repo)}/runs/{run.id}",
        "details_url": None,
        "check_suite": None,
        "pull_requests": [],
    }
