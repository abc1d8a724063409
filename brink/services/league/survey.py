"""The pass over every record: its verdict, and enough to tell which others may be the same game."""

from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct

from brink.services.batch.job import Entry, Job
from brink.services.league.model import Names
from brink.services.league.names import name_key
from referee import registry
from referee.game import AnyGame
from referee.reading.source import Document
from referee.record import AnyMove, AnyRecord, Forfeit, Resign
from referee.verdict import Verdict
from solver.checking import check

# Stretches of so many moves are looked up: two from the start, so that a slip in one does not hide
# a record, and the last, which a skipped or doubled line does not shift.
STRETCH = 8

_pack = msgspec.msgpack.Encoder().encode
_encode = msgspec.json.Encoder().encode


class Sighting(Struct, gc=False, array_like=True):
    """All that is kept of a record. One that could not be read has only its verdict."""

    verdict: Verdict
    sides: Names = ()
    players: Names = ()
    withdrawn: Names = ()
    viewer: str | None = None
    # The number of moves, a hash of the start and all of them, and one of each stretch.
    length: int = 0
    digest: int | None = None
    stretches: tuple[int, ...] = ()


class Survey(Job):
    """Its report has a `Sighting` on each line."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def entry(self, document: Document) -> Entry:
        verdict = document.place(document.verdict or check(document.record, self._seconds))
        # The sighting has the names. A second copy would be a tenth of a large league's memory.
        verdict.players = None
        return _encode(_sighting(document.record, verdict)).decode() + "\n", self.kind(verdict)

    def format(self, verdict: Verdict) -> str:
        return _encode(Sighting(verdict)).decode() + "\n"


_decode_lines = msgspec.json.Decoder(Sighting).decode_lines


def sightings_in(report: str) -> list[Sighting]:
    """What records have in common is kept once, as all of them stay in memory."""
    sightings: list[Sighting] = _decode_lines(report)
    for each in sightings:
        each.sides, each.players = _shared(each.sides), tuple(map(_shared, each.players))
        verdict = each.verdict
        verdict.file, verdict.game = _shared(verdict.file), _shared(verdict.game)
        verdict.date, verdict.event = _shared(verdict.date), _shared(verdict.event)
        verdict.winner, verdict.ended_by = _shared(verdict.winner), _shared(verdict.ended_by)
    return sightings


@lru_cache(maxsize=4096)
def _shared(value: Hashable) -> Any:
    return value


def plays(record: AnyRecord) -> list[AnyMove]:
    return [move for move in record.moves if not move.is_aside]


def _sighting(record: AnyRecord, verdict: Verdict) -> Sighting:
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
    return Sighting(
        verdict, sides, players, withdrawn, record.viewer, len(moves), digest, (*stretches,)
    )


def _seats(game: AnyGame, record: AnyRecord) -> tuple[Names, Names]:
    """The sides and their players. A plain list of names does not say who had which side."""
    sides, named = game.sides_of(record), record.players
    if isinstance(named, dict) and named:
        return sides, tuple([named.get(side, "") for side in sides])
    if game.sides_are_players and {*map(name_key, named or sides)} == {*map(name_key, sides)}:
        return sides, sides
    if named:
        return (), (*named, *[""] * (len(sides) - len(named)))
    return sides, ("",) * len(sides)
