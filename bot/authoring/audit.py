"""Finds the faults that `firstreply test` reports, from the texts of the files alone."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from bot.authoring.example_runs import ExampleRun, run_example, without_settings
from bot.authoring.examples import Example, read_examples
from bot.authoring.names import stray_files, unknown_in_response
from bot.authoring.text_faults import draft_fault, unrenderable_alternatives
from bot.files import builtin_files, rulebook_from
from bot.matching.documents import Faulty, nearest_id
from bot.matching.paths import (
    EXAMPLES_SUFFIX,
    RESPONSE_SUFFIX,
    RESPONSES_DIR,
    SETTINGS_PATH,
    id_of,
    is_own_file,
)
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.model import Fault
from bot.replying.compose import compose
from bot.replying.markdown import code_span

_builtin_files = cache(builtin_files)


@dataclass(frozen=True, kw_only=True, slots=True)
class AuditResult:
    """How one response fared. `remarks` are worth knowing, but fail nothing."""

    id: str
    faults: tuple[Fault, ...]
    runs: tuple[ExampleRun, ...] = ()
    remarks: tuple[str, ...] = ()


class Audit:
    """Tests a set of files, given by path: a repository's own, the shared or the built-in ones."""

    def __init__(self, files: Mapping[str, str], rulebook: Rulebook, base: "Audit | None" = None) -> None:
        self.rulebook = rulebook
        self.base = base
        self._files = files
        self.response_paths = _by_id(files, RESPONSE_SUFFIX)
        self._examples = _by_id(files, EXAMPLES_SUFFIX)
        self._unfiltered = without_settings(rulebook)
        self.ids = sorted({*self.response_paths, *self._examples})
        self.known_ids: set[str] = {*self.response_paths, *(base.known_ids if base else ())}

    def general_faults(self) -> list[Fault]:
        """The faults of the settings and of the folder as a whole."""
        per_response = (RESPONSE_SUFFIX, EXAMPLES_SUFFIX)
        return [fault for fault in self.rulebook.faults if not fault.path.endswith(per_response)]

    def result(self, id: str) -> AuditResult:
        paths = (self.response_paths.get(id), self._examples.get(id))
        faults = [fault for fault in self.rulebook.faults if fault.path in paths]
        examples, unreadable = self._read_examples(id)
        faults += unreadable
        if id not in self.known_ids:
            fix = nearest_id(id, self.known_ids)
            fix = fix if fix.startswith("Did you") else f"Add {id}{RESPONSE_SUFFIX}, or remove the file"
            faults.append(Fault(path=self._examples[id], line=1, problem=f"no response `{id}`", mend=fix))
        if not (response := self.rulebook.responses.get(id)):
            return AuditResult(id=id, faults=tuple(faults))

        runs = []
        for example in examples:
            try:
                runs.append(run_example(example, response, self._unfiltered))
            except Faulty as faulty:
                faults += faulty.faults
        faults += [fault for run in runs for fault in run.faults()]
        inherited = list(self._inherited_runs(response))
        # A maintainer cannot edit inherited examples, so only a text that fails on one is a fault.
        faults += [run.text_fault for run in inherited if run.text_fault]
        if id in self.response_paths:
            faults += filter(None, [draft_fault(response)])
            faults += unrenderable_alternatives(response)
            faults += unknown_in_response(response, self._files[response.path], self.known_ids)
        remarks = [_changed_outcome(run) for run in inherited if not run.as_expected and not run.text_fault]
        if not unreadable and not any(each.example.expectation == "match" for each in (*runs, *inherited)):
            remarks.append(f"no example shows it matching. Add one: firstreply new {id} --from ISSUE")
        return AuditResult(id=id, faults=_in_order(faults), runs=(*runs, *inherited), remarks=tuple(remarks))

    def replies(self, result: AuditResult) -> list[tuple[str, str]]:
        """The title of each example that reads differently, with the comment, or a label rule's labels."""
        titles: dict[str, str] = {}
        for run in result.runs:
            if run.finding and run.example.expectation == "match":
                comment = compose([run.finding], self.rulebook.settings.footer).comment
                labels = ", ".join(map(code_span, run.finding.labels))
                titles.setdefault(comment or f"No comment. Adds {labels}.", run.example.issue.title)
        return [(title, comment) for comment, title in titles.items()]

    def _read_examples(self, id: str) -> tuple[tuple[Example, ...], tuple[Fault, ...]]:
        path = self._examples.get(id)
        if path is None or any(fault.path == path for fault in self.rulebook.faults):
            return (), ()
        try:
            return read_examples(path, self._files[path]), ()
        except Faulty as faulty:
            return (), faulty.faults

    def _inherited_runs(self, response: Response) -> Iterator[ExampleRun]:
        base = self.base
        while base:
            for example in base._read_examples(response.id)[0]:
                with suppress(Faulty):
                    yield run_example(example, response, self._unfiltered)
            base = base.base


def builtin_audit() -> Audit:
    return Audit(_builtin_files(), rulebook_from({}))


def own_audit(own: Mapping[str, str], shared: Mapping[str, str] | None = None) -> Audit:
    """The audit of a repository's files. Its `base` is that of the `shared` files, or of the built-ins."""
    rulebook, base = rulebook_from(own, shared), builtin_audit()
    if shared and (name := rulebook.settings.extends):
        alone = rulebook_from({SETTINGS_PATH: f"extends: {name}"}, shared)
        base = Audit(_loaded(shared, alone, f"{name}:"), alone, base)
    return Audit(_loaded(own, rulebook), rulebook, base)


def faults_in(own: Mapping[str, str], shared: Mapping[str, str] | None = None) -> tuple[Fault, ...]:
    """Every fault in a repository's own files. A path that the bot would not read may be one itself."""
    audit = own_audit(own, shared)
    found = (fault for id in audit.ids for fault in audit.result(id).faults)
    return (*audit.general_faults(), *stray_files(own), *found)


def example_replies(
    own: Mapping[str, str], id: str, shared: Mapping[str, str] | None = None
) -> list[tuple[str, str]]:
    """Title and comment for each match example that gets one: the response's own, then the inherited."""
    audit = own_audit(own, shared)
    return audit.replies(audit.result(id)) if id in audit.known_ids else []


def _loaded(files: Mapping[str, str], rulebook: Rulebook, prefix: str = "") -> dict[str, str]:
    """The files that the rulebook read, by their paths in it. Past the limits on the folder it reads none."""
    is_refused = any(fault.path == prefix + RESPONSES_DIR for fault in rulebook.faults)
    return {prefix + path: text for path, text in files.items() if is_own_file(path) and not is_refused}


def _by_id(paths: Iterable[str], suffix: str) -> dict[str, str]:
    return {id_of(path): path for path in paths if path.endswith(suffix)}


def _changed_outcome(run: ExampleRun) -> str:
    change = "now gets a reply" if run.finding else "no longer gets a reply"
    owner = "built-in's" if run.example.document.path.startswith("responses/") else "shared"
    return f"the {owner} {run.example.expectation} example {run.example.name} {change}"


def _in_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """The faults by file and line. A mistake in a text that fails on many examples is told once."""
    distinct: dict[tuple[str, int, str], Fault] = {}
    for fault in faults:
        is_text = fault.path.endswith(RESPONSE_SUFFIX) and fault.problem.startswith("the text")
        distinct.setdefault((fault.path, fault.line, fault.mend if is_text else fault.problem), fault)
    return tuple(sorted(distinct.values(), key=lambda each: (each.path.endswith(EXAMPLES_SUFFIX), each.line)))
