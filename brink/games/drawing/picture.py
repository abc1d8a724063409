"""A board as markup: a backdrop that is drawn once, and named parts that change."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic

from markupsafe import Markup

from brink.games.drawing.overlay import NOTHING, Overlay
from referee.game import StateT

Parts = Mapping[str, Markup]


class Picture(ABC, Generic[StateT]):
    """One game's board, from its start on.

    Each part is the content of the element whose `data-part` has its name. So to show another
    moment, a browser swaps the parts that differ, and needs to know no rule.
    """

    # Whether a side's own view may look otherwise.
    has_secrets = False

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
