"""One value as a cell that a spreadsheet leaves alone, and back from what it makes of a cell."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from referee.defcon_1.components import SPELLINGS
from referee.defcon_1.packs.loading import LATEST, shipped_text
from referee.errors import Unreadable
from referee.reading.spelling import fold, quoted
from referee.reading.tidy import Tidier

_EMPTY = "none"
_YES = ("yes", "x", "1", "true", "vrai", "wahr", "verdadero", "verdadeiro", "vero", "истина")
_NO = ("no", "0", "false", "faux", "falsch", "falso", "ложь")
_TRUTH = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
# Text that could be taken for a formula, a number, a date, a truth value or a lost letter.
_MISTAKABLE = re.compile(
    r"(?i)^[\W\d_]|^(jan|f[eé][bv]|m[aä]r|a[pv]r|ma[iy]|jui?[nl]|a[uo]|sep|o[ck]t|nov|d[eé][cz])"
    rf"\w*\W*\d|^({'|'.join(_TRUTH)})$|\?"
)
_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+))')
_PAIR = re.compile(r"(?s)(.+):(.+)|(.+?)\s+(\S+)")
_WITH_DECIMALS = re.compile(r"(-?\d+)[.,]0+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def write_cell(value: Any) -> str:
    """An apostrophe in front is how spreadsheets mark text."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, dict):
        value = [f"{key}: {item}" for key, item in value.items()]
    if not isinstance(value, str):
        if value and isinstance(value[0], int):
            return " + ".join(map(str, value))
        value = ", ".join(map(_as_item, value)) or _EMPTY
    return f"'{value}" if _MISTAKABLE.search(value) else str(value)


def _as_item(text: str) -> str:
    is_plain = not re.search(r'[,;"\n]', text) and text.lower() != _EMPTY
    return text if is_plain else '"{}"'.format(text.replace('"', '""'))


def read_cell(cell: str, target: Any) -> Any:
    """The value of a cell that is not blank, as plain JSON of that type."""
    shape, tidier = _reader_of(target)
    is_marked = cell.startswith("'")
    if not is_marked and (number := _WITH_DECIMALS.fullmatch(cell)):
        cell = number[1]
    value = _parsed(cell.removeprefix("'"), shape, str if is_marked else _restored)
    try:
        return msgspec.to_builtins(tidier.read(value))
    except Unreadable as error:
        raise Unreadable(error.cause) from None


def _parsed(text: str, shape: types.Type, read_name: Callable[[str], str]) -> Any:
    match shape:
        case types.BoolType():
            return _TRUTH.get(text.lower(), text)
        case types.StrType(min_length=1):
            return read_name(text)
        case types.DictType():
            return _pairs(_items(text), read_name)
        case types.TupleType():
            return re.split(r"\+|,\s", text)
        case types.ListType(item_type=item) if _is_a_number(_bare(item)):
            return re.split(r"\+|,\s", text)
        case types.ListType():
            return [*map(read_name, _items(text))]
    return text


def _items(text: str) -> list[str]:
    if text.lower() == _EMPTY:
        return []
    found = (inner.replace('""', '"') or bare.strip() for inner, bare in _ITEM.findall(text))
    return [item for item in found if item]


def _pairs(items: list[str], read_name: Callable[[str], str]) -> dict[str, str]:
    pairs = {}
    for item in items:
        if not (pair := _PAIR.fullmatch(item)):
            raise Unreadable(f'{quoted(item)} needs a value after a colon, as in "oil: 2"')
        key, value = (part.strip() for part in pair.groups() if part)
        if (key := read_name(key)) in pairs:
            raise Unreadable(f"{quoted(key)} is here twice")
        pairs[key] = value
    return pairs


def _restored(name: str) -> str:
    """A code page garbles the letters that it lacks. Those of the stand-in's names are known."""
    known = _accented_names().get(_NOT_ASCII.sub("?", name))
    if known and fold(known) != fold(name):
        return known
    if re.search(r"\?\w|\?\?|\ufffd", name):
        raise Unreadable(f'{quoted(name)} has lost a letter; retype it, and save as "CSV UTF-8"')
    return name


@cache
def _accented_names() -> dict[str, str]:
    texts = re.findall(r'"([^"]*)"', shipped_text(LATEST))
    return {_NOT_ASCII.sub("?", text): text for text in texts if not text.isascii()}


@cache
def _reader_of(target: Any) -> tuple[types.Type, Tidier]:
    return _bare(types.type_info(target)), Tidier(target, SPELLINGS)


def _bare(shape: types.Type) -> types.Type:
    if isinstance(shape, types.UnionType):
        return _bare(next(each for each in shape.types if not isinstance(each, types.NoneType)))
    return _bare(shape.type) if isinstance(shape, types.Metadata) else shape


def _is_a_number(shape: types.Type) -> bool:
    is_choice = isinstance(shape, types.LiteralType) and isinstance(shape.values[0], int)
    return is_choice or isinstance(shape, types.IntType)
