"""Correcting an engine's winning chances by what came true in self-play."""

from typing import NamedTuple


class Calibration(NamedTuple):
    """The odds are raised to the power `sureness`, then divided by `optimism`. Order is kept."""

    sureness: float
    optimism: float

    def corrected(self, chance: float, margin: float) -> tuple[float, float]:
        least, most = self._true(chance - margin), self._true(chance + margin)
        return self._true(chance), (most - least) / 2

    def _true(self, chance: float) -> float:
        chance = min(max(chance, 0), 1)
        wins: float = chance**self.sureness
        losses: float = self.optimism * (1 - chance) ** self.sureness
        return wins / (wins + losses)
