"""Whose turn it is, what is left of it, and its end."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import HAND, LAST_TURN, RING, City, actions_in
from referee.deterrence_2x62.rules.naming import spell
from referee.deterrence_2x62.rules.scoring import count_score
from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.record import OPPONENT, Superpower
from referee.words import counted, side_name, title

_LAST_TURNS = {
    LAST_TURN - 1: f"Turn {LAST_TURN - 1} is the USA's last, and has two actions.",
    LAST_TURN: f"Turn {LAST_TURN} is the USSR's, and the last of the game. It has one action.",
}


def require_turn(table: Table, side: Superpower, doing: str) -> None:
    """A move out of turn that stands either cuts a begun turn short, or is no part of any."""
    if side == table.mover:
        return
    can_pass = table.turn != LAST_TURN
    if not (table.is_idle and can_pass):
        has_begun = not table.may_move
        owed = rule.ACTIONS if table.actions_left else rule.REPLENISH
        waiting = f"the {side_name(table.mover)} is to {table.pending().task}"
        message = f"The {side_name(side)} may not {doing} now: {waiting}."
        table.foul(owed if has_begun else rule.TURN_ORDER, message)
        can_pass &= has_begun
    if can_pass:
        end_turn(table)


def require_action(table: Table, side: Superpower, doing: str) -> None:
    require_turn(table, side, doing)
    if side == table.mover and not table.actions_left:
        had = "one action" if actions_in(table.turn) == 1 else "two actions"
        message = f"The {side_name(side)} may not {doing}: this turn has {had}, and none is left."
        table.foul(rule.ACTIONS, message)


def require_own(side: Superpower, city: City) -> None:
    if RING.owner[city] != side:
        owner = side_name(RING.owner[city])
        message = f"{title(city)} is a city of the {owner}, not the {side_name(side)}."
        raise Illegal(rule.OWN_CITY, message)


def spend_action(table: Table, side: Superpower) -> None:
    if side == table.mover:
        table.may_move = False
        table.actions_left = max(0, table.actions_left - 1)
        end_turn_if_done(table)


def end_turn_if_done(table: Table) -> None:
    if table.actions_left:
        return
    if len(table.hands[table.mover]) >= HAND or not table.supply.can_sell:
        end_turn(table)


def end_turn(table: Table) -> None:
    if table.supply.lines and table.purchases:
        _refill(table)
    if table.turn == LAST_TURN:
        table.explain(rule.LAST_TURNS, f"Turn {LAST_TURN} is over, so the score decides.")
        count_score(table, "deck")
        return
    table.begin_turn(OPPONENT[table.mover], table.turn and table.turn + 1)
    if table.turn in _LAST_TURNS:
        table.explain(rule.LAST_TURNS, _LAST_TURNS[table.turn])


def _refill(table: Table) -> None:
    before, table.supply = table.supply, table.supply.refilled(table.purchases)
    if not table.hearing:
        return
    for number, (old, new) in enumerate(zip(before.lines, table.supply.lines, strict=True), 1):
        if dealt := new[: len(new) - len(old)]:
            had = counted(len(old), "card")
            table.explain(rule.REFILL, f"Line {number} has {had}, and gets {spell(dealt[::-1])}.")
