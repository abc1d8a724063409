"""Verdicts on records whose unknowns need a search."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.judge import judge
from referee.record import AnyRecord
from referee.state import Trace
from referee.verdict import PLAYED_LEGALLY, Verdict
from solver.deadline import Deadline, OutOfTime

if TYPE_CHECKING:
    from solver.game import Settlement


class IllegalRecord(ValueError):
    """A question was asked about a game that cannot have happened."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.violations[0].message)
        self.verdict = verdict


def check(record: AnyRecord, seconds: float) -> Verdict:
    deadline = Deadline(seconds)
    try:
        verdict = judge(record, check_time=deadline.remaining)
        return search(record, deadline).verdict if verdict.status == "undecided" else verdict
    except OutOfTime as out_of_time:
        return Verdict.of(record.game, "undecided", message=str(out_of_time))


def is_possible(record: AnyRecord, deadline: Deadline) -> bool:
    """Whether the moves are legal. That is quicker to tell than why not, or who has won."""
    from solver.registry import solver_of

    deadline.remaining()
    verdict = judge(record, check_time=deadline.remaining)
    if verdict.status != "undecided":
        return not verdict.violations
    if quickly := solver_of(record.game).is_possible:
        return quickly(record, deadline)
    return search(record, deadline).verdict.status in PLAYED_LEGALLY


def search(record: AnyRecord, deadline: Deadline, trace: Trace | None = None) -> "Settlement":
    """Settle a record that the referee left undecided. A trace asks for the fullest answer."""
    from solver.registry import solver_of  # Most records need no search.

    settle = solver_of(record.game).settle
    if settle is None:
        raise LookupError(f"{record.game} asks for a search, but has none")
    settlement = settle(record, deadline, trace)
    settlement.verdict.turn = _turn_reached(record, settlement.verdict)
    return settlement


def _turn_reached(record: AnyRecord, verdict: Verdict) -> int | None:
    """The moves tell the turn whatever the unknowns are, so the referee can count it."""
    if verdict.violations:
        record = replace(record, moves=record.moves[: max(verdict.violations[0].move - 1, 0)])
    return judge(record).turn
