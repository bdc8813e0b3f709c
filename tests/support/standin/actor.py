"""What a person or an App does on GitHub. Each act changes the state and makes its webhook."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from tests.support.standin.state import (
    App,
    Comment,
    Delivery,
    Event,
    Issue,
    Json,
    Pull,
    Reaction,
    Repository,
    User,
)
from tests.support.standin.world import World

Changes = Mapping[str, str | bytes | None]


class Actor:
    """An act returns what it made, or else its webhook. The webhook is also the issue's `delivery`."""

    def __init__(self, world: World, user: User, app: App | None = None) -> None:
        self._world, self._shapes, self._user, self._app = world, world.shapes, user, app

    def open_issue(
        self,
        repository: Repository,
        title: str,
        body: str | None = "",
        *,
        labels: Iterable[str] = (),
        created_at: datetime | None = None,
    ) -> Issue:
        with self._world.lock:
            issue = self._world.add_issue(
                repository, title, body, author=self._user.login, labels=labels, created_at=created_at
            )
            self._announce(issue, "opened")
            return issue

    def edit(self, issue: Issue, *, title: str | None = None, body: str | None = None) -> Delivery:
        with self._world.lock:
            changes = {}
            if title is not None:
                self._log(issue, "renamed", rename={"from": issue.title, "to": title})
                changes["title"], issue.title = {"from": issue.title}, title
            if body is not None:
                changes["body"], issue.body = {"from": issue.body or ""}, body
            issue.updated_at = self._world.now()
            return self._announce(issue, "edited", changes=changes)

    def close(self, issue: Issue, reason: str = "completed") -> Delivery:
        with self._world.lock:
            issue.state, issue.state_reason = "closed", reason
            issue.closed_at, issue.closed_by = self._world.now(), self._user
            self._log(issue, "closed", state_reason=reason)
            return self._announce(issue, "closed")

    def reopen(self, issue: Issue) -> Delivery:
        with self._world.lock:
            issue.state, issue.state_reason, issue.closed_at, issue.closed_by = "open", "reopened", None, None
            self._log(issue, "reopened")
            return self._announce(issue, "reopened")

    def lock(self, issue: Issue) -> Delivery:
        with self._world.lock:
            issue.locked = True
            self._log(issue, "locked", lock_reason=None)
            return self._announce(issue, "locked")

    def delete(self, issue: Issue) -> Delivery:
        with self._world.lock:
            issue.deleted = True
            for comment in issue.comments:
                del issue.repository.comments[comment.id]
            return self._announce(issue, "deleted")

    def transfer(self, issue: Issue, target: Repository) -> Issue:
        """The comments move too. A label stays only if the target has one of that name."""
        with self._world.lock:
            kept = [name for name in issue.labels if name.casefold() in target.labels]
            moved = issue.moved_to = self._world.add_issue(
                target, issue.title, issue.body, author=issue.user.login, labels=kept
            )
            moved.created_at, moved.events = issue.created_at, list(issue.events)
            moved.comments = [replace(comment, issue=moved) for comment in issue.comments]
            for comment in moved.comments:
                del issue.repository.comments[comment.id]
                target.comments[comment.id] = comment
            self._log(moved, "transferred")
            self._announce(issue, "transferred", changes=self._whereabouts("new", moved))
            self._announce(moved, "opened", changes=self._whereabouts("old", issue))
            return moved

    def label(self, issue: Issue, name: str) -> Delivery | None:
        with self._world.lock:
            label = self._world.label(issue.repository, name)
            if label.name in issue.labels:
                return None
            issue.labels.append(label.name)
            return self._relabelled(issue, "labeled", name)

    def unlabel(self, issue: Issue, name: str) -> Delivery:
        with self._world.lock:
            issue.labels.remove(issue.repository.labels[name.casefold()].name)
            return self._relabelled(issue, "unlabeled", name)

    def comment(self, issue: Issue, body: str) -> Comment:
        with self._world.lock:
            now = self._world.now()
            comment = Comment(
                id=self._world.next_id(),
                issue=issue,
                user=self._user,
                app=self._app,
                body=body,
                created_at=now,
                updated_at=now,
            )
            issue.comments.append(comment)
            issue.repository.comments[comment.id] = comment
            self._announce_comment(comment, "created")
            return comment

    def edit_comment(self, comment: Comment, body: str) -> Delivery:
        with self._world.lock:
            changes = {"body": {"from": comment.body}}
            comment.body, comment.updated_at = body, self._world.now()
            return self._announce_comment(comment, "edited", changes=changes)

    def delete_comment(self, comment: Comment) -> Delivery:
        with self._world.lock:
            comment.issue.comments.remove(comment)
            del comment.issue.repository.comments[comment.id]
            return self._announce_comment(comment, "deleted")

    def react(self, comment: Comment, content: str) -> Reaction:
        """GitHub has no webhook for this, and keeps one reaction of a kind for each user."""
        with self._world.lock:
            for reaction in comment.reactions:
                if (reaction.user, reaction.content) == (self._user, content):
                    return reaction
            comment.reactions.append(Reaction(self._world.next_id(), self._user, content, self._world.now()))
            return comment.reactions[-1]

    def push(self, repository: Repository, changes: Changes) -> str:
        """Commit to the default branch. A change to None deletes that file."""
        with self._world.lock:
            branch = repository.default_branch
            return repository.git.commit(branch, repository.git.refs.get(branch), changes)

    def open_pull(
        self, repository: Repository, changes: Changes, *, title: str = "A change", fork: bool = False
    ) -> Issue:
        with self._world.lock:
            issue = self._world.add_issue(repository, title, author=self._user.login)
            base = repository.git.refs[repository.default_branch]
            head = repository.git.commit(f"pull/{issue.number}/head", base, changes)
            issue.pull = Pull(base_sha=base, head_sha=head, fork=fork)
            self._announce(issue, "opened")
            return issue

    def push_to_pull(self, issue: Issue, changes: Changes) -> Delivery:
        assert issue.pull
        with self._world.lock:
            before = issue.pull.head_sha
            issue.pull.head_sha = issue.repository.git.commit(f"pull/{issue.number}/head", before, changes)
            return self._announce(issue, "synchronize", before=before, after=issue.pull.head_sha)

    def _whereabouts(self, age: str, issue: Issue) -> Json:
        return {
            f"{age}_issue": self._shapes.issue(issue),
            f"{age}_repository": self._shapes.repository(issue.repository),
        }

    def _relabelled(self, issue: Issue, action: str, name: str) -> Delivery:
        label = issue.repository.labels[name.casefold()]
        self._log(issue, action, label={"name": label.name, "color": label.color})
        return self._announce(issue, action, label=self._shapes.label(issue.repository, label))

    def _log(self, issue: Issue, event: str, **details: object) -> None:
        issue.updated_at = now = self._world.now()
        number = self._world.next_id()
        issue.events.append(
            Event(id=number, event=event, actor=self._user, app=self._app, created_at=now, details=details)
        )

    def _announce(self, issue: Issue, action: str, **more: object) -> Delivery:
        if issue.pull:
            pull = self._shapes.pull(issue)
            return self._send(issue, "pull_request", action, number=issue.number, pull_request=pull, **more)
        return self._send(issue, "issues", action, issue=self._shapes.issue(issue), **more)

    def _announce_comment(self, comment: Comment, action: str, **more: object) -> Delivery:
        comment.issue.updated_at = self._world.now()
        more |= {"issue": self._shapes.issue(comment.issue), "comment": self._shapes.comment(comment)}
        return self._send(comment.issue, "issue_comment", action, **more)

    def _send(self, issue: Issue, event: str, action: str, /, **more: object) -> Delivery:
        issue.delivery = self._world.announce(event, issue.repository, self._user, {"action": action, **more})
        return issue.delivery
