"""Each move beside the engine's choice."""

from collections.abc import Iterator
from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.legal import as_listed
from referee.deterrence_2x62.record import Buy, Record2X62, TableMove
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.view import seen_by
from referee.errors import Unreadable
from referee.record import Resign, Superpower
from solver.deadline import Deadline
from solver.deterrence_2x62.questions.move import move as best_move
from solver.engine.best_move import Budget, Candidate
from solver.inquiry import Inquiry
from solver.review.model import RESIGNING, Weighing


def weighings(record: Record2X62, side: Superpower) -> Iterator[Weighing]:
    view = seen_by(record, side)
    table = GAME.start(view)
    for number, move in enumerate(view.moves, 1):
        before = replace(record, moves=record.moves[: number - 1])
        if isinstance(move, TableMove) and table.mover != move.by:
            # The mover had no card, and passed.
            table = after_passing(table)
        if isinstance(move, TableMove | Resign) and table.mover == move.by == side:
            taken = move if isinstance(move, Resign) else as_listed(table, move)
            compare = _refuse if UNSEEN in table.hands[side] else partial(_compare, before, taken)
            yield Weighing(number, side, compare)
        GAME.play(table, [move])


def warm_up() -> None:
    from solver.deterrence_2x62.engine.search import trained_mind  # It loads numba.

    trained_mind()


def _refuse(_budget: Budget, _deadline: Deadline) -> tuple[Candidate, Candidate]:
    raise Unreadable("the record does not name every card in its hand")


def _compare(
    before: Record2X62, taken: TableMove | Resign[Superpower], budget: Budget, deadline: Deadline
) -> tuple[Candidate, Candidate]:
    inquiry = Inquiry(before, taken.by, "cp-sat", deadline)
    candidates = best_move(inquiry, effort=budget.effort, seed=budget.seed).candidates
    if isinstance(taken, Resign):
        return candidates[0], RESIGNING
    if isinstance(taken, Buy) and taken.source == "deck":
        taken = replace(taken, card=None)  # It lay face down.
    for candidate in candidates:
        if candidate.move | {"by": taken.by} == to_builtins(taken):
            return candidates[0], candidate
    raise Unreadable("the record does not show the card that it took before it is taken")
