"""One issue as `check` shows it: findings, near misses and the reply, or why there is none."""

from collections.abc import Collection

from bot.authoring.misses import files_of, near_misses, nearest_miss
from bot.cli.views.screen import Screen
from bot.decide import Explanation
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.matching.why import Trace
from bot.model import Evidence, Finding, Issue, Reply
from bot.reading.report import Report
from bot.text import issue_name, printable

_MOST_SHOWN = 5
_LONGEST_ERROR = 600
_STATES = {True: ("held   ", "green"), False: ("failed ", "red"), None: ("unknown", "yellow")}
_LONGEST_CONDITION = 160


def show_title(screen: Screen, issue: Issue) -> None:
    name = issue_name(issue)
    screen.line(
        (f"{name}  " if name else "", "dim"),
        (printable(Report(issue).redactor.redact(issue.title[:1000]), 200), "bold"),
    )


def show_reply(
    screen: Screen, issue: Issue, rulebook: Rulebook, reply: Reply, edited: Collection[str]
) -> None:
    for heading, findings in (
        ("Findings", reply.findings),
        ("In shadow, so not in the reply", reply.shadowed),
    ):
        if findings:
            screen.heading(heading)
        for finding in findings:
            _show_finding(screen, finding)
    misses = near_misses(issue, rulebook, reply, edited)
    if not reply.findings and not reply.shadowed:
        show_reading(screen, issue)
    if misses:
        screen.heading("Near misses")
        for explanation in misses:
            _show_miss(screen, explanation, rulebook)
        screen.line(("  --why ID shows each condition.", "dim"))

    if reply.comment is None:
        screen.heading(f"No reply: {_silence(issue, reply, misses)}.")
    else:
        screen.heading(
            "Reply (mode is shadow, so it is not posted)" if rulebook.settings.mode == "shadow" else "Reply"
        )
        screen.comment(reply.comment)
        screen.line()
        screen.line(("Labels: ", "bold"), ", ".join(reply.labels) or "none")
    for finding in reply.shadowed:
        screen.heading(f"Out of shadow, {finding.id} would say")
        screen.comment(finding.text)


def show_reading(screen: Screen, issue: Issue) -> None:
    """What conditions are checked against. An `error` pattern sees each error as it is shown here."""
    report = Report(issue)
    screen.heading("Read from the issue")
    errors = [
        Evidence(
            line=error.line,
            text=report.redactor.excerpt(error.text, 0, _LONGEST_ERROR)
            + "…" * (len(error.text) > _LONGEST_ERROR),
        )
        for error in report.errors[:_MOST_SHOWN]
    ]
    more = f" the first {len(errors)} of {len(report.errors)}" if len(report.errors) > len(errors) else ""
    screen.line("  errors:", more if errors else " none that a tool marked")
    screen.evidence(errors, margin=4)
    blocks = list(dict.fromkeys(block.address for block in report.configuration.blocks))
    versions = [f"{name} {found[0].text}" for name, found in report.versions.items()]
    for name, items in (("configuration", blocks), ("versions", versions)):
        screen.line(f"  {name}: ", printable(report.redactor.redact(", ".join(items)[:1000]), 300) or "none")


def _show_finding(screen: Screen, finding: Finding) -> None:
    case = f", case {finding.case}" if finding.case else ""
    screen.line("  ", (finding.id, "green"), f" ({finding.certainty}{case})")
    screen.evidence(finding.evidence, margin=4)


def _show_miss(screen: Screen, explanation: Explanation, rulebook: Rulebook) -> None:
    miss = nearest_miss(explanation, rulebook.responses[explanation.id])
    verdict = explanation.verdict.removeprefix("silent: ")
    if miss and not explanation.evidence:
        screen.line("  ", (explanation.id, "yellow"), f": {miss.reason}", (f" ({miss.place})", "dim"))
    else:
        screen.line("  ", (explanation.id, "yellow"), f": {verdict}")
    screen.evidence(explanation.evidence or (miss.evidence if miss else ()), margin=4)


def _silence(issue: Issue, reply: Reply, misses: list[Explanation]) -> str:
    kind = Report(issue).kind
    if reply.skipped and reply.skipped != kind:
        return f"the issue is skipped ({reply.skipped})"
    if kind != "bug":
        return f"a {kind} never gets one"
    if reply.shadowed:
        return "only responses in shadow match"
    return "see the near misses" if misses else "no response matches"


def show_why(screen: Screen, explanation: Explanation, response: Response) -> None:
    for trace, path in zip(explanation.traces, files_of(response), strict=True):
        screen.line()
        _show_trace(screen, trace, path, margin=0)
    screen.heading(f"{explanation.id}: {explanation.verdict}")
    screen.evidence(explanation.evidence, margin=2)
    if explanation.finding:
        screen.line()
        screen.comment(explanation.finding.text)


def _show_trace(screen: Screen, trace: Trace, path: str, margin: int) -> None:
    name = f"{trace.key}, case {trace.case}" if trace.case else trace.key
    screen.line(" " * margin, (name, "bold"), (f" ({path}:{trace.line})", "dim"))
    for step in trace.steps:
        screen.line(
            " " * (margin + 2), _STATES[step.truth], " ", printable(step.condition, _LONGEST_CONDITION)
        )
        screen.evidence(step.evidence, margin + 12)
        if step.note:
            screen.line(" " * (margin + 12), (printable(step.note, 400), "dim"))
    # An exception to an alternative that does not hold has no bearing on the result.
    for unless in trace.unless if trace.holds else ():
        _show_trace(screen, unless, path, margin + 2)
