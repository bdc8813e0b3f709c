"""The files behind a repository's rulebook, as they were fetched from GitHub."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.authoring.text_faults import draft_fault
from bot.files import rulebook_from
from bot.matching.paths import SETTINGS_PATHS, decode_file
from bot.matching.rulebook import Rulebook, shared_repository


@dataclass(frozen=True, slots=True)
class RulebookFiles:
    """A repository's own files, with the `shared` ones that it extends, or why those are `unread`."""

    own: Mapping[str, bytes] = field(default_factory=dict)
    repository: str | None = None
    shared: Mapping[str, bytes] | None = None
    unread: str = ""

    @property
    def entries(self) -> list[tuple[str, bytes]]:
        return [*self.own.items(), *(self.shared or {}).items()]

    def extends(self) -> str | None:
        """The repository whose files are to be fetched too."""
        settings = _texts({path: self.own[path] for path in SETTINGS_PATHS if path in self.own})
        is_named = any("extends" in text for text in settings.values())
        return shared_repository(settings, self.repository) if is_named else None

    def load(self) -> Rulebook:
        """Builds the rulebook. A draft matches offline, so that it can be tuned; here it counts as broken."""
        shared = None if self.shared is None else _texts(self.shared)
        rulebook = rulebook_from(_texts(self.own), shared, repository=self.repository, unread=self.unread)
        drafts = {id: fault for id, each in rulebook.responses.items() if (fault := draft_fault(each))}
        if not drafts:
            return rulebook
        responses = {id: each for id, each in rulebook.responses.items() if id not in drafts}
        return replace(rulebook, responses=responses, faults=(*rulebook.faults, *drafts.values()))


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: decode_file(content) for path, content in files.items()}
