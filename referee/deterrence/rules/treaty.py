"""The Treaties Phase."""

from referee.deterrence import catalogue as rule
from referee.deterrence.components import RING, WEAPONS, Piece, a_piece, line_name, one_of
from referee.deterrence.record import Treaty
from referee.deterrence.rules.turn import refuse_enemy_city, refuse_out_of_turn
from referee.deterrence.state import AFTER_TREATY, Table
from referee.errors import Illegal
from referee.record import Superpower
from referee.words import side_name


def make_treaty(table: Table, move: Treaty) -> None:
    side, city, line = move.by, move.city, move.space
    if side not in table.phase.treaty_makers:
        refuse_out_of_turn(table, side, "make a treaty")
    if RING.owner[city] != side:
        refuse_enemy_city(side, city)
    if (made := len(table.treaties[side])) >= table.options.max_treaties:
        message = f"The {side_name(side)} has already made {made} treaties, and may make no more."
        table.foul(rule.TREATY_LIMIT, message)
    piece, spaces = move.piece, table.cities[city]
    check_weapon(table, piece)
    is_known = 0 < line <= len(spaces) and spaces[line - 1] == piece
    if not is_known and piece not in (marks := table.marks_at(city, line)):
        holds = f"{line_name(city, line)} holds {one_of(marks) or 'nothing'}"
        raise Illegal(rule.TREATY_SPACE, f"{holds}, not {a_piece(piece)}.")
    spaces[line - 1] = "empty"
    table.gapped.add(city)
    table.treaties[side].append(piece)
    table.phase = AFTER_TREATY[side]


def treaties_left(table: Table, side: Superpower) -> int:
    return table.options.max_treaties - len(table.treaties[side])


def check_weapon(table: Table, piece: Piece) -> None:
    if piece not in WEAPONS:
        table.foul(rule.TREATY_PIECE, f"A treaty gives up {one_of(WEAPONS)}, not {a_piece(piece)}.")
