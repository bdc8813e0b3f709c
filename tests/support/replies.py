"""What each built-in response says on each of its examples."""

from functools import cache

from bot.authoring.audit import builtin_audit

_AUDIT = builtin_audit()
IDS = _AUDIT.ids


@cache
def replies(id):
    """(issue, finding) for each example that the response answers."""
    return [(run.example.issue, run.finding) for run in _AUDIT.result(id).runs if run.finding]
