"""Cutting a stream into records: JSON Lines, an array, objects in a row, or one text log."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import chain

from msgspec import Struct

from referee.errors import Unreadable
from referee.reading.limits import MAX_NESTING, MAX_RECORD_BYTES, TOO_LARGE
from referee.reading.source import Source, log_game

_UP_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+([{}\[\]])')
_RECORD_ON_A_LINE = re.compile(rb'(?im)^\{.*"game".*\}[ \t]*\r?$')
_SPACE = re.compile(rb"(?:\s|\xef\xbb\xbf)*+")
_UP_TO_SEPARATOR = re.compile(rb"[^,\]]*")
_OPENING_LINES = 4
_OPENING_BYTES = 64


class Lines(Struct, frozen=True):
    """Whole lines of a JSON Lines file, kept together so that a worker can do the splitting."""

    file: str
    line: int
    data: bytes

    def __iter__(self) -> Iterator[Source]:
        for line, data in enumerate(BytesIO(self.data), self.line):
            if not data.isspace():
                yield Source(self.file, line, data)


Block = Lines | Source


def sources_in(block: Block) -> Iterator[Source]:
    return iter(block) if isinstance(block, Lines) else iter([block])


def split(file: str, chunks: Iterator[bytes]) -> Iterator[Block]:
    """The content decides how it is cut; the name helps only if the first lines are broken."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head.strip()) >= _OPENING_BYTES or len(head) > MAX_RECORD_BYTES:
            break
    chunks = chain([head], chunks)
    if b"\n" not in head and b"\r" in head[:-1]:
        head = head.replace(b"\r", b"\n")
        chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
    opening = head.lstrip()
    if _is_json_lines(file, opening):
        return _lines(file, chunks)
    cursor = _Cursor(file, chunks)
    if opening.startswith(b"["):
        return _array(cursor)
    return _objects(cursor) if opening.startswith(b"{") else iter([cursor.take_rest()])


def _is_json_lines(file: str, opening: bytes) -> bool:
    lines = [line.rstrip() for line in opening.split(b"\n", _OPENING_LINES)[:_OPENING_LINES]]
    opens_array = opening.startswith(b"[") and not (lines[0].endswith(b"]") and any(lines[1:]))
    if (
        not opening
        or lines[0] == b"{"
        or opens_array
        or opening.startswith(b"<")
        or log_game(opening)
    ):
        return False
    if any(_RECORD_ON_A_LINE.match(line) and _is_balanced(line) for line in lines):
        return True
    named_so = re.search(r"(?i)\.(jsonl|ndjson)(\.gz)?$", file) is not None
    return named_so and not any(line.startswith((b" ", b"\t")) for line in lines)


def _is_balanced(line: bytes) -> bool:
    return line.count(b"{") == line.count(b"}")


def _lines(file: str, chunks: Iterator[bytes]) -> Iterator[Block]:
    line, partial, skipping = 1, b"", False
    for chunk in chunks:
        if skipping:
            _, newline, chunk = chunk.partition(b"\n")
            line, skipping = line + len(newline), not newline
        whole, newline, rest = chunk.rpartition(b"\n")
        if newline:
            data, partial = partial + whole, b""
            if data and not data.isspace():
                yield Lines(file, line, data)
            line += _newlines(data) + 1
        partial += rest
        if len(partial) > MAX_RECORD_BYTES:
            yield Source(file, line, fault=TOO_LARGE)
            partial, skipping = b"", True
    if partial.strip():
        yield Lines(file, line, partial)


def _newlines(data: bytes) -> int:
    # On long lines this is ten times as fast as `count`, which looks at each byte in turn.
    return len(data) - len(data.replace(b"\n", b""))


class _Cursor:
    """A place in a stream, which holds no more than one record ahead."""

    def __init__(self, file: str, chunks: Iterator[bytes]) -> None:
        self._file = file
        self._chunks = chunks
        self._data = b""
        self._at = 0
        self.line = 1

    def peek(self) -> bytes:
        """Skip white space and show the next byte, or nothing at the end."""
        while True:
            self.take(self._length_of(_SPACE))
            if self._at < len(self._data) or not self._read_more():
                return self._data[self._at : self._at + 1]

    def take(self, length: int) -> Source:
        source = Source(self._file, self.line, self._data[self._at : self._at + length])
        self._at += length
        self.line += source.data.count(b"\n")
        return source

    def take_scalar(self) -> Source:
        return self.take(self._length_of(_UP_TO_SEPARATOR))

    def take_bracketed(self) -> Source:
        """Up to the matching bracket; if there is none, all the rest, for the parser to judge."""
        depth = length = 0
        while True:
            while match := _UP_TO_BRACKET.match(self._data, self._at + length):
                length = match.end() - self._at
                depth += 1 if match[1] in b"{[" else -1
                if depth == 0:
                    return self.take(length)
                if depth > MAX_NESTING:
                    return self.take_rest()
            if not self._read_more():
                return self.take_rest()

    def take_rest(self) -> Source:
        while self._read_more():
            pass
        return self.take(len(self._data) - self._at)

    def _length_of(self, pattern: re.Pattern[bytes]) -> int:
        match = pattern.match(self._data, self._at)
        return match.end() - self._at if match else 0

    def _read_more(self) -> bool:
        if len(self._data) - self._at > MAX_RECORD_BYTES:
            raise Unreadable(f"{TOO_LARGE}, or never ends; the rest is not read", line=self.line)
        chunk = next(self._chunks, None)
        self._data, self._at = self._data[self._at :] + (chunk or b""), 0
        return chunk is not None


def _objects(cursor: _Cursor) -> Iterator[Source]:
    while following := cursor.peek():
        yield cursor.take_bracketed() if following == b"{" else cursor.take_rest()


def _array(cursor: _Cursor) -> Iterator[Source]:
    cursor.peek()
    cursor.take(1)
    following = cursor.peek()
    while following not in (b"]", b""):
        yield cursor.take_bracketed() if following in b"{[" else cursor.take_scalar()
        following = cursor.peek()
        if following == b",":
            comma = cursor.take(1)
            following = cursor.peek()
            if following == b"]":
                raise Unreadable("trailing comma after the last record", line=comma.line)
        elif following not in (b"]", b""):
            raise Unreadable("a comma is missing; the rest is not read", line=cursor.line)
    if not following:
        cause = "the list of records never ends; the file may have been cut off"
        raise Unreadable(cause, line=cursor.line)
    cursor.take(1)
    if cursor.peek():
        raise Unreadable("there is more text after the list of records", line=cursor.line)
