"""How likely each unseen card is to be in each hand, by counting the deals that fit.

A deal puts every card that has turned up, and every card still unseen, into one of the draws
that could have brought it. The cards are dealt one at a time, in the order in which they turned
up. Draws that the remaining cards cannot tell apart are pooled, so few cases are ever open.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.twilight_struggle.cards import Card
from referee.twilight_struggle.deck import Deck, Draw
from solver.twilight_struggle.whereabouts import Location, PossibleDeals

# The room that is left in each pool.
Room = tuple[int, ...]


class _Pool(NamedTuple):
    """Draws of one place. `takes` has a bit for each card that they may take, the next lowest."""

    place: Location
    takes: int


def card_chances(deck: Deck, deals: PossibleDeals) -> dict[Card, dict[Location, Fraction]]:
    """Where each unseen card is, with every deal that fits equally likely."""
    seen = [draws for _, draws in deck.turned_up if draws]
    # Like cards go together and the commonest last, which lets the pools merge early.
    alike = Counter(map(tuple, deals.unseen.values()))
    kinds = sorted(alike, key=alike.__getitem__)
    unseen = sorted(deals.unseen, key=lambda card: kinds.index(tuple(deals.unseen[card])))
    cards = [*map(deals.possible, [*seen, *map(deals.unseen.__getitem__, unseen)])]
    return dict(zip(unseen, shares_of_deals(cards, deals.place_of)[len(seen) :], strict=True))


def shares_of_deals(
    cards: Sequence[Sequence[Draw]], place_of: Mapping[Draw, Location]
) -> list[dict[Location, Fraction]]:
    """For each card, given as its draws, the share of all deals that put it in each place.

    The cards must fill the draws exactly, in at least one way.
    """
    room: Counter[_Pool] = Counter()
    for draw, place in place_of.items():
        takes = sum(1 << number for number, draws in enumerate(cards) if draw in draws)
        room[_Pool(place, takes)] += draw.size

    # Forwards: the ways to reach each case, and the steps that lead on from it.
    pools, reached = list(room), {tuple(room.values()): 1}
    layers = []
    for _ in cards:
        dealing = _NextCard(pools)
        steps = [(case, *step) for case in reached for step in dealing.steps(case)]
        layers.append((reached, steps))
        following: dict[Room, int] = defaultdict(int)
        for case, _, ways, after in steps:
            following[after] += reached[case] * ways
        pools, reached = dealing.pools_after, following

    # Backwards: the ways to finish from each case.
    total = reached[()]
    finishes: dict[Room, int] = {(): 1}
    shares = []
    for reached, steps in reversed(layers):
        earlier: dict[Room, int] = defaultdict(int)
        by_place: Counter[Location] = Counter()
        for case, place, ways, after in steps:
            if onward := ways * finishes.get(after, 0):
                earlier[case] += onward
                by_place[place] += reached[case] * onward
        shares.append({place: Fraction(count, total) for place, count in by_place.items()})
        finishes = earlier
    return shares[::-1]


class _NextCard:
    """The dealing of one card, after which some pools merge and some close."""

    def __init__(self, pools: Sequence[_Pool]) -> None:
        after = [_Pool(pool.place, pool.takes >> 1) for pool in pools]
        self.pools_after = [pool for pool in dict.fromkeys(after) if pool.takes]
        # One more than there are pools: the last gathers the room that no later card can fill.
        self._becomes = [self.pools_after.index(pool) if pool.takes else -1 for pool in after]
        self._open = [(index, pool.place) for index, pool in enumerate(pools) if pool.takes & 1]

    def steps(self, case: Room) -> Iterator[tuple[Location, int, Room]]:
        """Each place for the card, the room that there is for it, and the room then left."""
        merged = [0] * (len(self.pools_after) + 1)
        for index, free in zip(self._becomes, case, strict=True):
            merged[index] += free
        for index, place in self._open:
            left = merged.copy()
            left[self._becomes[index]] -= 1
            if case[index] and not left.pop():
                yield place, case[index], tuple(left)
