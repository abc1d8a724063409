"""A card as one integer, with a field for each icon, so that adding cards adds up their icons."""

from functools import lru_cache

from referee.deterrence_2x62 import components
from solver.engine.compiling import inner

_BITS = 9
MOST_OF_AN_ICON = (1 << _BITS) - 1
# Where each field starts, in the order of `ICON_ORDER`.
COMMAND, MISSILE, BATTERY, RANGE, INVESTMENT, TREATY, FIXED = range(0, 7 * _BITS, _BITS)

NO_CARD = 0
# No card is fixed twice over. So an unseen card is its own kind, adds nothing and never moves.
UNSEEN = 2 << FIXED


@lru_cache(maxsize=1024)
def packed(card: components.Card) -> int:
    if card == components.UNSEEN:
        return UNSEEN
    counts = (
        card.count(icon) if icon in components.RESOURCES else icon in card
        for icon in components.ICON_ORDER
    )
    return sum(number << _BITS * field for field, number in enumerate(counts))


@inner
def count(icons: int, icon: int) -> int:
    return (icons >> icon) & MOST_OF_AN_ICON


@inner
def is_known(card: int) -> bool:
    return card != NO_CARD and card != UNSEEN
