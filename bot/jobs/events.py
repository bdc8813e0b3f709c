"""Turns a webhook or workflow event into a job, or says why it needs none. No I/O, and no issue is read."""

import re
from dataclasses import dataclass
from typing import Any

from bot.jobs.job import Job
from bot.model import BadInput, Issue
from bot.planning.commands import COMMAND_PREFIX
from bot.planning.draft import UpdatePolicy
from bot.planning.marker import MARKER_PREFIX

_ISSUE_ACTIONS: dict[str, UpdatePolicy] = {
    "opened": "answer",
    "edited": "answer",
    "reopened": "review",
    "closed": "tend",
    "unlabeled": "tend",
}
_ACTIONS = {
    "issues": tuple(_ISSUE_ACTIONS),
    "issue_comment": ("created", "edited", "deleted"),
    "pull_request": ("opened", "reopened", "synchronize"),
    "check_run": ("rerequested",),
    "check_suite": ("rerequested",),
}
EVENTS = tuple(_ACTIONS)
_FULL_NAME = re.compile(r"[\w.-]{1,100}/[\w.-]{1,100}", re.ASCII)
_SHA = re.compile(r"[0-9a-zA-Z]{1,64}")
# GitHub's limit is 65,536 characters. Anything longer is not worth a place in the queue.
_MAX_CARRIED_CHARACTERS = 70_000


@dataclass(frozen=True, slots=True)
class Ignored:
    reason: str


def job_from_event(event: str, payload: Any, *, in_workflow: bool = False) -> Job | Ignored:
    """The job for an event. Raises BadInput if its payload lacks what the job needs.

    A workflow run may have cancelled an earlier one that was waiting, so there any event on an issue does
    all that the issue needs.
    """
    if not isinstance(payload, dict):
        raise BadInput("the event's payload is not a JSON object")
    if event not in EVENTS and not (in_workflow and event == "pull_request_target"):
        return Ignored("the bot does not act on this event")
    action = payload.get("action")
    if not isinstance(action, str):
        raise BadInput(f"the {event} event has no action")
    try:
        if event.startswith("pull_request"):
            return _for_pull_request(action, payload, in_workflow)
        if event.startswith("check_"):
            return _for_rerun(event, action, payload, in_workflow)
        return _for_issue(event, action, payload, in_workflow)
    except (KeyError, TypeError, AttributeError):
        raise BadInput(f"the {event} event lacks a part that GitHub always sends") from None


def may_need_job(event: str, action: str | None) -> bool:
    """False if the event and action alone rule a job out, so that its payload need not be fetched."""
    return action in _ACTIONS.get(event, ())


def _for_issue(event: str, action: str, payload: dict[str, Any], in_workflow: bool) -> Job | Ignored:
    if event == "issues" and action in ("deleted", "transferred"):
        return Ignored(f"the issue was {action}")
    kind: UpdatePolicy | Ignored
    if event == "issues":
        kind = _ISSUE_ACTIONS.get(action) or Ignored("the bot does not act on this action")
    else:
        kind = _kind_for_comment(action, payload)
    if isinstance(kind, Ignored) and not in_workflow:
        return kind
    issue = payload["issue"]
    if issue.get("pull_request") is not None:
        return Ignored("it is a pull request, not an issue")
    # A transferred issue arrives as `opened`, with a conversation that the payload does not hold.
    is_new = event == "issues" and action == "opened" and not payload.get("changes")
    return _job(
        payload,
        in_workflow,
        kind="review" if in_workflow and kind != "answer" else kind,
        event=f"{event}.{action}",
        number=_number(issue["number"]),
        opened=_as_opened(issue, payload["repository"]["full_name"]) if is_new else None,
        comment_id=_number(payload["comment"]["id"]) if event == "issue_comment" else None,
    )


def _kind_for_comment(action: str, payload: dict[str, Any]) -> UpdatePolicy | Ignored:
    if action not in _ACTIONS["issue_comment"]:
        return Ignored("the bot does not act on this action")
    comment = payload["comment"]
    author, body = comment.get("user") or {}, comment.get("body") or ""
    if author.get("type") == "Bot":
        earlier = ((payload.get("changes") or {}).get("body") or {}).get("from") or ""
        if MARKER_PREFIX not in body and MARKER_PREFIX not in earlier:
            return Ignored("the comment is another bot's")
        if action == "edited" and (payload.get("sender") or {}).get("login") == author.get("login"):
            return Ignored("the bot edited its own comment")
        return "tend"
    if author.get("login") and author["login"] == (payload["issue"].get("user") or {}).get("login"):
        return "answer"
    if action != "deleted" and COMMAND_PREFIX in body.lower():
        return "tend"
    return Ignored("the comment is neither the reporter's nor a command")


def _for_pull_request(action: str, payload: dict[str, Any], in_workflow: bool) -> Job | Ignored:
    if action not in _ACTIONS["pull_request"]:
        return Ignored("the bot does not act on this action")
    pull = payload["pull_request"]
    return _job(
        payload,
        in_workflow,
        kind="check",
        event=f"pull_request.{action}",
        number=_number(pull["number"]),
        head_sha=_matching(_SHA, pull["head"]["sha"]),
        base_sha=_matching(_SHA, sha) if (sha := (pull.get("base") or {}).get("sha")) else None,
    )


def _for_rerun(event: str, action: str, payload: dict[str, Any], in_workflow: bool) -> Job | Ignored:
    """The job for a check's Re-run button. GitHub does not name a fork's pull request: its number is 0."""
    if action not in _ACTIONS[event]:
        return Ignored("the bot does not act on this action")
    head_sha = _matching(_SHA, payload[event]["head_sha"])
    pulls = [pull for pull in payload[event].get("pull_requests") or () if pull["head"]["sha"] == head_sha]
    return _job(
        payload,
        in_workflow,
        kind="check",
        event=f"{event}.{action}",
        number=_number(pulls[0]["number"]) if pulls else 0,
        head_sha=head_sha,
        base_sha=_matching(_SHA, pulls[0]["base"]["sha"]) if pulls else None,
    )


def _job(payload: dict[str, Any], in_workflow: bool, **particulars: Any) -> Job | Ignored:
    repository, installation = payload["repository"], payload.get("installation")
    if not installation and not in_workflow:
        return Ignored("the delivery names no installation of the App")
    return Job(
        installation=None if in_workflow or not installation else _number(installation["id"]),
        repository_id=_number(repository["id"]),
        repository=_matching(_FULL_NAME, repository["full_name"]),
        **particulars,
    )


def _as_opened(issue: dict[str, Any], repository: str) -> Issue | None:
    title, body, author = issue["title"], issue.get("body") or "", issue.get("user") or {}
    if not (isinstance(title, str) and isinstance(body, str)):
        raise TypeError
    if len(title) + len(body) > _MAX_CARRIED_CHARACTERS:
        return None
    return Issue(
        title=title,
        body=body,
        repository=repository,
        number=issue["number"],
        author=str(author["login"]) if author.get("login") else None,
        association=str(issue["author_association"]) if issue.get("author_association") else None,
        by_bot=author.get("type") == "Bot",
        labels=tuple(str(label["name"]) for label in issue.get("labels") or () if label),
    )


def _number(value: Any) -> int:
    if type(value) is not int or not 0 <= value < 2**63:
        raise TypeError
    return value


def _matching(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise TypeError
    return value
