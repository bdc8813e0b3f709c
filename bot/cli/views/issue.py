"""Shows one issue for `check`: findings, near misses and the reply, or why there is none."""

from collections.abc import Sequence

from bot.authoring.misses import files_of, nearest_miss
from bot.cli.views.screen import Screen
from bot.decide import Decision
from bot.explain import Explanation
from bot.facts import Unknown
from bot.history.result import kind_or_certainty, reason_for_silence
from bot.matching.response import Response
from bot.matching.rulebook import Rulebook
from bot.matching.why import Trace
from bot.model import Evidence, Finding
from bot.reading.report import Report
from bot.text import issue_name, printable

_MOST_SHOWN = 5
_LONGEST_ERROR = 600
_STATES = {True: ("held   ", "green"), False: ("failed ", "red"), None: ("unknown", "yellow")}
_LONGEST_CONDITION = 160


def show_title(screen: Screen, report: Report) -> None:
    name, title = issue_name(report.issue), report.redactor.redact(report.title)
    screen.line((f"{name}  " if name else "", "dim"), (printable(title, 200), "bold"))


def show_reply(
    screen: Screen, report: Report, rulebook: Rulebook, decision: Decision, misses: Sequence[Explanation]
) -> None:
    reply = decision.reply
    for heading, findings in (
        ("Findings", reply.findings),
        ("In shadow, so not in the reply", reply.shadowed),
    ):
        if findings:
            screen.heading(heading)
        for finding in findings:
            _show_finding(screen, finding)
    if reply.comment is None and not reply.shadowed:
        show_reading(screen, report)
    if misses:
        screen.heading("Near misses")
        for explanation in misses:
            _show_miss(screen, explanation, rulebook)
        screen.line(("  --why ID shows each condition.", "dim"))

    in_shadow = rulebook.settings.mode == "shadow"
    if reply.comment is None:
        screen.heading(f"No reply: {reason_for_silence(decision) or Decision().why_no_comment}.")
    else:
        screen.heading("Reply (mode is shadow, so it is not posted)" if in_shadow else "Reply")
        screen.comment(reply.comment)
        screen.line()
    if reply.findings:
        screen.line(
            ("Labels (mode is shadow): " if in_shadow else "Labels: ", "bold"),
            ", ".join(reply.labels) or "none",
        )
    for finding in reply.shadowed:
        screen.heading(f"Out of shadow, {finding.id} would {'say' if finding.text else 'add'}")
        _show_text(screen, finding)


def show_reading(screen: Screen, report: Report) -> None:
    """Shows what conditions are checked against. An `error` pattern sees each error as it is shown here."""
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
    screen.line("  ", (finding.id, "green"), f" ({kind_or_certainty(finding)}{case})")
    screen.evidence(finding.evidence, margin=4)


def _show_miss(screen: Screen, explanation: Explanation, rulebook: Rulebook) -> None:
    miss = nearest_miss(explanation, rulebook.responses[explanation.id])
    verdict = explanation.verdict.removeprefix("silent: ")
    if miss and not explanation.evidence:
        screen.line("  ", (explanation.id, "yellow"), f": {miss.reason}", (f" ({miss.place})", "dim"))
    else:
        screen.line("  ", (explanation.id, "yellow"), f": {verdict}")
    screen.evidence(explanation.evidence or (miss.evidence if miss else ()), margin=4)


def _show_text(screen: Screen, finding: Finding) -> None:
    if finding.text:
        screen.comment(finding.text)
    if finding.labels and finding.kind != "cause":
        screen.line(("Labels: ", "bold"), ", ".join(finding.labels))


def show_why(screen: Screen, explanation: Explanation, response: Response) -> None:
    """Shows one response condition by condition, with what it looked up."""
    for trace, path in zip(explanation.traces, files_of(response), strict=True):
        screen.line()
        _show_trace(screen, trace, path, margin=0)
    if facts := explanation.decision.results[explanation.id].facts:
        screen.heading("Looked up")
    for lookup, answer in facts.items():
        screen.line("  ", printable(str(lookup), 400))
        found = ", ".join(map(str, answer)) or "none" if type(answer) is tuple else str(answer)
        is_unknown = isinstance(answer, Unknown)
        screen.line(
            "    ",
            (f"unknown: {answer.reason}", "yellow") if is_unknown else printable(f"found: {found}", 600),
        )
    screen.heading(f"{explanation.id}: {explanation.verdict}")
    screen.evidence(explanation.evidence, margin=2)
    if explanation.finding:
        screen.line()
        _show_text(screen, explanation.finding)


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
