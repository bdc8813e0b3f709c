"""Everything that `firstreply test` finds, from the texts of the files alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from bot.authoring.examples import Example, read_examples
from bot.authoring.names import nearest_id, stray_files, unknown_in_response, unknown_in_settings
from bot.authoring.text_faults import draft_fault, unrenderable_alternatives
from bot.authoring.trial import Trial, try_example, without_settings
from bot.files import builtin_files, rulebook_from
from bot.matching.documents import Faulty
from bot.matching.paths import EXAMPLES_SUFFIX, RESPONSE_SUFFIX, RESPONSES_DIR, id_of, is_own_file
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.model import Fault
from bot.replying.compose import compose

_builtin_files = cache(builtin_files)


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    """How one response fared. `remarks` are worth knowing, but fail nothing."""

    id: str
    faults: tuple[Fault, ...]
    trials: tuple[Trial, ...] = ()
    remarks: tuple[str, ...] = ()


class Audit:
    """Of a set of files, by path: a repository's own, or the built-in ones."""

    def __init__(self, files: Mapping[str, str], rulebook: Rulebook, base: "Audit | None" = None) -> None:
        self.rulebook = rulebook
        self._base = base
        self._files = files
        self._responses = _by_id(files, RESPONSE_SUFFIX)
        self._examples = _by_id(files, EXAMPLES_SUFFIX)
        self._unfiltered = without_settings(rulebook)
        self.ids = sorted({*self._responses, *self._examples})
        self.known_ids: set[str] = {*self._responses, *(base.known_ids if base else ())}

    def general_faults(self) -> list[Fault]:
        """Those of the settings and of the folder as a whole."""
        loading = [
            fault
            for fault in self.rulebook.faults
            if not fault.path.endswith((RESPONSE_SUFFIX, EXAMPLES_SUFFIX))
        ]
        return [*loading, *unknown_in_settings(self.rulebook, self.known_ids)]

    def result(self, id: str) -> Result:
        paths = (self._responses.get(id), self._examples.get(id))
        faults = [fault for fault in self.rulebook.faults if fault.path in paths]
        examples, unreadable = self._read_examples(id)
        faults += unreadable
        if id not in self.known_ids:
            mend = nearest_id(id, self.known_ids)
            mend = mend if mend.startswith("Did you") else f"Add {id}{RESPONSE_SUFFIX}, or remove the file"
            faults.append(Fault(path=self._examples[id], line=1, problem=f"no response `{id}`", mend=mend))
        if not (response := self.rulebook.responses.get(id)):
            return Result(id=id, faults=tuple(faults))

        trials = [try_example(example, response, self._unfiltered) for example in examples]
        faults += [fault for trial in trials for fault in trial.faults()]
        inherited = list(self._inherited_trials(response))
        # A maintainer cannot edit the built-in's examples, so only a text that fails on one is a fault.
        faults += [trial.text_fault for trial in inherited if trial.text_fault]
        if id in self._responses:
            faults += filter(None, [draft_fault(response)])
            faults += unrenderable_alternatives(response)
            faults += unknown_in_response(response, self._files[response.path], self.known_ids)
        remarks = [_departure(trial) for trial in inherited if not trial.as_expected and not trial.text_fault]
        if not unreadable and not any(each.example.expectation == "match" for each in (*trials, *inherited)):
            remarks.append(f"no example shows it matching. Add one: firstreply new {id} --from ISSUE")
        return Result(id=id, faults=_in_order(faults), trials=(*trials, *inherited), remarks=tuple(remarks))

    def replies(self, result: Result) -> list[tuple[str, str]]:
        """The title of each example that reads differently, with the whole comment that it gets."""
        titles: dict[str, str] = {}
        for trial in result.trials:
            if trial.finding and trial.example.expectation == "match":
                comment = compose([trial.finding], self.rulebook.settings.footer).comment
                titles.setdefault(comment or "", trial.example.issue.title)
        return [(title, comment) for comment, title in titles.items()]

    def _read_examples(self, id: str) -> tuple[tuple[Example, ...], tuple[Fault, ...]]:
        path = self._examples.get(id)
        if path is None or any(fault.path == path for fault in self.rulebook.faults):
            return (), ()
        try:
            return read_examples(path, self._files[path]), ()
        except Faulty as faulty:
            return (), faulty.faults

    def _inherited_trials(self, response: Response) -> Iterator[Trial]:
        for example in self._base._read_examples(response.id)[0] if self._base else ():
            yield try_example(example, response, self._unfiltered)


def builtin_audit() -> Audit:
    return Audit(_builtin_files(), rulebook_from({}))


def own_audit(own: Mapping[str, str]) -> Audit:
    rulebook = rulebook_from(own)
    # Past the limits on the folder no file is loaded, so there is nothing more to find in one.
    is_refused = any(fault.path == RESPONSES_DIR for fault in rulebook.faults)
    files = {path: text for path, text in own.items() if is_own_file(path) and not is_refused}
    return Audit(files, rulebook, builtin_audit())


def faults_in(own: Mapping[str, str]) -> tuple[Fault, ...]:
    """Every fault in a repository's own files. A path that the bot would not read may be one itself."""
    audit = own_audit(own)
    found = (fault for id in audit.ids for fault in audit.result(id).faults)
    return (*audit.general_faults(), *stray_files(own), *found)


def example_replies(own: Mapping[str, str], id: str) -> list[tuple[str, str]]:
    """Title and comment for each match example that gets one: the response's own, then the built-in's."""
    audit = own_audit(own)
    return audit.replies(audit.result(id)) if id in audit.known_ids else []


def _by_id(paths: Iterable[str], suffix: str) -> dict[str, str]:
    return {id_of(path): path for path in paths if path.endswith(suffix)}


def _departure(trial: Trial) -> str:
    change = "now gets a reply" if trial.finding else "no longer gets a reply"
    return f"the built-in's {trial.example.expectation} example {trial.example.name} {change}"


def _in_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """One mistake in a text fails on many examples, and is told once."""
    distinct: dict[tuple[str, int, str], Fault] = {}
    for fault in faults:
        is_text = fault.path.endswith(RESPONSE_SUFFIX) and fault.problem.startswith("the text")
        distinct.setdefault((fault.path, fault.line, fault.mend if is_text else fault.problem), fault)
    return tuple(sorted(distinct.values(), key=lambda each: (each.path.endswith(EXAMPLES_SUFFIX), each.line)))
