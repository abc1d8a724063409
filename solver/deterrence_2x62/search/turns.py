"""One side's turns, in a form that is quick to branch on.

Apart from treaties and the market, what a side can do in a turn does not depend on the other side.
So its turns up to the purchases are worked out once, and shared by every line in which its faction
recurs. They are numbered, so that a set of them is an integer's bits.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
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
from referee.deterrence_2x62.legal import purchase_options, shifts
from referee.deterrence_2x62.record import Buy, Shift
from referee.deterrence_2x62.state import Supply, Table
from referee.record import Superpower

# A city is its place in its side's row, from 0 to 3.
PLACES = range(4)
NEIGHBOURS = [[other for other in PLACES if abs(other - place) == 1] for place in PLACES]

Turns = int
EVERY_TURN: Turns = -1
# The turns after which some figure has each value.
Tally = dict[int, Turns]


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


class Plays:
    """A hand's action phases, and the sets of them that build each card and play treaties."""

    def __init__(self, hand: Cards, allowance: Allowance) -> None:
        self.may_move = allowance.may_move
        self.ways = action_phases(hand, allowance)
        self.builds: list[dict[Card | None, Turns]] = [defaultdict(int) for _ in PLACES]
        self.treaties: Tally = defaultdict(int)
        for number, way in enumerate(self.ways):
            cards = {play.place: play.card for play in way.plays}
            for place in PLACES:
                self.builds[place][cards.get(place)] |= 1 << number
            self.treaties[way.treaties] |= 1 << number


class Choices:
    """A side's turns up to its purchases: each movement or none, then each of the `plays`."""

    def __init__(self, row: Row, plays: Plays) -> None:
        self.plays = plays
        moved = movements(row) if plays.may_move else [(None, row)]
        # By the number of the first turn that starts with it.
        self._movements = {at * len(plays.ways): each for at, each in enumerate(moved)}
        self._promoted: list[Phases] = []

    def among(self, turns: Turns) -> Iterator[Phases]:
        """One of the turns for each faction that results, the last to be promoted first."""
        seen = set()
        for phases in self._promoted:
            if turns >> phases.number & 1:
                seen.add(phases.faction)
                yield phases
        for first, (movement, moved) in self._movements.items():
            for number, way in enumerate(self.plays.ways, first):
                if turns >> number & 1:
                    built = list(moved)
                    for play in way.plays:
                        if play.place is not None:
                            built[play.place] = built[play.place].plus(play.card)
                    faction = Faction(tuple(built), way.hand_left)
                    if faction not in seen:
                        seen.add(faction)
                        yield Phases(movement, way, faction, number)

    def promote(self, best: Phases) -> None:
        # A new list, because a loop further up the tree may be going through the old one.
        if best not in self._promoted[:1]:
            self._promoted = [best, *(p for p in self._promoted if p.faction != best.faction)]

    def with_any_movement(self, plays: Turns) -> Turns:
        return sum([plays << first for first in self._movements])

    def stacks(self, place: int) -> dict[Stack, Turns]:
        """The turns by the stack that they leave in a place."""
        starts: dict[Stack, Turns] = defaultdict(int)
        for first, (_, moved) in self._movements.items():
            starts[moved[place]] |= 1 << first
        found: dict[Stack, Turns] = defaultdict(int)
        for stack, firsts in starts.items():
            for card, plays in self.plays.builds[place].items():
                # The product repeats the plays from each of the first turns.
                found[stack if card is None else stack.plus(card)] |= plays * firsts
        return found


class LaterUse(Enum):
    """What the later turns of a line can use of a turn's purchases.

    The buyer's next turn, two on, plays from its hand. A card that the opponent buys next, from
    what is left, is first played three turns on.
    """

    NONE = 1
    HAND = 2
    HAND_AND_MARKET = 3

    @classmethod
    def before(cls, turns: int) -> "LaterUse":
        if turns < 2:
            return cls.NONE
        return cls.HAND if turns == 2 else cls.HAND_AND_MARKET


class Trade(NamedTuple):
    """One turn at the market, the cards that it brings and the supply that it leaves."""

    shift: Shift | None
    buys: tuple[Buy, ...]
    cards: Cards
    supply: Supply


class Trades(NamedTuple):
    """A turn's possible trades, and one that is not legal: it buys all their cards `at_once`."""

    each: list[Trade]
    at_once: Trade


def trades(
    supply: Supply, side: Superpower, wanted: int, made: int, may_shift: bool, use: LaterUse
) -> Trades:
    """The ways to buy `wanted` more cards after `made`, one for each result that is of use."""
    starts = [Trade(None, (), (), supply)]
    if may_shift:
        for shift in shifts(supply, side):
            starts.append(Trade(shift, (), (), supply.after_shift(shift.source, shift.to)))
    found: dict[object, Trade] = {}
    for start in starts:
        for trade in _completed(start, side, wanted):
            left = trade.supply.refilled(made + len(trade.buys)).in_order()
            trade = trade._replace(cards=tuple(sorted(trade.cards)), supply=left)
            if use is LaterUse.NONE:
                return Trades([trade], trade)
            found.setdefault(trade.cards if use is LaterUse.HAND else (trade.cards, left), trade)
    each = list(found.values())
    if use is LaterUse.HAND_AND_MARKET:
        # Treaties decide most long lines, and are the quickest to prove with.
        each.sort(key=lambda trade: -treaty_cards(trade.cards))
    cards = tuple(sorted({card for trade in each for card in trade.cards}))
    return Trades(each, each[0]._replace(cards=cards))


def treaty_cards(cards: Cards) -> int:
    return sum([TREATY in card for card in cards])


def _completed(trade: Trade, side: Superpower, wanted: int) -> Iterator[Trade]:
    if len(trade.buys) >= wanted or not trade.supply.can_sell:
        yield trade
        return
    for buy, card, left in purchase_options(trade.supply, side):
        further = Trade(trade.shift, (*trade.buys, buy), (*trade.cards, card), left)
        yield from _completed(further, side, wanted)
