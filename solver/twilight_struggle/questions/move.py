"""The engine's best move for a side, and either side's winning chance."""

from collections.abc import Iterable, Sequence

from referee.errors import UsageError
from referee.record import Superpower, superpower
from referee.twilight_struggle.steps import Step, step_of
from solver.deadline import Deadline
from solver.engine.best_move import AheadAnswer, Budget, MoveAnswer
from solver.twilight_struggle.hindsight import DeducedHand, hindsight_of
from solver.twilight_struggle.questions.flags import (
    TwilightInquiry,
    require_unfinished,
    table_at,
    with_hand,
)
from solver.twilight_struggle.standpoint import Standpoint


def move(
    inquiry: TwilightInquiry,
    think: float | None = None,
    effort: int | None = None,
    seed: int = 0,
    hand: Iterable[str] | None = None,
    at: str | None = None,
    begun: str = "",
) -> MoveAnswer:
    """`begun` has the keys of the steps that a match has taken towards the move."""
    budget, table = Budget(think, effort, seed), table_at(inquiry.record, inquiry.side, at)
    require_unfinished(table)
    side = superpower(inquiry.side or table.ask.side or inquiry.asker)
    standpoint = _standpoint(inquiry, side, hand)
    if not standpoint.is_to_choose(steps := [*map(step_of, begun.split())]):
        raise UsageError(standpoint.why_no_choice(), "; ask about another moment with --at")
    return advice_from(standpoint, budget, inquiry.deadline, steps)


def ahead(
    inquiry: TwilightInquiry,
    think: float | None = None,
    effort: int | None = None,
    seed: int = 0,
    hand: Iterable[str] | None = None,
    at: str | None = None,
) -> AheadAnswer:
    budget, table = Budget(think, effort, seed), table_at(inquiry.record, inquiry.side, at)
    side = superpower(inquiry.side or table.ask.side or inquiry.asker)
    if (result := table.result or table.final_result) and result.winner:
        return AheadAnswer.proof(side, wins=result.winner == side)
    require_unfinished(table)
    return chance_from(_standpoint(inquiry, side, hand), budget, inquiry.deadline)


def advice_from(
    standpoint: Standpoint, budget: Budget, deadline: Deadline, begun: Sequence[Step] = ()
) -> MoveAnswer:
    with deadline.paused():
        from solver.twilight_struggle.engine import advice  # It loads numba.

        advice.warm_up()
    return advice.advise(standpoint, budget, deadline, begun)


def chance_from(standpoint: Standpoint, budget: Budget, deadline: Deadline) -> AheadAnswer:
    with deadline.paused():
        from solver.twilight_struggle.engine import advice

        advice.warm_up()
    return advice.as_it_stands(standpoint, budget, deadline)


def _standpoint(
    inquiry: TwilightInquiry, side: Superpower, hand: Iterable[str] | None
) -> Standpoint:
    """Unless the side names its hand, it is what the later plays show of it."""
    record = inquiry.record
    held: DeducedHand | None = None
    if hand is not None:
        record = with_hand(record, side, hand)
    elif inquiry.sequel:
        held = hindsight_of(record, inquiry.sequel).hand(side, len(record.moves))
    return Standpoint.at_end_of(record, side, held)
