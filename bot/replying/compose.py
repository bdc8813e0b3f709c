"""Selects the findings that a reply has room for, and puts them together into one comment."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import get_args

from bot.model import Finding, Reply, ResponseKind
from bot.replying.wording import without_backlinks

LIMITS = {"cause": 3, "note": 2}
_ORDER = get_args(ResponseKind)


def select(
    findings: Iterable[Finding], requested: Sequence[Finding] = ()
) -> tuple[tuple[Finding, ...], dict[str, str]]:
    """The findings of a reply in their order, and by id why each other one is left out.

    Within a kind, and between two with one id, the earlier wins. What a maintainer `requested` comes first.
    """
    kept: dict[str, Finding] = {}
    left_out: dict[str, str] = {}
    for finding in sorted((*requested, *findings), key=lambda each: _ORDER.index(each.kind)):
        kind = finding.kind
        if finding.id in kept:
            continue
        if sum(each.kind == kind for each in kept.values()) == LIMITS.get(kind):
            left_out[finding.id] = f"a reply holds at most {LIMITS[kind]} {kind}s"
        elif kind == "question" and finding not in requested and any(map(is_certain_cause, kept.values())):
            left_out[finding.id] = "the cause is certain, so nothing is asked"
        else:
            kept[finding.id] = finding
    return tuple(kept.values()), left_out


def is_certain_cause(finding: Finding) -> bool:
    return finding.kind == "cause" and finding.certainty == "certain"


def compose(findings: Sequence[Finding], footer: str) -> Reply:
    """The reply that holds exactly these findings. Label rules alone make no comment."""
    parts = [finding.text for finding in findings if finding.kind in ("cause", "note")]
    if questions := [finding.text for finding in findings if finding.kind == "question"]:
        parts.append("\n\n".join(f"- {textwrap.indent(text, '  ').lstrip()}" for text in questions))
    if parts and footer.strip():
        parts.append(without_backlinks(footer.strip()))
    labels = dict.fromkeys(label for finding in findings for label in finding.labels)
    return Reply(findings=tuple(findings), comment="\n\n---\n\n".join(parts) or None, labels=tuple(labels))
