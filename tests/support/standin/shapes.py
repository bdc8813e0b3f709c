"""Accounts, Apps and repositories in GitHub's JSON."""

from datetime import UTC, datetime

from tests.support.standin.state import App, Installation, Json, Label, Repository, User

_LONG_AGO = "2020-01-01T00:00:00Z"
_USER_LINKS = "events followers following gists organizations received_events repos starred subscriptions"
_REPOSITORY_LINKS = (
    "archive assignees blobs branches collaborators comments commits compare contents contributors "
    "deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events "
    "issues keys labels languages merges milestones notifications pulls releases stargazers statuses "
    "subscribers subscription tags teams trees"
)
_REPOSITORY_COUNTS = (
    "forks forks_count network_count open_issues open_issues_count size stargazers_count "
    "subscribers_count watchers watchers_count"
)


def stamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="seconds")[:-6] + "Z" if moment else None


def ids(kind: str, number: int) -> Json:
    return {"id": number, "node_id": f"{kind}_{number}"}


class Shapes:
    """Users and repositories are built once and shared, which keeps long runs small: do not change them."""

    def __init__(self, web: str, api: str) -> None:
        self.web, self.api = web, api
        self._users: dict[User, Json] = {}
        self._repositories: dict[tuple[object, ...], Json] = {}

    def api_url(self, repository: Repository) -> str:
        return f"{self.api}/repos/{repository.full_name}"

    def web_url(self, repository: Repository) -> str:
        return f"{self.web}/{repository.full_name}"

    def user(self, user: User) -> Json:
        if user not in self._users:
            url = f"{self.api}/users/{user.login}"
            self._users[user] = {
                "login": user.login,
                **ids("U", user.id),
                "type": user.type,
                "url": url,
                "html_url": f"{self.web}/{user.login}",
                "avatar_url": f"{self.web}/avatars/{user.id}",
                "gravatar_id": "",
                "site_admin": False,
                **{f"{name}_url": f"{url}/{name}" for name in _USER_LINKS.split()},
            }
        return self._users[user]

    def profile(self, user: User) -> Json:
        return {
            **self.user(user),
            **dict.fromkeys(("name", "company", "blog", "location", "email", "hireable", "bio")),
            **dict.fromkeys(("public_repos", "public_gists", "followers", "following"), 0),
            **dict.fromkeys(("created_at", "updated_at"), _LONG_AGO),
        }

    def app(self, app: App | None) -> Json | None:
        if app is None:
            return None
        return {
            **ids("A", app.id),
            "slug": app.slug,
            "name": app.slug,
            "client_id": app.client_id,
            "owner": self.user(app.owner),
            "description": None,
            "external_url": self.web,
            "html_url": f"{self.web}/apps/{app.slug}",
            "permissions": dict(app.permissions),
            "events": list(app.events),
            "created_at": _LONG_AGO,
            "updated_at": _LONG_AGO,
        }

    def installation(self, installation: Installation) -> Json:
        account = self.user(installation.account)
        return {
            "id": installation.id,
            "app_id": installation.app.id,
            "app_slug": installation.app.slug,
            "account": account,
            "target_id": account["id"],
            "target_type": account["type"],
            "repository_selection": "selected",
            "access_tokens_url": f"{self.api}/app/installations/{installation.id}/access_tokens",
            "repositories_url": f"{self.api}/installation/repositories",
            "html_url": f"{self.web}/settings/installations/{installation.id}",
            "permissions": dict(installation.permissions),
            "events": list(installation.app.events),
            "single_file_name": None,
            "suspended_by": account if installation.suspended else None,
            "suspended_at": _LONG_AGO if installation.suspended else None,
            "created_at": _LONG_AGO,
            "updated_at": _LONG_AGO,
        }

    def repository(self, repo: Repository) -> Json:
        key = (repo.id, repo.full_name, repo.private, repo.archived, repo.default_branch)
        if key not in self._repositories:
            url, page = self.api_url(repo), self.web_url(repo)
            self._repositories[key] = {
                **ids("R", repo.id),
                "name": repo.name,
                "full_name": repo.full_name,
                "owner": self.user(repo.owner),
                "private": repo.private,
                "archived": repo.archived,
                "default_branch": repo.default_branch,
                "url": url,
                "has_issues": True,
                "topics": [],
                "visibility": "private" if repo.private else "public",
                **{f"{name}_url": f"{url}/{name}" for name in _REPOSITORY_LINKS.split()},
                **{f"{name}_url": page for name in ("html", "clone", "git", "ssh", "svn")},
                **{f"has_{x}": False for x in ("discussions", "downloads", "pages", "projects", "wiki")},
                **dict.fromkeys(("fork", "disabled", "is_template"), False),
                **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
                **dict.fromkeys(_REPOSITORY_COUNTS.split(), 0),
                **dict.fromkeys(("created_at", "updated_at", "pushed_at"), _LONG_AGO),
            }
        return self._repositories[key]

    def label(self, repository: Repository, label: Label) -> Json:
        return {
            **ids("LA", label.id),
            "url": f"{self.api_url(repository)}/labels/{label.name}",
            "name": label.name,
            "color": label.color,
            "description": label.description,
            "default": False,
            "archived_at": None,
            "archived_by": None,
        }
