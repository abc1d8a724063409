"""The set-up, or a position in its place."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import (
    ANY_PIECE,
    BOX,
    FIRST_PIECES,
    LAST_CONSTRUCTION,
    RING,
    SECOND_PIECES_OF_A_KIND,
    SPACES,
    STARTING_PIECES,
    WEAPONS,
    City,
    Piece,
    a_piece,
    one_of,
    some,
)
from referee.deterrence.record import DeterrenceRecord, Position, Setup
from referee.deterrence.record import Space as WrittenSpace
from referee.deterrence.rules.treaty import check_weapon, treaties_left
from referee.deterrence.state import ANY_PHASE, TURN_OF, Space, Table, marks_of
from referee.errors import Illegal
from referee.record import SUPERPOWERS, Superpower
from referee.state import Trace
from referee.words import counted, side_name, title


def start(record: DeterrenceRecord, trace: Trace | None = None) -> Table:
    table = Table({}, record.options, trace)
    if record.setup is not None:
        _set_up(table, record.setup)
    elif record.position is not None:
        _lay_out(table, record.position)
        if has_built_all(table) and not all(move.is_aside for move in record.moves):
            table.notes.append(
                "Each side has made its 20 constructions. The position is taken as a puzzle; "
                "a real game would have ended in Détente before these moves."
            )
        elif table.constructions > LAST_CONSTRUCTION:
            table.notes.append(
                f"The position has {table.constructions} constructions, and is taken as a puzzle; "
                f"a real game ends after {LAST_CONSTRUCTION}."
            )
    table.bag = table.unplaced()
    for piece, left in table.bag.items():
        if left < 0:
            used = some(BOX[piece] - left, piece)
            raise Illegal(rule.BOX, f"There are {used} in play, but the box holds {BOX[piece]}.")
    return table


def _set_up(table: Table, setup: Setup) -> None:
    for city, (first, second) in setup.items():
        table.cities[city] = [
            first or FIRST_PIECES.get(city) or table.unseen(ANY_PIECE),
            second or table.unseen(WEAPONS),
        ]
    for city, printed in FIRST_PIECES.items():
        if (first := setup[city][0]) and first != printed:
            message = f"{title(city)} starts with {a_piece(printed)}, not {a_piece(first)}."
            table.foul(rule.FIRST_PIECE, message)
    for side in SUPERPOWERS:
        _check_second_pieces(table, side, [setup[city][1] for city in RING.of[side]])


def _check_second_pieces(table: Table, side: Superpower, seconds: list[Piece | None]) -> None:
    if not WEAPONS.issuperset(seconds):
        for city, piece in zip(RING.of[side], seconds, strict=True):
            if piece and piece not in WEAPONS:
                found = f"{title(city)}'s second piece is {a_piece(piece)}"
                table.foul(rule.SECOND_PIECES, f"{found}, not {one_of(WEAPONS)}.")
    if (kind := seconds[0]) in WEAPONS and seconds.count(kind) > SECOND_PIECES_OF_A_KIND:
        table.foul(
            rule.SECOND_PIECES,
            f"All four second pieces of the {side_name(side)} are {kind}s, "
            f"but it draws them from only {SECOND_PIECES_OF_A_KIND} of each kind.",
        )


def _lay_out(table: Table, position: Position) -> None:
    for city, spaces in position.cities.items():
        if len(spaces) > SPACES:
            message = f"{title(city)} lists {len(spaces)} spaces, but a city has {SPACES}."
            raise Illegal(rule.CITY_FULL, message)
        table.cities[city] = [
            _space(table, city, number, written) for number, written in enumerate(spaces, 1)
        ]
    for side, pieces in position.treaties.items():
        table.treaties[side] = list(pieces)
        for piece in pieces:
            check_weapon(table, piece)
        if treaties_left(table, side) < 0:
            made, limit = counted(len(pieces), "treaty", "treaties"), table.options.max_treaties
            table.foul(rule.TREATY_LIMIT, f"The {side_name(side)} has {made}; {limit} is the most.")
    table.gapped.update(position.cities)
    table.phase = TURN_OF[position.to_move] if position.to_move else ANY_PHASE
    table.constructions = sum(_constructions_of(table, side) for side in SUPERPOWERS)
    # Nobody can tell which pieces were set aside, so any that is not in play may be drawn.
    table.has_history = False
    table.rejects_return = True


def _space(table: Table, city: City, number: int, written: WrittenSpace) -> Space:
    space = written if isinstance(written, str) else frozenset(written or ANY_PIECE)
    if number == 1 and (printed := FIRST_PIECES.get(city)):
        if printed in marks_of(space):
            return printed
        found = one_of(marks_of(space)) or "a gap"
        table.notes.append(f"{title(city)} starts with {a_piece(printed)}, but here has {found}.")
    return space if isinstance(space, str) else table.unseen(space)


def has_built_all(table: Table) -> bool:
    return all(_constructions_of(table, side) == LAST_CONSTRUCTION // 2 for side in SUPERPOWERS)


def _constructions_of(table: Table, side: Superpower) -> int:
    placed = sum(map(table.size, RING.of[side])) + len(table.treaties[side])
    return placed - STARTING_PIECES // 2
