"""What a review says of a game, and what each game supplies for it."""

from collections.abc import Callable, Iterable
from math import hypot
from typing import Generic, Literal

from msgspec import Struct

from referee.game import RecordT
from referee.record import Superpower
from solver.deadline import Deadline
from solver.engine.best_move import NEGLIGIBLE, Advised, Budget, Candidate
from solver.inquiry import Answer

Kind = Literal[
    "missed-win", "gamble", "lost-by-defcon", "no-way-out", "held-scoring-card", "military-ops"
]
Judgement = Literal["blunder", "mistake", "inaccuracy"]

# The chance that must be lost, beyond the sampling error, for each word. The worst comes first.
JUDGEMENTS: dict[Judgement, float] = {"blunder": 0.20, "mistake": 0.10, "inaccuracy": 0.05}
RESIGNING = Candidate.proof({"do": "resign"}, "Resign", wins=False)


class Finding(Struct):
    """A sure win that was passed over at `move` or just before, or a move that risked the game."""

    move: int
    by: str
    kind: Kind
    text: str


class Grade(Struct, frozen=True):
    """One decision, of which a move may hold several. `winning_chance` is that of the `best`."""

    move: int
    by: str
    best: Advised
    winning_chance: float
    loss: float
    judgement: Judgement | None
    played: Candidate
    advised: Candidate

    @classmethod
    def of(cls, move: int, by: str, advised: Candidate, played: Candidate) -> "Grade":
        """A gap within the sampling error is no loss."""
        gap = advised.winning_chance - played.winning_chance
        margin = hypot(advised.margin, played.margin)
        loss = round(gap, 3) if gap > max(margin, NEGLIGIBLE) else 0.0
        judgement = next(
            (word for word, least in JUDGEMENTS.items() if gap - margin >= least), None
        )
        return cls(move, by, advised.move, advised.winning_chance, loss, judgement, played, advised)


class Ungraded(Struct, frozen=True):
    move: int
    by: str
    reason: str


class Review(Answer):
    """`sides` are those whose knowledge the record holds. Every list is in the order of play."""

    sides: list[str]
    findings: list[Finding] = []
    grades: list[Grade] = []
    turning_points: list[Grade] = []
    ungraded: list[Ungraded] = []


class Weighing(Struct, frozen=True):
    """A decision to grade. `compare` gives the best option and the one taken, or `Unreadable`."""

    move: int
    by: Superpower
    compare: Callable[[Budget, Deadline], tuple[Candidate, Candidate]]


class Reviewer(Struct, Generic[RecordT], frozen=True, kw_only=True):
    """One game's part in a review. What it says of a side never rests on the other's secrets."""

    # A side's secrets in the game's words, as in "its hand", and whether a record gives them.
    secrets: str
    has_secrets: Callable[[RecordT, Superpower, Deadline], bool]
    findings: Callable[[RecordT, Superpower, Deadline], Iterable[Finding]]
    weighings: Callable[[RecordT, Superpower], Iterable[Weighing]]
    # What the reader should know about the review of these sides.
    notes: Callable[[RecordT, list[Superpower]], Iterable[str]]
    # Loads the engine, and compiles it if need be.
    warm_up: Callable[[], object]
    # The search for each decision, unless the user gives another.
    effort: int
