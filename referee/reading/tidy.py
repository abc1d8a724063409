"""Forgive spelling, never meaning: rewrite parsed JSON into the exact words of a type."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from referee.errors import Unreadable
from referee.reading.limits import MAX_SHORTHAND
from referee.reading.spelling import EXPAND, Vocabulary, quoted
from referee.words import counted, listed

T = TypeVar("T")

_Collection = types.ListType | types.VarTupleType | types.SetType | types.FrozenSetType
_WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,18}(\.0+)?\s*")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class Tidier:
    """A reader of parsed JSON as one type, whose errors name the place and the nearest word."""

    def __init__(self, target: Any, spellings: Mapping[str, str] | None = None) -> None:
        self._target = target
        self._type = types.type_info(target)
        self._spellings = spellings
        self._vocabularies: dict[tuple[str, ...], Vocabulary] = {}

    def read(self, value: Any) -> Any:
        tidied = self._tidy(value, self._type)
        try:
            return msgspec.convert(tidied, self._target, str_keys=True)
        except msgspec.ValidationError as error:
            raise _from_validation(error) from None

    def _tidy(self, value: Any, expected: types.Type) -> Any:
        if isinstance(expected, types.Metadata):
            expand = (expected.extra or {}).get(EXPAND)
            if expand and isinstance(value, str) and len(value) > MAX_SHORTHAND:
                raise Unreadable(f"this is longer than the limit of {MAX_SHORTHAND:,} characters")
            return self._tidy(expand(value) if expand else value, expected.type)
        if isinstance(expected, types.UnionType):
            return self._one_of(value, expected.types)
        if not _has_shape(value, expected):
            raise _mismatch(value, [expected])
        match expected:
            case types.StructType():
                return self._struct(value, expected)
            case types.DictType():
                return self._mapping(value, expected)
            case types.TupleType():
                _require_length(value, len(expected.item_types), len(expected.item_types))
                return self._items(value, expected.item_types)
            case _ if isinstance(expected, _Collection):
                _require_length(value, expected.min_length, expected.max_length)
                return self._items(value, [expected.item_type] * len(value))
        return self._scalar(value, expected)

    def _scalar(self, value: Any, expected: types.Type) -> Any:
        match expected:
            case types.LiteralType():
                return self._literal(value, expected.values)
            case types.IntType():
                return _whole_number(value, expected)
            case types.BoolType() if isinstance(value, str):
                return _TRUTH[value.strip().lower()]
            case types.StrType():
                return value.strip()
        return value

    def _one_of(self, value: Any, members: Sequence[types.Type]) -> Any:
        fitting = [member for member in members if _has_shape(value, member)]
        if not fitting:
            with_shorthand = [member for member in members if isinstance(member, types.Metadata)]
            if with_shorthand:
                return self._tidy(value, with_shorthand[0])
            raise _mismatch(value, members)
        structs = [member for member in fitting if isinstance(member, types.StructType)]
        if len(structs) > 1:
            return self._struct(value, self._tagged(value, structs))
        literals = [member for member in fitting if isinstance(member, types.LiteralType)]
        if len(literals) == len(fitting):
            return self._literal(value, [word for member in literals for word in member.values])
        exact = [member for member in fitting if isinstance(member, types.StrType)]
        return self._tidy(value, (exact or fitting)[0])

    def _tagged(self, value: dict[str, Any], structs: list[types.StructType]) -> types.StructType:
        field = str(structs[0].tag_field)
        by_tag = {str(struct.tag): struct for struct in structs}
        key = next((key for key in value if self._words([field]).find(key, plural=False)), None)
        if key is None:
            raise Unreadable(f'"{field}" is missing; use {listed(map(quoted, by_tag), "or")}')
        return by_tag[_within(key, self._literal, value[key], list(by_tag))]

    def _struct(self, value: dict[str, Any], expected: types.StructType) -> dict[str, Any]:
        fields = {field.encode_name: field.type for field in expected.fields}
        if expected.tag_field:
            fields[expected.tag_field] = types.LiteralType((str(expected.tag),))
        keys = self._words(fields)
        tidied = self._entries(value, lambda key: keys.read(key, "key", plural=False), fields.get)
        required = (field.encode_name for field in expected.fields if field.required)
        if missing := [quoted(name) for name in required if name not in tidied]:
            raise Unreadable(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
        return tidied

    def _mapping(self, value: dict[str, Any], expected: types.DictType) -> dict[str, Any]:
        tidied = self._entries(
            value,
            lambda key: str(self._tidy(key, expected.key_type)),
            lambda _: expected.value_type,
        )
        if isinstance(expected.key_type, types.LiteralType):
            missing = [quoted(str(key)) for key in expected.key_type.values if key not in tidied]
            if missing and expected.min_length == len(expected.key_type.values):
                raise Unreadable(f"there is no entry for {listed(missing, 'or')}")
        return tidied

    def _entries(
        self, value: dict[str, Any], read_key: Callable[[str], str], type_of: Callable[[str], Any]
    ) -> dict[str, Any]:
        tidied, typed_as = {}, dict[str, str]()
        for typed, item in value.items():
            if is_ignored(typed):
                continue
            key = _within(typed, read_key, typed)
            if key in typed_as:
                cause = f"duplicate key: {quoted(typed_as[key])} and {quoted(typed)} mean the same"
                raise Unreadable(cause, path=(typed,))
            typed_as[key] = typed
            tidied[key] = _within(typed, self._tidy, item, type_of(key))
        return tidied

    def _items(self, value: Sequence[Any], item_types: Sequence[types.Type]) -> list[Any]:
        pairs = enumerate(zip(value, item_types, strict=True))
        return [_within(index, self._tidy, item, expected) for index, (item, expected) in pairs]

    def _literal(self, value: Any, allowed: Sequence[Any]) -> Any:
        words = [word for word in allowed if isinstance(word, str)]
        if _is_number(value) and int(float(value)) in allowed:
            return int(float(value))
        if isinstance(value, str) and words:
            return self._words(words).read(value)
        raise _mismatch(value, [types.LiteralType(tuple(allowed))])

    def _words(self, words: Iterable[str]) -> Vocabulary:
        key = tuple(words)
        if key not in self._vocabularies:
            self._vocabularies[key] = Vocabulary(key, self._spellings)
        return self._vocabularies[key]


def read_as(target: type[T], value: Any) -> T:
    """Parsed JSON, or the text of command-line options, as a type without special spellings."""
    read: T = _tidier_of(target).read(value)
    return read


_tidier_of: Callable[[Any], Tidier] = cache(Tidier)


def is_ignored(key: str) -> bool:
    key = key.strip()
    return key.startswith("_") or key.lower() == "$schema"


def refuse_newer_format(version: Any, newest: int) -> None:
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", str(version)) and int(version) > newest:
        cause = f"format {version} is newer than this brink reads ({newest}); upgrade brink"
        raise Unreadable(cause, path=("format",))


def _within(step: str | int, read: Callable[..., Any], *arguments: Any) -> Any:
    """Call `read`, and put `step` in front of the path of any error."""
    try:
        return read(*arguments)
    except Unreadable as error:
        error.path = (step, *error.path)
        raise


def _is_number(value: Any) -> bool:
    if isinstance(value, str):
        return _WHOLE_NUMBER.fullmatch(value) is not None
    return type(value) is int or (type(value) is float and value.is_integer())


def _has_shape(value: Any, expected: types.Type) -> bool:
    match expected:
        case types.Metadata():
            return _has_shape(value, expected.type)
        case types.UnionType():
            return any(_has_shape(value, member) for member in expected.types)
        case types.StructType() | types.DictType():
            return isinstance(value, dict)
        case _ if isinstance(expected, _Collection | types.TupleType):
            return isinstance(value, list | tuple)
        case types.LiteralType():
            return isinstance(value, str) or _is_number(value)
        case types.IntType():
            return _is_number(value)
        case types.BoolType():
            return isinstance(value, bool) or str(value).strip().lower() in _TRUTH
        case types.StrType():
            return isinstance(value, str)
        case types.NoneType():
            return value is None
    return True


def _whole_number(value: Any, expected: types.IntType) -> int:
    number = int(value.split(".")[0]) if isinstance(value, str) else int(value)
    if expected.ge is not None and number < expected.ge:
        raise Unreadable(f"expected at least {expected.ge}, found {number}")
    if expected.le is not None and number > expected.le:
        raise Unreadable(f"expected at most {expected.le}, found {number}")
    return number


def _require_length(value: Sequence[Any], fewest: int | None, most: int | None) -> None:
    if fewest is not None and len(value) < fewest:
        bound, number = "at least ", fewest
    elif most is not None and len(value) > most:
        bound, number = "at most ", most
    else:
        return
    wanted = ("" if fewest == most else bound) + counted(number, "item")
    raise Unreadable(f"expected {wanted}, found {len(value)}")


def _mismatch(value: Any, expected: Sequence[types.Type]) -> Unreadable:
    if isinstance(value, dict | list | tuple):
        found = "an object" if isinstance(value, dict) else "a list"
    else:
        found = quoted(value) if isinstance(value, str) else msgspec.json.encode(value).decode()
    wanted = listed(dict.fromkeys(map(_describe, expected)), "or")
    return Unreadable(f"expected {wanted}, found {found}")


def _describe(expected: types.Type) -> str:
    match expected:
        case types.Metadata():
            return _describe(expected.type)
        case types.LiteralType(values=values):
            words = [quoted(word) if isinstance(word, str) else str(word) for word in values]
            return listed(words, "or") if len(words) <= 3 else f"a word such as {words[0]}"
        case types.StructType() | types.DictType():
            return "an object"
        case types.IntType():
            return "a whole number"
        case types.BoolType():
            return "true or false"
        case types.StrType():
            return "text"
        case types.NoneType():
            return "null"
    return "a list"


def _from_validation(error: msgspec.ValidationError) -> Unreadable:
    """The errors left to msgspec: patterns, and whatever a `__post_init__` raises."""
    cause, _, place = str(error).partition(" - at `")
    steps = re.findall(r"\.([\w-]+)|\[(\d+)\]", place)
    path = tuple(name or int(index) for name, index in steps)
    if isinstance(own := error.__cause__, Unreadable):
        return Unreadable(own.cause, path=(*path, *own.path))
    return Unreadable(cause, path=path)
