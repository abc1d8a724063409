"""Cutting a stream into records: JSON Lines, an array, objects in a row, or text logs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import chain

from msgspec import Struct

from referee import registry
from referee.errors import Unreadable
from referee.game import NumberedLine
from referee.reading.limits import MAX_NESTING, MAX_RECORD_BYTES, MAX_VALUES, TOO_LARGE
from referee.reading.source import LogSource, Source
from referee.reading.spelling import INVISIBLE
from referee.reading.unpack import CHUNK_BYTES, peek

_OPENS_JSON_OR_A_PAGE = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*(\{|\[\s*[{\[\]]|<(!doctype|html|\?xml))"
).match
_UP_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+([{}\[\]])')
_SPACE = re.compile(rb"(?:\s|\xef\xbb\xbf)*+")
_UP_TO_SEPARATOR = re.compile(rb"[^,\]]*")
_OPENING_LINES = 4
_OPENING_BYTES = 64


def log_game(head: bytes) -> str | None:
    """The game of which a text that begins like this holds a log, if any."""
    if _OPENS_JSON_OR_A_PAGE(head):
        return None
    return _game_signed(head) or _game_signed(_plainly_spaced(head))


def _game_signed(head: bytes) -> str | None:
    return next((name for name, sign in registry.LOG_SIGNS if re.search(sign, head)), None)


def may_be_typed_lines(head: bytes) -> bool:
    """Whether a text that is not taken for a log has a line that a typed record might have."""
    return re.search(registry.TYPED_LINE_SIGN, _plainly_spaced(head)) is not None


def _plainly_spaced(head: bytes) -> bytes:
    """Without the tabs, no-break spaces and invisible marks of a chat or a web page."""
    text = INVISIBLE.sub("", head.decode(errors="replace"))
    return re.sub(r"[^\S\r\n]{2,}|[^\S\r\n ]", " ", text).encode()


def logs_in(file: str | None, game: str, lines: Iterable[NumberedLine]) -> Iterator[Source]:
    from referee.reading.markup import unquoted

    found = None
    for found in registry.load(game).find_logs(unquoted(lines)):
        yield LogSource(file, found.line, found.text.encode(), game=game, notes=found.notes)
    if found is None:
        yield Source(file, 1, fault="this looks like a game log, but holds no set-up and no play")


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


class LineBlock(Struct, frozen=True):
    """Whole lines of a JSON Lines file, kept together so that a worker can do the splitting."""

    file: str | None
    line: int
    data: bytes
    enclosed: Mapping[str, bytes | str] | None = None

    def __iter__(self) -> Iterator[Source]:
        for line, data in enumerate(BytesIO(self.data), self.line):
            if not data.isspace():
                yield Source(self.file, line, data, self.enclosed)


Block = LineBlock | Source


def sources_in(blocks: Iterable[Block]) -> Iterator[Source]:
    return chain.from_iterable(
        block if isinstance(block, LineBlock) else [block] for block in blocks
    )


def split(file: str | None, chunks: Iterator[bytes]) -> Iterator[Block]:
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
    if not opening.startswith(b"{") and not _has_record_on_a_line(opening):
        more, chunks = peek(chunks, CHUNK_BYTES)
        if game := log_game(more):
            return logs_in(file, game, _text_lines(file, chunks))
    if _is_json_lines(file, opening):
        return _lines(file, chunks)
    cursor = JsonCursor(file, chunks)
    if opening.startswith(b"["):
        return _array(cursor)
    return _objects(cursor) if opening.startswith(b"{") else iter([cursor.take_rest()])


def _is_json_lines(file: str | None, opening: bytes) -> bool:
    lines = _first_lines(opening)
    opens_array = opening.startswith(b"[") and not (lines[0].endswith(b"]") and any(lines[1:]))
    if not opening or lines[0] == b"{" or opens_array or opening.startswith(b"<"):
        return False
    if _has_record_on_a_line(opening):
        return True
    named_so = re.search(r"(?i)\.(jsonl|ndjson)(\.gz)?$", file or "") is not None
    return named_so and not any(line.startswith((b" ", b"\t")) for line in lines)


def _first_lines(opening: bytes) -> list[bytes]:
    return [line.rstrip() for line in opening.split(b"\n", _OPENING_LINES)[:_OPENING_LINES]]


def _has_record_on_a_line(opening: bytes) -> bool:
    return any(
        line.startswith(b"{")
        and line.endswith(b"}")
        and b'"game"' in line.lower()
        and line.count(b"{") == line.count(b"}")
        for line in _first_lines(opening)
    )


def _lines(file: str | None, chunks: Iterator[bytes]) -> Iterator[Block]:
    line, partial, skipping = 1, b"", False
    for chunk in chunks:
        if skipping:
            _, newline, chunk = chunk.partition(b"\n")
            line, skipping = line + len(newline), not newline
        whole, newline, rest = chunk.rpartition(b"\n")
        if newline:
            data, partial = partial + whole, b""
            if data and not data.isspace():
                yield LineBlock(file, line, data)
            line += _newlines(data) + 1
        partial += rest
        if len(partial) > MAX_RECORD_BYTES:
            yield Source(file, line, fault=TOO_LARGE)
            partial, skipping = b"", True
    if partial.strip():
        yield LineBlock(file, line, partial)


def _text_lines(file: str | None, chunks: Iterator[bytes]) -> Iterator[NumberedLine]:
    from referee.reading.syntax import decode_text

    for block in _lines(file, chunks):
        if not isinstance(block, LineBlock):
            raise Unreadable(f"{TOO_LARGE}; the rest is not read", line=block.line)
        yield from enumerate(decode_text(block.data, block.line).split("\n"), block.line)


def _newlines(data: bytes) -> int:
    # On long lines this is ten times as fast as `count`, which looks at each byte in turn.
    return len(data) - len(data.replace(b"\n", b""))


def _objects(cursor: JsonCursor) -> Iterator[Source]:
    while following := cursor.peek():
        yield cursor.take_bracketed() if following == b"{" else cursor.take_rest()


def _array(cursor: JsonCursor) -> Iterator[Source]:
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
        elif cursor.has_skipped and not following:
            return
        elif following not in (b"]", b"") and not cursor.has_skipped:
            raise Unreadable("a comma is missing; the rest is not read", line=cursor.line)
    if not following:
        cause = "the list of records never ends; the file may have been cut off"
        raise Unreadable(cause, line=cursor.line)
    cursor.take(1)
    if cursor.peek():
        raise Unreadable("there is more text after the list of records", line=cursor.line)
