"""Where each card can be, on what one side has seen."""

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CHINA, Card
from referee.words import counted, side_name
from solver.inquiry import Answer
from solver.twilight_struggle.hindsight import DeducedHand, hindsight_of
from solver.twilight_struggle.questions.flags import TwilightInquiry, own_view
from solver.twilight_struggle.whereabouts import Location, PossibleDeals, seen_locations


class Deduction(Answer):
    """Where each card can be, on what one side has seen.

    `holds` counts the opponent's cards; `must_hold` and `may_hold` leave out the China Card.
    """

    side: Superpower
    holds: int
    must_hold: list[Card]
    may_hold: list[Card]
    deck: int | None
    cards: dict[Card, list[Location]]
    hindsight: dict[Superpower, DeducedHand] | None


def deduce(
    inquiry: TwilightInquiry,
    hand: list[str] | None = None,
    at: str | None = None,
    hindsight: bool = False,
) -> Deduction:
    table, side = own_view(inquiry, at, hand)
    deck, enemy = table.deck, OPPONENT[side]
    seating = PossibleDeals(deck)
    cards = {
        card: seating.places(card) if place == "unseen" else [place]
        for card, place in seen_locations(table).items()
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
    hands = None
    if hindsight:
        later, now = hindsight_of(inquiry.record, inquiry.sequel), len(inquiry.record.moves)
        hands = {each: later.hand(each, now) for each in SUPERPOWERS}
    return Deduction(
        side=side,
        holds=len(deck.hands[enemy]),
        must_hold=[card for card in theirs if cards[card] == [enemy]],
        may_hold=[card for card in theirs if cards[card] != [enemy]],
        deck=deck.size,
        cards=cards,
        hindsight=hands,
        notes=notes,
    )
