"""The Deterrence 2X62 table as a drawing.

A card has `data-card`. It lies inside a `data-city`, a `data-hand`, the `data-market` or one of
General Mode's `data-line`. The deck has `data-deck`. Off the ring, the class "lit" highlights one.
"""

from collections.abc import Sequence

from markupsafe import Markup

from brink.document.templates import macro
from brink.games.deterrence_2x62.cards import MEANINGS, icon_of, name_of
from brink.games.deterrence_2x62.wording import holdings, remarks
from brink.games.ring.picture import Layout, RingPicture, card_face, token, token_icon
from referee.deterrence_2x62.components import ICON_ORDER, LAST_TURN, RESOURCES, RING, City
from referee.deterrence_2x62.state import Table
from referee.ring import Salvo

_city, _supplies = (macro(__package__, "parts.html", name) for name in ("city", "supplies"))


class Picture2X62(RingPicture[Table]):
    """The ring, with a stack of cards in each city."""

    ring = RING
    layout = Layout(RING)
    key = tuple(zip(map(token_icon, ICON_ORDER, MEANINGS), MEANINGS, strict=True))

    def contents(self, state: Table, city: City) -> Markup:
        stack = state.stacks[city]
        totals = zip(map(token, RESOURCES), MEANINGS, state.icons[city], strict=False)
        cards = [(card, name_of(card), card_face(card)) for card in stack]
        return _city(totals, cards, len(self._before.stacks[city]))

    def targets(self, state: Table, city: City) -> Sequence[City | None]:
        return [RING.target(city, state.icons[city].ranges)]

    def salvos(self, state: Table) -> Sequence[Salvo[City]]:
        """An attack that wins nothing is soon history."""
        is_new = state.salvos is not self._before.salvos
        return (
            state.salvos if is_new or (state.result and state.result.ended_by == "attack") else ()
        )

    def supplies(self, state: Table) -> Markup:
        return _supplies(state, holdings, remarks(state), LAST_TURN, icon_of)
