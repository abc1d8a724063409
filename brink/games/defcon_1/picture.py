"""The DEFCON 1 table as a drawing. A pack has no coordinates, so its areas lie by colour."""

from typing import NamedTuple

from markupsafe import Markup

from brink.document.templates import fill, part
from brink.games.defcon_1.wording import COLUMNS, business, holdings, numbers, tracks
from brink.games.drawing.picture import Parts, Picture
from referee.defcon_1.components import BLOCS, NAVY, Bloc, name
from referee.defcon_1.state import Table

_tile, _track, _blocs, _lines = (
    part(__package__, "parts.html", each) for each in ("tile", "track", "blocs", "lines")
)


class _Place(NamedTuple):
    """What a place's tile shows."""

    holder: Bloc | None
    unit: str | None
    is_ship: bool
    strength: int
    marker: str | None
    has_factory: bool
    missiles: int
    is_nuked: bool


class Areas(Picture[Table]):
    """A tile for each area and sea, under the tracks and each bloc's figures."""

    def __init__(self, start: Table) -> None:
        self._kit = start.kit
        self.begin_play(start)

    def begin_play(self, state: Table) -> None:
        self._before = _places(state)

    def parts(self, state: Table) -> Parts:
        places = _places(state)
        changed = [place for place, now in places.items() if now != self._before[place]]
        tiles = {
            f"at-{place}": _tile(place, now, tuple(state.icons(place)), place in changed)
            for place, now in places.items()
        }
        return {
            **tiles,
            "changed": Markup().join(tiles[f"at-{place}"] for place in changed),
            "track": _track(tuple(self._kit.levels), state.tension),
            "tracks": _lines(*tracks(state), *business(state)),
            "blocs": _blocs(COLUMNS, tuple((b, *row) for b, row in numbers(state).items())),
            "holdings": _lines(
                *(f"{bloc} · {line}" for bloc in state.powers for line in holdings(state, bloc))
            ),
        }

    def whole(self, parts: Parts) -> Markup:
        kit = self._kit
        groups = {
            f"{bloc}'s main areas" if bloc else "Other areas": [
                place for place, area in kit.areas.items() if area.main == bloc
            ]
            for bloc in (*BLOCS, None)
        }
        groups["Seas"] = list(kit.seas)
        return fill(__package__, "areas.html", parts=parts, groups=groups, kit=kit)


def _places(table: Table) -> dict[str, _Place]:
    return {place: _place(table, place) for place in table.kit.region_of}


def _place(table: Table, place: str) -> _Place:
    force = table.forces.get(place)
    return _Place(
        table.holder(place),
        name(force.unit) if force else None,
        force is not None and force.unit in NAVY,
        force.strength if force else 0,
        table.markers.get(place),
        place in table.kit.areas and table.has_factory(place),
        table.missiles.get(place, 0),
        place in table.nuked,
    )
