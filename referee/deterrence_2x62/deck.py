"""The cards that a game is dealt from."""

from collections import Counter
from collections.abc import Iterable

from referee.deterrence_2x62.components import BOX, Card, as_card
from referee.deterrence_2x62.record import Options
from referee.errors import Unreadable

# The rulebook does not list its 48 cards. These are made up.
STAND_IN_DECK = {
    **dict.fromkeys(["MM", "MR", "AA", "$$"], 3),
    **dict.fromkeys(["CM", "CR", "C$", "MMR", "MA", "AR", "M$T", "A$T", "R$T", "$T"], 2),
    **dict.fromkeys(["CMF", "MMMF", "AAAF", "$$$F"], 2),
    **dict.fromkeys(["CAT", "MRT", "RR", "MM$", "A$$", "AA$", "CMR", "MRRF"], 1),
}


def whole_deck(options: Options) -> list[Card]:
    """The cards for a new game."""
    cards = _listed(options)
    if len(cards) != BOX:
        raise Unreadable(f"a game takes a deck of {BOX} cards, not {len(cards)}")
    return cards


def unnamed_cards(options: Options, named: Iterable[Card]) -> Counter[Card]:
    """What an unseen card may be: the deck list, or else the stand-in deck, less those named."""
    return Counter(_listed(options)) - Counter(named)


def _listed(options: Options) -> list[Card]:
    deck = STAND_IN_DECK if options.deck is None else options.deck
    return [as_card(card) for card in deck for _ in range(deck[card])]
