"""A record as one side would have written it, and how two such accounts fit together."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from referee.deterrence import record as do
from referee.deterrence.components import PIECES, RING, SPACES, City, Piece, a_piece, line_name
from referee.deterrence.record import DeterrenceMove, DeterrenceRecord, Position, Space
from referee.deterrence.state import Table
from referee.errors import Disagreement, Illegal, JsonPath
from referee.game import BoardFacts, Game, Reconciler, same_by
from referee.record import Superpower
from referee.words import listed, side_name, title

Viewer = Superpower | None

_in_any_order = same_by(sorted)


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


def spelt_out(game: Game[DeterrenceRecord, Table], record: DeterrenceRecord) -> DeterrenceRecord:
    """Write into each launch what both sides saw of it: its missiles and its target."""
    war = next((at for at, move in enumerate(record.moves) if isinstance(move, do.Attack)), None)
    if war is None:
        return record
    table = None
    # No piece moves once the war has begun, so an illegal move in it leaves the board true.
    with suppress(Illegal):
        game.play(table := game.start(record), record.moves)
    if table is None or table.move <= war:
        return record

    def announce(move: do.Attack | do.Retaliate) -> DeterrenceMove:
        if not table.is_known(move.source):
            return move
        arsenal = table.arsenal(move.source)
        missiles = (arsenal.missiles or None) if move.missiles is None else move.missiles
        target = move.target or RING.target(move.source, arsenal.ranges)
        return replace(move, missiles=missiles, target=target)

    moves = [announce(m) if isinstance(m, do.Attack | do.Retaliate) else m for m in record.moves]
    return replace(record, moves=moves)


def _seen_by(move: DeterrenceMove, side: Viewer) -> DeterrenceMove:
    if not isinstance(move, do.Build):
        return move
    is_spy = side is not None and move.by != side
    return replace(
        move,
        placed=move.placed if move.by == side else None,
        spied=move.spied if is_spy or (side and move.counter_espionage) else None,
        marks=move.marks if is_spy else None,
    )


def board_facts(table: Table) -> BoardFacts:
    facts = {
        line_name(city, line): [a_piece(piece) for piece in _may_hold(table, city, line)]
        or ["nothing"]
        for city in RING.cities
        for line in range(1, SPACES + 1)
    }
    for side, pieces in table.treaties.items():
        given_up = listed(map(a_piece, sorted(pieces))) or "none"
        facts[f"the treaties of the {side_name(side)}"] = [given_up]
    return facts


def showing(logged: Table, seen: Table) -> Iterator[do.Reveal]:
    """The pieces that the two together make certain, where the log alone does not."""
    for city in RING.cities:
        lines = range(1, len(logged.cities[city]) + 1)
        news: list[Piece | None] = [
            fit[0] if len(fit) == 1 < len(_may_hold(logged, city, line)) else None
            for line in lines
            for fit in [_fitting(logged, seen, city, line)]
        ]
        if any(news):
            yield do.Reveal(RING.owner[city], city, [*news])


def informed(board: DeterrenceRecord, seen: Table, logged: Table) -> DeterrenceRecord:
    cities = as_position(seen).cities
    for city, spaces in cities.items():
        for at, space in enumerate(spaces):
            spaces[at] = _fitting(logged, seen, city, at + 1) or space
    return replace(board, position=board.position and replace(board.position, cities=cities))


def spot(
    game: Game[DeterrenceRecord, Table], record: DeterrenceRecord, number: int, path: JsonPath
) -> str | None:
    match record.moves[number - 1] if number else path:
        case ("setup", str(city), int(line)) | ("position", "cities", str(city), int(line)):
            return line_name(city, line)
        case do.Reveal(city=city):
            return f"{title(city)}'s pieces"
        case do.Build(city=city):
            with suppress(Illegal):
                line = game.replay(record, number - 1).next_space(city)
                treaties = (m for m in record.moves[number:] if isinstance(m, do.Treaty))
                is_gone = any((treaty.city, treaty.space) == (city, line) for treaty in treaties)
                return None if is_gone else line_name(city, line)
    return None


def _may_hold(table: Table, city: City, line: int) -> list[Piece]:
    return [piece for piece in PIECES if piece in table.marks_at(city, line)]


def _fitting(one: Table, other: Table, city: City, line: int) -> list[Piece]:
    return [piece for piece in _may_hold(one, city, line) if piece in other.marks_at(city, line)]


def _same_draw(first: list[Piece | None], second: list[Piece | None]) -> object:
    """Each may remember what the other has forgotten."""
    only_second = Counter(filter(None, second)) - Counter(filter(None, first))
    if only_second.total() > first.count(None):
        raise Disagreement
    recalled = only_second.elements()
    return tuple(piece or next(recalled, None) for piece in first)


def _same_treaties(first: dict[str, list[Piece]], second: dict[str, list[Piece]]) -> object:
    return {side: _in_any_order(first.get(side, []), second.get(side, [])) for side in RING.of}


def _same_space(first: Space, second: Space) -> Space:
    if first == second:
        return first
    options = [[space] if isinstance(space, str) else space or PIECES for space in (first, second)]
    if not (both := [piece for piece in PIECES if all(piece in marks for marks in options)]):
        raise Disagreement
    return both


RECONCILERS: dict[str, Reconciler] = {
    "drew": _same_draw,
    "treaties": _same_treaties,
    "cities[][]": _same_space,
    "marks": _in_any_order,
}
FIELD_WORDS = {
    "drew": "the draw",
    "redrew": "what was put back",
    "placed": "the piece that was placed",
    "spied": "what the spy saw",
    "counter_espionage": "the use of counter-espionage",
    "space": "the line",
}
PADDINGS = {"cities[][]": "empty"}
