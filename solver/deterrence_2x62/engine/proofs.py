"""Wins that are proved by the exact solver, whatever the cards that were not seen."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.deterrence_2x62.components import LAST_TURN
from referee.deterrence_2x62.record import Turn
from referee.deterrence_2x62.state import Table
from referee.deterrence_2x62.turns import winning_declarations
from referee.record import OPPONENT
from solver.deadline import Deadline
from solver.deterrence_2x62.engine.boards import as_board
from solver.deterrence_2x62.engine.kernel.rollouts import wins_now
from solver.deterrence_2x62.forcing import Forcing
from solver.deterrence_2x62.tables import unseen

TURNS_AHEAD = 2


class Wins(NamedTuple):
    """Ways to finish this turn, the shortest first, that win within so many of the side's turns."""

    turns: int
    lines: list[Turn]


def proved_wins(table: Table, deadline: Deadline) -> Wins | None:
    if lines := list(declarations(table)):
        return Wins(1, lines)
    # Any unseen card of the opponent's could be a defence, if it has a turn left to play it in.
    if table.turn != LAST_TURN and unseen(table, OPPONENT[table.mover]):
        return None
    found = Forcing(table, table.mover, deadline).shortest(table, TURNS_AHEAD)
    if found is None:
        return None
    turns, played = found
    return Wins(turns, [played.moves])


def declarations(table: Table) -> Iterator[Turn]:
    """The referee is slow to find that there is none, so the kernel is asked first."""
    if not table.result and wins_now(as_board(table, (), ())):
        yield from (played.moves for played in winning_declarations(table))
