"""The records that were read, kept on the disk for the few that need a second look."""

from bisect import bisect_right, insort
from collections import defaultdict
from functools import lru_cache
from typing import IO

from msgspec.structs import replace

from referee.reading.source import Source
from referee.reading.split import Block, sources_in
from referee.record import AnyRecord
from referee.verdict import Verdict

_Place = tuple[int, int]
# A block without its data, and the offset and size of that in the store.
_Kept = tuple[Block, int, int]


class Shelf:
    """Reading the paths again would not do, as a pipe is empty by then."""

    def __init__(self, store: IO[bytes]) -> None:
        self._store = store
        self._size = 0
        self._blocks: defaultdict[str | None, list[_Kept]] = defaultdict(list)
        self._sources = lru_cache(maxsize=16)(self._cut)
        self._record = lru_cache(maxsize=64)(self._read)

    def put(self, block: Block) -> Block:
        kept = replace(block, data=b""), self._size, len(block.data)
        insort(self._blocks[block.file], kept, key=_place_of_kept)
        self._size += self._store.write(block.data)
        return block

    def record(self, verdict: Verdict) -> AnyRecord:
        """The record on which this verdict was given."""
        return self._record(verdict.file, (verdict.line or 0, verdict.item or 0))

    def _read(self, file: str | None, place: _Place) -> AnyRecord:
        index = bisect_right(self._blocks[file], place, key=_place_of_kept) - 1
        return self._sources(file, index)[place].read().record

    def _cut(self, file: str | None, index: int) -> dict[_Place, Source]:
        block, start, size = self._blocks[file][index]
        self._store.seek(start)
        whole = replace(block, data=self._store.read(size))
        return {_place(source): source for source in sources_in([whole])}


def _place(block: Block) -> _Place:
    return block.line or 0, (block.item or 0) if isinstance(block, Source) else 0


def _place_of_kept(kept: _Kept) -> _Place:
    return _place(kept[0])
