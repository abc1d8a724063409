"""Racing the plans: all meet the same worlds, and the effort goes to those that may be the best."""

from collections.abc import Callable

import numpy as np

from solver.best_move import Meter

# The results of some plans, by their numbers, in fresh worlds: a row for each world.
Heat = Callable[[np.ndarray], np.ndarray]

# By how much the network tends to misjudge the gap between two plans, in an even game.
IMPRESSION_ERROR = 0.05
# However alike two plans have been so far, the next world may part them by about so much.
_SURPRISE = 0.3
_RUNNERS = 5
# A plan's hope is its estimate and so many standard errors.
_HOPE = 2.0
# The rest of the time is for the reasons.
_SHARE_TO_SEARCH = 0.9


class Race:
    """Each plan is measured by its gap to the favourite, the one that looks best at first."""

    def __init__(self, impressions: np.ndarray) -> None:
        self._favourite = int(impressions.argmax())
        self._impressions = impressions - impressions.max()
        # The network is surer of a game that is nearly decided.
        doubt = 4 * impressions * (1 - impressions)
        self._error = IMPRESSION_ERROR * np.sqrt(np.maximum(doubt, doubt[self._favourite]) + 0.01)
        self._runs, self._gaps, self._squared_gaps = np.zeros((3, len(impressions)))
        self._results: list[float] = []

    def run(self, heat: Heat, meter: Meter) -> None:
        while not self._results or meter.share_spent() < _SHARE_TO_SEARCH:
            gaps, errors = self._measured_gaps()
            hopes = gaps + _HOPE * errors
            hopes[self._favourite] = np.inf
            running = np.argsort(-hopes, kind="stable")[:_RUNNERS]
            results = heat(running)
            meter.spend(results.size)
            gaps = results - results[:, :1]
            self._results += results[:, 0].tolist()
            self._runs[running] += len(results)
            self._gaps[running] += gaps.sum(axis=0)
            self._squared_gaps[running] += np.square(gaps).sum(axis=0)

    def estimates(self) -> tuple[np.ndarray, np.ndarray]:
        """Each plan's winning chance, and its margin."""
        gaps, errors = self._measured_gaps()
        level_error = np.std(self._results) / np.sqrt(len(self._results))
        return np.mean(self._results) + gaps, 2 * np.hypot(errors, level_error)

    def _measured_gaps(self) -> tuple[np.ndarray, np.ndarray]:
        """With their standard errors. The first impression counts until the worlds outweigh it."""
        runs = np.maximum(self._runs, 1e-3)
        means = self._gaps / runs
        variances = (self._squared_gaps - self._gaps * means + _SURPRISE**2) / runs**2
        variances[self._favourite] = 0
        trust = variances / (variances + self._error**2)
        return means + trust * (self._impressions - means), np.sqrt((1 - trust) * variances)
