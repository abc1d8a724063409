"""A record from whatever a program has in hand."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from referee.errors import Unreadable
from referee.reading.logs import log_game
from referee.reading.parse import parse_value
from referee.reading.source import Source
from referee.reading.split import sources_in, split
from referee.record import AnyRecord, Record

RecordLike = AnyRecord | Mapping[str, Any] | str | bytes


def parse(record: RecordLike) -> AnyRecord:
    """A record from parsed JSON, JSON text or a text log. Raises `Unreadable`."""
    return parse_with_notes(record)[0]


def parse_with_notes(record: RecordLike) -> tuple[AnyRecord, Sequence[str]]:
    """Also what its verdict should say of how it was read."""
    if isinstance(record, Record):
        return record, ()
    if isinstance(record, Mapping):
        return parse_value(dict(record)).completed(None), ()
    data = record.encode(errors="replace") if isinstance(record, str) else record
    document = _only_source(data).read()
    return document.record, document.notes


def _only_source(data: bytes) -> Source:
    if not log_game(data):
        return Source(None, 1, data)
    first, *others = islice(sources_in(split(None, iter([data]))), 2)
    if others:
        cause = "the text holds more than one game; save it and use referee.read"
        raise Unreadable(cause, line=others[0].line)
    return first
