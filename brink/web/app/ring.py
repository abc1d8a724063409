"""The drawing of either Deterrence, as the app's screens use it."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from brink.games.registry import presenter_of
from brink.games.ring.overlay import NOTHING, Overlay
from brink.games.ring.picture import RingPicture


def ring_drawn(game: str, before: Any, state: Any, overlay: Overlay = NOTHING) -> Markup:
    """What differs from `before` is marked."""
    picture = presenter_of(game).drawing(before)
    assert isinstance(picture, RingPicture)
    return picture.draw(state, overlay)


def turned_over(state: Any, cities: Mapping[str, Sequence[str]]) -> Any:
    """The table with the pieces of a `Defeat` in place of the marks."""
    if not cities:
        return state
    table = state.copy()
    table.cities |= {city: list(pieces) for city, pieces in cities.items()}
    return table
