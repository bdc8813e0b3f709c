"""The responses and settings that apply to a repository: the built-in, then the shared, then its own."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from bot.matching.documents import Faulty, nearest_id
from bot.matching.layer import Layer
from bot.matching.paths import RESPONSE_SUFFIX, SETTINGS_PATH, SETTINGS_PATHS, id_of
from bot.matching.prefilter import Prefilter
from bot.matching.response import Alternative, Response
from bot.matching.response_file import read_response
from bot.matching.schema import Settings
from bot.model import Fault


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    """Every response that loaded, also those that the settings switch off, and the settings.

    Only `settings_broken` stops the bot, and its reason is then the first of the `faults`.
    The paths of the shared layer's faults and responses begin with `OWNER/REPO:`.
    """

    responses: Mapping[str, Response]
    settings: Settings = field(default_factory=Settings)
    settings_broken: bool = False
    faults: tuple[Fault, ...] = ()
    own_files: Mapping[str, str] = field(default_factory=dict)
    shared_files: Mapping[str, str] | None = None

    def is_enabled(self, response_id: str) -> bool:
        return self.why_off(response_id) is None

    def why_off(self, response_id: str) -> str | None:
        """Which setting switches the response off, if one does."""
        return self._off[response_id] if response_id in self._off else self._why_off(response_id)

    @cached_property
    def _off(self) -> dict[str, str | None]:
        return {id: self._why_off(id) for id in self.responses}

    def _why_off(self, response_id: str) -> str | None:
        if response_id in self.responses and self._awaits_enable(self.responses[response_id]):
            return "`enable` does not name it"
        if self.settings.only and not _among(response_id, self.settings.only):
            return "`only` leaves it out"
        return "`disable` names it" if _among(response_id, self.settings.disable) else None

    def is_shadowed(self, response_id: str) -> bool:
        return _among(response_id, self.settings.shadow)

    def candidates(self, text: str, *, with_off: bool = False) -> dict[Response, list[Alternative]]:
        """The responses that could match this text, each with those of its alternatives that could.

        They are the enabled ones and, `with_off`, those that `only` or `disable` switch off.
        """
        found: dict[Response, list[Alternative]] = {}
        for response, alternative in self._prefilter.passing(text):
            if with_off or self.is_enabled(response.id):
                found.setdefault(response, []).append(alternative)
        return found

    @cached_property
    def _prefilter(self) -> Prefilter[tuple[Response, Alternative]]:
        responses = [response for response in self.responses.values() if not self._awaits_enable(response)]
        return Prefilter(
            [
                ((response, each), words + response.words_in_table(each))
                for response in responses
                for each in response.when
                for words in each.words_by_branch
            ]
        )

    def _awaits_enable(self, response: Response) -> bool:
        return response.opt_in and not _among(response.id, self.settings.enable)


def _among(response_id: str, globs: Iterable[str]) -> bool:
    return any(fnmatchcase(response_id, glob) for glob in globs)


def read_builtins(files: Mapping[str, str]) -> Rulebook:
    responses: dict[str, Response] = {}
    texts = {path: files[path] for path in sorted(files) if path.endswith(RESPONSE_SUFFIX)}
    faults = tuple(_add_responses(texts, responses))
    responses = {id: replace(each, opt_in=each.kind == "question") for id, each in responses.items()}
    return Rulebook(faults=faults, responses=responses)


def shared_repository(own: Mapping[str, str], repository: str | None = None) -> str | None:
    """The repository whose files `repository` asks for with `extends`, if it may have them."""
    name: str | None = Layer({path: own[path] for path in SETTINGS_PATHS if path in own}).settings.get(
        "extends"
    )
    return name if name and not _is_same(name, repository) and _has_same_owner(name, repository) else None


def _is_same(name: str, other: str | None) -> bool:
    return name.casefold() == (other or "").casefold()


def _has_same_owner(name: str, repository: str | None) -> bool:
    return repository is None or _is_same(name.partition("/")[0], repository.partition("/")[0])


def with_own_files(
    builtins: Rulebook,
    files: Mapping[str, str],
    shared: Mapping[str, str] | None = None,
    repository: str | None = None,
    unread: str = "",
) -> Rulebook:
    """Lays a repository's files over the built-ins. Never raises: see `bot.files.rulebook_from`."""
    own = Layer(files)
    if not own.files:
        return builtins
    layers = [*_shared_layer(own, shared, repository, unread), own]
    responses = dict(builtins.responses)
    ids = set(responses)
    faults: list[Fault] = []
    for layer in layers:
        # An override of a broken shared response must not bring the id back.
        broken = ids - responses.keys()
        texts = {path: text for path, text in layer.responses.items() if id_of(path) not in broken}
        faults += layer.faults + _add_responses(texts, responses)
        ids |= set(map(id_of, texts))
    fatal = [fault for layer in layers for fault in layer.fatal]
    return Rulebook(
        responses=responses,
        settings=Settings.model_validate(_merged([layer.settings for layer in layers])),
        settings_broken=bool(fatal),
        faults=(*fatal, *builtins.faults, *faults, *(() if fatal else _unknown_ids(layers, ids))),
        own_files=own.files,
        shared_files=layers[0].files if len(layers) > 1 else None,
    )


