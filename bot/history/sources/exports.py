"""Reads the records of a file, a folder or standard input. The content tells the format; the name only helps."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from bot.history.sources.json_export import read_json
from bot.history.sources.records import MAX_RECORD_CHARS, BrokenRecord, Record
from bot.history.sources.table import find_layout, read_table
from bot.model import Issue

STANDARD_INPUT = "-"
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv")
_TEXT_SUFFIXES = (".txt", ".md")
SUFFIXES = (*_JSON_SUFFIXES, *_TABLE_SUFFIXES, *_TEXT_SUFFIXES, ".gz")

_HEAD_CHARS = 1 << 14
_PIECE_BYTES = 1 << 18
# What programs, Windows shells and spreadsheets write.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A title may well start with "[Bug]" or "{{".
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*(?:["}]|\Z)|\[\s*\]\s*(?:[\[\],]|\Z))')
_SECOND_LINE_IS_A_RECORD = re.compile(r'\s*+.*\n\s*+\{".*\btitle"\s*:.*\}\s*(?:\{"|\Z)')


def on_disk(source: str) -> bool:
    """Whether a source is a file or folder. `Path.exists` raises on a long name, and accepts an empty one."""
    return os.path.exists(source)  # noqa: PTH110


def read_export(source: str) -> Iterator[Record]:
    if source == STANDARD_INPUT:
        yield from _read_stream("standard input", cast("io.BufferedReader", sys.stdin.buffer))
        return
    path = Path(source)
    for file in _files_in(path) if path.is_dir() else [path]:
        try:
            stream = file.open("rb")
        except OSError as error:
            yield BrokenRecord(
                str(file), 1, f"cannot be read ({error.strerror}). Check its name and permissions"
            )
            continue
        with stream:
            yield from _read_stream(str(file), stream)


def _files_in(folder: Path) -> list[Path]:
    """The files below a folder, without hidden ones, and with 2.txt before 10.txt."""
    found = (path for path in folder.rglob("*") if path.is_file())
    shown = (path for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts))
    return sorted(shown, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)))


class _Text:
    """A stream's text in pieces. Where the stream fails, the text ends, and `failure` says why."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self.failure: str | None = None
        self.last_line = 1
        self._stream = stream

    def __iter__(self) -> Iterator[str]:
        for piece in _decoded(self._bytes()):
            self.last_line += piece.count("\n")
            yield piece

    def _bytes(self) -> Iterator[bytes]:
        try:
            is_gzip = self._stream.peek(2).startswith(b"\x1f\x8b")
            stream = gzip.GzipFile(fileobj=self._stream) if is_gzip else self._stream
            while data := stream.read1(_PIECE_BYTES):
                yield data
        except (EOFError, gzip.BadGzipFile, zlib.error):
            self.failure = "the gzip data is damaged or cut short here. Fetch the file again"
        except OSError as error:
            self.failure = f"reading failed ({error.strerror}). Check the file"


def _decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """The text of a stream. ASCII says nothing of the encoding, so chardet is given what follows it."""
    for piece in pieces:
        if piece.isascii() and b"\0" not in piece:
            yield piece.decode()
            continue
        import chardet

        sample = piece + next(pieces, b"")
        encoding = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)["encoding"]
        yield from codecs.iterdecode(chain([sample], pieces), encoding or "utf-8", "replace")


def _read_stream(name: str, stream: io.BufferedReader) -> Iterator[Record]:
    text = _Text(stream)
    rest = iter(text)
    head = ""
    while len(head) < _HEAD_CHARS and (piece := next(rest, None)) is not None:
        head += piece
    for record in _read_text(name, head[:_HEAD_CHARS], chain([head], rest)):
        # The record that a failure cuts in two is not a second fault.
        if not (text.failure and isinstance(record, BrokenRecord) and record.line == text.last_line):
            yield record
    if text.failure:
        yield BrokenRecord(name, text.last_line, text.failure)


def _read_text(name: str, head: str, pieces: Iterable[str]) -> Iterable[Record]:
    path = Path(name.lower().removesuffix(".gz"))
    if not head.strip():
        return ()
    if path.suffix in _JSON_SUFFIXES or _JSON_START.match(head):
        return read_json(name, pieces)
    if head.startswith(("PK\x03\x04", "%PDF")) or head.count("\0") > len(head) // 100 + 1:
        return [BrokenRecord(name, 1, "this is not text. Export the issues as JSON or CSV")]
    if layout := find_layout(head, surely_a_table=path.suffix in _TABLE_SUFFIXES):
        return read_table(name, pieces, layout)
    if path.suffix in _TABLE_SUFFIXES:
        return [
            BrokenRecord(name, 1, 'no column is headed "title". Add a header row, such as number,title,body')
        ]
    if path.suffix not in _TEXT_SUFFIXES and _SECOND_LINE_IS_A_RECORD.match(head):
        return read_json(name, pieces)
    return [_text_issue(name, pieces, number=int(path.stem) if path.stem.isdecimal() else None)]


def _text_issue(name: str, pieces: Iterable[str], number: int | None) -> Record:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > MAX_RECORD_CHARS:
            return BrokenRecord(name, 1, "this is too long for one issue. Export many as JSON or CSV")
    title, _, body = re.sub(r"\r\n?", "\n", text).lstrip().partition("\n")
    return Issue(title=title.strip(), body=body, number=number)
