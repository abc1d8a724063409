"""What the drawings of both Deterrence games share: the ring, the aims and the missiles' paths."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from brink.document.templates import fill, macro
from brink.games.drawing.overlay import NOTHING, Overlay
from brink.games.drawing.picture import Parts, Picture
from brink.games.ring.layout import Layout
from brink.games.ring.wording import describe_targets
from referee.game import StateT
from referee.ring import Ring, Salvo
from referee.words import title

_aim, _flights, _overlay, _banner = (
    macro(__package__, "ring_parts.html", name) for name in ("aim", "flights", "overlay", "banner")
)


class RingPicture(Picture[StateT]):
    """Each city is an element with `data-city`, which holds all that lies on it."""

    has_secrets = True
    ring: Ring[Any]
    layout: Layout
    # The icons of the key, with their meanings.
    key: Sequence[tuple[Markup, str]]

    def caption(self, city: Any) -> str:
        """A word beside the city's name."""
        return ""

    @abstractmethod
    def contents(self, state: StateT, city: Any) -> Markup:
        """What lies on a city, from its corner."""

    @abstractmethod
    def targets(self, state: StateT, city: Any) -> Sequence[str | None]:
        """The enemy cities at which it may aim, with None for no enemy."""

    @abstractmethod
    def salvos(self, state: StateT) -> Sequence[Salvo[Any]]:
        """The missiles to draw in flight."""

    @abstractmethod
    def supplies(self, state: StateT) -> Markup:
        """What lies beside the board, as HTML."""

    def draw(self, state: StateT, overlay: Overlay = NOTHING) -> Markup:
        return self.whole({**self.parts(state), "overlay": _overlay(self.layout, overlay)})

    def parts(self, state: StateT) -> Parts:
        targets = {city: self.targets(state, city) for city in self.ring.cities}
        aims = [(city, aim[0]) for city, aim in targets.items() if len(aim) == 1 and aim[0]]
        return {
            **{city: self._city(state, city, aim) for city, aim in targets.items()},
            "banner": _banner(self.layout, () if state.result else state.pending().sides),
            "flights": _flights(self.layout, self.ring, aims, self.salvos(state)),
            "supplies": self.supplies(state),
            "overlay": Markup(),
        }

    def whole(self, parts: Parts) -> Markup:
        return fill(__package__, "ring.html", parts=parts, picture=self, title=title)

    def _city(self, state: StateT, city: str, targets: Sequence[str | None]) -> Markup:
        words = describe_targets(targets, most_listed=2)
        return self.contents(state, city) + _aim(self.layout, words, any(targets))
