"""Exact inference in a network of chance events, by variable elimination.

Each outcome of an event has a value, on which later events may depend, and a gain. Gains are
integers that add up along the way. Chances are kept as integer weights, which is several times
faster than fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from random import Random
from typing import Any, NamedTuple

from solver.deadline import Deadline

Node = int
Outcomes = Mapping[tuple[Any, int], Fraction]
# The index of a value for each node of a scope, and a gain.
Row = tuple[tuple[int, ...], int]


class TooLarge(Exception):
    """An exact answer that would take more steps than were allowed."""


class StepBudget:
    """The steps and the time that a calculation has left."""

    def __init__(self, deadline: Deadline, steps: float = float("inf")) -> None:
        self._deadline = deadline
        self._left = steps

    def spend(self, steps: int) -> None:
        """Call it before the work. Raises `TooLarge` or `OutOfTime`."""
        self._deadline.remaining()
        self._left -= steps
        if self._left < 0:
            raise TooLarge


class Factor(NamedTuple):
    """A table of weights over the values of the nodes in its `scope`."""

    scope: tuple[Node, ...]
    weights: dict[Row, int]


def certainly(value: Hashable, gain: int = 0) -> Outcomes:
    return {(value, gain): Fraction(1)}


class ChanceNetwork:
    """A Bayesian network, built one event at a time."""

    def __init__(self, budget: StepBudget) -> None:
        self.budget = budget
        self._values: list[list[Any]] = []
        self._factors: list[Factor] = []

    def add(self, parents: Sequence[Node], outcomes: Callable[..., Outcomes]) -> Node:
        """An event whose `outcomes` depend on the values of its parents."""
        sizes = [len(self._values[parent]) for parent in parents]
        self.budget.spend(prod(sizes))
        index_of: dict[Any, int] = {}
        chances: dict[Row, Fraction] = {}
        for indexes in product(*map(range, sizes)):
            given = (self._values[parent][at] for parent, at in zip(parents, indexes, strict=True))
            found = outcomes(*given)
            self.budget.spend(len(found))
            for (value, gain), chance in found.items():
                chances[(*indexes, index_of.setdefault(value, len(index_of))), gain] = chance
        scale = lcm(*(chance.denominator for chance in chances.values()))
        weights = {row: p.numerator * (scale // p.denominator) for row, p in chances.items()}
        node = len(self._values)
        self._values.append(list(index_of))
        factor = Factor((*parents, node), weights)
        self._factors.append(_project(factor, self._uncertain(factor.scope)))
        return node

    def derive(self, parents: Sequence[Node], value: Callable[..., Hashable]) -> Node:
        return self.add(parents, lambda *given: certainly(value(*given)))

    def values(self, node: Node) -> Sequence[Any]:
        """At least every value that the node can take."""
        return self._values[node]

    def joint(self, nodes: Sequence[Node], gaining: Collection[Node]) -> Outcomes:
        """The chance of each tuple of the nodes' values, with each sum of the `gaining`' gains."""
        factors = [
            self._factors[node] if node in gaining else _without_gains(self._factors[node])
            for node in self._ancestry([*self._uncertain(nodes), *gaining])
        ]
        kept = self._uncertain(nodes)
        hidden = {node for factor in factors for node in factor.scope} - {*kept}
        while hidden:
            node = self._cheapest(hidden, factors)
            hidden.remove(node)
            merged = self._product(factor for factor in factors if node in factor.scope)
            factors = [factor for factor in factors if node not in factor.scope]
            factors.append(_project(merged, tuple(n for n in merged.scope if n != node)))
        weights = _project(self._product(factors), kept).weights
        whole = sum(weights.values())

        def values_at(indexes: tuple[int, ...]) -> tuple[Any, ...]:
            index_of = dict(zip(kept, indexes, strict=True))
            return tuple(self._values[node][index_of.get(node, 0)] for node in nodes)

        self.budget.spend(len(weights))
        return {(values_at(at), gain): Fraction(w, whole) for (at, gain), w in weights.items()}

    def draw(self, node: Node, times: int, rng: Random) -> list[tuple[Any, int]]:
        """The node's value and the sum of all gains, in so many random runs of the network."""
        gains = [0] * times
        drawn: dict[Node, list[int]] = {}
        for current, (scope, weights) in enumerate(self._factors):
            if weights.keys() == {((), 0)}:
                continue
            self.budget.spend(times)
            parents = [drawn[parent] for parent in scope if parent != current]
            runs_given = defaultdict(list)
            for run, given in enumerate(zip(*parents, strict=True) if parents else [()] * times):
                runs_given[given].append(run)
            rows_given = defaultdict(list)
            for indexes, gain in weights:
                rows_given[indexes[: len(parents)]].append((indexes, gain))
            drawn[current] = column = [0] * times
            for given, runs in runs_given.items():
                rows = rows_given[given]
                whole = sum(weights[row] for row in rows)
                picks = rng.choices(rows, [weights[row] / whole for row in rows], k=len(runs))
                for run, (indexes, gain) in zip(runs, picks, strict=True):
                    column[run] = indexes[-1] if current in scope else 0
                    gains[run] += gain
        values = (self._values[node][index] for index in drawn.get(node, [0] * times))
        return list(zip(values, gains, strict=True))

    def _uncertain(self, nodes: Iterable[Node]) -> tuple[Node, ...]:
        return tuple(node for node in nodes if len(self._values[node]) > 1)

    def _ancestry(self, nodes: list[Node]) -> list[Node]:
        found: set[Node] = set()
        while nodes:
            if (node := nodes.pop()) not in found:
                found.add(node)
                nodes += self._factors[node].scope
        return sorted(found)

    def _cheapest(self, hidden: set[Node], factors: list[Factor]) -> Node:
        """The node whose elimination leaves the smallest table."""
        self.budget.spend(len(factors))
        neighbours: dict[Node, set[Node]] = defaultdict(set)
        for factor in factors:
            for node in factor.scope:
                neighbours[node].update(factor.scope)
        sizes = (
            (prod(len(self._values[other]) for other in neighbours[node] - {node}), node)
            for node in hidden
        )
        _, cheapest = min(sizes)
        return cheapest

    def _product(self, factors: Iterable[Factor]) -> Factor:
        first, *others = sorted(factors, key=lambda f: len(f.weights)) or [Factor((), {((), 0): 1})]
        for other in others:
            first = self._times(first, other)
        return first

    def _times(self, left: Factor, right: Factor) -> Factor:
        shared = [node for node in right.scope if node in left.scope]
        added = [node for node in right.scope if node not in left.scope]
        key_of_left, key_of_right = _picker(left.scope, shared), _picker(right.scope, shared)
        rest_of = _picker(right.scope, added)
        matches = defaultdict(list)
        for (indexes, gain), weight in right.weights.items():
            matches[key_of_right(indexes)].append((rest_of(indexes), gain, weight))
        pairs = [
            (indexes, gain, weight, matches[key_of_left(indexes)])
            for (indexes, gain), weight in left.weights.items()
        ]
        self.budget.spend(len(right.weights) + sum(1 + len(match) for *_, match in pairs))
        weights: dict[Row, int] = defaultdict(int)
        for indexes, gain, weight, match in pairs:
            for rest, more, factor in match:
                weights[indexes + rest, gain + more] += weight * factor
        return Factor((*left.scope, *added), weights)


def _picker(
    scope: Sequence[Node], wanted: Sequence[Node]
) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    places = [scope.index(node) for node in wanted]
    return lambda indexes: tuple([indexes[place] for place in places])


def _project(factor: Factor, scope: tuple[Node, ...]) -> Factor:
    """Sum out the nodes that are not in `scope`."""
    pick = _picker(factor.scope, scope)
    weights: dict[Row, int] = defaultdict(int)
    for (indexes, gain), weight in factor.weights.items():
        weights[pick(indexes), gain] += weight
    return Factor(scope, weights)


def _without_gains(factor: Factor) -> Factor:
    weights: dict[Row, int] = defaultdict(int)
    for (indexes, _), weight in factor.weights.items():
        weights[indexes, 0] += weight
    return Factor(factor.scope, weights)
