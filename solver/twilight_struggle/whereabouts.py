"""Where the cards are on one table.

Every card ever drawn, and every card still unseen, needs a place in one of the draws or in the
deck. One such deal is found. A card can then be wherever a chain of swaps can take it.
"""

from typing import Literal

from referee.errors import Unreadable
from referee.record import Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF, Card
from referee.twilight_struggle.deck import Deck, Draw, find_draw
from referee.twilight_struggle.state import Table

Location = Literal[Superpower, "deck", "discards", "removed", "table", "later"]
SeenLocation = Literal[Location, "unseen"]


def seen_locations(table: Table) -> dict[Card, SeenLocation]:
    """The place of each card of this game, as far as the record has shown it."""
    deck = table.deck
    places: dict[Card, SeenLocation] = {
        card: "table" if ERA_OF[card] in deck.eras else "later"
        for card in CARDS
        if card not in deck.left_out
    }
    piles: dict[SeenLocation, set[Card]] = {
        "unseen": deck.unseen,
        "removed": deck.removed,
        "discards": deck.discards,
        "ussr": deck.hands["ussr"].known,
        "usa": deck.hands["usa"].known,
    }
    for place, cards in piles.items():
        places |= dict.fromkeys(cards, place)
    places[CHINA] = table.china_holder
    return places


class PossibleDeals:
    """One way to deal the unseen cards, and the others that swaps can reach from it.

    It fills the deck's own draws, so the deck is not to be used again.
    """

    def __init__(self, deck: Deck) -> None:
        pile = Draw(len(deck.unseen) - sum(hand.hidden for hand in deck.hands.values()), deck.pile)
        self.place_of: dict[Draw, Location] = {
            draw: side for side, hand in deck.hands.items() for draw in hand.draws
        }
        self.place_of[pile] = "deck"
        self.unseen = {
            card: [draw for draw in self.place_of if card in draw.may_be]
            for card in sorted(deck.unseen)
        }
        if not all(find_draw(draws, set()) for draws in self.unseen.values()):
            raise Unreadable(
                "no way of dealing the cards fits this hand and all that has been shown"
            )
        self._seats = {id(sighting): draw for draw in self.place_of for sighting in draw.sightings}
        self._frees = {draw: _reachable(draw) for draw in self.place_of}

    def possible(self, sighting: list[Draw]) -> list[Draw]:
        """Those of the draws that leave a place for every other card."""
        return [draw for draw in sighting if self._seats[id(sighting)] in self._frees[draw]]

    def places(self, unseen: Card) -> list[Location]:
        return list(
            dict.fromkeys(map(self.place_of.__getitem__, self.possible(self.unseen[unseen])))
        )


def _reachable(start: Draw) -> set[Draw]:
    """The draws that a chain of swaps can fill, if one more card comes into this one."""
    found, frontier = {start}, [start]
    while frontier:
        new = {draw for sighting in frontier.pop().sightings for draw in sighting} - found
        found |= new
        frontier += new
    return found
