"""Checks a pull request that changes a repository's own files.

Its files are fetched apart from the cached rulebooks, so nothing in them can reach a live reply.
"""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from bot.authoring.names import stray_files
from bot.github.api import Api, gather_all
from bot.github.errors import Refused
from bot.github.own_files import OwnFiles, OwnFilesReader, fetch_own_files
from bot.github.pulls import CheckRun, PullCalls, open_pull_at
from bot.jobs.check_run import check_run, unfinished_check_run
from bot.jobs.job import Job, Outcome, WriteLimiter
from bot.jobs.review import review
from bot.jobs.rulebook_files import RulebookFiles
from bot.jobs.rulebooks import with_shared_files
from bot.jobs.sandbox.pool import AVAILABLE, Sandbox, SandboxPool
from bot.matching.paths import MAX_FILES, MAX_TOTAL_BYTES, is_own_file

REVIEW_SECONDS = 30.0
_LATEST_ISSUES = 500
UNTOUCHED = "the pull request changes none of firstreply's files"


async def check_pull_request(
    job: Job, api: Api, sandboxes: SandboxPool, *, limiter: WriteLimiter, dry_run: bool
) -> Outcome:
    if not job.number:
        if not (pull := await open_pull_at(api, job.repository, job.head_sha)):
            return Outcome(reason="the commit is the head of no open pull request")
        job = replace(job, number=pull.number, base_sha=pull.base_sha)
    check = PullRequestCheck(job, api, sandboxes)
    run = await check.prepare()
    if run is None:
        return Outcome(reason=UNTOUCHED)
    if dry_run:
        return Outcome(reason=f"a dry run, or the check would have said: {run.title}")
    return await check.report(run, limiter)


class PullRequestCheck:
    """Reviews one pull request. Give it `sandboxes` of its own, so that live replies never wait for a check."""

    def __init__(self, job: Job, api: Api, sandboxes: SandboxPool) -> None:
        self._job, self._api, self._sandboxes = job, api, sandboxes
        self._calls = PullCalls(api, job.repository, job.number, job.head_sha or "")

    async def prepare(self) -> CheckRun | None:
        """The check run to report, or None if the pull request leaves the bot's files alone."""
        paths = await self._calls.changed_paths()
        changed = set(filter(is_own_file, paths))
        strays = [fault.path for fault in stray_files(path for path, is_there in paths.items() if is_there)]
        if not changed and not strays:
            return None
        job = self._job
        base, head, issues = await gather_all(
            fetch_own_files(self._api, job.repository, job.base_sha, examples=True),
            fetch_own_files(self._api, job.repository, job.head_sha, examples=True),
            self._calls.latest_issues(_LATEST_ISSUES),
        )
        # Only the base chooses what else is read, since the pull request may be a stranger's.
        before = await with_shared_files(
            self._api, RulebookFiles(base, job.repository), OwnFilesReader(examples=True)
        )
        after = replace(before, own=_merged(base, head, changed))
        if (
            await asyncio.to_thread(after.extends) != await asyncio.to_thread(before.extends)
            or not before.unread
        ):
            after = replace(after, shared=before.shared or {}, unread="")
        if not AVAILABLE:
            return check_run(await asyncio.to_thread(lambda: review(after.load(), before, issues, strays)))
        try:
            return check_run(
                await Sandbox(self._sandboxes, job.installation, after).ask(review, before, issues, strays)
            )
        except Refused:
            return unfinished_check_run(self._sandboxes.seconds)

    async def report(self, run: CheckRun, limiter: WriteLimiter) -> Outcome:
        if not self._job.event.endswith(".rerequested") and await self._calls.is_reported(run):
            return Outcome(reason=f"the check already says: {run.title}")
        await self._calls.report(run, limiter.spend)
        return Outcome(reason=f"checked the pull request: {run.title}", writes=("create check run",))


def _merged(base: OwnFiles, head: OwnFiles, changed: Collection[str]) -> OwnFiles:
    """The files once merged. The base may have moved on, and that is not the pull request's doing."""
    # Past the limits nothing was downloaded, so there is nothing to merge.
    if any(
        len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_TOTAL_BYTES for files in (base, head)
    ):
        return head
    kept = {path: content for path, content in base.items() if path not in changed}
    return kept | {path: content for path, content in head.items() if path in changed}
