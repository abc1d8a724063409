"""Where each card can be.

Every card ever drawn, and every card still unseen, needs a place in one of the draws or in the
deck. One such seating is found. A card can then be wherever a chain of swaps can take it.
"""

from collections.abc import Iterator
from typing import Literal

from referee.errors import Unreadable
from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CARDS, CHINA, ERA_OF, Card
from referee.twilight_struggle.deck import Deck, Draw, seat
from referee.twilight_struggle.state import Table
from referee.words import counted, side_name
from solver.inquiry import Answer
from solver.twilight_struggle.moment import Asked, own_view

Place = Literal[Superpower, "deck", "discards", "removed", "table", "later"]


class Deduction(Answer):
    """`holds` counts the opponent's cards; `must_hold` and `may_hold` leave out the China Card."""

    side: Superpower
    holds: int
    must_hold: list[Card]
    may_hold: list[Card]
    deck: int | None
    cards: dict[Card, list[Place]]


def deduce(inquiry: Asked, hand: list[str] | None = None, at: str | None = None) -> Deduction:
    table, side = own_view(inquiry, at, hand)
    deck, enemy = table.deck, OPPONENT[side]
    unseen = dict(_places_of_unseen(deck))
    cards = {
        card: unseen.get(card) or [_known_place(table, card)]
        for card in CARDS
        if card not in deck.left_out
    }
    theirs = [card for card, places in cards.items() if enemy in places and card != CHINA]
    notes = []
    if hidden := deck.hands[side].hidden:
        notes.append(
            f"The record does not show {counted(hidden, 'card')} of the {side_name(side)}'s own. "
            "Give the whole hand with --hand to learn more."
        )
    if deck.size is None:
        notes.append('The position does not list its discards, so "deck" may mean the discards.')
    return Deduction(
        side=side,
        holds=len(deck.hands[enemy]),
        must_hold=[card for card in theirs if cards[card] == [enemy]],
        may_hold=[card for card in theirs if cards[card] != [enemy]],
        deck=deck.size,
        cards=cards,
        notes=notes,
    )


def _known_place(table: Table, card: Card) -> Place:
    deck = table.deck
    if card == CHINA:
        return table.china_holder
    for side in SUPERPOWERS:
        if card in deck.hands[side].known:
            return side
    if card in deck.discards:
        return "discards"
    if card in deck.removed:
        return "removed"
    return "table" if ERA_OF[card] in deck.eras else "later"


def _places_of_unseen(deck: Deck) -> Iterator[tuple[Card, list[Place]]]:
    """It seats the unseen cards in the deck's own draws, so the deck is not to be used again."""
    pile = Draw(len(deck.unseen) - sum(hand.hidden for hand in deck.hands.values()), deck.pile)
    place_of: dict[Draw, Place] = {
        draw: side for side, hand in deck.hands.items() for draw in hand.draws
    }
    place_of[pile] = "deck"
    sources = {
        card: [draw for draw in place_of if card in draw.may_be] for card in sorted(deck.unseen)
    }
    if not all(seat(draws, set()) for draws in sources.values()):
        raise Unreadable("no way of dealing the cards fits this hand and all that has been shown")
    seated = {id(sighting): draw for draw in place_of for sighting in draw.sightings}
    frees = {draw: _reachable(draw) for draw in place_of}
    for card, draws in sources.items():
        places = (place_of[draw] for draw in draws if seated[id(draws)] in frees[draw])
        yield card, list(dict.fromkeys(places))


def _reachable(start: Draw) -> set[Draw]:
    """The draws that a chain of swaps can fill, if one more card comes into this one."""
    found, frontier = {start}, [start]
    while frontier:
        new = {draw for sighting in frontier.pop().sightings for draw in sighting} - found
        found |= new
        frontier += new
    return found
