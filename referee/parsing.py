"""A record from whatever a program has in hand."""

from collections.abc import Mapping
from typing import Any

from referee.reading.parse import parse_value
from referee.reading.source import Source
from referee.record import AnyRecord, Record

RecordLike = AnyRecord | Mapping[str, Any] | str | bytes


def parse(record: RecordLike) -> AnyRecord:
    """A record from parsed JSON, JSON text or a text log. Raises `Unreadable`."""
    if isinstance(record, Record):
        return record
    if isinstance(record, Mapping):
        return parse_value(dict(record)).completed(None)
    data = record.encode(errors="replace") if isinstance(record, str) else record
    return Source(None, 1, data).read().record
