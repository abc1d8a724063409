"""The answers to `move` and `ahead`, and the budget of their search."""

from collections.abc import Iterable
from math import hypot, isfinite
from time import monotonic
from typing import Any, Self

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from referee.errors import Unreadable, UsageError
from referee.words import capitalised
from solver.deadline import Deadline, OutOfTime
from solver.inquiry import Answer

DEFAULT_THINK = 1.0
# Only a proof may claim 0 or 1.
LEAST_ESTIMATE, MOST_ESTIMATE = 0.001, 0.999
# A smaller gap in winning chance is no ground for a choice, however well it is measured.
NEGLIGIBLE = 0.01
# An option with this share is part of good play.
OFTEN = 0.1

# A move in the record's words, without `by`: {"do": "build", "placed": "range", "city": "moscow"}.
AdvisedMove = dict[str, Any]


def as_advised(action: object) -> AdvisedMove:
    return {key: value for key, value in to_builtins(action).items() if key != "by"}


class Budget(Struct, frozen=True):
    """How long to search: `think` seconds, or an `effort` that repeats exactly with its `seed`."""

    think: float | None = None
    effort: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.think is not None and self.effort is not None:
            raise UsageError("give a time or an effort, not both", ": --think or --effort")
        if self.think is not None and not (isfinite(self.think) and self.think > 0):
            raise Unreadable(f"--think takes a number of seconds above 0, not {self.think:g}")
        if self.effort is not None and self.effort < 1:
            raise Unreadable(f"--effort takes a whole number from 1 up, not {self.effort}")
        if self.seed < 0:
            raise Unreadable(f"--seed takes a whole number from 0 up, not {self.seed}")

    @property
    def seconds(self) -> float:
        return self.think or DEFAULT_THINK


class Meter:
    """A budget that is being spent. Its clock starts when it is made, so compile first."""

    # A user waits by the clock on the wall. A benchmark puts processor time in its place.
    clock = staticmethod(monotonic)

    def __init__(self, budget: Budget, deadline: Deadline | None = None) -> None:
        """The time limit is for the proofs, so only the cancelling of `deadline` stops it."""
        self._budget, self._deadline = budget, deadline
        self._started = self.clock()
        self._effort = 0

    def spend(self, effort: int) -> None:
        self._effort += effort

    def share_spent(self) -> float:
        """From 0, and 1 or more once the search must stop."""
        if self._deadline and self._deadline.is_cancelled:
            raise OutOfTime
        if self._budget.effort is not None:
            return self._effort / self._budget.effort
        return (self.clock() - self._started) / self._budget.seconds


class Candidate(Struct, frozen=True):
    """One option. `text` is an order, such as "Place the range in Moscow".

    `margin` is the sampling error of `winning_chance`, either way, at 95% confidence. `share` is
    how often the engine, as an opponent, would choose it.
    """

    move: AdvisedMove
    text: str
    winning_chance: float
    margin: float
    proved: bool
    share: float = 0.0

    @classmethod
    def proof(cls, move: AdvisedMove, text: str, *, wins: bool) -> "Candidate":
        return cls(move, text, float(wins), margin=0.0, proved=True)

    @classmethod
    def estimate(cls, move: AdvisedMove, text: str, chance: float, margin: float) -> "Candidate":
        """The figures may be numpy's, which JSON does not take."""
        chance = min(max(float(chance), LEAST_ESTIMATE), MOST_ESTIMATE)
        return cls(move, text, round(chance, 3), round(float(margin), 3), proved=False)

    @classmethod
    def of(
        cls,
        action: object,
        outcome: bool | None,
        chance: float = 0,
        margin: float = 0,
        share: float = 0,
    ) -> "Candidate":
        """A game's action, with its `outcome` if that is proved, and else its estimate."""
        move, text = as_advised(action), capitalised(str(action))
        if outcome is None:
            rated = cls.estimate(move, text, chance, margin)
        else:
            rated = cls.proof(move, text, wins=outcome)
        return replace(rated, share=round(float(share), 3))

    def is_near(self, other: "Candidate") -> bool:
        """Whether the search cannot tell the two apart. A proof is near only its like."""
        gap = abs(self.winning_chance - other.winning_chance)
        if self.proved or other.proved:
            return gap == 0
        return gap <= max(NEGLIGIBLE, hypot(self.margin, other.margin))


class MoveAnswer(Answer):
    """The answer of `move`. `candidates` come best first; the `near_equal` are about as good."""

    side: str
    move: AdvisedMove
    winning_chance: float
    proved: bool
    reasons: list[str]
    near_equal: list[AdvisedMove]
    candidates: list[Candidate]

    @classmethod
    def of(
        cls, side: str, ranked: list[Candidate], reasons: Iterable[str], notes: Iterable[str] = ()
    ) -> "MoveAnswer":
        """If no option has a share, the best has it all."""
        best, *others = ranked
        if not any(option.share for option in ranked):
            ranked = [replace(best, share=1.0), *others]
        return cls(
            side=side,
            move=best.move,
            winning_chance=best.winning_chance,
            proved=best.proved,
            reasons=list(reasons),
            near_equal=[other.move for other in others if best.is_near(other)],
            candidates=ranked,
            notes=list(notes),
        )


class AheadAnswer(Answer):
    """The answer of `ahead`: the asking side's winning chance, whoever is to move."""

    side: str
    winning_chance: float
    margin: float
    proved: bool

    @classmethod
    def estimate(cls, side: str, chance: float, margin: float, notes: Iterable[str]) -> Self:
        rated = Candidate.estimate({}, "", chance, margin)
        return cls(side, rated.winning_chance, rated.margin, proved=False, notes=list(notes))

    @classmethod
    def proof(cls, side: str, *, wins: bool, notes: Iterable[str] = ()) -> Self:
        return cls(side, float(wins), margin=0.0, proved=True, notes=list(notes))

    @classmethod
    def after(cls, advice: MoveAnswer) -> Self:
        """A side that is to move has the chance of its best option."""
        best = advice.candidates[0]
        return cls(advice.side, best.winning_chance, best.margin, best.proved, notes=advice.notes)
