"""Racing some plans in the same sampled worlds, where each side sees only its own hand."""

from collections.abc import Sequence

import numpy as np

from referee.record import Superpower
from solver.engine.race import Indexes, Numbers, Race
from solver.twilight_struggle.engine.plans import Plan
from solver.twilight_struggle.engine.playouts import Playout, clock, play_out
from solver.twilight_struggle.engine.worlds import World, Worlds

# Two for each face of the first die.
WORLDS_A_HEAT = 12
# The action rounds that are played out, of both sides, before the network judges the game.
ROUNDS_AHEAD = 4
# Before any search, a plan is taken to trail the favourite by so much, and by more if it is less
# liked. With the errors below, it takes a lead of some two standard errors to overturn that.
_TRAILS_BY, _PER_LOG_LIKING = 0.012, 0.004
_PRIOR_ERROR, _MISJUDGEMENT, _REACH = 0.015, 0.015, 0.05


def race_of(
    plans: Sequence[Plan], worlds: Worlds, side: Superpower, unbiased: int | None = None
) -> Race:
    """The first plan is the favourite. Nothing is held against the one that is `unbiased`."""
    priors = _PER_LOG_LIKING * np.log([plan.liking for plan in plans]) - _TRAILS_BY
    priors[[0, unbiased or 0]] = 0

    def heat(running: Indexes) -> Numbers:
        return results([plans[at] for at in running], worlds.deal_for(side, WORLDS_A_HEAT), side)

    return Race(priors, _PRIOR_ERROR, heat, _MISJUDGEMENT, _REACH)


def race_as_it_stands(worlds: Worlds, side: Superpower) -> Race:
    """Of one option, which is to play on by the policy, whoever is to move."""
    return Race(np.zeros(1), 1, lambda _: results([Plan(())], worlds.deal(WORLDS_A_HEAT), side))


def results(plans: Sequence[Plan], worlds: Sequence[World], side: Superpower) -> Numbers:
    """The side's winning chance, with a row for each world and a column for each plan."""
    playouts = []
    for world, luck in worlds:
        for plan in plans:
            play, until = plan.begin_in(world), clock(world.table) + ROUNDS_AHEAD
            playouts.append(Playout(play, luck.for_game(play.table), side, until))
    return play_out(playouts).reshape(len(worlds), len(plans))
