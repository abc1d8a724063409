"""A graph drawn in ASCII, so that any terminal can show it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from brink.document.graph import Graph, Point
from brink.document.model import Diagram, Inline, Span, Tone

_ROWS = 11
_SYMBOLS, _CROSSING, _BLANK = "xo+", Span("*"), Span(" ")
_TONES: dict[str, Tone] = {"ussr": "red", "usa": "blue"}


def plot(graph: Graph, width: int) -> Diagram:
    margin = max(map(len, graph.levels.values())) + 2
    # Room is left for the last tick's number.
    grid = _Grid(graph, width - margin - len(str(graph.moves)))
    labels = {grid.row(value): label for value, label in graph.levels.items()}
    ticks = ""
    for move, name in graph.ticks.items():
        ticks = ticks.ljust(grid.column(move)) + name
    lines: list[Inline] = [Span(graph.title, "strong")]
    for row, cells in enumerate(grid.cells):
        lines.append((Span(f"{labels.get(row, '')} |".rjust(margin)), *cells))
    lines += [" " * (margin - 1) + "+" + "-" * grid.width, " " * margin + ticks]
    if len(graph.series) > 1:
        named = zip(grid.symbols, graph.series, strict=True)
        keys = (part for symbol, series in named for part in (symbol, f" {series.name}   "))
        lines.append((" " * margin, *keys, _CROSSING, " both"))
    return Diagram(lines)


class _Grid:
    """The characters between a graph's axes."""

    def __init__(self, graph: Graph, width: int) -> None:
        self._graph, self.width = graph, width
        self.cells = [[_BLANK] * width for _ in range(_ROWS)]
        self.symbols = [
            Span(symbol, _TONES.get(series.style, "plain"))
            for series, symbol in zip(graph.series, _SYMBOLS, strict=False)
        ]
        for series, symbol in zip(graph.series, self.symbols, strict=True):
            for row, column in set(self._trace(series.points)):
                self.cells[row][column] = symbol if self.cells[row][column] is _BLANK else _CROSSING
        for series in graph.series:
            for mark in series.marks:
                row, column = self.row(mark.at.value), self.column(mark.at.move)
                self.cells[row][column] = Span(mark.label, "risky")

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
