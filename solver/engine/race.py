"""The score of a race, in which an engine's options all meet the same sampled worlds."""

from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

# However alike two options have been so far, the next world may part them by about so much.
_SURPRISE = 0.3
# What an option that has not run counts as, so that nothing is divided by zero.
_NO_RUNS = 1e-3


class Tally:
    """Each option is measured by its gap to the favourite, the one that looks best at first.

    `errors` is by how much each first impression tends to miss that gap.
    """

    def __init__(self, impressions: Numbers, errors: Numbers | float) -> None:
        self.favourite = int(impressions.argmax())
        self._impressions, self._errors = impressions - impressions.max(), errors
        self._runs, self._gaps, self._squared_gaps = np.zeros((3, len(impressions)))
        self._favourites_results: list[float] = []

    @property
    def worlds(self) -> int:
        return len(self._favourites_results)

    def add(self, running: NDArray[np.intp], results: NDArray[np.floating]) -> None:
        """A row for each world, and a column for each option that ran. The favourite must run."""
        favourites = results[:, running == self.favourite]
        self._favourites_results += favourites.ravel().tolist()
        self._runs[running] += len(results)
        self._gaps[running] += (results - favourites).sum(axis=0)
        self._squared_gaps[running] += np.square(results - favourites).sum(axis=0)

    def gaps(self) -> tuple[Numbers, Numbers]:
        """With their standard errors. The first impression counts until the worlds outweigh it."""
        runs = np.maximum(self._runs, _NO_RUNS)
        means = self._gaps / runs
        variances = (self._squared_gaps - self._gaps * means + _SURPRISE**2) / runs**2
        variances[self.favourite] = 0
        trust = variances / (variances + self._errors**2)
        return means + trust * (self._impressions - means), np.sqrt((1 - trust) * variances)

    def estimates(self, distinct_worlds: float = inf) -> tuple[Numbers, Numbers]:
        """Each option's winning chance, and its margin."""
        gaps, errors = self.gaps()
        level_error = np.std(self._favourites_results) / sqrt(min(self.worlds, distinct_worlds))
        return np.mean(self._favourites_results) + gaps, 2 * np.hypot(errors, level_error)
