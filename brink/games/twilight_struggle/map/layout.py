"""Where things lie on our map. It is a diagram: Europe is large, and the oceans are narrow."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    NEXT_TO_SUPERPOWER,
    REGIONS,
    Country,
    Region,
)

WIDTH, HEIGHT = 60, 36
_COLUMN, _ROW = 63, 46
_MARGIN = 16

# Column and row of each centre. The USA stands a second time beside Japan, across the Pacific.
_GRID = """
    usa 1.1 3.1, ussr 11.9 1.8, pacific 16.3 2.9,
    canada 2.8 1.7, uk 4.1 1.2, norway 5.6 0, sweden 6.8 0, finland 8 0, denmark 6 1.1,
    benelux 5 2.1, east-germany 7 2, poland 8.15 2, west-germany 5.9 3.1, czechoslovakia 8.15 3,
    france 4.4 3.7, austria 7 4, hungary 8.15 4, romania 9.3 3.9, spain-portugal 3.95 5.1,
    italy 6 5, yugoslavia 7.65 5.05, bulgaria 8.8 5, turkey 9.95 5, greece 8.3 6.1,
    syria 10.15 6.35, lebanon 8.8 7.35, israel 9 8.4, jordan 10.15 8.35, iraq 10.95 7.35,
    iran 11.7 6.3, gulf-states 11.75 8.35, saudi-arabia 10.9 9.35, egypt 7.85 8.45, libya 6.7 8.3,
    afghanistan 12.5 4.8, pakistan 13 6, india 13.1 7.3, burma 14.2 6.7, laos-cambodia 15 7.75,
    thailand 14.1 8.8, vietnam 15.25 8.8, malaysia 14.3 10, indonesia 15.9 10.3,
    philippines 16.3 7.4, australia 15.3 11.7, taiwan 15.3 5.6, japan 16.3 4.4,
    south-korea 15 3.9, north-korea 14.6 2.7,
    morocco 4 7.1, algeria 5.15 6.9, tunisia 6.3 6.9, west-african-states 4.2 8.5,
    saharan-states 5.4 8.6, ivory-coast 4.7 9.8, nigeria 5.9 9.8, cameroon 6.5 10.85,
    zaire 7.6 11.5, angola 6.3 12.3, south-africa 6.2 13.8, botswana 7.4 13.6, zimbabwe 8.15 12.6,
    se-african-states 9.35 12.4, kenya 9.1 11.3, somalia 10.25 10.9, ethiopia 9.1 10.2,
    sudan 7.9 9.8,
    mexico 0 4.8, guatemala 0 5.9, el-salvador 0 7, honduras 1.15 6.9, nicaragua 2.3 7,
    costa-rica 0.9 8.1, panama 2.05 8.1, cuba 1.3 4.8, haiti 2.45 4.8, dominican-republic 2.7 5.85,
    colombia 1.5 9.5, venezuela 2.7 9.5, ecuador 0.35 10.1, peru 0.65 11.2, bolivia 1.85 11.3,
    brazil 3.2 11, chile 0.75 12.7, paraguay 2 12.4, argentina 1.5 13.8, uruguay 3.05 13.3
"""
_LABELS: dict[Region, tuple[float, float]] = {
    "europe": (3.7, 0.05),
    "asia": (13.7, 3.75),
    "middle-east": (11.2, 5.2),
    "africa": (4.9, 11.2),
    "central-america": (2.55, 3.75),
    "south-america": (0.15, 9),
}
SHORT_NAMES = {
    "czechoslovakia": "Czechosl.",
    "dominican-republic": "Dom. Rep.",
    "east-germany": "E. Germany",
    "laos-cambodia": "Laos/Camb.",
    "north-korea": "N. Korea",
    "saharan-states": "Sahara",
    "saudi-arabia": "S. Arabia",
    "se-african-states": "SE Africa",
    "south-africa": "S. Africa",
    "south-korea": "S. Korea",
    "spain-portugal": "Spain/Port.",
    "west-african-states": "W. Africa",
    "west-germany": "W. Germany",
}


class Point(NamedTuple):
    """A place on the map."""

    x: int
    y: int


def _point(column: float, row: float) -> Point:
    return Point(round(column * _COLUMN), round(row * _ROW))


CENTRES = {
    place: _point(float(column), float(row))
    for place, column, row in map(str.split, _GRID.split(","))
}
LABELS = {region: _point(*place) for region, place in _LABELS.items()}
LINKS = [
    *((one, other) for one, land in COUNTRIES.items() for other in land.neighbours if one < other),
    *(
        ("pacific" if country == "japan" else side, country)
        for side, countries in NEXT_TO_SUPERPOWER.items()
        for country in countries
    ),
]


def _view_box(points: Iterable[Point]) -> str:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - WIDTH // 2 - _MARGIN, min(ys) - HEIGHT // 2 - _MARGIN
    width, height = (
        max(xs) - min(xs) + WIDTH + 2 * _MARGIN,
        max(ys) - min(ys) + HEIGHT + 2 * _MARGIN,
    )
    return f"{left} {top} {width} {height}"


WORLD = _view_box(CENTRES.values())
VIEW_BOXES = {
    region: _view_box([LABELS[region], *(CENTRES[country] for country in COUNTRIES_IN[region])])
    for region in REGIONS
}


def box_around(countries: Iterable[Country]) -> str:
    """With their neighbours, and as much more as it takes to show where they are."""
    centres = [CENTRES[country] for country in countries]
    return _view_box(Point(x + at * _COLUMN, y + at * _ROW) for x, y in centres for at in (-2, 2))
