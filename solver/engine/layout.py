"""Records that compiled code reads by name, and copies as one block of memory.

A record's class is never instantiated. Its annotations give the fields of a numpy record, as in
`bag: Annotated[Ints, KINDS]` for an array of that shape.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
RecordT = TypeVar("RecordT")

_WORD, _CACHE_LINE, _LARGE = 8, 64, 512
_NUMBERS = {
    bool: np.bool_,
    int: np.int64,
    float: np.float64,
    Bytes: np.uint8,
    Shorts: np.int16,
    Ints: np.int64,
    Floats: np.float32,
}


def blank(record: type[RecordT]) -> RecordT:
    """A record of zeros."""
    return blanks(record, 1)[0]


def blanks(record: type[RecordT], number: int) -> list[RecordT]:
    """So many records of zeros, in an array."""
    return cast(list[RecordT], _zeros(_dtype(cast(Hashable, record)), number))


def copy_of(record: RecordT) -> RecordT:
    """numpy's own copy would not start on a cache line."""
    copies = _zeros(cast(np.record, record).dtype, 1)
    copies[0] = record
    return cast(RecordT, copies[0])


def _zeros(dtype: np.dtype[Any], number: int) -> Any:
    memory = np.zeros(number * dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.recarray(number, dtype, buf=memory.data, offset=-memory.ctypes.data % _CACHE_LINE)


@cache
def _dtype(hint: Any) -> np.dtype[Any]:
    if hint in _NUMBERS:
        return np.dtype(_NUMBERS[hint])
    if get_origin(hint) is Annotated:
        element, *shape = get_args(hint)
        return np.dtype((_dtype(element), tuple(shape)))
    if get_origin(hint) in (Sequence, list):
        return _dtype(*get_args(hint))
    fields, end = {}, 0
    for name, of in get_type_hints(hint, include_extras=True).items():
        fields[name] = _dtype(of), _aligned(end, _dtype(of).itemsize)
        end = fields[name][1] + _dtype(of).itemsize
    formats, offsets = zip(*fields.values(), strict=True)
    plan: Any = {"names": [*fields], "formats": formats, "offsets": offsets}
    return cast(np.dtype[Any], np.dtype(plan | {"itemsize": _aligned(end, end)}, align=True))


def _aligned(offset: int, size: int) -> int:
    """Large things start on a cache line, which makes the network a fifth faster."""
    return offset + -offset % (_CACHE_LINE if size >= _LARGE else _WORD)
