"""Records as text that people can read and edit."""

from typing import Any

import msgspec
from msgspec.structs import replace

from referee.record import FORMAT, AnyRecord

_WIDTH = 100


def as_json(record: AnyRecord) -> dict[str, Any]:
    """The record as plain JSON values, saying which format it is in."""
    return {"format": FORMAT, **msgspec.json.decode(msgspec.json.encode(record))}


def dump_line(record: AnyRecord) -> str:
    return msgspec.json.encode(replace(record, format=FORMAT)).decode()


def dump(value: dict[str, Any]) -> str:
    """Indented JSON, in which each move and whatever else fits takes one line."""
    return _lay_out(value, "", None) + "\n"


def _lay_out(value: Any, indent: str, key: str | None) -> str:
    flat = _flat(value)
    is_short = len(indent) + len(key or "") + len(flat) < _WIDTH and indent and key != "moves"
    if is_short or not value or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{_flat(name)}: {_lay_out(item, inner, name)}" for name, item in value.items()]
    else:
        lines = [_flat(item) if key == "moves" else _lay_out(item, inner, None) for item in value]
    body = ",\n".join(inner + line for line in lines)
    return f"{flat[0]}\n{body}\n{indent}{flat[-1]}"


def _flat(value: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
