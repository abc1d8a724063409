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
    side = move.by
    if side not in table.phase.treaty_makers:
        refuse_out_of_turn(table, side, "make a treaty")
    if RING.owner[move.city] != side:
        refuse_enemy_city(side, move.city)
    if treaties_left(table, side) <= 0:
        made = len(table.treaties[side])
        message = f"The {side_name(side)} has already made {made} treaties, and may make no more."
        table.foul(rule.TREATY_LIMIT, message)
    check_weapon(table, move.piece)
    is_known = move.space > 0 and move.piece in table.cities[move.city][move.space - 1 : move.space]
    if not is_known and move.piece not in (marks := table.marks_at(move.city, move.space)):
        holds = f"{line_name(move.city, move.space)} holds {one_of(marks) or 'nothing'}"
        raise Illegal(rule.TREATY_SPACE, f"{holds}, not {a_piece(move.piece)}.")
    table.cities[move.city][move.space - 1] = "empty"
    table.gapped.add(move.city)
    table.treaties[move.by].append(move.piece)
    table.phase = AFTER_TREATY[move.by]


def treaties_left(table: Table, side: Superpower) -> int:
    return table.options.max_treaties - len(table.treaties[side])


def check_weapon(table: Table, piece: Piece) -> None:
    if piece not in WEAPONS:
        table.foul(rule.TREATY_PIECE, f"A treaty gives up {one_of(WEAPONS)}, not {a_piece(piece)}.")
