"""Counting worlds exactly, by dynamic programming over the cities.

Conditions only look at totals, so worlds are grouped by them: a tally maps some totals, packed
into one integer, to the number of ways to reach them. Adding two keys adds all their totals.
Conditions on a single city are settled within that city's tally; the rest when tallies are joined.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct

from referee.deterrence.components import Marks, Piece
from solver.deadline import Deadline
from solver.deterrence.model.conditions import (
    Condition,
    Count,
    Terms,
    atoms,
    both,
    conjuncts,
    holds,
    opposite,
    pieces_in,
)

T = TypeVar("T")
# Some totals, packed into one integer, and the number of ways to reach them.
Tally = dict[int, int]

# The totals that a key holds, each with its limit.
Layout = tuple[tuple[Terms, int], ...]
# What one piece may add to a key, with the weight of each kind that adds it.
Options = dict[int, dict[Piece, int]]
# Gives a kind to each open piece.
Dealer = Callable[[Random], dict[int, Piece]]

# Room for any total on the board, and a spare bit on top that shows when a limit is passed.
_BITS = 8
_FIELD = 2**_BITS - 1


class WeightedChoice(Generic[T]):
    """A random choice by whole weights of any size, which `Random.choices` would round."""

    def __init__(self, weights: Mapping[T, int]) -> None:
        self._items = list(weights)
        self._bounds = list(accumulate(weights.values()))

    def draw(self, rng: Random) -> T:
        return self._items[bisect_right(self._bounds, rng.randrange(self._bounds[-1]))]


class TallyChain:
    """Tallies combined one after another, with what it takes to walk back from a total."""

    def __init__(self, parts: Sequence[Tally], combine: Callable[[Tally, Tally], Tally]) -> None:
        self._parts = parts
        *self._before, self.whole = accumulate(parts, combine, initial={0: 1})
        self._shares = cache(self._shares_of)

    def split(self, total: int, rng: Random) -> list[int]:
        """A key of each part, adding up to `total`, with each way of doing so equally likely."""
        keys = []
        for at in reversed(range(len(self._parts))):
            keys.append(self._shares(at, total).draw(rng))
            total -= keys[-1]
        return keys[::-1]

    def _shares_of(self, at: int, total: int) -> WeightedChoice[int]:
        before = self._before[at]
        return WeightedChoice(
            {key: ways * before.get(total - key, 0) for key, ways in self._parts[at].items()}
        )


class Weighting(Struct, frozen=True):
    """How likely a world is: a weight for each piece's kind, times a function of some totals."""

    of_piece: Mapping[int, Mapping[Piece, int]]
    totals: Sequence[Terms]
    of_totals: Callable[[Callable[[Terms], int]], int]


