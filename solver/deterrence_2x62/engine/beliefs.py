"""What the cards that a side has not seen may be."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from referee.deterrence_2x62.components import UNSEEN, Card
from referee.deterrence_2x62.deal import Deal, unnamed_cards
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Record2X62
from solver.deterrence_2x62.engine.kernel.cards import packed

# In a deck that is not known, each card seen counts as so many of the stand-in deck's.
_WEIGHT_OF_A_CARD_SEEN = 2


class Belief(NamedTuple):
    """A side's idea of the whole `deck`, and of the cards that the `unseen` ones come from."""

    deck: list[Card]
    unseen: list[Card]
    note: str | None

    @classmethod
    def of(cls, view: Record2X62) -> "Belief":
        deal = Deal.of(view)
        listed = unnamed_cards(view.options, ())
        built = [card for stack in GAME.start(view).stacks.values() for card in stack]
        seen = Counter(card for card in built + deal.cards if card != UNSEEN)
        if view.options.deck is not None:
            return cls([*listed.elements()], [*deal.unnamed.elements()], None)
        if seen <= listed:
            return cls([*listed.elements()], [*deal.unnamed.elements()], _note("our stand-in deck"))
        blend = [*listed.elements(), *sorted(seen.elements()) * _WEIGHT_OF_A_CARD_SEEN]
        return cls(blend, blend, _note("a blend of the cards seen and our stand-in deck"))

    def worlds(self, rng: np.random.Generator, number: int) -> np.ndarray:
        """Each row is one shuffle of the cards."""
        cards = np.array([packed(card) for card in self.unseen], np.int64)
        return rng.permuted(np.tile(cards, (number, 1)), axis=1)


def _note(source: str) -> str:
    return f'Unseen cards are taken to come from {source}. The option "deck" can list yours.'
