"""Sharing out missiles among regions for the greatest sum, in exact arithmetic."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from solver.three_phase_war.effort import Effort


class Allocation(NamedTuple):
    value: Fraction
    shares: tuple[int, ...]

    @property
    def rank(self) -> tuple[Fraction, int]:
        """The greater value is better, and then the fewer missiles."""
        return self.value, -sum(self.shares)


def best_allocation(
    tables: Sequence[Sequence[Fraction]], missiles: int, effort: Effort
) -> Allocation:
    """The best shares of at most so many missiles, where n of them give `table[n]` in a region."""
    scale = lcm(*(value.denominator for table in tables for value in table))
    # For each number of missiles at most: the best sum so far, minus the missiles used, the shares.
    best: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())] * (missiles + 1)
    for table in tables:
        effort.spend(len(table) ** 2)
        worth = [value.numerator * (scale // value.denominator) for value in table]
        best = [
            max(
                (value + worth[share], thrift - share, (*shares, share))
                for share, (value, thrift, shares) in enumerate(best[most::-1])
            )
            for most in range(missiles + 1)
        ]
    value, _, shares = best[missiles]
    return Allocation(Fraction(value, scale), shares)
