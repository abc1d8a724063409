"""The referee's table as one numpy record, which is quick to copy.

A card is one integer, with a field for each icon, so that adding cards adds up their icons. A side
is 0 or 1, and its cities are four in a row of `CITIES`. The standard market is four lines of one
card each. Stacks, lines and the deck end with the card that is taken next.
"""

from functools import lru_cache
from typing import Annotated

import numpy as np

from referee.deterrence_2x62 import components
from referee.deterrence_2x62.components import BOX, CITIES, HAND, MARKET, RING
from referee.record import Superpower
from solver.engine.compiling import inner
from solver.engine.layout import Ints

_BITS = 9
MOST_OF_AN_ICON = (1 << _BITS) - 1
# Where each field starts, in the order of `ICON_ORDER`.
COMMAND, MISSILE, BATTERY, RANGE, INVESTMENT, TREATY, FIXED = range(0, 7 * _BITS, _BITS)

NO_CARD = 0
# No card is fixed twice over. So an unseen card is its own kind, adds nothing and never moves.
UNSEEN = 2 << FIXED

SIDES: tuple[Superpower, ...] = ("usa", "ussr")
USA, USSR = range(2)
ROW = len(CITIES) // 2
NOBODY = NOWHERE = -1
UNNUMBERED = 0
TALLEST_STACK = 24
LONGEST_LINE = 16
# The icons whose share of a deck is noted: all but the fixed structure.
MIX = 6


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


class Board:
    """A table. Cards, and the totals of a city's `icons`, are `packed`."""

    icons: Annotated[Ints, len(CITIES)]
    hands: Annotated[Ints, 2, HAND]
    # Each hand as the other side knows it.
    shown: Annotated[Ints, 2, HAND]
    stacks: Annotated[Ints, len(CITIES), TALLEST_STACK]
    lines: Annotated[Ints, MARKET, LONGEST_LINE]
    deck: Annotated[Ints, BOX]
    heights: Annotated[Ints, len(CITIES)]
    lengths: Annotated[Ints, MARKET]
    treaties: Annotated[Ints, 2]
    mix: Annotated[Ints, MIX]
    deck_size: int
    mover: int
    turn: int
    winner: int
    actions_left: int
    built_on: int
    purchases: int
    may_move: bool
    general: bool
    combined: bool
    peace_by_score: bool


# The enemy city that each city aims at with each number of ranges, short of a whole lap.
TARGETS = np.array(
    [
        [
            CITIES.index(target) if (target := RING.target(city, ranges)) else NOWHERE
            for ranges in range(len(CITIES))
        ]
        for city in CITIES
    ]
)
LAP = len(CITIES)


@inner
def cities_of(side: int) -> range:
    return range(ROW * side, ROW * side + ROW)


@inner
def around(city: int) -> range:
    """A city and its neighbours."""
    first = city - city % ROW
    return range(max(first, city - 1), min(first + ROW, city + 2))


@inner
def movable_card(board: Board, city: int) -> int:
    """The top card, if there is one and it may move."""
    height = board.heights[city]
    top: int = board.stacks[city, height - 1] if height else NO_CARD
    return NO_CARD if count(top, FIXED) else top


@inner
def put(board: Board, city: int, card: int) -> None:
    board.stacks[city, board.heights[city]] = card
    board.heights[city] += 1
    board.icons[city] += card


@inner
def lift(board: Board, city: int) -> int:
    board.heights[city] -= 1
    card: int = board.stacks[city, board.heights[city]]
    board.icons[city] -= card
    return card


@inner
def cards_held(board: Board, side: int) -> int:
    held = 0
    for slot in range(HAND):
        held += board.hands[side, slot] != NO_CARD
    return held


@inner
def hide_from(board: Board, side: int) -> None:
    """Leave only what this side has seen."""
    for slot in range(HAND):
        board.hands[1 - side, slot] = board.shown[1 - side, slot]
    for place in range(board.deck_size):
        board.deck[place] = UNSEEN


@inner
def deal(board: Board, cards: Ints) -> None:
    """Put these cards in the places of the unseen ones."""
    dealt = _fill(board.deck, board.deck_size, cards, 0)
    for line in range(MARKET):
        dealt = _fill(board.lines[line], board.lengths[line], cards, dealt)
    for side in range(2):
        dealt = _fill(board.hands[side], HAND, cards, dealt)


@inner
def _fill(places: Ints, size: int, cards: Ints, dealt: int) -> int:
    for place in range(size):
        if places[place] == UNSEEN:
            places[place] = cards[dealt]
            dealt += 1
    return dealt
