"""What a review says of a game, and what each game supplies for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from math import hypot
from typing import Generic, Literal

from msgspec import Struct

from referee.game import RecordT
from referee.record import Superpower
from referee.verdict import Verdict
from solver.deadline import Deadline
from solver.engine.best_move import NEGLIGIBLE, OFTEN, AdvisedMove, Budget, Candidate
from solver.inquiry import Answer, Unfinished

FindingKind = Literal[
    "missed-win", "missed-defence", "gamble", "lost-by-defcon", "no-way-out", "held-scoring-card"
]
Judgement = Literal["blunder", "mistake", "inaccuracy"]

# The chance that must be lost for each word. The worst comes first.
JUDGEMENTS: dict[Judgement, float] = {"blunder": 0.20, "mistake": 0.10, "inaccuracy": 0.05}
MOST_TURNING_POINTS = 5
RESIGNING = Candidate.proof({"do": "resign"}, "Resign", wins=False)


class Finding(Struct):
    """A proved error at `move` or just before, such as a sure win that was passed over."""

    move: int
    by: str
    kind: FindingKind
    text: str


class Grade(Struct, frozen=True):
    """One decision, of which a move may hold several. `winning_chance` is that of the `best`."""

    move: int
    by: str
    best: AdvisedMove
    winning_chance: float
    loss: float
    judgement: Judgement | None
    played: Candidate
    advised: Candidate

    @classmethod
    def of(cls, move: int, by: str, advised: Candidate, played: Candidate) -> "Grade":
        """A gap within the sampling error is no loss, and nor is what good play often does."""
        gap = advised.winning_chance - played.winning_chance
        is_measured = gap > max(hypot(advised.margin, played.margin), NEGLIGIBLE)
        loss = round(gap, 3) if is_measured and played.share < OFTEN else 0.0
        # By whole points, as the loss is shown.
        words = (word for word, least in JUDGEMENTS.items() if round(loss, 2) >= least)
        judgement = next(words, None)
        return cls(move, by, advised.move, advised.winning_chance, loss, judgement, played, advised)


class Ungraded(Struct, frozen=True):
    """A decision that the record says too little about, or that takes too long a search."""

    move: int
    by: str
    reason: str


class Review(Answer):
    """The answer of `brink review`. Every list is in the order of play.

    `sides` are those that were searched for findings from start to end.
    """

    sides: list[str] = []
    findings: list[Finding] = []
    grades: list[Grade] = []
    turning_points: list[Grade] = []
    ungraded: list[Ungraded] = []


class UnfinishedReview(Unfinished):
    """A time-out, with the review as far as it got."""

    answer: Review


class DecisionToGrade(Struct, frozen=True):
    """A decision. `compare` gives the best option and the one taken, or raises `Unreadable`."""

    move: int
    by: Superpower
    compare: Callable[[Budget, Deadline], tuple[Candidate, Candidate]]


class Reviewer(ABC, Generic[RecordT]):
    """One game's part in the review of a legal record.

    What it says of a side never rests on the other's secrets.
    """

    # What a record must give for a side to be reviewed, in the game's words, as in "its hand".
    secrets = ""
    # The search for each decision, unless the user gives another. 0 in a game without an engine.
    effort = 0
    least_effort_to_grade = 1
    # The note that goes with the engine's figures.
    estimates = (
        "A chance is the engine's estimate, unless it is called proved. It takes some worlds to be "
        "likelier than others, so it can differ from a count of them."
    )
    # Whether a record that turns illegal or unreadable is reviewed up to there.
    reviews_a_part = False

    def __init__(self, record: RecordT, verdict: Verdict, deadline: Deadline) -> None:
        self.record, self.verdict, self.deadline = record, verdict, deadline

    @staticmethod
    def has_secrets(record: RecordT, side: Superpower, deadline: Deadline) -> bool:
        return True

    @staticmethod
    def whole_plays(record: RecordT) -> int:
        """The number of moves, without those of a play that the record breaks off in."""
        return len(record.moves)

    @staticmethod
    def warm_up() -> None:
        """Load the engine, and compile it if need be."""

    @abstractmethod
    def overview(self, sides: list[Superpower]) -> Review:
        """All that takes no search: the notes, and any fields that the game adds to a review."""

    @abstractmethod
    def findings(self, side: Superpower) -> Iterable[Finding | Ungraded]:
        """The errors that can be proved, and the moves at which the search for one gave up."""

    def decisions(self, side: Superpower) -> Iterable[DecisionToGrade]:
        return ()

    def add_estimates(self, review: Review, budget: Budget) -> None:
        """Fill in what the engine says of the game as a whole."""

    @staticmethod
    def turning_points(grades: list[Grade]) -> list[Grade]:
        grave = [
            it for it in grades if it.judgement in ("blunder", "mistake") and _lasted(it, grades)
        ]
        gravest = sorted(grave, key=lambda grade: -grade.loss)[:MOST_TURNING_POINTS]
        return [grade for grade in grave if grade in gravest]


def _lasted(grade: Grade, grades: list[Grade]) -> bool:
    """A game does not turn on a chance that is there again at the side's next move."""
    later = next((each for each in grades if each.by == grade.by and each.move > grade.move), None)
    return later is None or later.winning_chance < grade.winning_chance - grade.loss / 2
