"""One record's text with its place in a file, and the way back from a move to its line."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from referee import registry
from referee.errors import Unreadable
from referee.reading.limits import MAX_RECORD_BYTES, TOO_LARGE
from referee.reading.parse import parse_clean, parse_value
from referee.record import AnyRecord
from referee.verdict import Verdict


class Source(Struct, frozen=True, gc=False):
    """The bytes of one record, or the `fault` that kept them from being read."""

    file: str | None
    line: int | None
    data: bytes = b""
    fault: str | None = None

    def read(self) -> "Document":
        """Raises `Unreadable`, with the line of the file."""
        try:
            return self._read()
        except Unreadable as error:
            error.line = self.line and self.line + (error.line or 1) - 1
            raise

    def unreadable(self, error: Unreadable) -> Verdict:
        verdict = Verdict.of(None, "unreadable", message=str(error))
        verdict.file, verdict.line = self.file, error.line or self.line
        return verdict

    def _read(self) -> "Document":
        if self.fault:
            raise Unreadable(self.fault)
        if len(self.data) > MAX_RECORD_BYTES:
            raise Unreadable(TOO_LARGE)
        if record := parse_clean(self.data):
            # Errors come again below, where their line is found.
            with suppress(Unreadable):
                return self._document(record)

        from referee.reading import syntax

        text = syntax.decode_text(self.data)
        if name := log_game(self.data):
            log = registry.load(name).read_log(text)
            return Document(self, log.record, log.lines, log.notes)
        value = syntax.parse_json(text)
        try:
            return self._document(parse_value(value))
        except Unreadable as error:
            error.line = syntax.line_of(text, error.path)
            raise

    def _document(self, record: AnyRecord) -> "Document":
        return Document(self, record.completed(self.file))


class Document(Struct, frozen=True, gc=False):
    """A record that remembers where it came from."""

    source: Source
    record: AnyRecord
    log_lines: Sequence[int] | None = None
    notes: Sequence[str] = ()

    def place(self, verdict: Verdict) -> Verdict:
        """Complete a verdict on this record with its file, lines and id."""
        verdict.file, verdict.line, verdict.id = self.source.file, self.source.line, self.record.id
        verdict.notes[:0] = self.notes
        for violation in verdict.violations:
            violation.line = violation.line or self.line_of(violation.move)
        return verdict

    def line_of(self, move: int) -> int | None:
        from referee.reading import syntax

        if self.source.line is None:
            return None
        if self.log_lines is not None:
            line = self.log_lines[move - 1] if move else 1
        else:
            start = "position" if self.record.setup is None else "setup"
            path = ("moves", move - 1) if move else (start,)
            line = syntax.line_of(syntax.decode_text(self.source.data), path)
        return self.source.line + line - 1


def log_game(data: bytes) -> str | None:
    """The game whose text log begins like this, if any."""
    openings = registry.LOG_OPENINGS.items()
    return next((name for name, opening in openings if re.match(opening, data)), None)
