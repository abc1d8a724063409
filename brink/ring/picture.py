"""The ring of cities as a picture, with the missiles' paths. It is upright, to fit a phone."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec import Struct

from brink.page.templates import fill
from referee.ring import Ring, Salvo
from referee.words import title

WIDTH = 400
CITY_WIDTH = 162
CHIPS_IN_A_ROW = 5
_CHIP_ROW_HEIGHT = 26
_CITY_HEADER_HEIGHT = 40
_MARGIN = 26
_GAP = 18


class _Point(NamedTuple):
    x: int
    y: int


class Chip(Struct, frozen=True):
    """A piece or card. `kind` is "known", "unseen" or "gap"."""

    label: str
    kind: str = "known"


class CityCard(Struct, frozen=True):
    caption: str
    chips: Sequence[Chip]


def ring_picture(
    ring: Ring[Any],
    cards: Mapping[Any, CityCard],
    salvos: Sequence[Salvo[Any]],
    footnotes: Sequence[str],
) -> Markup:
    """The first salvo is the attack, and any other a retaliation."""
    rows = max(2, *(ceil(len(card.chips) / CHIPS_IN_A_ROW) for card in cards.values()))
    height = _CITY_HEADER_HEIGHT + rows * _CHIP_ROW_HEIGHT
    columns = {0: ring.of["usa"], WIDTH - CITY_WIDTH: ring.of["ussr"][::-1]}
    corner = {
        city: _Point(x, _MARGIN + row * (height + _GAP))
        for x, cities in columns.items()
        for row, city in enumerate(cities)
    }

    def inner_edge(city: str, offset: int) -> _Point:
        x, y = corner[city]
        return _Point(x or CITY_WIDTH, y + height // 2 + offset)

    offsets = [-16, 16, 0, 30]
    return fill(
        "brink.ring",
        "ring.svg",
        width=WIDTH,
        city_width=CITY_WIDTH,
        city_height=height,
        per_row=CHIPS_IN_A_ROW,
        ring_height=2 * _MARGIN + 4 * height + 3 * _GAP,
        cities=[
            {
                "name": title(city),
                "side": ring.owner[city],
                "corner": corner[city],
                "arrow": "↑" if corner[city].y < _MARGIN + 2 * height else "↓",
                "card": cards[city],
                "is_hit": any(salvo.hits and salvo.target == city for salvo in salvos),
            }
            for city in ring.cities
        ],
        paths=[
            (salvo, inner_edge(salvo.source, offset), inner_edge(salvo.target, offset))
            for salvo, offset in zip(salvos, offsets, strict=False)
        ],
        footnotes=footnotes,
    )
