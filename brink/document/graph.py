"""Values over a game's moves, and their drawing in the terminal. The page has `graph.html`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

_ROWS = 11
_MOST_TICKS = 8
_SYMBOLS, _CROSSING = "xo+", "*"
_COLOURS = {"ussr": "red", "usa": "blue"}


class Point(NamedTuple):
    """`move` counts the moves made, with a fraction for a moment within one."""

    move: float
    value: float


class Mark(NamedTuple):
    """A point to look at, with a `label` of one character, and the move that it is about."""

    at: Point
    label: str
    text: str
    move: int


class Series(NamedTuple):
    """`style` is the side whose colour it takes."""

    name: str
    style: str
    points: Sequence[Point]
    marks: Sequence[Mark] = ()


class Graph(Struct, frozen=True):
    """`levels` name some values on the scale, its two ends among them."""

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

    def __rich_console__(self, _console: Console, options: ConsoleOptions) -> RenderResult:
        margin = max(map(len, self.levels.values())) + 2
        # Room is left for the last tick's number.
        plot = _Plot(self, options.max_width - margin - len(str(self.moves)))
        labels = {plot.row(value): label for value, label in self.levels.items()}
        yield Text(self.title, style="bold")
        for row, cells in enumerate(plot.cells):
            yield Text.assemble(f"{labels.get(row, '')} |".rjust(margin), *cells)
        yield " " * (margin - 1) + "+" + "-" * plot.width
        ticks = ""
        for move, name in self.ticks.items():
            ticks = ticks.ljust(plot.column(move)) + name
        yield " " * margin + ticks
        keys = [Text.assemble(symbol, " ", series.name) for series, symbol in plot.symbols()]
        if len(keys) > 1:
            yield Text(" " * margin) + Text("   ").join([*keys, Text(f"{_CROSSING} both")])


class _Plot:
    """A graph as rows of characters, in ASCII so that any console can show it."""

    def __init__(self, graph: Graph, width: int) -> None:
        self._graph, self.width = graph, width
        self.cells = [[Text(" ")] * width for _ in range(_ROWS)]
        for series, symbol in self.symbols():
            for row, column in set(self._trace(series.points)):
                is_free = self.cells[row][column].plain == " "
                self.cells[row][column] = symbol if is_free else Text(_CROSSING)
        for series in graph.series:
            for mark in series.marks:
                row, column = self.row(mark.at.value), self.column(mark.at.move)
                self.cells[row][column] = Text(mark.label, style="bold reverse")

    def symbols(self) -> Iterator[tuple[Series, Text]]:
        for series, symbol in zip(self._graph.series, _SYMBOLS, strict=False):
            yield series, Text(symbol, style=_COLOURS.get(series.style, ""))

    def row(self, value: float) -> int:
        return round(self._graph.down(value) * (_ROWS - 1))

    def column(self, move: float) -> int:
        return round(self._graph.across(move) * (self.width - 1))

    def _trace(self, points: Sequence[Point]) -> Iterator[tuple[int, int]]:
        yield from ((self.row(point.value), self.column(point.move)) for point in points)
        for start, end in pairwise(points):
            left, right = self.column(start.move), self.column(end.move)
            for column in range(left + 1, right):
                share = (column - left) / (right - left)
                yield self.row(start.value + share * (end.value - start.value)), column
