"""Whose turn it is, what is left of it, its end, and the score after the last."""

from referee.deterrence_2x62 import catalogue as rule
from referee.deterrence_2x62.components import HAND, LAST_TURN, RING, City, actions_in, points
from referee.deterrence_2x62.record import Relocate, Shift, TableMove
from referee.deterrence_2x62.rules.requirement import Requirements, foul, impossible
from referee.deterrence_2x62.rules.unseen import describe_cards
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.verdict import Result
from referee.words import counted, side_name, title

_LAST_TURNS = {
    LAST_TURN - 1: f"Turn {LAST_TURN - 1} is the USA's last, and has two actions.",
    LAST_TURN: f"Turn {LAST_TURN} is the USSR's, and the last of the game. It has one action.",
}


def check_turn(table: Table, move: TableMove) -> Requirements:
    if move.by != table.mover:
        owed = rule.ACTIONS if table.actions_left else rule.REPLENISH
        waiting = f"the {side_name(table.mover)} is to {table.pending().task}"
        message = f"The {side_name(move.by)} may not {move.doing} now: {waiting}."
        yield foul(rule.TURN_ORDER if table.may_move else owed, message)


def check_action_left(table: Table, side: Superpower, doing: str = "act") -> Requirements:
    if side == table.mover and not table.actions_left:
        had = "one action" if actions_in(table.turn) == 1 else "two actions"
        why = f"this turn has {had}, and none is left"
        yield foul(rule.ACTIONS, lambda: f"The {side_name(side)} may not {doing}: {why}.")


def check_own(side: Superpower, city: City) -> Requirements:
    if RING.owner[city] != side:
        owner = side_name(RING.owner[city])
        message = f"{title(city)} is a city of the {owner}, not the {side_name(side)}."
        yield impossible(rule.OWN_CITY, message)


def passes_before(table: Table, move: TableMove) -> int:
    """How many turns a move shows to have ended with nothing to play and nothing to buy.

    If both sides may pass, a second movement in a row belongs to the mover's next turn.
    """
    if not table.is_idle:
        return 0
    turns_left = LAST_TURN - (table.turn or 0)
    if move.by != table.mover:
        return min(1, turns_left)
    moves_again = isinstance(move, Relocate | Shift) and not table.may_move
    return 2 if moves_again and not table.hands[OPPONENT[move.by]] and turns_left >= 2 else 0


def after_passing(table: Table, turns: int = 1) -> Table:
    """The table if nothing more were done in so many turns, whether or not that is allowed."""
    after = table.copy()
    for _ in range(turns):
        end_turn(after)
    return after


def spend_action(table: Table, side: Superpower) -> None:
    if side == table.mover:
        table.may_move = False
        if table.actions_left:
            table.actions_left -= 1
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
    if not table.trace:
        return
    for number, (old, new) in enumerate(zip(before.lines, table.supply.lines, strict=True), 1):
        if dealt := new[: len(new) - len(old)]:
            had = counted(len(old), "card")
            table.explain(
                rule.REFILL, f"Line {number} has {had}, and gets {describe_cards(dealt[::-1])}."
            )


def leader(ussr: int, usa: int) -> Superpower:
    return "ussr" if ussr >= usa else "usa"


def count_score(table: Table, ended_by: str) -> None:
    if table.needs_search:
        table.result = Result("undetermined", ended_by=ended_by)
        return
    ussr, usa = map(table.score, SUPERPOWERS)
    winner = leader(ussr, usa)
    table.result = Result("win", (winner,), ended_by, {"ussr": ussr, "usa": usa})
    if table.trace:
        for side in SUPERPOWERS:
            table.explain(rule.SCORE, _score_line(table, side))
        margin = f"{max(ussr, usa)} against {min(ussr, usa)}"
        if ussr == usa:
            margin += ", and a tie goes to the USSR"
        table.explain(rule.SCORE, f"The {side_name(winner)} wins: {margin}.")


def _score_line(table: Table, side: Superpower) -> str:
    terms = []
    for city in RING.of[side]:
        held = table.icons[city].investments
        bonus = points(held) - held
        terms.append(f"{title(city)} {held} + {bonus} bonus" if bonus else f"{title(city)} {held}")
    return (
        f"The {side_name(side)} scores {counted(table.score(side), 'point')}: {', '.join(terms)}."
    )
