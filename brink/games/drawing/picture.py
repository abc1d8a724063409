"""A board as markup: a backdrop, named parts that change, and marks that are laid over it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, Literal

from markupsafe import Markup
from msgspec import Struct

from brink.document.model import Tone
from referee.game import StateT

# Each has a line of its own as well as a colour, but it is the label that says what is meant.
Look = Tone | Literal["best"]
Space = tuple[str, int]


class Arrow(Struct, frozen=True):
    """An arrow between any two cities. Its label has room for about eight letters."""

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
    """A layer of marks on a board. `cities` are lit. A space is a city and a number from 1.

    `turned_over` are a city's pieces, to be drawn in place of what is known of them. `to_act` is
    for whoever knows that better than the state does, since a record shows no pass.
    """

    cities: Collection[str] = ()
    proof: Collection[Space] = ()
    clash: Collection[Space] = ()
    cursor: Collection[Space] = ()
    to_act: Collection[str] | None = None
    arrows: Sequence[Arrow] = ()
    badges: Sequence[Badge] = ()
    turned_over: Mapping[str, Sequence[str]] = {}

    @classmethod
    def of(cls, layers: Sequence["Overlay"]) -> "Overlay":
        """All of them at once."""
        return cls(
            cities=[city for layer in layers for city in layer.cities],
            proof=[space for layer in layers for space in layer.proof],
            clash=[space for layer in layers for space in layer.clash],
            cursor=[space for layer in layers for space in layer.cursor],
            to_act=next((it.to_act for it in layers if it.to_act is not None), None),
            arrows=[arrow for layer in layers for arrow in layer.arrows],
            badges=[badge for layer in layers for badge in layer.badges],
            turned_over={city: it for layer in layers for city, it in layer.turned_over.items()},
        )


NOTHING = Overlay()


Parts = Mapping[str, Markup]


class Picture(ABC, Generic[StateT]):
    """One game's board, from its start on.

    Each part is the content of the element whose `data-part` has its name. So to show another
    moment, a browser swaps the parts that differ, and needs to know no rule.
    """

    # Whether a side's own view may look otherwise.
    has_secrets = False

    def __init__(self, start: StateT) -> None:
        self.begin_play(start)

    @abstractmethod
    def parts(self, state: StateT) -> Parts:
        """All that may change. Every state of one game gives the same names."""

    @abstractmethod
    def whole(self, parts: Parts) -> Markup:
        """The backdrop with these parts in it, and its styles. It needs `drawing.css`."""

    def draw(self, state: StateT, overlay: Overlay = NOTHING) -> Markup:
        """One moment. Only a game with an editor or puzzles is given an overlay to draw."""
        return self.whole(self.parts(state))

    def begin_play(self, state: StateT) -> None:
        """From now on, mark what differs from this state."""
