"""Compares the replies that two versions of the responses give to one issue."""

from dataclasses import dataclass
from difflib import unified_diff

from bot.model import Reply


@dataclass(frozen=True, kw_only=True, slots=True)
class Change:
    """How two replies differ; false when they do not. `diff` is of their comments, with no file header."""

    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    reworded: bool = False
    diff: str = ""

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost or self.reworded)


_NO_CHANGE = Change()


def compare(before: Reply, after: Reply) -> Change:
    """The change. Reworded means that a finding of both reads differently, or the comment around them."""
    if not before.findings and not after.findings:
        return _NO_CHANGE
    old = {finding.id: finding.text for finding in before.findings}
    new = {finding.id: finding.text for finding in after.findings}
    same_findings = old.keys() == new.keys()
    reworded = any(old[id] != new[id] for id in old.keys() & new.keys())
    lines = unified_diff(_lines(before), _lines(after), lineterm="", n=1)
    return Change(
        gained=tuple(id for id in new if id not in old),
        lost=tuple(id for id in old if id not in new),
        reworded=reworded or (same_findings and before.comment != after.comment),
        diff="\n".join(list(lines)[2:]),
    )


def _lines(reply: Reply) -> list[str]:
    return reply.comment.split("\n") if reply.comment else []
