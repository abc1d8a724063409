"""A record from whatever a program has in hand."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from referee.errors import Unreadable
from referee.reading.source import ParsedRecord, Source, parse_value
from referee.reading.split import log_game, sources_in, split
from referee.record import AnyRecord, Record
from referee.verdict import Verdict

RecordLike = AnyRecord | Mapping[str, Any] | str | bytes

_NO_FILE = Source(None, 1, b"")


def parse(record: RecordLike) -> AnyRecord:
    """A record from parsed JSON, JSON text or a text log. Raises `Unreadable`."""
    return _parsed(record).record


def verdict_on(record: RecordLike, judge: Callable[[AnyRecord], Verdict]) -> Verdict:
    parsed = _parsed(record)
    return parsed.label(parsed.verdict or judge(parsed.record))


def _parsed(record: RecordLike) -> ParsedRecord:
    if isinstance(record, Record):
        return ParsedRecord(_NO_FILE, record)
    if isinstance(record, Mapping):
        return ParsedRecord(_NO_FILE, parse_value(dict(record)).completed(None))
    return only_source(record).read()


def only_source(text: str | bytes) -> Source:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if not log_game(data):
        return Source(None, 1, data)
    first, *others = islice(sources_in(split(None, iter([data]))), 2)
    if others:
        cause = "the text holds more than one game; save it and use referee.read"
        raise Unreadable(cause, line=others[0].line)
    return first
