"""The engine's two services: the best move, and how another move compares with it."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import msgspec
import numpy as np

from referee.deterrence.actions import DeterrenceAction, Place
from referee.deterrence.components import CITIES, STAND_IN_FIRST_PIECES, WEAPONS, Piece
from referee.deterrence.record import DeterrenceRecord, Setup
from solver.deadline import Deadline
from solver.deterrence.engine.kernel.policy import Policy
from solver.deterrence.engine.ranking import RatedAction, rank
from solver.deterrence.engine.reasons import reasons
from solver.deterrence.engine.root import SearchRoot
from solver.deterrence.engine.sampled import SampledAfterstate
from solver.deterrence.model.view import View
from solver.engine.best_move import Budget, Candidate, Meter, MoveAnswer
from solver.engine.network import with_weights

# `scripts/train/deterrence` makes the file.
WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTING = "An estimated chance weights each world by the draws, and by a good player's habits."


def best_move(
    view: View, budget: Budget, drew: Sequence[Piece] = (), redrew: Sequence[Piece] = ()
) -> MoveAnswer:
    """The view must be of a legal record, and not yet have been asked anything."""
    policy, meter = warm_up(), Meter(budget, view.deadline)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    ranked = rank(now, now.root.actions, meter, budget.seed)
    for option in ranked:
        if option.outcome and isinstance(place := option.action, Place):
            option.action = Place(place.placed, place.city)  # A sure win needs no secrecy.
    notes = view.notes + ([] if ranked[0].outcome is not None else [WEIGHTING])
    return MoveAnswer.of(view.side, list(map(_candidate, ranked)), reasons(now, ranked), notes)


def compare(
    view: View,
    played: DeterrenceAction,
    budget: Budget,
    drew: Sequence[Piece] = (),
    redrew: Sequence[Piece] = (),
) -> tuple[Candidate, Candidate]:
    """The best move, and a legal one rated in the same worlds."""
    policy, meter = warm_up(), Meter(budget)
    now = SampledAfterstate(SearchRoot(view, drew, redrew, policy, budget.seed))
    actions = list(dict.fromkeys([played, *now.root.actions]))
    ranked = rank(now, actions, meter, budget.seed, kept=played)
    (as_played,) = (option for option in ranked if option.action == played)
    return _candidate(ranked[0]), _candidate(as_played)


@cache
def warm_up() -> Policy:
    """The shipped policy, with its code compiled or loaded by a first small search."""
    with np.load(WEIGHTS) as weights:
        policy = with_weights(Policy, weights)
    seconds = zip(CITIES, cycle(sorted(WEAPONS)))
    setup: Setup = {city: (STAND_IN_FIRST_PIECES[city], second) for city, second in seconds}
    view = View(DeterrenceRecord(setup=setup), "ussr", Deadline(float("inf")))
    now = SampledAfterstate(SearchRoot(view, (), (), policy, seed=0))
    rank(now, now.root.actions[:1], Meter(Budget(effort=1)), seed=0)
    return policy


def _candidate(option: RatedAction) -> Candidate:
    move, text = msgspec.to_builtins(option.action), str(option.action)
    text = text[0].upper() + text[1:]
    if option.outcome is not None:
        return Candidate.proof(move, text, wins=option.outcome)
    return Candidate.estimate(move, text, option.chance, option.margin)
