"""Walking through a stream of JSON values without parsing them, or holding more than one."""

import re
from collections.abc import Iterator

from referee.errors import Unreadable
from referee.reading.limits import MAX_NESTING, MAX_RECORD_BYTES, MAX_VALUES, TOO_LARGE
from referee.reading.source import Source

_UP_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+([{}\[\]])')
_SPACE = re.compile(rb"(?:\s|\xef\xbb\xbf)*+")
_UP_TO_SEPARATOR = re.compile(rb"[^,\]]*")


class JsonCursor:
    """A place in a stream, which holds no more than one record ahead."""

    def __init__(self, file: str | None, chunks: Iterator[bytes]) -> None:
        self._file = file
        self._chunks = chunks
        self._data = b""
        self._at = 0
        # The white space before the cursor, if nothing else is before it on its line.
        self._indent: bytes | None = b""
        self.line = 1
        # Whether the last record was broken, and taken together with whatever followed it.
        self.has_skipped = False

    def peek(self) -> bytes:
        """Skip white space and show the next byte, or nothing at the end."""
        while True:
            _, newline, indent = self.take(self._length_of(_SPACE)).data.rpartition(b"\n")
            if newline:
                self._indent = indent
            if self._at < len(self._data) or not self._read_more():
                return self._data[self._at : self._at + 1]

    def take(self, length: int) -> Source:
        source = Source(self._file, self.line, self._data[self._at : self._at + length])
        self._at += length
        self.line += source.data.count(b"\n")
        if source.data and not source.data.isspace():
            self._indent = None
        return source

    def take_scalar(self) -> Source:
        return self.take(self._length_of(_UP_TO_SEPARATOR))

    def take_bracketed(self) -> Source:
        """Up to the matching bracket; if there is none, what the parser is to find fault with."""
        depth, length, brackets, self.has_skipped = 0, 0, 0, False
        while True:
            next_record = self._start_of_next_record()
            end = next_record or len(self._data)
            while match := _UP_TO_BRACKET.match(self._data, self._at + length, end):
                length = match.end() - self._at
                depth += 1 if match[1] in b"{[" else -1
                brackets += 1
                if depth == 0:
                    return self.take(length)
                if depth > MAX_NESTING or brackets > 2 * MAX_VALUES:
                    return self._take_broken(next_record)
            if next_record or not self._read_more():
                return self._take_broken(next_record)

    def _take_broken(self, next_record: int | None) -> Source:
        self.has_skipped = True
        return self.take(next_record - self._at) if next_record else self.take_rest()

    def _start_of_next_record(self) -> int | None:
        """Where the layout shows another record to begin, even if this one never closes."""
        if self._indent is None:
            return None
        is_indented = re.compile(rb"\{[ \t\r]*\n%b[ \t]" % self._indent).match(self._data, self._at)
        opening = rb"\n%b\{" % self._indent + (b"" if is_indented else rb'[^\n]*?"game"')
        found = re.compile(opening).search(self._data, self._at)
        return found.start() if found else None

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
