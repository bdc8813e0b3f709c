"""Runs one event as a workflow step, with no server and no database."""

import argparse
import asyncio
import json
import os
import re
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bot.github.auth import Token, open_session
from bot.github.errors import GitHubError, NotFound, Refused, VersionRetired
from bot.github.retry import WORKFLOW, retry
from bot.jobs.check_run import quoted
from bot.jobs.events import Ignored, job_from_event
from bot.jobs.job import Job, Outcome, WriteLimiter
from bot.jobs.pull_request import REVIEW_SECONDS, UNTOUCHED, PullRequestCheck
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.runner import Runner
from bot.jobs.sandbox.pool import SandboxPool
from bot.model import BadInput, Fault
from bot.replying.markdown import code_span
from bot.settings import load_api_settings
from bot.text import printable

_Sleep = Callable[[float], Awaitable[None]]

# A runner is paid for by the minute, so a failed lookup gets one more try. Search's limit lasts a minute.
_LOOKUP_WAIT_SECONDS = (2, 65)
_PERMISSIONS = "issues: write, contents: read, pull-requests: read and checks: write"


@dataclass(frozen=True, kw_only=True, slots=True)
class StepResult:
    """How a step ended. `line` is for the log and holds no issue text. `details` is Markdown for its summary."""

    line: str
    details: str = ""
    faults: tuple[Fault, ...] = ()
    failed: bool = False
    outcome: Outcome = field(default_factory=lambda: Outcome(reason=""))

    @property
    def outputs(self) -> str:
        """What this run wrote, as lines for GITHUB_OUTPUT. The lists are JSON, since a label may hold a comma."""
        findings, labels = json.dumps(self.outcome.findings), json.dumps(self.outcome.labels)
        return (
            f"findings={findings}\nlabels={labels}\ncomment-url={printable(self.outcome.comment_url or '')}\n"
        )

    @property
    def summary(self) -> str:
        return f"## firstreply\n\n{code_span(self.line)}\n\n{self.details}".rstrip() + "\n"

    @property
    def log(self) -> list[str]:
        """The lines to print. Their only runner commands are our own annotations, with every value escaped."""
        level = "error" if self.failed else "warning"
        notes = [
            f"::{level} file={_escaped(fault.path, ':,')},line={fault.line}::"
            + _escaped(f"{fault.problem}. {fault.mend}")
            for fault in self.faults
        ]
        return [*notes, f"firstreply: {_inert(self.line)}"]


def main(app_slug: str = "") -> int:
    """Runs the step, and returns its exit status."""
    try:
        result = asyncio.run(run_step(os.environ, login=f"{app_slug}[bot]" if app_slug else None))
        print(*result.log, sep="\n")
        _append("GITHUB_STEP_SUMMARY", result.summary)
        _append("GITHUB_OUTPUT", result.outputs)
    except BadInput as error:
        print(f"firstreply: {_inert(str(error))}", file=sys.stderr)
        return 2
    return int(result.failed)


async def run_step(
    environ: Mapping[str, str], *, login: str | None = None, sleep: _Sleep = asyncio.sleep
) -> StepResult:
    """Handles the event. It reads `environ` alone: a `.env` in the working folder may have come with a pull request."""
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


def _append(variable: str, text: str) -> None:
    """Adds to the file that the runner names in this variable, if it names one."""
    if path := os.environ.get(variable):
        try:
            with Path(path).open("a", encoding="utf-8", errors="replace") as file:
                file.write(text)
        except OSError as error:
            raise BadInput(f"{variable}: {path}: {error.strerror}. Name a writable file") from None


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
    job = job_from_event(environ["GITHUB_EVENT_NAME"], payload, in_workflow=True)
    # On a re-run the issue is no longer new: the first run's comment may have been deleted since.
    is_rerun = environ.get("GITHUB_RUN_ATTEMPT", "1") not in ("", "1")
    return job.without_text() if is_rerun and isinstance(job, Job) else job


async def _answer(job: Job, github: Token, sleep: _Sleep) -> StepResult:
    faults: dict[Fault, None] = {}
    rulebooks = Rulebooks(on_fault=lambda _, fault: faults.setdefault(fault), fresh_seconds=0)
    written: list[Outcome] = []
    run = partial(Runner(github, rulebooks=rulebooks).run, job, written.append)
    outcome = await retry(run, WORKFLOW, sleep)
    shortest, longest = _LOOKUP_WAIT_SECONDS
    if outcome.retry_after is not None and outcome.retry_after <= longest:
        await sleep(max(outcome.retry_after, shortest))
        earlier, outcome = outcome, await retry(run, WORKFLOW, sleep)
        written.append(earlier)
    for earlier in written:
        outcome = _together(earlier, outcome)
    lists = (("Responses", outcome.findings), ("Labels", outcome.labels), ("In shadow", outcome.shadowed))
    details = [f"{heading}: {', '.join(map(code_span, names))}" for heading, names in lists if names]
    details += [f"Fault: {code_span(str(fault))}" for fault in faults]
    if outcome.comment:
        details.append(quoted(outcome.comment))
    line = f"#{job.number}: {outcome.reason}"
    return StepResult(line=line, details="\n\n".join(details), faults=tuple(faults), outcome=outcome)


def _together(earlier: Outcome, later: Outcome) -> Outcome:
    """What two attempts wrote. One that failed after its comment leaves the next only labels to add."""
    told = (
        earlier if not later.posted and (earlier.posted or (earlier.labels and not later.writes)) else later
    )
    return replace(
        told,
        findings=tuple(dict.fromkeys((*earlier.findings, *later.findings))),
        labels=tuple(dict.fromkeys((*earlier.labels, *later.labels))),
        shadowed=later.shadowed,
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app-slug", default="", help="the App that GITHUB_TOKEN belongs to, if it is yours")
    sys.exit(main(parser.parse_args().app_slug))
