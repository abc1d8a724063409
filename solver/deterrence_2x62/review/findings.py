"""Missed wins and unsafe turns, judged on what each player knew at the start of each turn."""

from collections.abc import Iterator

from msgspec import Struct

from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Record2X62, TableMove, describe_turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.view import seen_by
from referee.record import OPPONENT, Superpower
from referee.words import describe_result, side_name
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.defend import graded_turns
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.review.model import Finding

TURNS_AHEAD = 2
SCOPE = (
    f"A missed win is one within {TURNS_AHEAD} turns, and a gamble is a turn that lets the "
    "opponent win in its next. Neither counts on a card that the player had not seen."
)


class TakenTurn(Struct):
    """A turn as its player saw it: the number of its first move, and the tables round it."""

    first_move: int
    before: Table
    after: Table


def turns_taken(record: Record2X62, side: Superpower) -> Iterator[TakenTurn]:
    """The side's turns that are finished, or that it ended by giving up."""
    view = seen_by(record, side)
    table, begun = GAME.start(view), None
    for number, move in enumerate(view.moves, 1):
        if table.mover != move.by and isinstance(move, TableMove):
            # The mover had no card, and passed.
            table = after_passing(table)
            if begun:
                yield TakenTurn(*begun, _as_known(table))
            begun = None
        if begun is None and table.mover == move.by == side:
            begun = number, _as_known(table)
        GAME.play(table, [move])
        if begun and (table.mover != side or (table.result and move.by == side)):
            yield TakenTurn(*begun, _as_known(table))
            begun = None


def findings_on(taken: TakenTurn, deadline: Deadline) -> list[Finding]:
    missed = missed_win(taken, deadline)
    if missed and taken.after.result:
        return [missed]
    return [finding for finding in (missed, gamble(taken, deadline)) if finding]


def missed_win(taken: TakenTurn, deadline: Deadline) -> Finding | None:
    side = taken.before.mover
    forcing = ForcedWins(taken.before, side, deadline)
    found = forcing.shortest(taken.before, TURNS_AHEAD)
    if found is None or forcing.is_won(taken.after, TURNS_AHEAD - 1):
        return None
    turns, line = found
    when = "in this turn" if turns == 1 else f"in {turns} turns, against every defence"
    text = f"The {side_name(side)} could have won {when}: {describe_turn(line.moves)}."
    return Finding(taken.first_move, side, "missed-win", text)


def gamble(taken: TakenTurn, deadline: Deadline) -> Finding | None:
    side, after = taken.before.mover, taken.after
    other = OPPONENT[side]
    if after.result:
        if after.result.winner != other or after.result.ended_by != "peace":
            return None
        harm = f"lost the game: {describe_result(after.result)}"
    elif reply := ForcedWins(after, other, deadline).winning_turn(after, 1):
        harm = f"left the {side_name(other)} a win: {describe_turn(reply.moves)}"
    else:
        return None
    graded = graded_turns(taken.before, deadline)
    safe = sorted((played.moves for played, is_safe in graded if is_safe), key=len)
    if not safe:
        return None
    better = describe_turn(safe[0])
    return Finding(taken.first_move, side, "gamble", f"This turn {harm}. Instead: {better}.")


def _as_known(table: Table) -> Table:
    """The view's deck names cards that were turned up only later."""
    known = table.copy()
    known.supply = table.supply.face_down()
    return known
