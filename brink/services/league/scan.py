"""The pass over every record: its verdict, and enough to tell which others may be the same game."""

import weakref
from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from hashlib import sha256
from tempfile import TemporaryFile
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from brink.services.batch.job import Entry, Job, Kind
from brink.services.batch.run import outputs
from brink.services.league.model import Names, RecordSummary
from brink.services.league.names import name_key
from referee import registry
from referee.game import AnyGame
from referee.reading.files import ScanListener, blocks
from referee.reading.source import ParsedRecord, Source
from referee.reading.split import Block, sources_in
from referee.record import AnyMove, AnyRecord, Forfeit, Resign
from referee.verdict import Verdict
from solver.checking import check

# Stretches of so many moves are looked up: two from the start, so that a slip in one does not hide
# a record, and the last, which a skipped or doubled line does not shift.
STRETCH = 8
WITHHELD = "The reason would give away a secret order; brink {} has it."

# Told now and then how many records and bytes have been read. It may raise to stop the work.
Progress = Callable[[int, int], object]
# A line, and an item on it.
_Place = tuple[int, int]
# A block without its data, and the offset and size of that in the store.
_Stored = tuple[Block, int, int]

_pack = msgspec.msgpack.Encoder().encode
_encode = msgspec.json.Encoder().encode
_decode_lines = msgspec.json.Decoder(RecordSummary).decode_lines


class RecordStore:
    """A temporary file of the records, for the few that need a second look.

    The paths cannot be read again, since one may be a pipe.
    """

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 - it lives as long as the store
        weakref.finalize(self, self._file.close)
        self._blocks: dict[str | None, list[_Stored]] = {}
        self._sources = lru_cache(maxsize=16)(self._cut)
        self._record = lru_cache(maxsize=64)(self._read)

    def keeping(self, found: Iterable[Block]) -> Iterator[Block]:
        """Pass the blocks on. They take the place of whatever their files held before."""
        self._sources.cache_clear()
        self._record.cache_clear()
        fresh: dict[str | None, list[_Stored]] = {}
        offset = self._file.seek(0, 2)
        for block in found:
            stored = self._blocks[block.file] = fresh.setdefault(block.file, [])
            insort(stored, (replace(block, data=b""), offset, len(block.data)), key=_start)
            offset += self._file.write(block.data)
            yield block

    def record(self, summary: RecordSummary) -> AnyRecord:
        verdict = summary.verdict
        return self._record(verdict.file, (verdict.line or 0, verdict.item or 0))

    def _read(self, file: str | None, place: _Place) -> AnyRecord:
        index = bisect_right(self._blocks[file], place, key=_start) - 1
        return self._sources(file, index)[place].read().record

    def _cut(self, file: str | None, index: int) -> dict[_Place, Source]:
        block, offset, size = self._blocks[file][index]
        self._file.seek(offset)
        whole = replace(block, data=self._file.read(size))
        return {_place(source): source for source in sources_in([whole])}


def _place(block: Block) -> _Place:
    return block.line or 0, (block.item or 0) if isinstance(block, Source) else 0


def _start(stored: _Stored) -> _Place:
    return _place(stored[0])


class Scan(ScanListener):
    """What was found under some paths."""

    def __init__(self) -> None:
        self.records: list[RecordSummary] = []
        self.kinds: Counter[Kind] = Counter()
        self.size = 0
        # Each entry that was not read, and whether it may hold a game.
        self.not_read: dict[str, bool] = {}
        self.may_name_files = False

    def took(self, size: int) -> None:
        self.size += size

    def passed_over(self, name: str, *, may_be_game: bool) -> None:
        self.not_read[name] = may_be_game


