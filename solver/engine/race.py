"""Estimating options' chances: a race in the same sampled worlds, and a correction of its bias."""

from collections.abc import Callable, Collection
from heapq import nlargest
from math import exp, inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.engine.best_move import Meter

Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]
# Plays these options on in some fresh worlds. The results have a row for each world.
Heat = Callable[[Indexes], NDArray[np.floating]]

# However alike two options have been so far, the next world may part them by about so much.
_SURPRISE = 0.3
# What an option that has not run counts as, so that nothing is divided by zero.
_NO_RUNS = 1e-3
# In standard errors: how far an option may trail before it drops out, and its upper bound.
_BEATEN, _UPPER_BOUND = 2.5, 2.0
# With the choice made, so many worlds are enough to tell the winning chance.
_WORLDS_FOR_A_CHANCE = 1024


class Race:
    """The results of some options. Each is measured by its gap to the favourite, which always runs.

    `priors` are the winning chances before any search, and the highest is the favourite's.
    `prior_errors` is by how much they tend to miss a gap, and `misjudgement` by how much the search
    does, however long it runs. A prior counts for little once the results are out of its `reach`.
    """

    def __init__(
        self,
        priors: Numbers,
        prior_errors: Numbers | float,
        heat: Heat,
        misjudgement: float = 0,
        reach: float = inf,
    ) -> None:
        self._misjudgement, self._reach = misjudgement, reach
        self._favourite, self._heat = int(priors.argmax()), heat
        self._priors, self._prior_errors = priors - priors.max(), prior_errors
        self._runs, self._gaps, self._squared_gaps = np.zeros((3, len(priors)))
        self._favourites_results: list[float] = []

    def run_by_elimination(self, meter: Meter, share: float, kept: Collection[int] = ()) -> None:
        """All run until they fall behind, or that `share` is spent. The `kept` never drop out."""
        running = np.arange(len(self._priors))
        while True:
            self._run(np.array(sorted({*running, self._favourite})), meter)
            gaps, errors = self._estimated_gaps()
            leader = gaps.argmax()
            stays = gaps[leader] - gaps <= _BEATEN * np.hypot(errors, errors[leader])
            stays[list(kept)] = True
            running = np.flatnonzero(stays)
            is_settled = len(running) == 1 and self._worlds >= _WORLDS_FOR_A_CHANCE
            if is_settled or meter.share_spent() >= share:
                return

    def run_by_upper_bound(
        self, meter: Meter, share: float, runners: int, kept: Collection[int] = ()
    ) -> None:
        """For many options: each heat is for those few that may turn out the best.

        The most promising of the `kept` is always among them.
        """
        while not self._worlds or meter.share_spent() < share:
            gaps, errors = self._estimated_gaps()
            bounds = gaps + _UPPER_BOUND * errors
            bounds[self._favourite] = inf
            bounds[nlargest(1, kept, key=bounds.item)] = inf
            self._run(np.argsort(-bounds, kind="stable")[:runners], meter)

    def run_while_in_doubt(self, meter: Meter, option: int, least_gap: float) -> None:
        """All run for as long as that option may trail the best by so much."""
        while not self._worlds or meter.share_spent() < 1:
            self._run(np.arange(len(self._priors)), meter)
            gaps, errors = self._estimated_gaps()
            if (gaps + errors).max() - gaps[option] + errors[option] < least_gap:
                return

    def margins_of_the_gaps(self) -> Numbers:
        """For comparing the options. The error that they all share is left out."""
        return 2 * self._estimated_gaps()[1]

    def estimates(self, distinct_worlds: float = inf) -> tuple[Numbers, Numbers]:
        """Each option's winning chance, and its margin."""
        gaps, errors = self._estimated_gaps()
        level_error = np.std(self._favourites_results) / sqrt(min(self._worlds, distinct_worlds))
        return np.mean(self._favourites_results) + gaps, 2 * np.hypot(errors, level_error)

    @property
    def _worlds(self) -> int:
        return len(self._favourites_results)

    def _run(self, running: Indexes, meter: Meter) -> None:
        results = self._heat(running)
        meter.spend(results.size)
        favourites = results[:, running == self._favourite]
        self._favourites_results += favourites.ravel().tolist()
        self._runs[running] += len(results)
        self._gaps[running] += (results - favourites).sum(axis=0)
        self._squared_gaps[running] += np.square(results - favourites).sum(axis=0)

    def _estimated_gaps(self) -> tuple[Numbers, Numbers]:
        """With their standard errors. The prior counts until the worlds outweigh it."""
        runs = np.maximum(self._runs, _NO_RUNS)
        means = self._gaps / runs
        variances = (self._squared_gaps - self._gaps * means + _SURPRISE**2) / runs**2
        variances[self._favourite] = 0
        doubts, surprises = variances + self._misjudgement**2, self._priors - means
        trust = doubts / (doubts + self._prior_errors**2)
        trust *= np.exp(-(surprises**2) / (self._reach**2 + 9 * variances))
        return means + trust * surprises, np.sqrt((1 - trust) * variances)


class Calibration(NamedTuple):
    """Platt scaling: the log-odds are multiplied by `slope`, and `bias` is added. Order is kept."""

    slope: float
    bias: float

    def corrected(self, chance: float, margin: float) -> tuple[float, float]:
        least, most = self._scaled(chance - margin), self._scaled(chance + margin)
        return self._scaled(chance), (most - least) / 2

    def _scaled(self, chance: float) -> float:
        chance = min(max(chance, 0), 1)
        wins: float = exp(self.bias) * chance**self.slope
        losses: float = (1 - chance) ** self.slope
        return wins / (wins + losses)
