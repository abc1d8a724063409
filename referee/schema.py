"""The JSON Schema of a record type, for editors and other programs."""

import re
from typing import Any

import msgspec

from referee.game import AnyGame
from referee.reading.spelling import OTHER_SCHEMA

_IGNORED_KEY = r"^\s*(_|\$[Ss][Cc][Hh][Ee][Mm][Aa]\s*$)"
# msgspec names a generic type after its arguments, as in "Resign_typing.Literal__ussr____usa___".
_TYPE_ARGUMENTS = re.compile(r'"(#/\$defs/)?([A-Z][A-Za-z0-9]*)_(?:typing\.|str_)[\w.]*"')


def json_schema(target: Any, title: str) -> dict[str, Any]:
    text = msgspec.json.encode(msgspec.json.schema(target)).decode()
    schema = _finish(msgspec.json.decode(_TYPE_ARGUMENTS.sub(r'"\1\2"', text)))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **schema}


def record_schema(game: AnyGame) -> dict[str, Any]:
    return json_schema(game.record_type, f"A record of {game.title}")


def _finish(node: Any) -> Any:
    if isinstance(node, list):
        return [_finish(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _finish(value) for key, value in node.items() if key != "discriminator"}
    if node.get("additionalProperties") is False:
        node["title"] = node["title"].partition("[")[0]
    if node.get("type") == "object":
        _allow_ignored_keys(node)
    if other := node.pop(OTHER_SCHEMA, None):
        return {"anyOf": [node, other]}
    return node


def _allow_ignored_keys(node: dict[str, Any]) -> None:
    node["patternProperties"] = {_IGNORED_KEY: {}}
    if names := node.get("propertyNames"):
        node["propertyNames"] = {"anyOf": [names, {"pattern": _IGNORED_KEY}]}
    # A schema cannot leave the ignored keys out of a count.
    node.pop("maxProperties", None)
