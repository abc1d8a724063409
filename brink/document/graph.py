"""A graph of values over a game's moves. `plot.py` and `graph.html` draw it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from msgspec import Struct

_MOST_TICKS = 8


class Point(NamedTuple):
    """A value after so many moves, with a fraction for a moment within one."""

    move: float
    value: float


class Mark(NamedTuple):
    """A point to look at, with a `label` of one character, and the move that it is about."""

    at: Point
    label: str
    text: str
    move: int


class Series(NamedTuple):
    """One line of a graph. `style` is the side whose colour it takes."""

    name: str
    style: str
    points: Sequence[Point]
    marks: Sequence[Mark] = ()


class Graph(Struct, frozen=True):
    """Lines over a game's moves. `levels` name some values on the scale, with its two ends."""

    title: str
    levels: Mapping[float, str]
    series: Sequence[Series]
    # Names for some moves, to stand on the axis in place of their numbers.
    axis: Mapping[int, str] = {}

    @property
    def moves(self) -> int:
        return max(1, *(ceil(point.move) for series in self.series for point in series.points))

    @property
    def ticks(self) -> Mapping[int, str]:
        steps = (step * 10**power for power in range(5) for step in (1, 2, 5))
        step = next(each for each in steps if self.moves < each * _MOST_TICKS)
        return self.axis or {move: str(move) for move in range(0, self.moves + 1, step)}

    @property
    def stretches(self) -> list[tuple[int, int]]:
        """The axis cut at each move that has a point. A click on a stretch shows its last move."""
        ends = {ceil(point.move) for series in self.series for point in series.points}
        return list(pairwise(sorted({0, *ends})))

    def across(self, move: float) -> float:
        """From 0 at the left to 1 at the right."""
        return move / self.moves

    def down(self, value: float) -> float:
        """From 0 at the top to 1 at the bottom."""
        return (max(self.levels) - value) / (max(self.levels) - min(self.levels))
