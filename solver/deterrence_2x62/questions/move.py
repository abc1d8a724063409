"""The best single move of the side whose turn it is, and either side's winning chance."""

from referee.deterrence_2x62.components import UNSEEN
from referee.deterrence_2x62.record import TableMove
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.view import seen_by
from referee.errors import WrongMoment
from referee.record import superpower
from referee.words import side_name
from solver.deterrence_2x62.tables import Asked, asker, table_of, unfinished
from solver.engine.best_move import AheadAnswer, Budget, MoveAnswer


def move(
    inquiry: Asked, think: float | None = None, effort: int | None = None, seed: int = 0
) -> MoveAnswer:
    return best_move(inquiry, Budget(think, effort, seed))


def ahead(
    inquiry: Asked, think: float | None = None, effort: int | None = None, seed: int = 0
) -> AheadAnswer:
    budget, whole = Budget(think, effort, seed), table_of(inquiry.record)
    side = asker(inquiry, whole)
    if whole.result and whole.result.winner:
        return AheadAnswer.proof(side, wins=whole.result.winner == side)
    view = seen_by(inquiry.record, side)
    table = unfinished(view)
    if table.mover == side and set(table.hands[side]) != {UNSEEN}:
        return AheadAnswer.after(best_move(inquiry, budget))
    with inquiry.deadline.paused():
        from solver.deterrence_2x62.engine import advice, search  # They load numba.

        search.warm_up()
    return advice.as_it_stands(view, table, side, budget, inquiry.deadline)


def best_move(inquiry: Asked, budget: Budget, played: TableMove | None = None) -> MoveAnswer:
    """A move that was `played` is searched as long as the best."""
    side = superpower(inquiry.side or unfinished(inquiry.record).mover)
    view = seen_by(inquiry.record, side)
    table = unfinished(view)
    if table.mover != side and table.is_idle:
        # A record does not write a pass down.
        table = after_passing(table)
    if table.mover != side or table.result:
        raise WrongMoment(f"it is not the {side_name(side)}'s turn; ask about one of its own")
    with inquiry.deadline.paused():
        from solver.deterrence_2x62.engine import advice, search  # They load numba.

        search.warm_up()
    return advice.advise(view, table, budget, inquiry.deadline, played)
