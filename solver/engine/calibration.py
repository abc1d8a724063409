"""Correcting an engine's winning chances by what came true in self-play."""

from math import exp
from typing import NamedTuple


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
