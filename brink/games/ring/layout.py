"""Where things lie on the ring. It is upright, and a unit is a pixel on a phone."""

from typing import Any, NamedTuple

from referee.ring import Ring

WIDTH = 366
CITY_WIDTH = 155
_TOP, _GAP, _BOTTOM = 34, 15, 20
_SPACES_IN_A_ROW = 5


class Point(NamedTuple):
    x: float
    y: float


class Course(NamedTuple):
    """An arrow: its line and its head as SVG paths, and the middle of its label."""

    line: str
    head: str
    label: Point


class Layout:
    """The USA's cities run down the left and the USSR's up the right. Missiles fly between."""

    def __init__(self, ring: Ring[Any], city_height: int) -> None:
        self.width, self.city_width, self.city_height = WIDTH, CITY_WIDTH, city_height
        self.rows = [_TOP + row * (city_height + _GAP) for row in range(4)]
        self.height = self.rows[-1] + city_height + _BOTTOM
        columns = {1: ring.of["usa"], WIDTH - CITY_WIDTH - 1: ring.of["ussr"][::-1]}
        self.corner = {
            city: Point(x, y)
            for x, cities in columns.items()
            for y, city in zip(self.rows, cities, strict=True)
        }

    @staticmethod
    def space(number: int) -> Point:
        """The middle of a space, from its city's corner."""
        row, column = divmod(number - 1, _SPACES_IN_A_ROW)
        return Point(17.5 + 30 * column, 39 + 31 * row)

    def course(self, source: str, target: str) -> Course:
        """Each side leaves and lands at heights of its own, so that no label hides a head."""
        way = self._way_out(source)
        start = self._inner_edge(source, -way * 0.32)
        end = self._inner_edge(target, -way * 0.08)
        landing = -self._way_out(target)
        neck = end.x - landing * 9
        return Course(
            f"M{start.x} {start.y}C{start.x + way * 34} {start.y} "
            f"{neck - landing * 28} {end.y} {neck} {end.y}",
            f"M{end.x + landing} {end.y}l{-landing * 11} -6v12z",
            Point(start.x + way * 20, start.y),
        )

    def _way_out(self, city: str) -> int:
        return 1 if self.corner[city].x < WIDTH / 2 else -1

    def _inner_edge(self, city: str, below_middle: float) -> Point:
        x, y = self.corner[city]
        edge = x + CITY_WIDTH if self._way_out(city) > 0 else x
        return Point(edge, round(y + self.city_height * (0.5 + below_middle)))
