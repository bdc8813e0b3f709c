"""`firstreply new`: start a response or an override, or add an example to one."""

import re
import shlex
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.audit import own_audit
from bot.authoring.drafts import Seed
from bot.authoring.example_text import sanitised
from bot.authoring.start import start_response
from bot.cli.options import ExtendsDir, RepoDir
from bot.cli.rulebooks import local_files, require_extends
from bot.cli.terminal import say, show
from bot.files import repository_files, rulebook_from
from bot.history.one_issue import read_one_issue
from bot.history.recurring.pattern import conditions_for
from bot.model import Issue
from bot.reading.error_signature import wording_of
from bot.reading.failures import failures_in
from bot.reading.report import Report
from bot.reading.secrets import REDACTED
from bot.reading.signature import Signature
from bot.text import printable

_FAILURE = re.compile(r"error|fail|denied|invalid|cannot|unable|exception|refused|\bnot\b", re.IGNORECASE)
_MOST_WORDS = 12


class KindChoice(StrEnum):
    CAUSE = "cause"
    NOTE = "note"
    QUESTION = "question"
    LABEL = "label"


def run(
    id: Annotated[
        str, typer.Argument(metavar="ID", help="A new id, or a built-in or shared one to override it.")
    ],
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--from", metavar="ISSUE", help="A file, URL or - that must get the response. Repeatable."
        ),
    ] = None,
    silent: Annotated[
        list[str] | None, typer.Option(metavar="ISSUE", help="An issue that must not get it. Repeatable.")
    ] = None,
    kind: Annotated[
        KindChoice | None,
        typer.Option(case_sensitive=False, help="The kind of a new response.", show_default="cause"),
    ] = None,
    repo_dir: RepoDir = Path(),
    extends_dir: ExtendsDir = None,
) -> None:
    """Start a response and its examples, or add an example to one. Overwrites nothing."""
    own, shared = local_files(repo_dir, extends_dir)
    rulebook = rulebook_from(own, shared)
    if extends_dir:
        require_extends(rulebook)
    elif name := rulebook.settings.extends:
        say(f"warning: the responses of {name} are not known without --extends-dir DIR.")
    matches = [read_one_issue(source, say) for source in sources or ()]
    silences = [read_one_issue(source, say) for source in silent or ()]
    seed = _seed([sanitised(issue) for issue in matches]) if matches else None
    started = start_response(
        repo_dir, id, seed, matches, silences, kind=kind.value if kind else None, shared=shared
    )
    for path in started.paths:
        show(printable(str(path)))
    for remark in started.remarks:
        say(printable(remark))

    command = f"firstreply test {id}" + (
        "" if repo_dir == Path() else f" --repo-dir {shlex.quote(str(repo_dir))}"
    )
    command += f" --extends-dir {shlex.quote(str(extends_dir))}" if extends_dir else ""
    faults = own_audit(repository_files(repo_dir), shared).result(id).faults
    say(f"\nLeft to do, until `{command}` passes:" if faults else f"\n`{command}` passes.")
    for fault in faults:
        say(printable(f"  {fault}"))


def _seed(issues: Sequence[Issue]) -> Seed:
    """A draft's condition: the error that most of the issues share, or else the words of the first title."""
    title = issues[0].title
    found = [_signatures(issue) for issue in issues]
    if candidates := [words for each in found for words in each]:
        shared = max(candidates, key=candidates.count)
        if all((when := conditions_for([each[shared] for each in found if shared in each])).values()):
            return Seed(title, when)
    words = Report(issues[0]).prose.text.partition("\n")[0].partition(REDACTED)[0].split()[:_MOST_WORDS]
    pattern = re.sub(r"\W*[^\w ]\W*", r"\\W+", re.sub(r"^\W+|\W+$", "", " ".join(words)))
    return Seed(title, {"prose": [f"(?i){pattern}"]}) if pattern else Seed(title)


def _signatures(issue: Issue) -> dict[tuple[str, ...], Signature]:
    """The issue's failures by their words, or else its marked errors, or else other output that tells of one."""
    report = Report(issue)
    output = (each for each in report.unmarked_errors if each.line not in report.prose.lines)
    errors = report.errors or [each for each in output if _FAILURE.search(each.text)]
    # A response is written for a cause, which may have any resource.
    found = [each._replace(generic=False) for each in failures_in(report, to_show=True)] or map(
        wording_of, errors
    )
    return {each.words: each for each in found if each.words or each.lead}
