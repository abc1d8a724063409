"""A record's moves and its start as single entries, each of which can be named and changed."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.errors import JsonPath
from referee.record import AnyRecord


def part_of(record: AnyRecord, move: int) -> Any:
    """A move by its number, or for 0 the set-up or position."""
    return record.moves[move - 1] if move else getattr(record, record.start_key)


def as_json(part: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(part))


def entries(json: Any, path: JsonPath = ()) -> Iterator[tuple[JsonPath, Any]]:
    """Every word and number, and the way to it."""
    if isinstance(json, dict | list):
        for step, inner in json.items() if isinstance(json, dict) else enumerate(json):
            yield from entries(inner, (*path, step))
    elif json is not None:
        yield path, json


def with_entry(json: Any, path: JsonPath, value: Any) -> Any:
    if not path:
        return value
    changed = json.copy()
    changed[path[0]] = with_entry(json[path[0]], path[1:], value)
    return changed


def read_part(record: AnyRecord, move: int, json: Any) -> Any:
    """That JSON as the record's move of that number, or its start. May raise `ValidationError`."""
    if move:
        return msgspec.convert(json, type(record.moves[move - 1]))
    key = record.start_key
    return getattr(msgspec.convert({key: json}, type(record)), key)


def with_parts(record: AnyRecord, parts: dict[int, Any]) -> AnyRecord:
    """The record with these in place of its own, by number. None strikes a move out."""
    moves = [parts.get(number, move) for number, move in enumerate(record.moves, 1)]
    start = {record.start_key: parts[0]} if 0 in parts else {}
    return replace(record, **start, moves=[move for move in moves if move is not None])
