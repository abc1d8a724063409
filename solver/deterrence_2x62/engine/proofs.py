"""Wins that are proved by the exact solver, whatever the cards that were not seen."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.legal import winning_declarations
from referee.deterrence_2x62.record import Turn
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT
from solver.deadline import Deadline, OutOfTime
from solver.deterrence_2x62.engine.conversion import as_board
from solver.deterrence_2x62.engine.kernel.rollouts import wins_now
from solver.deterrence_2x62.model.tables import unseen
from solver.deterrence_2x62.search.forcing import ForcedWins
from solver.engine.best_move import Budget

_SHARE_TO_PROVE = 0.4


class Wins(NamedTuple):
    """Ways to finish this turn, the shortest first, that win within so many of the side's turns."""

    turns: int
    lines: list[Turn]


def proved_wins(table: Table, budget: Budget, deadline: Deadline) -> Wins | None:
    """A win in this turn is always found. One in the next has only a share of a timed budget."""
    if lines := list(declarations(table)):
        return Wins(1, lines)
    # Any unseen card of the opponent's could be a defence, if it has a turn left to play it in.
    if table.turn != LAST_TURN and unseen(table, OPPONENT[table.mover]):
        return None
    if played := ForcedWins(table, table.mover, deadline).winning_turn(table, 1):
        return Wins(1, [played.moves])
    limit = deadline if budget.effort else Deadline(_SHARE_TO_PROVE * budget.seconds)
    try:
        played = ForcedWins(table, table.mover, limit).winning_turn(table, 2)
    except OutOfTime:
        deadline.remaining()  # The question's own time limit must still end it.
        return None
    return Wins(2, [played.moves]) if played else None


def declarations(table: Table) -> Iterator[Turn]:
    """The referee is slow to find that there is none, so the kernel is asked first."""
    if not table.result and wins_now(as_board(table, (), ())):
        yield from (played.moves for played in winning_declarations(table))
