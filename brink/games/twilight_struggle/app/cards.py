"""Cards as buttons, and a way to find one among a hundred."""

from collections.abc import Callable, Collection, Iterable

from brink.document.templates import part
from brink.games.taps import Tap, Way
from referee.twilight_struggle.cards import CARDS, Card, card_name

_ops_badge = part(__package__, "parts.html", "ops_badge")
# Each has about twenty cards.
_INITIALS = ("AB", "CD", "EI", "JN", "OR", "ST", "UZ")
_MOST_AT_ONCE = 18


def card_tap(key: str, card: Card) -> Tap:
    return Tap(key, card_name(card), _ops_badge(CARDS[card].ops, CARDS[card].side))


def initials_of(card: Card) -> Tap:
    """The stretch of the alphabet that it is found under. A leading "The" does not count."""
    ends = next(pair for pair in _INITIALS if card[0].upper() <= pair[-1])
    return Tap(ends.lower(), "\N{EN DASH}".join(ends), then="Which card?")


def card_ways(cards: Collection[Card], key: Callable[[Card], str], *first: Tap) -> Iterable[Way]:
    """A way to each card, after the `first` taps. Of many, the initial is asked for first."""
    for card in sorted(cards):
        initials = [initials_of(card)] if len(cards) > _MOST_AT_ONCE else []
        yield [*first, *initials, card_tap(key(card), card)], key(card)
