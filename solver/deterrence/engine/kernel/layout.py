"""Records that compiled code reads by name, and copies as one block of memory.

A class here is never instantiated: its annotations give the fields of a numpy record, as in
`bag: Annotated[Ints, KINDS]` for an array of that shape.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
RecordT = TypeVar("RecordT")

_WORD, _CACHE_LINE, _LARGE = 8, 64, 512
_NUMBERS = {bool: np.bool_, int: np.int64, float: np.float64, Ints: np.int64, Floats: np.float32}


def blank(record: type[RecordT], number: int) -> list[RecordT]:
    """So many records of zeros, in an array."""
    dtype = _dtype(cast(Hashable, record))
    memory = np.zeros(number * dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return cast(list[RecordT], np.recarray(number, dtype, buf=memory.data, offset=start))


@cache
def _dtype(hint: Any) -> np.dtype[Any]:
    if hint in _NUMBERS:
        return np.dtype(_NUMBERS[hint])
    if get_origin(hint) is Annotated:
        element, *shape = get_args(hint)
        return np.dtype((_dtype(element), tuple(shape)))
    if get_origin(hint) is Sequence:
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