def _shared_layer(
    own: Layer, files: Mapping[str, str] | None, repository: str | None, unread: str
) -> Iterator[Layer]:
    """Yields the layer that `extends` names, or adds to `own` the reason that there is none."""
    name = own.settings.get("extends")
    if not name or _is_same(name, repository):
        return
    place = ("extends",)
    if not _has_same_owner(name, repository):
        fix = "Extend a repository of the same owner"
        own.fatal.append(own.document.fault(place, f"{name} has another owner", fix))
    elif files is None:
        fix = (
            "Correct the name, or let the bot read it" if unread else "Give its checkout as --extends-dir DIR"
        )
        problem = f"the files of {name} cannot be read: {unread}" if unread else f"this extends {name}"
        own.fatal.append(own.document.fault(place, problem, fix))
    else:
        layer = Layer(files, f"{name}:")
        if not layer.files:
            fix = f"Add {SETTINGS_PATH} or responses on its default branch"
            own.faults.append(own.document.fault(place, f"{name} has no files for the bot", fix))
        if (further := layer.settings.get("extends")) and not _is_same(name, further):
            problem = f"`extends` goes one level, so {further} is not read"
            layer.faults.append(layer.document.fault(place, problem, "Move what you need of it here"))
        yield layer


def _merged(layers: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Settings key by key, also under `labels` and `skip`. The last layer that has a key decides it."""
    merged: dict[str, Any] = {}
    for key, value in (item for layer in layers for item in layer.items()):
        merged[key] = {**merged.get(key, {}), **value} if isinstance(value, dict) else value
    return merged


def _unknown_ids(layers: Sequence[Layer], ids: Collection[str]) -> Iterator[Fault]:
    for key in ("only", "enable", "disable", "shadow"):
        layer = next((each for each in reversed(layers) if key in each.settings), layers[0])
        unknown = (
            (index, glob)
            for index, glob in enumerate(layer.settings.get(key, [])[:200])
            if not any(fnmatchcase(id, glob) for id in ids)
        )
        for _, (index, glob) in zip(range(10), unknown, strict=False):
            problem = f"`{glob[:80]}` in `{key}` names no response"
            yield layer.document.fault((key, index), problem, nearest_id(glob[:80], ids))


def _add_responses(texts: Mapping[str, str | None], responses: dict[str, Response]) -> list[Fault]:
    """Adds to `responses`, overriding what is there, and takes out each id whose file is broken."""
    faults: list[Fault] = []
    for path, text in texts.items():
        try:
            if text is None:
                raise Faulty
            responses[id_of(path)], warnings = read_response(path, text, responses.get(id_of(path)))
            faults += warnings
        except Faulty as faulty:
            responses.pop(id_of(path), None)
            faults += faulty.faults
    return faults
