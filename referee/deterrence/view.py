"""A record as one side would have written it."""

from msgspec.structs import replace

from referee.deterrence.components import PIECES, RING, City
from referee.deterrence.record import (
    Attack,
    Build,
    DeterrenceMove,
    DeterrenceRecord,
    Position,
    Retaliate,
    Space,
)
from referee.deterrence.state import Table
from referee.record import Superpower

Viewer = Superpower | None


def seen_by(record: DeterrenceRecord, side: Viewer) -> DeterrenceRecord:
    """Blank what that side, or an onlooker, did not see. A position is already somebody's view."""
    setup = record.setup and {
        city: (first, second if RING.owner[city] == side else None)
        for city, (first, second) in record.setup.items()
    }
    moves = [_seen_by(move, side) for move in record.moves]
    return replace(record, viewer=side, setup=setup, moves=moves)


def as_position(table: Table) -> Position:
    """The table as it would be typed in, with marks for what was not seen."""
    cities: dict[City, list[Space]] = {
        city: [
            space if isinstance(space, str) else [piece for piece in PIECES if piece in space]
            for space in table.cities[city]
        ]
        for city in RING.cities
    }
    return Position(cities, {side: list(pieces) for side, pieces in table.treaties.items()})


def with_launches_spelt_out(record: DeterrenceRecord, table: Table) -> DeterrenceRecord:
    """Write into each launch what both sides saw of it: its missiles and its target."""

    def announce(move: Attack | Retaliate) -> DeterrenceMove:
        if not table.is_known(move.source):
            return move
        arsenal = table.arsenal(move.source)
        missiles = (arsenal.missiles or None) if move.missiles is None else move.missiles
        target = move.target or RING.target(move.source, arsenal.ranges)
        return replace(move, missiles=missiles, target=target)

    moves = [announce(m) if isinstance(m, Attack | Retaliate) else m for m in record.moves]
    return replace(record, moves=moves)


def _seen_by(move: DeterrenceMove, side: Viewer) -> DeterrenceMove:
    if not isinstance(move, Build):
        return move
    is_spy = side is not None and move.by != side
    return replace(
        move,
        placed=move.placed if move.by == side else None,
        spied=move.spied if is_spy or (side and move.counter_espionage) else None,
        marks=move.marks if is_spy else None,
    )
