"""One side's cities and hand, in a form that is quick to branch on.

Apart from treaties and the market, what a side can do in a turn does not depend on the other
side. So its turns are worked out once, and shared by every line in which its faction recurs.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from msgspec import Struct

from referee.deterrence_2x62.components import (
    RING,
    TREATY,
    Card,
    Cards,
    City,
    Icons,
    can_move,
    icons_of,
    without,
)
from referee.deterrence_2x62.state import Table
from referee.record import Superpower

# A city is its place in its side's row, from 0 to 3.
PLACES = range(4)
NEIGHBOURS = [[other for other in PLACES if abs(other - place) == 1] for place in PLACES]


class Shot(Struct, frozen=True, gc=False):
    """The enemy place that a city's missiles would fly to, and their number."""

    target: int
    missiles: int


class Stack:
    """A city's cards. Stacks that grew alike from one root are one object, so they hash fast."""

    __slots__ = ("_above", "batteries", "below", "city", "icons", "movable", "shot", "size", "top")

    def __init__(self, city: City, icons: Icons, top: Card = "", below: "Stack | None" = None):
        self.city, self.icons, self.top = city, icons, top
        self.below = below or self
        self.size: int = below.size + 1 if below else 0
        self.batteries = icons.batteries
        self.movable = can_move(top)
        target = RING.target(city, icons.ranges) if icons.missiles else None
        self.shot = Shot(RING.cities.index(target) % 4, icons.missiles) if target else None
        self._above: dict[Card, Stack] = {}

    def plus(self, card: Card) -> "Stack":
        stack = self._above.get(card)
        if stack is None:
            icons = self.icons.plus(icons_of(card))
            stack = self._above[card] = Stack(self.city, icons, card, self)
        return stack


Row = tuple[Stack, ...]


class Faction(Struct, frozen=True, gc=False, cache_hash=True):
    """One side's cities and hand."""

    cities: Row
    hand: Cards


class Movement(Struct, frozen=True, gc=False):
    """A top card's move from one place to the next."""

    source: int
    to: int


class CardPlay(Struct, frozen=True, gc=False):
    """A card, and the place that it is built on, or None for a treaty."""

    card: Card
    place: int | None


class ActionPhase(Struct, frozen=True, gc=False):
    """The cards that a turn plays, how many of them are treaties, and the hand that is left."""

    plays: tuple[CardPlay, ...]
    treaties: int
    hand_left: Cards


class Phases(Struct, frozen=True, gc=False):
    """A turn up to its purchases, the faction that results, and its number among `Choices`."""

    movement: Movement | None
    actions: ActionPhase
    faction: Faction
    number: int


class Allowance(NamedTuple):
    """What is left of a turn, and the purchases already made in it."""

    actions: int
    may_move: bool = True
    built_on: tuple[int, ...] = ()
    purchases: int = 0

    @classmethod
    def of(cls, table: Table) -> "Allowance":
        built_on = tuple(map(RING.of[table.mover].index, table.built_on))
        return cls(table.actions_left, table.may_move, built_on, table.purchases)


class FactionCache:
    """A maker of factions from tables, which share their stacks."""

    def __init__(self) -> None:
        self._roots: dict[tuple[City, Icons], Stack] = {}
        self._stacks: dict[tuple[City, Icons, Cards], Stack] = {}

    def of(self, table: Table, side: Superpower) -> Faction:
        row = tuple(self._stack(c, table.icons[c], table.stacks[c]) for c in RING.of[side])
        return Faction(row, tuple(sorted(table.hands[side])))

    def _stack(self, city: City, icons: Icons, cards: Cards) -> Stack:
        if (city, icons, cards) not in self._stacks:
            bare = icons.minus(icons_of("".join(cards)))
            stack = self._roots.setdefault((city, bare), Stack(city, bare))
            for card in cards:
                stack = stack.plus(card)
            self._stacks[city, icons, cards] = stack
        return self._stacks[city, icons, cards]


def movements(row: Row) -> Iterator[tuple[Movement | None, Row]]:
    """The row as it is, and after each movement."""
    yield None, row
    for place, stack in enumerate(row):
        if stack.movable:
            for to in NEIGHBOURS[place]:
                moved = list(row)
                moved[place], moved[to] = stack.below, row[to].plus(stack.top)
                yield Movement(place, to), tuple(moved)


def action_phases(hand: Cards, allowance: Allowance) -> list[ActionPhase]:
    """Each way to use up the actions."""
    free = [place for place in PLACES if place not in allowance.built_on]
    found = []
    for cards in dict.fromkeys(combinations(hand, min(allowance.actions, len(hand)))):
        rest = hand
        for card in cards:
            rest = without(rest, card)
        for uses in product(*([None, *free] if TREATY in card else free for card in cards)):
            built = [place for place in uses if place is not None]
            if len(set(built)) == len(built):
                found.append(ActionPhase(tuple(map(CardPlay, cards, uses)), uses.count(None), rest))
    return found
