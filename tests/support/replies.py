"""What each built-in response says on each of its examples."""

import re
from functools import cache
from pathlib import Path

import yaml

from bot import Issue, decide
from bot.authoring.audit import builtin_audit

_AUDIT = builtin_audit()
IDS = _AUDIT.ids


@cache
def replies(id):
    """(issue, finding) for each example that the response answers."""
    return [(run.example.issue, run.finding) for run in _AUDIT.result(id).runs if run.finding]


def reply_to(body, id):
    """The text of the reply to an issue with this body, whose only finding must be that response's."""
    findings = decide(Issue(title="Terraform fails", body=body), _AUDIT.rulebook).findings
    assert [finding.id for finding in findings] == [id], body
    return findings[0].text


def snippets(text, language):
    return re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", text)


def azurerm_5_removals():
    return yaml.safe_load((Path(__file__).parents[1] / "responses" / "azurerm-5-removals.yml").read_text())
