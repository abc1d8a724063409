"""Strict JSON, with errors that say what is wrong and on which line."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import orjson

from referee.errors import JsonPath, Unreadable
from referee.reading.limits import MAX_NESTING, MAX_VALUES
from referee.reading.spelling import fold, quoted

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],:]|[^\s"{}\[\],:]++')
_SCALAR = re.compile(r'"(?:[^"\\]++|\\.)*+"|-?[0-9]{1,18}(?=[\s,}])')
_TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING} levels"


def decode_text(data: bytes, first_line: int = 1) -> str:
    """Only UTF-8 will do: a guess at a code page can turn one player's name into another's."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
        place = before.rpartition("\n")[2][-20:].strip()
        letter = f"the letter after {quoted(place)}" if place else "the first letter"
        raise Unreadable(
            f"the text is not UTF-8, so {letter} could only be guessed; "
            "open the file where it was written, and save it as UTF-8",
            line=first_line + before.count("\n"),
        ) from None


def parse_json(text: str) -> Any:
    if text.count(",") > MAX_VALUES:
        raise Unreadable(f"the record holds more than the limit of {MAX_VALUES:,} values")
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise _syntax_error(text, error) from None
    _refuse_deep_nesting(value)
    refuse_duplicate_keys(text)
    return value


def refuse_duplicate_keys(text: str) -> None:
    """Most parsers keep the last of two equal keys; which one was meant is anybody's guess."""

    def refuse(pairs: list[tuple[str, Any]]) -> None:
        if len(dict(pairs)) < len(pairs):
            _refuse_first_duplicate(text)

    json.loads(text, object_pairs_hook=refuse, parse_int=str)


def line_of(text: str, path: JsonPath) -> int:
    """The line of valid JSON on which the value at `path`, or the nearest one above it, begins."""
    if "\n" not in text.rstrip():
        return 1
    wanted, depth, offset = _folded(path), 0, 0
    for found, start in _values(text):
        if len(found) == depth + 1 and _folded(found) == wanted[: depth + 1]:
            depth, offset = depth + 1, start
        if depth == len(wanted):
            break
    return text.count("\n", 0, offset) + 1


def top_level(text: str) -> Iterator[tuple[str, Any]]:
    """An object's keys that hold a text or a number, as far as the JSON is sound."""
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError as error:
        text = text[: error.pos]
    for path, start in islice(_values(text), MAX_VALUES):
        if len(path) == 1 and isinstance(path[0], str) and (scalar := _SCALAR.match(text, start)):
            yield path[0], orjson.loads(scalar[0])


def _folded(path: JsonPath) -> JsonPath:
    return tuple(fold(step) if isinstance(step, str) else step for step in path)


def _values(text: str) -> Iterator[tuple[JsonPath, int]]:
    """The path and offset of every value in valid JSON, in order."""
    path: list[str | int] = []
    expects_key = False
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in "}]":
            path.pop()
            expects_key = False
        elif token == ",":
            if isinstance(path[-1], int):
                path[-1] += 1
            else:
                expects_key = True
        elif expects_key:
            path[-1] = json.loads(token)
            expects_key = False
        elif token != ":":
            yield tuple(path), match.start()
            if token in "{[":
                expects_key = token == "{"
                path.append("" if expects_key else 0)


def _refuse_first_duplicate(text: str) -> None:
    seen = set()
    for path, offset in _values(text):
        if path in seen:
            cause = f"duplicate key {quoted(str(path[-1]))}; keep one of the two"
            raise Unreadable(cause, path=path, line=text.count("\n", 0, offset) + 1)
        seen.add(path)


def _refuse_deep_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise Unreadable(_TOO_DEEP)


def _syntax_error(text: str, error: orjson.JSONDecodeError) -> Unreadable:
    before, rest = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if not text.strip():
        return Unreadable("there is no record here: it is empty")
    if "depth" in error.msg:
        return Unreadable(_TOO_DEEP)
    if not rest or "end of data" in error.msg:
        cause = "the JSON stops in the middle; the file may have been cut off"
        return Unreadable(cause, line=text.rstrip().count("\n") + 1)
    if not before and rest.startswith("<"):
        return Unreadable("this is a web page or XML, not a record; save the raw file instead")
    cause = _likely_cause(before, rest) or f"bad JSON at {quoted(rest[:20].splitlines()[0])}"
    return Unreadable(f"{cause} (column {error.colno})", line=error.lineno)


def _likely_cause(before: str, rest: str) -> str | None:
    if rest.startswith(("//", "/*", "#")):
        return 'JSON has no comments; remove it, or use a key that begins with "_"'
    if re.match(r",\s*[\]}]", rest) or (before.endswith(",") and rest[0] in "]}"):
        return "trailing comma; remove the comma before the closing bracket"
    if rest[0] in "'“”‘’":
        return f'JSON needs straight double quotes ("), not {rest[0]}'
    if word := re.match(r"True|False|None", rest):
        return f"JSON spells {word[0]} as {word[0].lower().replace('none', 'null')}"
    if rest.startswith("```"):
        return "remove the code fence (```) round the JSON"
    if not before:
        return f"this is neither JSON nor a game log: it begins {quoted(rest[:20])}"
    if rest[0] in '"{[' and before[-1] in '"}]el0123456789':
        return "a comma or colon is missing"
    return None
