"""Makes an issue fit to commit as an example, and writes it into an examples file whose other lines stay."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import indent
from typing import Any

import yaml

from bot.authoring.examples import Example, Expectation, read_examples
from bot.matching.documents import Faulty, read_yaml
from bot.model import BadInput, Issue
from bot.reading.report import Report

_PLAIN_URL = re.compile(r"https?://[\w.:/-]{1,300}", re.ASCII)
_EMPTY_VALUE = re.compile(r"(?<=:)[ \t]+(?:\[[ \t]*\]|null|~)(?=[ \t]*(?:#|$))")
_ITEM = re.compile(r"( *)-(?: |$)")
# YAML takes all of these for line ends, so its line numbers count them.
_LINE = re.compile("[^\n\r\x85\u2028\u2029]*[\n\r\x85\u2028\u2029]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?")
_STRUCTURE = re.compile(r"\s*(?:```|~~~|### )")
_ERRORS_KEPT = 5


def quoted(text: str) -> str:
    """One line of YAML that reads back as this text."""
    style = "'" if text.isprintable() else '"'
    return yaml.safe_dump(text, default_style=style, allow_unicode=True, width=float("inf")).rstrip("\n")


def entry(issue: Issue) -> str:
    """An item of `match` or `silent`, not indented."""
    lines = [f"# {issue.url}"] if issue.url and _PLAIN_URL.fullmatch(issue.url) else []
    lines.append(f"- title: {quoted(issue.title)}")
    if issue.repository:
        lines.append(f"  repository: {quoted(issue.repository)}")
    if issue.labels:
        lines.append(f"  labels: [{', '.join(map(quoted, issue.labels))}]")
    return "\n".join(lines) + "\n" + _indented(_body(issue.body), "  ")


def with_example(path: str, text: str, expectation: Expectation, issue: Issue) -> str:
    """The file with one more example. It is read back, to prove that nothing else changed. Raises Faulty."""
    before = _contents(read_examples(path, text))
    for candidate in _placements(path, text.replace("\r\n", "\n"), expectation, issue):
        with suppress(Faulty):
            after = read_examples(path, candidate)
            added = next(
                (each for each in after if each.expectation == expectation and is_same(each, issue)), None
            )
            if added and _contents([each for each in after if each is not added]) == before:
                return candidate.replace("\n", "\r\n") if "\r\n" in text else candidate
    raise BadInput(
        f"{path}:1: cannot add to this layout. Write `{expectation}:` as a list, a `-` for each example"
    )


def without_example(path: str, text: str, example: Example) -> str:
    """The file with one example less. It is read back, to prove that nothing else changed."""
    place = (example.expectation, example.index)
    others = _contents(
        [each for each in read_examples(path, text) if (each.expectation, each.index) != place]
    )
    with suppress(Faulty, yaml.YAMLError):
        start, end = _span(text, example)
        if _contents(read_examples(path, candidate := text[:start] + text[end:])) == others:
            return candidate
    raise BadInput(f"{path}:{example.line}: cannot move {example.name} in this layout. Remove it there first")


def _span(text: str, example: Example) -> tuple[int, int]:
    """Where an example stands in its file, with its `-` or comma, and the URL that `entry` put above it."""
    top: Any = yaml.compose(text, yaml.SafeLoader)
    items = next((value for key, value in top.value if key.value == example.expectation), top)
    node = last = items.value[example.index] if isinstance(items, yaml.SequenceNode) else items
    # A block ends only where the next begins, which would take in the comments between them.
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    before, end = text[: node.start_mark.index], last.end_mark.index
    if items.flow_style:
        comma = re.match(r"\s*,\s*", text[end:])
        return len(before), end + (comma.end() if comma else 0)
    lead = re.search(r"(?m)(?:^ *# https?://\S+\r?\n)?^ *(?:-\s+)?\Z", before)
    return lead.start() if lead else len(before), text.find("\n", end - 1) + 1 or len(text)


def is_same(example: Example, issue: Issue) -> bool:
    return (example.issue.title, example.issue.body.rstrip()) == (issue.title, issue.body.rstrip())


def _contents(examples: Sequence[Example]) -> list[object]:
    return [
        (
            e.expectation,
            e.issue.title,
            e.issue.body.rstrip(),
            e.issue.labels,
            e.case,
            e.says,
            e.never_says,
            e.adds,
            e.facts,
        )
        for e in examples
    ]


def _body(text: str) -> str:
    """The `body` key: a literal block, which reads as the issue did, or quoted if it has control codes."""
    if text.strip() and all(char.isprintable() or char in "\n\t\xa0" for char in text):
        chomping = "-" if not text.endswith("\n") else "+" if text.endswith("\n\n") else ""
        header = f"body: |{'2' if text[0].isspace() else ''}{chomping}\n"
        return header + _indented(text.removesuffix("\n") + "\n", "  ")
    return "body: " + yaml.safe_dump(text, default_style='"', allow_unicode=True, width=100)


def _indented(text: str, margin: str) -> str:
    return indent(text, margin, lambda line: line != "\n")


def _placements(path: str, text: str, expectation: Expectation, issue: Issue) -> Iterator[str]:
    text += "\n" if text and not text.endswith("\n") else ""
    keys = {place[0]: line - 1 for place, line in read_yaml(path, text).lines.items() if len(place) == 1}
    if expectation not in keys:
        yield f"{text}{expectation}:\n{_indented(entry(issue), '  ')}"
        return
    lines = _LINE.findall(text)
    start = keys[expectation]
    end = min((line for line in keys.values() if line > start), default=len(lines))
    # Comments and blank lines just above the next key belong to that key.
    while end - 1 > start and (lines[end - 1] == "\n" or lines[end - 1].startswith("#")):
        end -= 1
    margin = next((item[1] for line in lines[start + 1 : end] if (item := _ITEM.match(line))), "  ")
    opened = [*lines[:start], _EMPTY_VALUE.sub("", lines[start]), *lines[start + 1 :]]
    for place in (end, start + 1):
        yield "".join([*opened[:place], _indented(entry(issue), margin), *opened[place:]])

    fields = {
        "title": issue.title,
        "body": issue.body,
        "repository": issue.repository,
        "labels": issue.labels,
    }
    flow = ", ".join(f"{key}: {_flow(value)}" for key, value in fields.items() if value or key == "title")
    yield re.sub(rf"""(\b{expectation}["']?\s*:\s*\[)""", lambda key: f"{key[1]}{{{flow}}}, ", text, count=1)


def _flow(value: str | tuple[str, ...] | None) -> str:
    return f"[{', '.join(map(quoted, value))}]" if isinstance(value, tuple) else quoted(value or "")


def sanitised(issue: Issue) -> Issue:
    """What the bot reads of an issue, without secrets, and with the reporter's follow-ups in the body."""
    report = Report(issue)
    return Issue(
        title=report.redactor.redact(_plain(report.title)),
        body=report.redactor.redact(_plain(report.body)),
        repository=issue.repository and _plain(issue.repository),
        labels=tuple(map(_plain, issue.labels)),
        url=issue.url,
    )


def shortened(issue: Issue, most_bytes: int, evidence_lines: Collection[int]) -> Issue:
    """The issue cut to size. Lines near the evidence, the first errors and prose stay; logs go first."""
    if _size(issue) <= most_bytes:
        return issue
    report = Report(issue)
    lines = dict(enumerate((line[: most_bytes // 4] for line in issue.body.split("\n")), 1))
    errors = [error.line for error in report.errors[:_ERRORS_KEPT]]
    anchors = sorted({1, *evidence_lines, *errors})
    written = {*report.prose.lines, *(number for number, line in lines.items() if _STRUCTURE.match(line))}

    def rank(number: int) -> tuple[float, int]:
        at = bisect_left(anchors, number)
        distance = min(abs(number - anchor) for anchor in anchors[max(at - 1, 0) : at + 1])
        return (-1 if number in evidence_lines else distance / (50 if number in written else 1)), number

    ranked = sorted(lines, key=rank)

    def keeping(count: int) -> Issue:
        return replace(issue, body="\n".join(lines[number] for number in sorted(ranked[:count])))

    too_many = bisect_left(range(len(ranked) + 1), True, key=lambda count: _size(keeping(count)) > most_bytes)
    return keeping(max(too_many - 1, 1))


def _plain(text: str) -> str:
    return _SURROGATE.sub("", _LINE_END.sub("\n", text))


def _size(issue: Issue) -> int:
    text = entry(issue)
    return len(text.encode()) + 5 * text.count("\n")  # with room for the margin and a carriage return
