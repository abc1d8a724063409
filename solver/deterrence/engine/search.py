"""Racing the options: all meet the same worlds and draws, and those that fall behind drop out."""

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

import numpy as np

from referee.deterrence.actions import DeterrenceAction
from solver.deterrence.engine.kernel.game import Option
from solver.deterrence.engine.kernel.layout import Flags, blank
from solver.deterrence.engine.kernel.policy import LAST_FOR_WAR
from solver.deterrence.engine.kernel.rollouts import roll_out
from solver.deterrence.engine.kernel.table import LUCK_MODULUS
from solver.deterrence.engine.turn import Turn
from solver.deterrence.engine.worlds import WORLDS
from solver.engine.best_move import Meter
from solver.engine.race import Tally

# Constructions played out before the network is asked.
HORIZON = 2
# By how much the network's first impression tends to miss the gap between two options.
IMPRESSION_ERROR = 0.02
_HEAT = 32
# An option drops out when it trails by so many standard errors.
_HOPELESS = 2.5
# With the choice made, so many worlds are enough to tell the winning chance.
_WORLDS_FOR_A_CHANCE = 1024
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.93


class Estimate(NamedTuple):
    chance: float
    margin: float


def race(
    turn: Turn,
    impressions: Mapping[DeterrenceAction, float],
    meter: Meter,
    seed: int,
    *,
    kept: DeterrenceAction | None,
    is_brief: bool,
) -> dict[DeterrenceAction, Estimate]:
    """`kept` never drops out. If the race `is_brief`, it has a single heat."""
    options: Any = blank(Option, len(impressions))
    for at, action in enumerate(impressions):
        options[at] = turn.option(action)
    # Where the game is played out to its end, the network's opinion counts for nothing.
    error = inf if turn.view.table.constructions >= LAST_FOR_WAR else IMPRESSION_ERROR
    tally = Tally(np.array(list(impressions.values())), error)
    rng, is_kept = np.random.default_rng(seed), np.array([it == kept for it in impressions])
    is_running = np.ones(len(options), bool)
    while True:
        start = tally.worlds % WORLDS
        worlds = turn.sample.worlds[start : start + _HEAT]
        worlds.fate = rng.integers(1, LUCK_MODULUS, _HEAT)
        is_running[tally.favourite] = True
        running = np.flatnonzero(is_running)
        results = np.zeros((_HEAT, len(running)), np.float32)
        roll_out(turn.games, worlds, options[running], turn.player, HORIZON, results)
        meter.spend(results.size)
        tally.add(running, results)
        is_running = _may_be_the_best(tally) | is_kept
        is_settled = is_running.sum() == 1 and tally.worlds >= _WORLDS_FOR_A_CHANCE
        if is_brief or is_settled or meter.share_spent() >= _SHARE_TO_SEARCH:
            break
    chances, margins = tally.estimates(turn.sample.worth)
    return dict(zip(impressions, map(Estimate, chances.tolist(), margins.tolist()), strict=True))


def _may_be_the_best(tally: Tally) -> Flags:
    gaps, errors = tally.gaps()
    leader = gaps.argmax()
    is_close: Flags = gaps[leader] - gaps <= _HOPELESS * np.hypot(errors, errors[leader])
    return is_close
