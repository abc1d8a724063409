"""The best move with its reasons, how another move compares with it, and who is ahead."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle

import numpy as np
from msgspec.structs import replace

from referee.deterrence.components import CITIES, STAND_IN_FIRST_PIECES, WEAPONS, Piece
from referee.deterrence.play import DeterrenceAction, Place
from referee.deterrence.record import DeterrenceRecord, Setup
from solver.deadline import Deadline
from solver.deterrence.engine import weights
from solver.deterrence.engine.afterstate import SampledAfterstate
from solver.deterrence.engine.ranking import RatedAction, is_like, rank
from solver.deterrence.engine.reasons import Reasons
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.search import Rollouts
from solver.deterrence.engine.weights import Policy
from solver.deterrence.model.view import View
from solver.engine.best_move import AheadAnswer, Budget, Candidate, Meter, MoveAnswer
from solver.engine.race import Race

WEIGHTING = "An estimated chance weights each world by the draws, and by players' usual habits."


def best_move(
    view: View, budget: Budget, drew: Sequence[Piece] = (), redrew: Sequence[Piece] = ()
) -> MoveAnswer:
    """The view must be of a legal record, and not yet have been asked anything."""
    policy, meter = warm_up(), Meter(budget, view.deadline)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    ranked = rank(now, meter, budget.seed)
    # A proof needs no secrecy, and each placement is listed without it too.
    ranked = [it for it in ranked if it.outcome is None or not _spends_a_token(it.action)]
    notes = view.notes + ([] if ranked[0].outcome is not None else [WEIGHTING])
    return MoveAnswer.of(view.side, list(map(_candidate, ranked)), Reasons(now, ranked), notes)


def compare(
    view: View,
    played: DeterrenceAction,
    budget: Budget,
    drew: Sequence[Piece] = (),
    redrew: Sequence[Piece] = (),
) -> tuple[Candidate, Candidate]:
    """The best move, and a legal one rated in the same worlds, with the share of all its like."""
    policy, meter = warm_up(), Meter(budget)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    ranked = rank(now, meter, budget.seed, kept=played)
    (as_played,) = (option for option in ranked if option.action == played)
    share = sum(option.share for option in ranked if is_like(option.action, played))
    return _candidate(ranked[0]), _candidate(replace(as_played, share=share))


def while_waiting(view: View, budget: Budget) -> AheadAnswer:
    """The side's chance when it is the opponent's turn."""
    policy, meter = warm_up(), Meter(budget, view.deadline)
    root = SearchRoot(view, (), (), policy, budget.seed, mover=view.opponent)
    root.require_a_build(view.opponent)
    race = Race(np.zeros(1), 1, Rollouts(root, [None], budget.seed).heat)
    race.run_by_elimination(meter, 1)
    (chance,), (margin,) = race.estimates(root.sample.effective_size)
    return AheadAnswer.estimate(view.side, chance, margin, [*view.notes, WEIGHTING])


@cache
def warm_up() -> Policy:
    """The shipped policy, with its code compiled or loaded by a first small search."""
    policy = weights.load()
    seconds = zip(CITIES, cycle(sorted(WEAPONS)))
    setup: Setup = {city: (STAND_IN_FIRST_PIECES[city], second) for city, second in seconds}
    view = View(DeterrenceRecord(setup=setup), "ussr", Deadline(float("inf")))
    now = SampledAfterstate(SearchRoot(view, (), (), policy, seed=0))
    rank(now, Meter(Budget(effort=1)), seed=0)
    now.danger()
    now.chances_with("usa", "missile")
    return policy


def _spends_a_token(action: DeterrenceAction) -> bool:
    return isinstance(action, Place) and action.counter_espionage


def _candidate(option: RatedAction) -> Candidate:
    return Candidate.of(option.action, option.outcome, option.chance, option.margin, option.share)
