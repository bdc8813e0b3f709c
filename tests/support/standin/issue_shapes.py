"""Issues, pull requests and what happens on them, in GitHub's JSON."""

from collections.abc import Sequence

from tests.support.standin.shapes import Shapes, ids, stamp
from tests.support.standin.state import Comment, Event, Issue, Json, Reaction, Repository, User

REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")


class IssueShapes(Shapes):
    def issue(self, issue: Issue) -> Json:
        repository = issue.repository
        url, page = self._urls(issue)
        shape = {
            **ids("I", issue.id),
            "number": issue.number,
            "title": issue.title,
            "body": issue.body,
            "user": self.user(issue.user),
            "author_association": _association(repository, issue.user),
            "state": issue.state,
            "state_reason": issue.state_reason,
            "locked": issue.locked,
            "active_lock_reason": None,
            "labels": self.labels(issue),
            "assignee": None,
            "assignees": [],
            "milestone": self._milestone(issue),
            "comments": len(issue.comments),
            "reactions": _rollup(url, ()),
            "created_at": stamp(issue.created_at),
            "updated_at": stamp(issue.updated_at),
            "closed_at": stamp(issue.closed_at),
            "url": url,
            "html_url": page,
            "repository_url": self.api_url(repository),
            **{f"{name}_url": f"{url}/{name}" for name in ("comments", "events", "labels", "timeline")},
        }
        if issue.closed_by:
            shape["closed_by"] = self.user(issue.closed_by)
        if issue.pull:
            shape["pull_request"] = {
                "url": f"{self.api_url(repository)}/pulls/{issue.number}",
                "html_url": page,
                "diff_url": f"{page}.diff",
                "patch_url": f"{page}.patch",
            }
        return shape

    def labels(self, issue: Issue) -> list[Json]:
        repository = issue.repository
        return [self.label(repository, repository.labels[name.casefold()]) for name in issue.labels]

    def comment(self, comment: Comment) -> Json:
        repository = comment.issue.repository
        issue_url, page = self._urls(comment.issue)
        url = f"{self.api_url(repository)}/issues/comments/{comment.id}"
        return {
            **ids("IC", comment.id),
            "body": comment.body,
            "user": self.user(comment.user),
            "author_association": _association(repository, comment.user),
            "performed_via_github_app": self.app(comment.app),
            "reactions": _rollup(url, comment.reactions),
            "created_at": stamp(comment.created_at),
            "updated_at": stamp(comment.updated_at),
            "url": url,
            "html_url": f"{page}#issuecomment-{comment.id}",
            "issue_url": issue_url,
        }

    def event(self, repository: Repository, event: Event) -> Json:
        return {
            **ids("E", event.id),
            "event": event.event,
            "actor": self.user(event.actor),
            "performed_via_github_app": self.app(event.app),
            "commit_id": None,
            "commit_url": None,
            "created_at": stamp(event.created_at),
            "url": f"{self.api_url(repository)}/issues/events/{event.id}",
            **event.details,
        }

    def reaction(self, reaction: Reaction) -> Json:
        return {
            **ids("RE", reaction.id),
            "user": self.user(reaction.user),
            "content": reaction.content,
            "created_at": stamp(reaction.created_at),
        }

    def pull(self, issue: Issue) -> Json:
        assert issue.pull
        repository, shape = issue.repository, self.issue(issue)
        links = shape.pop("pull_request")
        url = links["url"]
        base = {
            "label": f"{repository.owner.login}:{repository.default_branch}",
            "ref": repository.default_branch,
            "sha": issue.pull.base_sha,
            "repo": self.repository(repository),
            "user": self.user(repository.owner),
        }
        head = {**base, "label": f"{issue.user.login}:change", "ref": "change", "sha": issue.pull.head_sha}
        if issue.pull.fork:
            fork = Repository(id=issue.id, owner=issue.user, name=repository.name)
            head |= {"repo": {**self.repository(fork), "fork": True}, "user": self.user(issue.user)}
        parts = ("commits", "statuses", "review_comments", "review_comment")
        return {
            **shape,
            **links,
            **{f"{name}_url": f"{url}/{name}" for name in parts},
            "_links": {name: {"href": url} for name in (*parts, "comments", "html", "issue", "self")},
            "issue_url": shape["url"],
            "base": base,
            "head": head,
            "draft": False,
            "requested_reviewers": [],
            "requested_teams": [],
            "merged": issue.pull.merged,
            "mergeable_state": "unknown",
            "maintainer_can_modify": False,
            "commits": 1,
            **dict.fromkeys(("additions", "deletions", "changed_files", "review_comments"), 0),
            **dict.fromkeys(("auto_merge", "merge_commit_sha", "mergeable", "merged_at", "merged_by")),
        }

    def _milestone(self, issue: Issue) -> Json | None:
        if not (milestone := issue.milestone):
            return None
        url = f"{self.api_url(issue.repository)}/milestones/1"
        return {
            **ids("MI", issue.id),
            "number": 1,
            "title": milestone.title,
            "state": "closed" if milestone.closed_at else "open",
            "closed_at": stamp(milestone.closed_at),
            **dict.fromkeys(("created_at", "updated_at"), stamp(issue.created_at)),
            **dict.fromkeys(("description", "creator", "due_on")),
            **dict.fromkeys(("open_issues", "closed_issues"), 0),
            "url": url,
            "labels_url": f"{url}/labels",
            "html_url": f"{self.web_url(issue.repository)}/milestone/1",
        }

    def _urls(self, issue: Issue) -> tuple[str, str]:
        return (
            f"{self.api_url(issue.repository)}/issues/{issue.number}",
            f"{self.web_url(issue.repository)}/{'pull' if issue.pull else 'issues'}/{issue.number}",
        )


def _association(repository: Repository, user: User) -> str:
    if user.login == repository.owner.login:
        return "OWNER"
    known = user.login in repository.roles and user.login not in repository.private_members
    return "MEMBER" if known else "NONE"


def _rollup(url: str, reactions: Sequence[Reaction]) -> Json:
    counts = dict.fromkeys(REACTIONS, 0)
    for reaction in reactions:
        counts[reaction.content] += 1
    return {"url": f"{url}/reactions", "total_count": len(reactions), **counts}
