"""Drawing by weight from the census's tables, whose keys add up when they are combined."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")
# Some totals, packed into one integer, and the number of ways to reach them.
Tally = dict[int, int]


class WeightedChoice(Generic[T]):
    """A random choice by whole weights of any size, which `Random.choices` would round."""

    def __init__(self, weights: Mapping[T, int]) -> None:
        self._items = list(weights)
        self._bounds = list(accumulate(weights.values()))

    def draw(self, rng: Random) -> T:
        return self._items[bisect_right(self._bounds, rng.randrange(self._bounds[-1]))]


class TallyChain:
    """Tallies combined one after another, with what it takes to walk back from a total."""

    def __init__(self, parts: Sequence[Tally], combine: Callable[[Tally, Tally], Tally]) -> None:
        self._parts = parts
        *self._before, self.whole = accumulate(parts, combine, initial={0: 1})
        self._shares = cache(self._shares_of)

    def split(self, total: int, rng: Random) -> list[int]:
        """A key of each part, adding up to `total`, with each way of doing so equally likely."""
        keys = []
        for at in reversed(range(len(self._parts))):
            keys.append(self._shares(at, total).draw(rng))
            total -= keys[-1]
        return keys[::-1]

    def _shares_of(self, at: int, total: int) -> WeightedChoice[int]:
        before = self._before[at]
        return WeightedChoice(
            {key: ways * before.get(total - key, 0) for key, ways in self._parts[at].items()}
        )
