"""The referee's table as one numpy record, which is quick to copy.

A side is 0 or 1, and its cities are four in a row of `CITIES`. The standard market is four lines
of one card each. Stacks, lines and the deck end with the card that is taken next.
"""

from typing import Any

import numpy as np

from referee.deterrence_2x62.components import BOX, CITIES, HAND, MARKET, RING
from referee.record import Superpower
from solver.deterrence_2x62.engine.kernel.cards import FIXED, NO_CARD, UNSEEN, count
from solver.engine.compiling import inner

Board = Any

SIDES: tuple[Superpower, ...] = ("usa", "ussr")
USA, USSR = range(2)
ROW = len(CITIES) // 2
NOBODY = NOWHERE = -1
UNNUMBERED = 0
TALLEST_STACK = 24
LONGEST_LINE = 16
# The icons whose share of a deck is noted: all but the fixed structure.
MIX = 6

BOARD = np.dtype(
    [
        ("icons", np.int64, len(CITIES)),
        ("hands", np.int64, (2, HAND)),
        # Each hand as the other side knows it.
        ("shown", np.int64, (2, HAND)),
        ("stacks", np.int64, (len(CITIES), TALLEST_STACK)),
        ("lines", np.int64, (MARKET, LONGEST_LINE)),
        ("deck", np.int64, BOX),
        ("heights", np.int64, len(CITIES)),
        ("lengths", np.int64, MARKET),
        ("treaties", np.int64, 2),
        ("mix", np.int64, MIX),
        *((name, np.int64) for name in ("deck_size", "mover", "turn", "winner")),
        *((name, np.int64) for name in ("actions_left", "built_on", "purchases")),
        *((name, np.bool_) for name in ("may_move", "general", "combined", "peace_by_score")),
    ],
    align=True,
)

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
def deal(board: Board, cards: np.ndarray) -> None:
    """Put these cards in the places of the unseen ones."""
    dealt = _fill(board.deck, board.deck_size, cards, 0)
    for line in range(MARKET):
        dealt = _fill(board.lines[line], board.lengths[line], cards, dealt)
    for side in range(2):
        dealt = _fill(board.hands[side], HAND, cards, dealt)


@inner
def _fill(places: np.ndarray, size: int, cards: np.ndarray, dealt: int) -> int:
    for place in range(size):
        if places[place] == UNSEEN:
            places[place] = cards[dealt]
            dealt += 1
    return dealt
