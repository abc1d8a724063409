"""Each kind of move as a check, which changes nothing, and an effect, which refuses nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from referee.deterrence_2x62 import record as do
from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.record import Record2X62, TableMove
from referee.deterrence_2x62.rules import buying, card_play, declarations, movement, turn
from referee.deterrence_2x62.rules.requirement import Requirements, enforce
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal


class MoveRule(NamedTuple):
    """The rule of one kind of move."""

    check: Callable[[Table, Any], Requirements]
    effect: Callable[[Table, Any], None]


MOVE_RULES: dict[type[TableMove], MoveRule] = {
    do.Relocate: MoveRule(movement.check_relocate, movement.relocate),
    do.Shift: MoveRule(movement.check_shift, movement.shift),
    do.Build: MoveRule(card_play.check_build, card_play.build),
    do.Treaty: MoveRule(card_play.check_treaty, card_play.make_treaty),
    do.Buy: MoveRule(buying.check_buy, buying.buy),
    do.Attack: MoveRule(declarations.check_attack, declarations.attack),
    do.Peace: MoveRule(declarations.check_peace, declarations.declare_peace),
}


def check(table: Table, move: TableMove) -> Requirements:
    """What a move takes as a part of the current turn."""
    yield from turn.check_turn(table, move)
    yield from MOVE_RULES[type(move)].check(table, move)


def carry_out(table: Table, move: TableMove) -> None:
    MOVE_RULES[type(move)].effect(table, move)


def play(table: Table, move: TableMove) -> None:
    """Make a record's next move, which may belong to a later turn, or raise `Illegal`."""
    rule = MOVE_RULES[type(move)]
    if move.by != table.mover or not table.hands[move.by]:
        _reach_turn(table, move)
    enforce(table, rule.check(table, move))
    rule.effect(table, move)


def replay(table: Table, record: Record2X62) -> Iterator[TableMove]:
    """Each move once it is made, up to the end of the game or the first that is illegal."""
    with suppress(Illegal):
        for move in record.moves:
            if table.result or not isinstance(move, TableMove):
                return
            table.move += 1
            play(table, move)
            yield move


def _reach_turn(table: Table, move: TableMove) -> None:
    """A record writes down no pass. A move out of turn that stands cuts a begun turn short."""
    if isinstance(move, do.Shift):
        # In the standard mode it is never the turn for one.
        enforce(table, movement.check_mode(table))
    if passes := turn.passes_before(table, move):
        if table.trace is None:
            # Nobody has passed if the move is refused.
            later = turn.after_passing(table, passes)
            enforce(later, check(later, move))
        for _ in range(passes):
            turn.end_turn(table)
    elif move.by != table.mover:
        enforce(table, turn.check_turn(table, move))
        if not table.may_move and table.turn != LAST_TURN:
            turn.end_turn(table)
