"""The engine as a player in a match."""

from collections.abc import Sequence
from math import inf, log
from random import Random
from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from referee import Match
from referee.play import PartialMove
from referee.record import Action, AnyRecord, Superpower, superpower
from solver.deadline import Deadline
from solver.engine.best_move import AdvisedMove, Budget, Candidate, MoveAnswer, as_advised
from solver.inquiry import Inquiry, Refuted
from solver.registry import solver_of

Level = Literal["easy", "medium", "hard"]
# What the engine is called among a record's players.
ENGINE_NAMES = {level: f"brink-{level}" for level in get_args(Level)}


class Seat(Struct, frozen=True):
    """All that the side to act may know. A player is handed this, and never the match."""

    side: Superpower
    view: AnyRecord
    legal: list[Action]
    partial_move: PartialMove

    @classmethod
    def at(cls, match: Match) -> Self:
        side = superpower(str(match.to_act))
        return cls(side, match.view(side), match.legal(), match.play.partial_move())

    def action(self, move: AdvisedMove) -> Action:
        """The legal action that a move of `solve move` stands for."""
        for action in self.legal:
            if as_advised(action) == move:
                return action
        raise Refuted(f"could not confirm that the engine's move is legal: {move}")


class _Skill(Struct, frozen=True):
    """A level's search, and the `noise` in its ratings: a standard deviation, in log-odds."""

    budget: Budget
    noise: float


_SKILLS: dict[Level, _Skill] = {
    "easy": _Skill(Budget(effort=1), noise=0.8),
    "medium": _Skill(Budget(effort=1), noise=0.2),
    "hard": _Skill(Budget(), noise=0),
}


def advise(seat: Seat, budget: Budget) -> MoveAnswer:
    """The answer of `solve move`. The view of a match is legal, so it is not checked again."""
    begun = {name: " ".join(words) for name, words in seat.partial_move.items()}
    inquiry = Inquiry(seat.view, seat.side, "cp-sat", Deadline(inf))
    answer = solver_of(seat.view.game).questions["move"](inquiry, **begun, **asdict(budget))
    assert isinstance(answer, MoveAnswer)
    return answer


def choose(seat: Seat, level: Level, rng: Random) -> AdvisedMove:
    """At every level it takes a proved win, and avoids a proved loss. At its best, it mixes."""
    skill = _SKILLS[level]
    answer = advise(seat, replace(skill.budget, seed=rng.getrandbits(31)))

    def appeal(option: Candidate) -> float:
        chance = option.winning_chance
        if option.proved:
            return inf if chance else -inf
        return log(chance / (1 - chance)) + rng.gauss(0, skill.noise)

    return max(answer.candidates, key=appeal).move if skill.noise else mix(answer, rng)


def next_steps(match: Match, level: Level, rng: Random) -> Sequence[Action]:
    """Those of the move that the engine chooses for the side to act, on that side's view."""
    if len(legal := match.legal()) == 1:
        return legal
    return match.play.steps_to(choose(Seat.at(match), level, rng))


def mix(answer: MoveAnswer, rng: Random) -> AdvisedMove:
    """A move drawn by the candidates' shares."""
    (drawn,) = rng.choices(answer.candidates, [option.share for option in answer.candidates])
    return drawn.move
