"""What a caller may lay over a drawing of the board. None of it takes a tap."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from brink.document.model import Tone

# Each has a line of its own as well as a colour, but it is the label that says what is meant.
Look = Tone | Literal["best"]


class Arrow(Struct, frozen=True):
    """From one city to another of either side. There is room for about eight letters."""

    source: str
    target: str
    label: str = ""
    tone: Look = "plain"


class Badge(Struct, frozen=True):
    """A word or two on a city's upper edge. Those of one city stand side by side."""

    city: str
    label: str
    tone: Look = "plain"


class Overlay(Struct, frozen=True, kw_only=True):
    """Marks on a board. `cities` and `spaces`, each a city and a number from 1, are highlighted.

    `turned_over` are a city's pieces, to be drawn in place of what is known of them.
    """

    cities: Collection[str] = ()
    spaces: Collection[tuple[str, int]] = ()
    arrows: Sequence[Arrow] = ()
    badges: Sequence[Badge] = ()
    turned_over: Mapping[str, Sequence[str]] = {}

    @classmethod
    def of(cls, layers: Sequence["Overlay"]) -> "Overlay":
        """All of them at once."""
        return cls(
            cities=[city for layer in layers for city in layer.cities],
            spaces=[space for layer in layers for space in layer.spaces],
            arrows=[arrow for layer in layers for arrow in layer.arrows],
            badges=[badge for layer in layers for badge in layer.badges],
            turned_over={city: it for layer in layers for city, it in layer.turned_over.items()},
        )


NOTHING = Overlay()
