"""What each side was dealt, against a fair share of all the cards that were."""

from collections.abc import Callable, Iterator
from math import sqrt
from statistics import fmean, pvariance
from typing import Literal

from msgspec import Struct

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import CARDS, SCORING, Card
from referee.twilight_struggle.deck import Deck
from solver.twilight_struggle.review.luck import Deviation, deviation

DealKind = Literal["ops", "opponent-events", "scoring-cards"]

_MEASURES: dict[DealKind, Callable[[Superpower, Card], int]] = {
    "ops": lambda _, card: CARDS[card].ops,
    "opponent-events": lambda side, card: CARDS[card].side == OPPONENT[side],
    "scoring-cards": lambda _, card: card in SCORING,
}
# With less than a hand seen, the cards played say more of a player's choices than of the deal.
FEWEST_CARDS = 8


class CardLuck(Struct, frozen=True):
    """One count over the `cards` that a side is seen to have drawn, against its expectation.

    `spread` is the standard deviation of `got`, had the same cards been dealt anew.
    """

    side: Superpower
    kind: DealKind
    cards: int
    got: int
    expected: float
    spread: float
    deviation: Deviation | None


def card_luck(deck: Deck) -> Iterator[CardLuck]:
    drawn = {side: _drawn(deck, side) for side in SUPERPOWERS}
    if min(map(len, drawn.values())) < FEWEST_CARDS:
        return
    dealt = [*drawn["ussr"], *drawn["usa"]]
    for side, own in drawn.items():
        for kind, measure in _MEASURES.items():
            values, size = [measure(side, card) for card in dealt], len(own)
            got, expected = sum(measure(side, card) for card in own), size * fmean(values)
            # The variance of a sample that is drawn without replacement.
            spread = sqrt(size * pvariance(values) * (len(dealt) - size) / (len(dealt) - 1))
            excess = got - expected
            if kind == "opponent-events" and excess < 0:
                # These are the cards that a player keeps back, so the unseen ones may all be such.
                excess = min(0, excess + deck.hands[side].hidden * (1 - fmean(values)))
            off = deviation(excess, spread, trials=size if kind == "ops" else sum(values))
            yield CardLuck(side, kind, size, got, round(expected, 2), round(spread, 2), off)


def _drawn(deck: Deck, side: Superpower) -> list[Card]:
    """Each time that it drew one from the deck; not those that an event handed it."""
    own = set(deck.hands[side].draws)
    return [card for card, draws in deck.turned_up if own.intersection(draws)]
