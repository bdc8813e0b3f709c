"""One response on one issue, condition by condition."""

from bot.authoring.misses import files_of
from bot.cli.views.screen import Screen
from bot.decide import Explanation
from bot.matching.response import Response
from bot.matching.why import Trace
from bot.text import printable

_STATES = {True: ("held   ", "green"), False: ("failed ", "red"), None: ("unknown", "yellow")}
_LONGEST_CONDITION = 160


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
