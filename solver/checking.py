"""Verdicts on records whose unknowns need a search."""

from msgspec import Struct

from referee import registry
from referee.judge import judge
from referee.record import AnyRecord
from referee.state import Hearing
from referee.verdict import Verdict
from solver.deadline import Deadline, OutOfTime


class Settlement(Struct, frozen=True):
    """A verdict, and one way of filling in the unknowns that is legal as far as any is.

    It `is_exact` if nothing had to be guessed, and it needs the moves in `let_stand` to stand.
    """

    verdict: Verdict
    example: AnyRecord
    let_stand: frozenset[int] = frozenset()
    is_exact: bool = False


class IllegalRecord(ValueError):
    """A question was asked about a game that cannot have happened."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.violations[0].message)
        self.verdict = verdict


def check(record: AnyRecord, seconds: float) -> Verdict:
    verdict = judge(record)
    if verdict.status != "undecided":
        return verdict
    try:
        return search(record, Deadline(seconds)).verdict
    except OutOfTime as out_of_time:
        return Verdict.of(record.game, "undecided", message=str(out_of_time))


def search(record: AnyRecord, deadline: Deadline, hearing: Hearing | None = None) -> Settlement:
    """Settle a record that the referee left undecided. A hearing asks for the fullest answer."""
    module = registry.part("solver", record.game, "settle")
    if module is None:
        raise LookupError(f"{record.game} asks for a search, but has none")
    settlement: Settlement = module.settle(record, deadline, hearing)
    return settlement
