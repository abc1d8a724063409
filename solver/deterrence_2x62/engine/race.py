"""Racing the plans: all meet the same worlds, and the effort goes to those that may be the best."""

from collections.abc import Callable

import numpy as np

from solver.engine.best_move import Meter
from solver.engine.race import Numbers, Tally

# The results of some plans, by their numbers, in fresh worlds: a row for each world.
Heat = Callable[[np.ndarray], np.ndarray]

# By how much the network tends to misjudge the gap between two plans, in an even game.
IMPRESSION_ERROR = 0.05
_RUNNERS = 5
# A plan's hope is its estimate and so many standard errors.
_HOPE = 2.0
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.9


def race(impressions: Numbers, heat: Heat, meter: Meter) -> tuple[Numbers, Numbers]:
    """Each plan's winning chance, and its margin."""
    # The network is surer of a game that is nearly decided.
    doubt = 4 * impressions * (1 - impressions)
    doubt = np.maximum(doubt, doubt[impressions.argmax()])
    tally = Tally(impressions, IMPRESSION_ERROR * np.sqrt(doubt + 0.01))
    while not tally.worlds or meter.share_spent() < _SHARE_TO_SEARCH:
        gaps, errors = tally.gaps()
        hopes = gaps + _HOPE * errors
        hopes[tally.favourite] = np.inf
        running = np.argsort(-hopes, kind="stable")[:_RUNNERS]
        results = heat(running)
        meter.spend(results.size)
        tally.add(running, results)
    return tally.estimates()
