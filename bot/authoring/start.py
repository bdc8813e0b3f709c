"""Starts a response in a checkout, or adds examples to one. Nothing that is there is overwritten."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.authoring import drafts
from bot.authoring.drafts import Seed
from bot.authoring.example_text import is_same, sanitised, shortened, with_example, without_example
from bot.authoring.examples import Example, Expectation, read_examples
from bot.authoring.misses import evidence_of, nearest_alternative
from bot.explain import explain
from bot.files import load_rulebook, repository_files, rulebook_from
from bot.matching.documents import Faulty, nearest_id
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    MAX_FILE_BYTES,
    RESPONSE_ID,
    RESPONSE_SUFFIX,
    RESPONSES_DIR,
    is_own_file,
)
from bot.matching.rulebook import Rulebook
from bot.model import BadInput, Issue, ResponseKind
from bot.reading.secrets import REDACTED

# One long issue must leave room in the file for the next.
_MOST_EXAMPLE_BYTES = 20_000
_LEAST_EXAMPLE_BYTES = 1_000


@dataclass(frozen=True, slots=True)
class WrittenFiles:
    """The files that were created or added to, and what the maintainer should know about them."""

    paths: tuple[Path, ...]
    remarks: tuple[str, ...]


def draft_response(repo_dir: Path, id: str, seed: Seed, issues: Sequence[Issue]) -> WrittenFiles:
    """A new response, with these issues as its examples. Raises BadInput."""
    if id in load_rulebook().responses or (repo_dir / _response_path(id)).exists():
        raise BadInput(f"the response {id} already exists. Choose another id, or remove it")
    return start_response(repo_dir, id, seed, issues)


def start_response(
    repo_dir: Path,
    id: str,
    seed: Seed | None,
    matches: Sequence[Issue] = (),
    silent: Sequence[Issue] = (),
    *,
    kind: ResponseKind | None = None,
    shared: Mapping[str, str] | None = None,
) -> WrittenFiles:
    """Writes a response and its examples; `seed` serves only a new id. On BadInput nothing is written."""
    response_path, examples_path = _response_path(id), f"{RESPONSES_DIR}/{id}{EXAMPLES_SUFFIX}"
    if not RESPONSE_ID.fullmatch(id) or not is_own_file(response_path):
        raise BadInput(f"{id[:80]!r} is no id. Use up to 80 lower-case letters, digits and hyphens")
    own = repository_files(repo_dir)
    texts: dict[str, str] = {}
    known = rulebook_from(own, shared).responses
    if id in known and kind not in (None, known[id].kind):
        raise BadInput(f"{id} exists, and is a {known[id].kind}. Leave out --kind, or choose another id")
    if response_path in own:
        if not matches and not silent:
            raise BadInput(
                f"{repo_dir / response_path} already exists. Edit it, or add an example with --from"
            )
    elif base := known.get(id):
        narrows = silent or base.kind == "label"
        texts[response_path] = drafts.narrowing(base) if narrows else drafts.rewording(base)
    elif silent and not matches:
        raise BadInput(f"no response has the id {id!r}. {nearest_id(id, known)}")
    else:
        texts[response_path] = drafts.draft(
            seed or Seed(id.replace("-", " ").replace("_", " ").capitalize()), kind or "cause", id
        )
        if examples_path not in own:
            texts[examples_path] = drafts.NO_EXAMPLES

    examples = _Examples(examples_path, own.get(examples_path), id, rulebook_from({**own, **texts}, shared))
    examples.add(matches, silent)
    if examples.added:
        if examples_path in own:
            _require_lossless(repo_dir / examples_path, own[examples_path])
        texts[examples_path] = examples.text
    if refusal := next(
        (each for each in rulebook_from({**own, **texts}).faults if each.path == RESPONSES_DIR), None
    ):
        raise BadInput(str(refusal))
    for path, text in texts.items():
        _write(repo_dir / path, text, exists=path in own)
    return WrittenFiles(tuple(repo_dir / path for path in texts), tuple(examples.remarks))


class _Examples:
    """The text of an examples file while examples are added to it."""

    def __init__(self, path: str, text: str | None, id: str, rulebook: Rulebook) -> None:
        self.text = drafts.NO_EXAMPLES if text is None else text
        self.added = 0
        self.remarks: list[str] = []
        self._path, self._id, self._rulebook = path, id, rulebook

    def add(self, matches: Sequence[Issue], silent: Sequence[Issue]) -> None:
        if both := next((issue for issue in matches if issue in silent), None):
            raise BadInput(f"{both.title[:60]!r} is given with both --from and --silent. Choose one")
        wanted: list[tuple[Expectation, Issue]] = [("match", issue) for issue in matches]
        wanted += [("silent", issue) for issue in silent]
        try:
            for done, (expectation, issue) in enumerate(wanted):
                room = (MAX_FILE_BYTES - len(self.text.encode()) - 100) // (len(wanted) - done)
                self._add_one(expectation, issue, min(max(room, _LEAST_EXAMPLE_BYTES), _MOST_EXAMPLE_BYTES))
        except Faulty as faulty:
            raise BadInput(str(faulty.faults[0])) from None

    def _add_one(self, expectation: Expectation, issue: Issue, most_bytes: int) -> None:
        whole = sanitised(issue)
        example = shortened(whole, most_bytes, self._evidence_lines(whole))
        known = [each for each in read_examples(self._path, self.text) if _is_from(each, whole, example)]
        if same := next((each for each in known if each.expectation == expectation), None):
            self.remarks.append(f"{self._path}:{same.line}: {same.name} is already under `{expectation}`.")
            return
        for other in reversed(known):
            self.text = without_example(self._path, self.text, other)
            self.remarks.append(f"Moved {other.name} from `{other.expectation}` to `{expectation}`.")
        self.text = with_example(self._path, self.text, expectation, example)
        if len(self.text.encode()) > MAX_FILE_BYTES:
            raise BadInput(
                f"{self._path}:1: no room for another example in {MAX_FILE_BYTES:,} bytes. Shorten some"
            )
        self.added += 1
        if example != whole:
            self.remarks.append(
                f"A long issue was cut to {len(example.body):,} of its {len(whole.body):,} characters."
            )
        if REDACTED in example.title + example.body:
            self.remarks.append(
                f"What looked like a secret is now {REDACTED}. Read the example before you commit it."
            )

    def _evidence_lines(self, issue: Issue) -> set[int]:
        if self._id not in self._rulebook.responses:
            return set()
        return {
            each.line for each in evidence_of(nearest_alternative(explain(issue, self._rulebook, self._id)))
        }


def _is_from(example: Example, whole: Issue, cut: Issue) -> bool:
    """Whether an example was made from this issue. A long one may have been cut in other places."""
    if (
        cut != whole
        and example.issue.title == whole.title
        and len(example.issue.body) > _LEAST_EXAMPLE_BYTES // 4
    ):
        return all(line in whole.body for line in example.issue.body.split("\n"))
    return is_same(replace(example, issue=sanitised(example.issue)), cut) or is_same(example, cut)


def _response_path(id: str) -> str:
    return f"{RESPONSES_DIR}/{id}{RESPONSE_SUFFIX}"


def _require_lossless(path: Path, text: str) -> None:
    """Refuses a file with bytes that are not text, which writing it back would lose."""
    if "\ufffd" in text and "\ufffd".encode() not in path.read_bytes():
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise BadInput(f"{path}:{line}: the file is not UTF-8 text. Save it as UTF-8")


def _write(path: Path, text: str, *, exists: bool) -> None:
    """Writes a file. One that exists is replaced in one step, so a full disk cannot cut it short."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not exists:
            with path.open("xb") as file:
                file.write(text.encode())
            return
        target = path.resolve()
        spare = target.with_name(f".{target.name}.new")
        spare.write_bytes(text.encode())
        shutil.copymode(target, spare)
        spare.replace(target)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Give a checkout that you can write to") from None
