"""Runs jobs. The service and the workflow step both come through here."""

from collections.abc import Callable

from bot.github.auth import GitHub
from bot.github.issues import IssueCalls
from bot.jobs.answer import Answer
from bot.jobs.job import Job, Outcome
from bot.jobs.labels import LabelMaker
from bot.jobs.poll import ReactionPoll
from bot.jobs.ports import Records, WriteLimiter
from bot.jobs.pull_request import REVIEW_SECONDS, check_pull_request
from bot.jobs.rulebooks import Rulebooks
from bot.jobs.sandbox.pool import SandboxPool
from bot.jobs.sight import Sight
from bot.planning.feedback import IssueRef


class Runner:
    """One for each process, since it holds the caches. With `dry_run` it writes nothing to GitHub."""

    def __init__(
        self,
        github: GitHub,
        records: Records | None = None,
        dry_run: bool = False,
        rulebooks: Rulebooks | None = None,
    ) -> None:
        self._github = github
        self._records = records
        self._dry_run = dry_run
        self._rulebooks = rulebooks or Rulebooks()
        self._reviews = SandboxPool(REVIEW_SECONDS)
        self._labels = LabelMaker()
        self._poll = ReactionPoll(github, records) if records else None

    async def run(
        self, job: Job, on_reply: Callable[[Outcome], None] | None = None, limiter: WriteLimiter | None = None
    ) -> Outcome:
        """The caller must hold the job's lock. A GitHubError's class says what to do about it.

        `on_reply` is told of a first reply as soon as GitHub takes it, even if the job fails afterwards.
        """
        api = self._github.api(job.installation)
        limiter = limiter or WriteLimiter()
        if job.kind == "check":
            return await check_pull_request(
                job, api, self._reviews, turn=limiter.spend, dry_run=self._dry_run
            )
        calls = IssueCalls(api, job.repository, job.number)
        sight = Sight(self._github, calls, self._records, _place(job))
        if self._records and job.kind == "tend" and (reason := _settled(job, await sight.recorded_id())):
            return Outcome(reason=reason)
        judge = await self._rulebooks.judge(api, job)
        if judge.switched_off:
            return Outcome(reason=judge.switched_off)
        in_shadow = judge.outline.settings.mode == "shadow"
        return await Answer(
            job,
            calls=calls,
            sight=sight,
            judge=judge,
            limiter=limiter,
            labels=self._labels,
            withheld="a dry run" if self._dry_run else "shadow mode" if in_shadow else None,
            on_reply=on_reply,
        ).run()

    async def poll_reactions(self) -> None:
        """Call it often, from one process. It spaces and limits its own calls."""
        if self._poll:
            await self._poll.look_at_due()


def _place(job: Job) -> IssueRef | None:
    if job.installation is None:
        return None
    return IssueRef(
        installation=job.installation,
        repository_id=job.repository_id,
        repository=job.repository,
        number=job.number,
    )


def _settled(job: Job, recorded_id: int | None) -> str | None:
    """Why the records alone show that a job has nothing to do."""
    if job.comment_id is None and recorded_id is None:
        return "the bot has not replied on this issue"
    # Our comment comes back as an event. One that is not on record landed late, and may be a duplicate.
    if job.event == "issue_comment.created" and job.comment_id == recorded_id:
        return "the comment is the bot's own"
    return None
