"""The calls behind the check on a pull request."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.github.api import Api, ignore
from bot.github.errors import NotFound
from bot.github.issue_json import is_pull_request, issue_from_json
from bot.model import Fault, Issue

CHECK_NAME = "firstreply"
_ANNOTATIONS_A_CALL = 50
# Pull requests come mixed in, and a repository may have little else.
_MAX_LISTED = 3000


@dataclass(frozen=True, kw_only=True, slots=True)
class CheckRun:
    """What a check says. `digest` is a hash of the rest, written last, which marks the run as whole."""

    conclusion: Literal["success", "failure"]
    title: str
    summary: str
    text: str
    annotations: Sequence[Fault]
    digest: str


@dataclass(frozen=True, slots=True)
class Pull:
    number: int
    head_sha: str
    base_sha: str


async def open_pull_at(api: Api, repository: str, head_sha: str | None) -> Pull | None:
    """The open pull request whose head is this commit."""
    async for pull in api.each("/repos/{repo}/pulls{?per_page}", _pull, repo=repository):
        if pull.head_sha == head_sha:
            return pull
    return None


class PullCalls:
    """The calls about one commit of one pull request."""

    def __init__(self, api: Api, repository: str, number: int, head_sha: str) -> None:
        self._api, self._repository, self._number, self._head_sha = api, repository, number, head_sha

    async def changed_paths(self) -> dict[str, bool]:
        """Each changed path, and whether it is still there. A renamed file counts under both names."""
        route = "/repos/{repo}/pulls/{number}/files{?per_page}"
        changed: dict[str, bool] = {}
        async for paths in self._api.each(route, _paths, repo=self._repository, number=self._number):
            changed |= paths
        return changed

    async def latest_issues(self, count: int) -> list[Issue]:
        def parse(data: Any) -> Issue | None:
            return None if is_pull_request(data) else issue_from_json(data, self._repository)

        route = "/repos/{repo}/issues{?state,sort,direction,per_page}"
        items = self._api.each(
            route, parse, repo=self._repository, state="all", sort="created", direction="desc"
        )
        issues: list[Issue] = []
        listed = 0
        async for issue in items:
            issues += [issue] if issue else []
            listed += 1
            if len(issues) == count or listed == _MAX_LISTED:
                break
        return issues

    async def is_reported(self, run: CheckRun) -> bool:
        """Whether the commit's newest run of ours already says all this."""
        try:
            newest = await self._api.get(
                "/repos/{repo}/commits/{sha}/check-runs{?check_name}",
                _newest_digest,
                repo=self._repository,
                sha=self._head_sha,
                check_name=CHECK_NAME,
            )
        except NotFound:
            return False
        return newest == run.digest

    async def report(self, run: CheckRun, before_write: Callable[[], Awaitable[object]]) -> None:
        """Creates the check run. GitHub appends each later call's annotations to the first's."""
        output = {"title": run.title, "summary": run.summary, "text": run.text}
        notes = [_annotation(fault) for fault in run.annotations]
        starts = range(0, len(notes) or 1, _ANNOTATIONS_A_CALL)
        bodies: list[dict[str, object]] = [
            {"output": {**output, "annotations": notes[start : start + _ANNOTATIONS_A_CALL]}}
            for start in starts
        ]
        bodies[0] |= {"name": CHECK_NAME, "head_sha": self._head_sha}
        bodies[0] |= {"status": "completed", "conclusion": run.conclusion}
        bodies[-1]["external_id"] = run.digest
        route = "/repos/{repo}/check-runs"
        await before_write()
        id = await self._api.write(
            "POST", route, lambda data: int(data["id"]), bodies[0], repo=self._repository
        )
        for body in bodies[1:]:
            await before_write()
            await self._api.write("PATCH", route + "/{id}", ignore, body, repo=self._repository, id=id)


def _pull(data: Any) -> Pull:
    return Pull(int(data["number"]), str(data["head"]["sha"]), str(data["base"]["sha"]))


def _paths(data: Any) -> dict[str, bool]:
    former = {str(data["previous_filename"]): False} if data.get("previous_filename") else {}
    return former | {str(data["filename"]): data.get("status") != "removed"}


def _newest_digest(data: Any) -> str | None:
    runs = sorted(data["check_runs"], key=lambda run: run["id"])
    return str(runs[-1].get("external_id")) if runs else None


def _annotation(fault: Fault) -> dict[str, object]:
    return {
        "path": fault.path,
        "start_line": max(fault.line, 1),
        "end_line": max(fault.line, 1),
        "annotation_level": "failure",
        "message": f"{fault.problem}. {fault.mend}"[:4000],
    }
