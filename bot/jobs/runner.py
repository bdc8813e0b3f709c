"""Runs jobs. The service and the workflow step both come through here."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.github.auth import GitHub
from bot.github.issues import IssueCalls
from bot.jobs.answer import IssueJob
from bot.jobs.feedback import FeedbackRecorder, ReactionPoll
from bot.jobs.fetch_facts import FactFetcher, RecentAnswers
from bot.jobs.job import Job, Outcome, WriteLimiter
from bot.jobs.labels import LabelMaker
from bot.jobs.load_issue import Rights
from bot.jobs.pull_request import REVIEW_SECONDS, check_pull_request
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.sandbox.pool import SandboxPool

if TYPE_CHECKING:
    # A workflow has no database, and does not install its libraries.
    from bot.store.records import Records


class Runner:
    """Runs jobs, and holds a process's caches. With `dry_run` it writes nothing to GitHub."""

    def __init__(
        self,
        github: GitHub,
        records: "Records | None" = None,
        dry_run: bool = False,
        rulebooks: Rulebooks | None = None,
    ) -> None:
        self._github = github
        self._records = records
        self._dry_run = dry_run
        self._rulebooks = rulebooks or Rulebooks()
        self._reviews = SandboxPool(REVIEW_SECONDS)
        self._labels = LabelMaker()
        self._answers = RecentAnswers()
        self._poll = ReactionPoll(github, records) if records else None

    async def run(
        self, job: Job, on_reply: Callable[[Outcome], None] | None = None, limiter: WriteLimiter | None = None
    ) -> Outcome:
        """Runs a job whose lock the caller holds. A GitHubError's class says what to do about it.

        `on_reply` is told of a first reply as soon as GitHub takes it, even if the job fails afterwards.
        """
        api = self._github.api(job.installation)
        limiter = limiter or WriteLimiter()
        if job.kind == "check":
            return await check_pull_request(job, api, self._reviews, limiter=limiter, dry_run=self._dry_run)
        calls = IssueCalls(api, job.repository, job.number)
        rights = Rights(calls)
        recorder = FeedbackRecorder(self._records, job.issue_ref, calls, rights)
        if self._records and job.kind == "tend" and (reason := await _settled(job, self._records)):
            return Outcome(reason=reason)
        rulebook = await self._rulebooks.get(api, job.repository, job.repository_id, job.installation)
        if rulebook.summary.settings_broken:
            reason = f"the repository's settings are broken: {rulebook.summary.faults[0]}"
            return Outcome(reason=reason, retry_after=0 if rulebook.files.unread else None)
        if (mode := rulebook.summary.settings.mode) == "off":
            return Outcome(reason="mode is off")
        return await IssueJob(
            job=job,
            github=self._github,
            calls=calls,
            rights=rights,
            recorder=recorder,
            rulebook=rulebook,
            fetcher=FactFetcher(self._answers, api, job.lock, rulebook.summary.settings.providers),
            has_records=self._records is not None,
            limiter=limiter,
            labels=self._labels,
            withheld="a dry run" if self._dry_run else "shadow mode" if mode == "shadow" else None,
            on_reply=on_reply,
        ).run()

    async def poll_reactions(self) -> None:
        """Looks at the replies that are due. Call it often, from one process: it limits its own calls."""
        if self._poll:
            await self._poll.look_at_due()


async def _settled(job: Job, records: "Records") -> str | None:
    """Why the records alone show that a job has nothing to do."""
    if job.event == "issues.unlabeled" and await records.has_label_rules(job.issue_ref):
        return None
    recorded_id = await records.comment_id(job.issue_ref)
    if job.comment_id is None and recorded_id is None:
        return "the bot has not replied on this issue"
    # Our comment comes back as an event. One that is not on record landed late, and may be a duplicate.
    if job.event == "issue_comment.created" and job.comment_id == recorded_id:
        return "the comment is the bot's own"
    return None
