"""A line that a review advises, cut down to what matters."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from referee.errors import Illegal
from referee.twilight_struggle import record as do
from solver.deadline import OutOfTime
from solver.twilight_struggle.lines import Line
from solver.twilight_struggle.win.analysis import Analysis


def trimmed(line: Line, analysis: Analysis, chance: Fraction) -> Line:
    """The line without those points of its last placement that make no difference to the chance."""

    def is_as_good(shorter: Line) -> bool:
        try:
            return analysis.best(*shorter).chance == chance
        except Illegal:  # An event's points must all be placed.
            return False

    with suppress(OutOfTime):
        while shorter := next(filter(is_as_good, _one_point_less(line)), None):
            line = shorter
    return line


def _one_point_less(line: Line) -> Iterator[Line]:
    *start, last = line
    if isinstance(last, do.Place):
        for country, points in last.influence.items():
            fewer = {it: n for it, n in (last.influence | {country: points - 1}).items() if n}
            yield [*start, replace(last, influence=fewer) if fewer else do.Pass(last.by)]
