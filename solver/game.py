"""The interface between one game's searches and everything that all games share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Concatenate, Generic

from msgspec import Struct

from referee.game import RecordT
from referee.record import AnyRecord
from referee.state import Trace, TraceStep
from referee.verdict import Verdict
from solver.deadline import Deadline
from solver.inquiry import Answer, Inquiry
from solver.puzzles.kind import PuzzleKind
from solver.review.model import Reviewer
from solver.rulings.slips import NextMoves, Slip


class Settlement(Struct, frozen=True):
    """A verdict, and one way of filling in the unknowns that is legal as far as any is.

    It `is_exact` if nothing had to be guessed, and it needs the moves in `let_stand` to stand.
    """

    verdict: Verdict
    example: AnyRecord
    let_stand: frozenset[int] = frozenset()
    is_exact: bool = False
    # The reasoning, if it is not that of the example.
    steps: list[TraceStep] | None = None


class Solver(Struct, Generic[RecordT], frozen=True, kw_only=True):
    """One game's searches. Its folder's `game.py` holds the only instance, named `SOLVER`."""

    # By name. Each takes its flags as keywords.
    questions: Mapping[str, Callable[Concatenate[Inquiry[RecordT], ...], Answer]]
    # The questions that the engine "enumerate" answers too.
    enumerable: Collection[str] = ()
    # The verdict on a record that the referee left undecided.
    settle: Callable[[RecordT, Deadline, Trace | None], Settlement] | None = None
    # Raises `Unreadable` if the record does not give the facts that a question or command needs.
    require_facts: Callable[[str, RecordT], None] = lambda question, record: None
    # Whether such a record is legal, where that is quicker to tell than its verdict.
    is_possible: Callable[[RecordT, Deadline], bool] | None = None
    # The smallest sets of slips among `slip_words` that may explain an impossible record.
    slips: Callable[[RecordT, Deadline], Iterable[Sequence[Slip]]] | None = None
    slip_words: Collection[str] = ()
    # What may stand for a move that a record leaves out.
    next_moves: NextMoves | None = None
    # How many moves may be replayed to try slips of other kinds: about half a second's worth.
    slip_effort: int = 40_000
    # Notes for the ruling on a legal game.
    remarks: Callable[[RecordT, Deadline], Iterable[str]] | None = None
    reviewer: type[Reviewer[RecordT]] | None = None
    # A position that names no kind of puzzle is posed as the first.
    puzzles: Sequence[type[PuzzleKind[RecordT]]] = ()
