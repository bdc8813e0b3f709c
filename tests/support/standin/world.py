"""All of one stand-in's state, and the ways to set it up without a webhook."""

import secrets
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import count
from threading import RLock

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.standin.issue_shapes import IssueShapes
from tests.support.standin.state import (
    App,
    Attempt,
    Delivery,
    Installation,
    Issue,
    Json,
    Label,
    Repository,
    Token,
    User,
)

_PERMISSIONS = {
    "checks": "write",
    "contents": "read",
    "issues": "write",
    "metadata": "read",
    "pull_requests": "read",
}
_EVENTS = ("issue_comment", "issues", "pull_request")


@cache
def private_key(name: str) -> str:
    """A PEM key for each name, made once a process because that is slow."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()


class World:
    """The server's thread holds `lock` while it answers, as does whatever else changes the state."""

    def __init__(self, shapes: IssueShapes, send: Callable[[Delivery, bool], object]) -> None:
        self.shapes = shapes
        self.send = send
        self.lock = RLock()
        self.clock_offset = 0.0  # seconds added to the time that new issues, comments and events carry
        self.token_lifetime = 3600.0
        self.apps: list[App] = []
        self.installations: dict[int, Installation] = {}
        self.repositories: dict[int, Repository] = {}
        self.names: dict[str, Repository] = {}  # casefolded, former names included
        self.tokens: dict[str, Token] = {}
        self.attempts: list[Attempt] = []
        self.manifests: dict[str, tuple[str, Json]] = {}  # by code: the owner and the manifest
        self._users: dict[str, User] = {}
        self._small_ids = count(1001)
        self._ids = count(2**32)  # GitHub's ids have outgrown 32 bits
        self.app = self.add_app("firstreply", "example")
        self._actions = App(
            id=15368,
            slug="github-actions",
            owner=self.user("github", "Organization"),
            bot=User(41898282, "github-actions[bot]", "Bot"),
            permissions=dict(_PERMISSIONS),
            events=[],
        )

    def next_id(self) -> int:
        return next(self._ids)

    def now(self) -> datetime:
        return datetime.fromtimestamp(int(time.time() + self.clock_offset), UTC)

    def user(self, login: str, kind: str = "User") -> User:
        if login not in self._users:
            self._users[login] = User(next(self._small_ids), login, "Bot" if "[bot]" in login else kind)
        return self._users[login]

    def add_app(self, slug: str, owner: str) -> App:
        app = App(
            id=next(self._small_ids),
            slug=slug,
            owner=self.user(owner, "Organization"),
            bot=self.user(f"{slug}[bot]"),
            permissions=dict(_PERMISSIONS),
            events=list(_EVENTS),
            private_key=private_key(slug),
            webhook_secret=secrets.token_hex(20),
        )
        self.apps.append(app)
        return app

    def install(self, account: str, app: App | None = None) -> Installation:
        """The App's installation on that account, made if need be."""
        app, user = app or self.app, self.user(account, "Organization")
        with self.lock:
            for installation in self.installations.values():
                if installation.account == user and installation.app is app:
                    return installation
            made = Installation(
                id=next(self._small_ids), app=app, account=user, permissions=dict(app.permissions)
            )
            self.installations[made.id] = made
            return made

    def add_repository(
        self,
        full_name: str = "example/terraform-provider-example",
        files: Mapping[str, str | bytes] | None = None,
        *,
        installed: bool = True,
        private: bool = False,
    ) -> Repository:
        """A repository with one commit, in which `maintainer` may write. An owner has one installation."""
        owner, name = full_name.split("/")
        with self.lock:
            repository = Repository(
                id=next(self._small_ids),
                owner=self.user(owner, "Organization"),
                name=name,
                installation=self.install(owner) if installed else None,
                private=private,
                roles={"maintainer": "write"},
            )
            repository.git.commit(repository.default_branch, None, {"README.md": name, **(files or {})})
            self.repositories[repository.id] = self.names[full_name.casefold()] = repository
            return repository

    def rename(self, repository: Repository, name: str) -> None:
        with self.lock:
            repository.name = name
            self.names[repository.full_name.casefold()] = repository

    def label(self, repository: Repository, name: str) -> Label:
        """The label of that name in any case. GitHub makes an unknown one on first use."""
        return repository.labels.setdefault(name.casefold(), Label(id=self.next_id(), name=name))

    def add_issue(
        self,
        repository: Repository,
        title: str,
        body: str | None = "",
        *,
        author: str = "reporter",
        labels: Iterable[str] = (),
        state: str = "open",
        created_at: datetime | None = None,
        updated_at: datetime | None = None,
    ) -> Issue:
        """An issue from the past: quick, and with no webhook."""
        created_at = created_at or self.now()
        with self.lock:
            issue = Issue(
                id=self.next_id(),
                repository=repository,
                number=len(repository.issues) + 1,
                title=title,
                body=body,
                user=self.user(author),
                labels=[self.label(repository, name).name for name in labels],
                created_at=created_at,
                updated_at=updated_at or created_at,
            )
            if state == "closed":
                issue.state, issue.state_reason, issue.closed_at = state, "completed", issue.updated_at
            repository.issues[issue.number] = issue
            return issue

    def issue_token(self, token: Token) -> str:
        text = f"{'ghs' if token.app else 'ghp'}_{secrets.token_urlsafe(45)}"
        self.tokens[text] = token
        return text

    def personal_token(self, login: str = "maintainer") -> str:
        return self.issue_token(Token(user=self.user(login)))

    def workflow_token(self, repository: Repository, *, read_only: bool = False) -> str:
        """A workflow's GITHUB_TOKEN. It is read-only on a pull request from a fork."""
        permissions = dict.fromkeys(_PERMISSIONS, "read") if read_only else dict(_PERMISSIONS)
        app = self._actions
        return self.issue_token(Token(user=app.bot, app=app, repository=repository, permissions=permissions))

    def expire_tokens(self) -> None:
        """End every installation token now, before the time that it was given with."""
        with self.lock:
            for token in self.tokens.values():
                if token.installation:
                    token.expires = 0

    def announce(self, event: str, repository: Repository, sender: User, payload: Json) -> Delivery:
        """Make a webhook, and send it if the App is installed there, subscribes and has an address."""
        installation = repository.installation
        app = installation.app if installation else self.app
        payload |= {"repository": self.shapes.repository(repository), "sender": self.shapes.user(sender)}
        if installation:
            payload["installation"] = {"id": installation.id, "node_id": f"IN_{installation.id}"}
        delivery = Delivery(guid=str(uuid.uuid4()), event=event, payload=payload, app=app)
        if installation and not installation.suspended and app.webhook_url and event in app.events:
            self.send(delivery, False)
        return delivery

    def record_attempt(self, delivery: Delivery, status_code: int, *, redelivery: bool = False) -> None:
        """Put a try in the App's list of deliveries. Status 0 is one that nothing answered."""
        with self.lock:
            self.attempts.append(
                Attempt(
                    id=self.next_id(),
                    delivery=delivery,
                    delivered_at=self.now(),
                    status_code=status_code,
                    redelivery=redelivery,
                )
            )
