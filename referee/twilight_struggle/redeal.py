"""Dealing anew the cards that a side has not seen, so that its view becomes a game to play."""

from collections.abc import Collection
from random import Random

from referee.twilight_struggle.branch import Branch
from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.deck import Deck, Draw, find_draw
from referee.twilight_struggle.play import TwilightPlay
from referee.twilight_struggle.record import Hand

# A deal is passed over only if it leaves no card to go with UN Intervention.
MOST_DEALS = 1000


def deal_anew(
    view: Branch, rng: Random, in_deck: Collection[Card] = (), known: Deck | None = None
) -> TwilightPlay:
    """A game that the view could be of, with its unseen cards written down as hands.

    `in_deck` are cards that were seen there, and `known` stands for the view's deck, if more is
    known of the hands than that. Raises `ValueError` if no deal fits.
    """
    for _ in range(MOST_DEALS):
        branch = view.copy()
        for hand in random_hands(known or view.table.deck, rng, in_deck):
            if view.table.deck.hands[hand.by].hidden:
                branch.make(hand)
        play = TwilightPlay(branch)
        if play.to_act is None or play.legal():
            return play
    raise ValueError(_NO_DEAL)


def random_hands(deck: Deck, rng: Random, in_deck: Collection[Card] = ()) -> list[Hand]:
    """A whole hand for each side.

    The unseen cards are shuffled, and each that can be given a place in a draw is dealt, until the
    hands are full. Any deal that fits can come of it, though not each with quite the same chance.
    """
    holders = {
        draw: side for side, hand in deck.hands.items() if hand.hidden for draw in hand.draws
    }
    # The deck's own draws are filled and then put back, since a copy takes longer than the deal.
    as_they_were = {draw: draw.sightings.copy() for draw in holders}
    try:
        dealt = _fill(deck, holders, rng, in_deck)
        hands = {side: hand.known.copy() for side, hand in deck.hands.items()}
        for draw, side in holders.items():
            hands[side].update(dealt[id(each)] for each in draw.sightings if id(each) in dealt)
    finally:
        for draw, sightings in as_they_were.items():
            draw.sightings = sightings
    return [Hand(side, sorted(cards)) for side, cards in hands.items()]


def _fill(
    deck: Deck, holders: Collection[Draw], rng: Random, in_deck: Collection[Card]
) -> dict[int, Card]:
    """The cards that are given a place, by the identity of their sightings."""
    hidden = sum(hand.hidden for hand in deck.hands.values())
    # These were drawn before the deck ran out, so they must have a place, and get theirs first.
    drawn, others = sorted(deck.unseen - deck.pile), sorted(deck.pile.difference(in_deck))
    rng.shuffle(drawn)
    rng.shuffle(others)
    dealt: dict[int, Card] = {}
    for card in drawn + others:
        if len(dealt) == hidden:
            break
        sighting = [draw for draw in holders if card in draw.may_be]
        rng.shuffle(sighting)
        if find_draw(sighting, set()):
            dealt[id(sighting)] = card
    if len(dealt) < hidden or not {*drawn} <= {*dealt.values()}:
        raise ValueError(_NO_DEAL)
    return dealt


_NO_DEAL = "no way of dealing the cards fits all that has been shown"