def scan(
    paths: Sequence[str], store: RecordStore, seconds: float, jobs: int | None, progress: Progress
) -> Scan:
    found = Scan()
    stream = store.keeping(blocks(paths, found))
    with closing(outputs(_Summarise(seconds), stream, jobs)) as reports:
        for report in reports:
            found.records += map(_compacted, _decode_lines(report.text))
            found.kinds.update(report.kinds)
            progress(len(found.records), found.size)
    games = {kind.game for kind in found.kinds if kind.game}
    found.may_name_files = any(registry.load(game).may_name_files for game in games)
    first_in: dict[str | None, RecordSummary] = {}
    for each in found.records:
        first = first_in.setdefault(each.verdict.file, each)
        # A file that is named twice still holds one record.
        if first.verdict.line != each.verdict.line or each.verdict.item:
            first.is_whole_file = each.is_whole_file = False
        each.is_whole_file = first.is_whole_file
    return found


def plays(record: AnyRecord) -> list[AnyMove]:
    return [move for move in record.moves if not move.is_aside]


class _Summarise(Job):
    """The job whose report has a `RecordSummary` on each line."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def entry(self, parsed: ParsedRecord) -> Entry:
        verdict = parsed.place(parsed.verdict or check(parsed.record, self._seconds))
        # The summary has the names. A second copy would be a tenth of a large league's memory.
        verdict.players = None
        withhold_secrets(parsed.record, verdict)
        return _encode(_summary(parsed.record, verdict)).decode() + "\n", self.kind(verdict)

    def format(self, verdict: Verdict) -> str:
        return _encode(RecordSummary(verdict)).decode() + "\n"


def withhold_secrets(record: AnyRecord, verdict: Verdict) -> None:
    """Standings are published, and the reason for a foul would quote its move."""
    for foul in verdict.violations:
        public = registry.load(record.game).public(record)
        if public is not record and foul.move and record.moves[foul.move - 1] not in public.moves:
            foul.message = WITHHELD.format("check")


def _compacted(each: RecordSummary) -> RecordSummary:
    """What records have in common is kept once, as all of them stay in memory."""
    each.sides, each.players = _shared(each.sides), tuple(map(_shared, each.players))
    each.bid, verdict = _shared(each.bid), each.verdict
    verdict.file, verdict.game = _shared(verdict.file), _shared(verdict.game)
    verdict.date, verdict.event = _shared(verdict.date), _shared(verdict.event)
    verdict.winner, verdict.ended_by = _shared(verdict.winner), _shared(verdict.ended_by)
    return each


@lru_cache(maxsize=4096)
def _shared(value: Hashable) -> Any:
    return value


def _summary(record: AnyRecord, verdict: Verdict) -> RecordSummary:
    name = record.game
    game, moves = registry.load(name), plays(record)
    marks = [*map(game.landmark, moves[: 2 * STRETCH])]
    stretches = [crc32(_pack(marks[:STRETCH]))]
    if len(marks) == 2 * STRETCH:
        stretches.append(crc32(_pack(marks[STRETCH:])))
    if len(moves) > STRETCH and len(moves) != 2 * STRETCH:
        stretches.append(crc32(_pack([*map(game.landmark, moves[-STRETCH:])])))
    whole = _pack((name, record.options, record.setup, record.position, record.moves))
    digest = int.from_bytes(sha256(whole).digest()[:8])

    sides, players = _seats(game, record)
    # Whoever left a game of many has lost it, even if the others then draw.
    left = moves if verdict.outcome == "draw" else ()
    withdrawn = tuple(move.by for move in left if isinstance(move, Resign | Forfeit))
    summary = RecordSummary(
        verdict, sides, players, withdrawn, record.viewer, len(moves), digest, (*stretches,)
    )
    summary.bid = tuple(game.bid(record).items())
    return summary


def _seats(game: AnyGame, record: AnyRecord) -> tuple[Names, Names]:
    """The sides and their players. A plain list of names does not say who had which side."""
    sides, named = game.sides_of(record), record.players or {}
    if isinstance(named, list):
        if game.sides_are_players and {*map(name_key, named)} <= {*map(name_key, sides)}:
            return sides, sides
        return (), (*named, *[""] * (len(sides) - len(named)))
    if game.sides_are_players:
        return sides, tuple([named.get(side, "").strip() or side for side in sides])
    return sides, tuple([named.get(side, "") for side in sides])
