"""Runs one event as a workflow step, with no server and no database."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.github.auth import Token, open_session
from bot.github.errors import GitHubError, NotFound, Refused, VersionRetired
from bot.github.retry import WORKFLOW, retry
from bot.jobs.check_run import quoted
from bot.jobs.events import Ignored, job_from_event
from bot.jobs.job import Job, Outcome
from bot.jobs.ports import WriteLimiter
from bot.jobs.pull_request import REVIEW_SECONDS, UNTOUCHED, PullRequestCheck
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.runner import Runner
from bot.jobs.sandbox.pool import SandboxPool
from bot.model import BadInput, Fault
from bot.replying.markdown import code_span
from bot.settings import load_api_settings
from bot.text import printable

_Sleep = Callable[[float], Awaitable[None]]

_PERMISSIONS = "issues: write, contents: read, pull-requests: read and checks: write"


@dataclass(frozen=True, kw_only=True, slots=True)
class StepResult:
    """`line` is for the log and holds no issue text. `details` is Markdown for the step's summary."""

    line: str
    details: str = ""
    faults: tuple[Fault, ...] = ()
    failed: bool = False

    @property
    def summary(self) -> str:
        return f"## firstreply\n\n{code_span(self.line)}\n\n{self.details}".rstrip() + "\n"

    @property
    def log(self) -> list[str]:
        """The only runner commands are our own annotations, with every value escaped."""
        level = "error" if self.failed else "warning"
        notes = [
            f"::{level} file={_escaped(fault.path, ':,')},line={fault.line}::"
            + _escaped(f"{fault.problem}. {fault.mend}")
            for fault in self.faults
        ]
        return [*notes, f"firstreply: {_inert(self.line)}"]


async def run_step(
    environ: Mapping[str, str], *, login: str | None = None, sleep: _Sleep = asyncio.sleep
) -> StepResult:
    """Reads `environ` alone: a `.env` in the working folder may have come with a pull request."""
    job = _job(environ)
    if isinstance(job, Ignored):
        return StepResult(line=f"nothing to do: {job.reason}")
    settings = load_api_settings(environ)
    if settings.token is None:
        raise BadInput("GITHUB_TOKEN is not set: pass `${{ github.token }}` to the step under `env:`")
    async with open_session(settings.api_url) as session:
        github = Token(session, settings.token, base_url=settings.api_url, login=login)
        try:
            return await (_check if job.kind == "check" else _answer)(job, github, sleep)
        except GitHubError as error:
            return _given_up(error)


def write_summary(result: StepResult, environ: Mapping[str, str]) -> None:
    if path := environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("a", encoding="utf-8", errors="replace") as file:
                file.write(result.summary)
        except OSError as error:
            raise BadInput(f"GITHUB_STEP_SUMMARY: {path}: {error.strerror}. Name a writable file") from None


def _given_up(error: GitHubError) -> StepResult:
    if error.lacks_permission:
        return StepResult(line=f"{error}. The workflow needs the permissions {_PERMISSIONS}", failed=True)
    if not isinstance(error, Refused | VersionRetired):
        return StepResult(line=f"{error}. Run the job again: that posts nothing twice", failed=True)
    if isinstance(error, NotFound) or re.search("locked|archived", str(error)):
        return StepResult(line=f"nothing to do: {error}")
    return StepResult(line=f"{error}{'. Check the token' if error.status == 401 else ''}", failed=True)


def _job(environ: Mapping[str, str]) -> Job | Ignored:
    for name in ("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH"):
        if not environ.get(name):
            raise BadInput(f"{name} is not set: `firstreply action` runs as a step of a GitHub workflow")
    path = environ["GITHUB_EVENT_PATH"]
    try:
        payload = json.loads(Path(path).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not JSON"
        raise BadInput(f"GITHUB_EVENT_PATH: {path}: {cause}. It must hold the event's payload") from None
    return job_from_event(environ["GITHUB_EVENT_NAME"], payload, in_workflow=True)


async def _answer(job: Job, github: Token, sleep: _Sleep) -> StepResult:
    faults: list[Fault] = []
    runner = Runner(github, rulebooks=Rulebooks(on_fault=lambda _, fault: faults.append(fault)))
    posted: list[Outcome] = []
    outcome = await retry(lambda: runner.run(job, posted.append), WORKFLOW, sleep)
    # An attempt that failed after its comment leaves the next only labels to add.
    said = posted[0] if posted else outcome
    details = []
    for heading, ids in (("Responses", said.findings), ("In shadow", outcome.shadowed)):
        if ids:
            details.append(f"{heading}: {', '.join(map(code_span, ids))}")
    details += [f"Broken: {code_span(str(fault))}" for fault in faults]
    if said.comment:
        details.append(quoted(said.comment))
    return StepResult(
        line=f"#{job.number}: {said.reason}", details="\n\n".join(details), faults=tuple(faults)
    )


async def _check(job: Job, github: Token, sleep: _Sleep) -> StepResult:
    check = PullRequestCheck(job, github.api(), SandboxPool(REVIEW_SECONDS))
    run = await retry(check.prepare, WORKFLOW, sleep)
    if run is None:
        return StepResult(line=f"nothing to do: {UNTOUCHED}")
    details = f"{run.summary}\n\n{run.text}"
    try:
        outcome = await retry(lambda: check.report(run, WriteLimiter()), WORKFLOW, sleep)
    except Refused as error:
        if error.status not in (403, 404):
            raise
        # A fork's token cannot make a check run, so this step stands in for it.
        return StepResult(
            line=f"{run.title} (the token may not make a check run, so see this step's summary)",
            details=details,
            faults=tuple(run.annotations),
            failed=run.conclusion == "failure",
        )
    return StepResult(line=outcome.reason, details=details)


def _inert(text: str) -> str:
    """The runner takes `##[` for a command anywhere in a line."""
    return printable(text).replace("##[", "## [")


def _escaped(text: str, separators: str = "") -> str:
    return re.sub(f"[%{separators}]", lambda found: f"%{ord(found[0]):02X}", _inert(text))
