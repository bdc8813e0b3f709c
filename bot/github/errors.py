"""The ways a call to GitHub fails, told apart by what the caller should do next."""

API_VERSION = "2022-11-28"
SETTLE_SECONDS = 15.0


class GitHubError(Exception):
    """A failed call. The message is one line, with no credential and no issue text."""

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def lacks_permission(self) -> bool:
        return "not accessible" in str(self).lower()


class Transient(GitHubError):
    """Nothing was written. Try again, backing off."""


class RateLimited(GitHubError):
    """Nothing was written, and the installation must send nothing for `wait` seconds."""

    def __init__(self, message: str, *, wait: float, status: int | None = None) -> None:
        super().__init__(message, status=status)
        self.wait = wait


class UnknownOutcome(GitHubError):
    """A write may have been kept, or may still land. Leave the issue for SETTLE_SECONDS, then plan anew."""


class Refused(GitHubError):
    """GitHub refused the call. Only a 401 or a 404 may pass by itself: see `retry`."""


class NotFound(Refused):
    """It is gone (410), or hidden from these credentials or not visible yet (404)."""


class InstallationGone(Refused):
    """The App was uninstalled or suspended."""


class VersionRetired(GitHubError):
    """GitHub no longer serves API_VERSION. It is no Refused, so that no caller takes it for a plain no."""