class Census:
    """The worlds of four cities' open pieces. Conditions must already be `given` the marks."""

    def __init__(
        self,
        marks: Sequence[Marks],
        cities: Sequence[Sequence[int]],
        facts: Condition,
        deadline: Deadline,
        weighting: Weighting | None = None,
    ) -> None:
        self._marks = marks
        self._cities = [[piece for piece in city if len(marks[piece]) > 1] for city in cities]
        self._city_of = {piece: at for at, city in enumerate(self._cities) for piece in city}
        self._facts = facts
        self._deadline = deadline
        self._weighting = weighting
        self._city = cache(self._city_tally)
        self._half = cache(self._half_tally)
        self._spanned = cache(self._cities_in)
        self.count = cache(self._count)

    def _count(self, condition: Condition = True) -> int:
        """The number of worlds in which the facts and the condition hold, or their weight."""
        everything = both(self._facts, condition)
        if everything is False:
            return 0
        local, layout, leftover = self._plan(everything)
        first, second, third, fourth = enumerate(local)
        left, right = self._half(first, second, layout), self._half(third, fourth, layout)
        if leftover is True and not self._weighting:
            return _pairs_within(left, right, [limit for _, limit in layout])
        return sum(self._weighed(self._product(left, right, layout), layout, leftover).values())

    def dealer(self) -> Dealer:
        """Deals a world as often as it counts, by retracing the count. There must be one."""
        local, layout, leftover = self._plan(self._facts)
        dealers = [self._city_dealer(at, condition, layout) for at, condition in enumerate(local)]
        tallies = [self._city(at, condition, layout) for at, condition in enumerate(local)]
        cities = TallyChain(tallies, partial(self._product, layout=layout))
        totals = WeightedChoice(self._weighed(cities.whole, layout, leftover))

        def deal(rng: Random) -> dict[int, Piece]:
            world: dict[int, Piece] = {}
            for deal_city, key in zip(dealers, cities.split(totals.draw(rng), rng), strict=True):
                world |= deal_city(key, rng)
            return world

        return deal

    def _plan(self, condition: Condition) -> tuple[list[Condition], Layout, Condition]:
        """What each city must meet alone, the totals that they share, and what those must meet."""
        local: list[list[Condition]] = [[] for _ in self._cities]
        shared = []
        for part in conjuncts(condition):
            spanned = self._spanned(part)
            if len(spanned) == 1:
                local[spanned[0]].append(part)
            elif spanned:
                shared.append(part)
        layout, leftover = _lay_out(shared, self._weighting.totals if self._weighting else ())
        return [both(*parts) for parts in local], layout, leftover

    def _weighed(self, tally: Tally, layout: Layout, condition: Condition) -> Tally:
        """The entries whose totals meet the condition, each times the weight of its totals."""
        weigh = self._weighting.of_totals if self._weighting else lambda _: 1
        read = _reader(terms for terms, _ in layout)
        return {
            key: ways * weigh(totals)
            for key, ways in tally.items()
            if holds(condition, totals := partial(read, key))
        }

    def _cities_in(self, condition: Condition) -> list[int]:
        return list({self._city_of[piece] for piece in pieces_in(condition)})

    def _half_tally(
        self, one: tuple[int, Condition], other: tuple[int, Condition], layout: Layout
    ) -> Tally:
        return self._product(self._city(*one, layout), self._city(*other, layout), layout)

    def _city_tally(self, city: int, condition: Condition, layout: Layout) -> Tally:
        _, _, fitting = self._city_ways(city, condition, layout)
        return {shared: sum(keys.values()) for shared, keys in fitting.items()}

    def _city_dealer(
        self, city: int, condition: Condition, layout: Layout
    ) -> Callable[[int, Random], dict[int, Piece]]:
        """Deals the city's pieces, given its share of the totals."""
        options, pieces, fitting = self._city_ways(city, condition, layout)
        keys = {shared: WeightedChoice(ways) for shared, ways in fitting.items()}
        kinds = [
            {step: WeightedChoice(weights) for step, weights in piece.items()} for piece in options
        ]

        def deal(shared: int, rng: Random) -> dict[int, Piece]:
            steps = pieces.split(keys[shared].draw(rng), rng)
            dealt = zip(self._cities[city], kinds, steps, strict=True)
            return {piece: kinds_by[step].draw(rng) for piece, kinds_by, step in dealt}

        return deal

    def _city_ways(
        self, city: int, condition: Condition, layout: Layout
    ) -> tuple[list[Options], TallyChain, dict[int, Tally]]:
        """Its pieces' options, their chain, and the keys that fit, by their shared totals."""
        own = list(dict.fromkeys(atom.terms for atom in atoms(condition)))
        options = self._options(city, [*(terms for terms, _ in layout), *own])
        tallies = [{step: sum(kinds.values()) for step, kinds in one.items()} for one in options]
        pieces = TallyChain(tallies, partial(self._product, layout=layout))

        read = _reader(own)
        fits = cache(lambda totals: holds(condition, partial(read, totals)))
        fitting: dict[int, Tally] = defaultdict(dict)
        for key, ways in pieces.whole.items():
            own_totals, shared_totals = divmod(key, 1 << _BITS * len(layout))
            if fits(own_totals):
                fitting[shared_totals][key] = ways
        return options, pieces, fitting

    def _options(self, city: int, fields: Sequence[Terms]) -> list[Options]:
        steps: dict[int, dict[Piece, int]] = {
            piece: dict.fromkeys(sorted(self._marks[piece]), 0) for piece in self._cities[city]
        }
        for field, terms in enumerate(fields):
            for piece, kinds in terms:
                for kind in kinds.intersection(steps.get(piece, ())):
                    steps[piece][kind] += 1 << _BITS * field

        options: list[Options] = []
        for piece, step_of in steps.items():
            weights = self._weighting.of_piece.get(piece, {}) if self._weighting else {}
            options.append(defaultdict(dict))
            for kind, step in step_of.items():
                options[-1][step][kind] = weights.get(kind, 1)
        return options

    def _product(self, left: Tally, right: Tally, layout: Layout) -> Tally:
        """Every pair of entries, combined, but for those that pass a limit."""
        self._deadline.remaining()
        product: Tally = defaultdict(int)
        for key, ways in left.items():
            for other, other_ways in right.items():
                product[key + other] += ways * other_ways
        spare = 2 ** (_BITS - 1)
        headroom = _pack(spare - 1 - limit for _, limit in layout)
        overflow = _pack(spare for _ in layout)
        return {key: ways for key, ways in product.items() if not (key + headroom) & overflow}


def _lay_out(shared: Iterable[Condition], also: Iterable[Terms]) -> tuple[Layout, Condition]:
    """Turn what conditions can be into plain limits on totals, and return the others."""
    limits: dict[Terms, int] = {}
    leftover = []
    for condition in shared:
        if limit := _as_limit(condition):
            terms, most = limit
            limits[terms] = min(most, limits.get(terms, most))
        else:
            leftover.append(condition)
    for terms in [*(atom.terms for condition in leftover for atom in atoms(condition)), *also]:
        limits.setdefault(terms, len(terms))
    return tuple(limits.items()), both(*leftover)


def _as_limit(condition: Condition) -> tuple[Terms, int] | None:
    if isinstance(condition, Count):
        terms, most = condition.terms, len(condition.allowed) - 1
        if max(condition.allowed) == most:
            return terms, most
        if min(condition.allowed) == len(terms) - most:
            return opposite(terms), most
    return None


def _pairs_within(left: Tally, right: Tally, limits: Sequence[int]) -> int:
    """The weight of the pairs that pass no limit, without forming them: one total at a time."""
    if not limits:
        return sum(left.values()) * sum(right.values())
    lefts, rights = _by_first_total(left), _by_first_total(right)
    waiting = sorted(rights, reverse=True)
    fitting: Tally = defaultdict(int)
    total = 0
    for used in sorted(lefts, reverse=True):
        while waiting and used + waiting[-1] <= limits[0]:
            for key, ways in rights[waiting.pop()].items():
                fitting[key] += ways
        if fitting:
            total += _pairs_within(lefts[used], fitting, limits[1:])
    return total


def _by_first_total(tally: Tally) -> dict[int, Tally]:
    groups: dict[int, Tally] = defaultdict(dict)
    for key, ways in tally.items():
        groups[key & _FIELD][key >> _BITS] = ways
    return groups


def _pack(numbers: Iterable[int]) -> int:
    return sum(number << _BITS * field for field, number in enumerate(numbers))


def _reader(fields: Iterable[Terms]) -> Callable[[int, Terms], int]:
    shifts = {terms: _BITS * field for field, terms in enumerate(fields)}
    return lambda key, terms: key >> shifts[terms] & _FIELD
