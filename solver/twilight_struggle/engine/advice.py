"""From a side's standpoint to its best move or its chance: proofs first, and then the search."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from referee.record import OPPONENT
from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Setup, TwilightRecord
from referee.twilight_struggle.steps import Step
from solver.deadline import Deadline
from solver.engine.best_move import (
    AheadAnswer,
    Budget,
    Candidate,
    Meter,
    MoveAnswer,
)
from solver.twilight_struggle.engine import reasons
from solver.twilight_struggle.engine.plans import Plan, Planner
from solver.twilight_struggle.engine.playouts import judge
from solver.twilight_struggle.engine.proofs import sure_win, survivable
from solver.twilight_struggle.engine.search import race_as_it_stands, race_of
from solver.twilight_struggle.engine.worlds import Worlds
from solver.twilight_struggle.lines import PlannedMove
from solver.twilight_struggle.standpoint import Standpoint

MOST_PLANS = 6
# With nothing to choose, this share of the budget is enough to tell the winning chance.
_SHARE_FOR_A_CHANCE = 0.25
OPINION = "This is the engine's opinion, not a proof. It has not been measured against people."


@cache
def warm_up() -> None:
    """Load the network, and its code."""
    start = Standpoint(Branch(GAME, TwilightRecord(setup=Setup())), "ussr")
    [(play, _)] = Worlds.of(start, seed=0).deal(1)
    judge([play], [play.legal()])


def advise(
    standpoint: Standpoint, budget: Budget, deadline: Deadline, begun: Sequence[Step] = ()
) -> MoveAnswer:
    meter, (view, side, *_) = Meter(budget, deadline), standpoint
    ask, notes = view.table.ask, [*standpoint.notes()]
    if not begun and (win := sure_win(view, side, standpoint.sure_cards, deadline)) and win.line:
        winning = PlannedMove.winning(ask, win.line)
        return MoveAnswer.of(side, [winning], reasons.for_a_win(win), notes)

    worlds = Worlds.of(standpoint, budget.seed, begun)
    plans = plans_for(standpoint, worlds, MOST_PLANS, deadline)
    race = race_of(plans, worlds, side)
    race.run_by_elimination(meter, 1 if plans[1:] else _SHARE_FOR_A_CHANCE)
    chances, margins = race.estimates()
    order = np.argsort(-chances, kind="stable").tolist()
    ranked = [PlannedMove.rated(ask, plans[at].moves, chances[at], margins[at]) for at in order]
    why = [*reasons.for_a_choice(ranked), *reasons.for_a_plan(plans[order[0]], standpoint, worlds)]
    # A move is listed once, with its best plan.
    moves = [it.move for it in ranked]
    firsts: list[Candidate] = [it for at, it in enumerate(ranked) if it.move not in moves[:at]]
    return MoveAnswer.of(side, firsts, why, [*notes, OPINION])


def plans_for(
    standpoint: Standpoint, worlds: Worlds, number: int, deadline: Deadline
) -> Sequence[Plan]:
    """The likeliest that get through the turn, if any does."""
    [(world, _)] = worlds.deal_for(standpoint.side, 1)
    planner = Planner(world, standpoint.sure_cards)
    return survivable(planner.likeliest(number), planner, worlds, standpoint.side, deadline)


def as_it_stands(standpoint: Standpoint, budget: Budget, deadline: Deadline) -> AheadAnswer:
    meter, (view, side, *_) = Meter(budget, deadline), standpoint
    held, notes = standpoint.sure_cards, [*standpoint.notes()]
    if view.table.phasing == side and sure_win(view, side, held, deadline):
        return AheadAnswer.proof(side, wins=True, notes=notes)
    if view.table.phasing != side and sure_win(view, OPPONENT[side], (), deadline):
        return AheadAnswer.proof(side, wins=False, notes=notes)
    race = race_as_it_stands(Worlds.of(standpoint, budget.seed), side)
    race.run_by_elimination(meter, 1)
    (chance,), (margin,) = race.estimates()
    return AheadAnswer.estimate(side, chance, margin, [*notes, OPINION])
