"""Words a review as a check run: Markdown within GitHub's limits, in which foreign text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256

from bot.github.pulls import CheckRun
from bot.jobs.review import Effect, Preview, Review
from bot.matching.paths import RESPONSES_DIR
from bot.model import Fault
from bot.reading.secrets import redact
from bot.replying.markdown import code_block, code_span
from bot.text import counted

# GitHub takes 65,535 bytes for each of a run's summary and text.
_FAULTS_BYTES = 15_000
_EFFECTS_BYTES = 49_000
_PREVIEWS_BYTES = 48_000
_DIFFS_BYTES = 16_000
_MAX_ANNOTATIONS = 500
_KINDS = {"cause": "", "note": " (a note)", "question": " (a question)", "label": " (a label rule)"}
_PLAIN_URL = re.compile(r"https?://[\w.:/-]+", re.ASCII)


def check_run(review: Review) -> CheckRun:
    title = counted(len(review.faults), "fault") if review.faults else "No faults"
    title += "; nothing would be written" if review.issues_read is None else f"; {_counts(review.effects)}"
    run = CheckRun(
        conclusion="failure" if review.faults else "success",
        title=title,
        summary="\n\n".join([*_faults(review), *_effects(review)]),
        # Replies come last: a stranger's Markdown must not be able to hide what the check found.
        text="\n\n".join([*_diffs(review.effects), *_previews(review.previews)]),
        annotations=[fault for fault in review.faults if _is_annotated(fault)][:_MAX_ANNOTATIONS],
        digest="",
    )
    return _with_digest(run)


def _is_annotated(fault: Fault) -> bool:
    """Whether a fault is in one file of this repository. The paths of shared files begin with `OWNER/REPO:`."""
    return fault.path != RESPONSES_DIR and ":.github/" not in fault.path


def unfinished_check_run(seconds: float) -> CheckRun:
    summary = (
        f"Checking these files takes over {seconds:g} s of processor time or too much memory, or fails. "
        "Run `firstreply test` on a checkout to see which response it is."
    )
    return _with_digest(
        CheckRun(
            conclusion="failure", title="Not checked", summary=summary, text="", annotations=(), digest=""
        )
    )


def _with_digest(run: CheckRun) -> CheckRun:
    return replace(run, digest=f"v1-{sha256(ascii(run).encode()).hexdigest()[:32]}")


def _counts(effects: Sequence[Effect]) -> str:
    live = [effect.change for effect in effects if not effect.in_shadow]
    gained, lost = sum(bool(each.gained) for each in live), sum(bool(each.lost) for each in live)
    counts = f"{counted(gained, 'issue')} gained, {lost} lost, {sum(each.reworded for each in live)} reworded"
    if relabelled := sum(not effect.change for effect in effects):
        counts += f", {relabelled} relabelled"
    return f"{counts}, {len(effects) - len(live)} changed in shadow" if len(effects) > len(live) else counts


def _faults(review: Review) -> Iterator[str]:
    if review.faults:
        yield "### Faults"
        yield _within(_FAULTS_BYTES, [f"- {code_span(str(fault)[:1000])}" for fault in review.faults], "\n")
        yield "`firstreply test` shows the same on your machine."


def _effects(review: Review) -> Iterator[str]:
    if review.issues_read is None:
        yield "Like this, the bot would write nothing at all in this repository."
        return
    yield f"### Among the latest {counted(review.issues_read, 'issue')}"
    if review.effects:
        # If not all fit, the lost replies are those that a maintainer most needs to see.
        ordered = sorted(review.effects, key=lambda each: (not each.change.lost, not each.change.gained))
        yield _within(_EFFECTS_BYTES, [_effect(effect) for effect in ordered], "\n")
    else:
        yield "No reply would change."
    yield "Only titles and bodies were read, and nothing was looked up. Merging posts nothing on these issues."
    for key in review.unread_settings:
        yield f"The change to `{key}` was not tried: this check takes that setting from the base branch."


def _effect(effect: Effect) -> str:
    change = effect.change
    parts = [f"{verb} {_ids(ids)}" for verb, ids in (("gained", change.gained), ("lost", change.lost)) if ids]
    what = ", ".join([*parts, "reworded"] if change.reworded else parts)
    labels = [
        *(f"+{code_span(name)}" for name in effect.labels_gained),
        *(f"−{code_span(name)}" for name in effect.labels_lost),
    ]
    what = "; ".join(filter(None, [what, f"labels {' '.join(labels)}" if labels else ""]))
    return f"- {_link(effect)} {_title(effect.title)}: {what}{' (in shadow)' if effect.in_shadow else ''}"


def _diffs(effects: Sequence[Effect]) -> Iterator[str]:
    """The changes of wording. One that reads the same on many issues is shown once."""
    diffs: dict[str, list[Effect]] = {}
    for effect in effects:
        if effect.change.reworded and effect.change.diff:
            diffs.setdefault(effect.change.diff, []).append(effect)
    if diffs:
        yield "### Changed wording"
        blocks = [
            f"{_link(first)}{f' and {len(others)} more' if others else ''}\n\n{code_block(diff, 'diff')}"
            for diff, (first, *others) in diffs.items()
        ]
        yield _within(_DIFFS_BYTES, blocks, "\n\n")


def _previews(previews: Sequence[Preview]) -> Iterator[str]:
    if previews:
        yield _within(_PREVIEWS_BYTES, [_preview(preview) for preview in previews], "\n\n")


def _preview(preview: Preview) -> str:
    blocks = [f"### {code_span(preview.id)}{_KINDS[preview.kind]}"]
    for title, reply in preview.replies:
        blocks += [f"On {_title(title)}:", quoted(reply)]
    if not preview.replies:
        hint = "It has no reply to show: it is broken, or no example or recent issue matches it."
        hint = "It labels none of the latest issues." if preview.kind == "label" else hint
        blocks.append("It is removed." if preview.removed else hint)
    return "\n\n".join(blocks)


def quoted(markdown: str) -> str:
    """Markdown in a quote, which ends any fence that is left open."""
    return "\n".join(f"> {line}" for line in re.split(r"\r\n?|\n", markdown))


def _within(limit: int, blocks: Sequence[str], separator: str) -> str:
    """Joins as many whole blocks as fit. One that was cut could leave its text outside its code."""
    kept = []
    for block in blocks:
        if (size := len(block.encode(errors="replace")) + len(separator)) <= limit:
            kept.append(block)
            limit -= size
    left = len(blocks) - len(kept)
    return separator.join(kept) + (f"\n\n{left} more did not fit here." if left else "")


def _ids(ids: Iterable[str]) -> str:
    return " and ".join(map(code_span, ids))


def _title(title: str) -> str:
    return code_span(redact(title)[:100])


def _link(effect: Effect) -> str:
    linked = effect.url and _PLAIN_URL.fullmatch(effect.url)
    return f"[#{effect.number}]({effect.url})" if linked else f"#{effect.number}"
