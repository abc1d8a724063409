"""Expectiminimax over the referee, with alpha-beta windows and exact fractions.

A value is a side's chance of reaching its aim. Inside the window it is exact. At or below `alpha`
it is a ceiling, and at or above `beta` a floor.
"""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from solver.twilight_struggle.win.bounds import (
    NEVER,
    SURE,
    UnrolledDice,
    bound_anywhere,
    bound_on_dice,
    bound_outside_zone,
)
from solver.twilight_struggle.win.decisions import (
    Chance,
    Choice,
    Coups,
    Realignments,
    Tree,
    coups,
    decision,
    realignment_in,
    ways_to_lift,
)
from solver.twilight_struggle.win.effort import Effort
from solver.twilight_struggle.win.node import Node
from solver.twilight_struggle.win.realignments import Attempts, plan
from solver.twilight_struggle.win.spending import AnyDice, Changes, Leftover, Spending

_MOST_REMEMBERED = 50_000


class Value(NamedTuple):
    """A chance, and the best play for both sides, with the luck on the asker's side."""

    chance: Fraction
    first: tuple[do.Action, ...] = ()
    # Realignments that end the line. Few lines are ever shown, so they are worked out late.
    last: Callable[[], Iterable[do.Action]] = tuple

    def line(self) -> list[do.Action]:
        return [*self.first, *self.last()]

    def for_other_side(self) -> "Value":
        return Value(SURE - self.chance, self.first, self.last)


class _Best:
    """The best of a side's options so far."""

    def __init__(self, alpha: Fraction, beta: Fraction) -> None:
        self._value: Value | None = None
        self.bar = alpha
        self.beta = beta
        self.is_enough = False

    def offer(self, value: Value) -> None:
        if self._value is None or value.chance > self._value.chance:
            self._value = value
            self.bar = max(self.bar, value.chance)
            self.is_enough = value.chance >= self.beta

    def covers(self, ceiling: Fraction) -> bool:
        """Whether options with this ceiling need no search."""
        if ceiling > self.bar:
            return False
        self.offer(Value(ceiling))
        return True

    @property
    def value(self) -> Value:
        return self._value or Value(NEVER)


class Search:
    """One search, which remembers the nodes that different lines reach."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        # For the side to move: a floor with its line, and a ceiling.
        self._known: dict[Hashable, tuple[Value, Fraction]] = {}

    def node(self, node: Node, side: Superpower, alpha: Fraction, beta: Fraction) -> Value:
        if node.is_over:
            return Value(SURE if node.succeeds(side) else NEVER)
        if side != node.mover:
            return self.node(node, node.mover, SURE - beta, SURE - alpha).for_other_side()
        key = node.key()
        if key is None:
            return self.tree(node, decision(node), side, alpha, beta)
        floor, ceiling = self._known.get(key) or (Value(NEVER), SURE)
        if floor.chance >= beta or floor.chance == ceiling:
            return floor
        if ceiling <= alpha:
            return Value(ceiling)
        value = self.tree(node, decision(node), side, alpha, beta)
        if len(self._known) >= _MOST_REMEMBERED:
            self._known.clear()
        self._known[key] = (
            value if value.chance > alpha or not value.chance else floor,
            value.chance if value.chance < beta else ceiling,
        )
        return value

    def tree(
        self, node: Node, tree: Tree, side: Superpower, alpha: Fraction, beta: Fraction
    ) -> Value:
        if isinstance(tree, do.Action):
            self.effort.spend()
            chance, first, last = self.node(node.after(tree), side, alpha, beta)
            return Value(chance, (tree, *first), last)
        if isinstance(tree, Chance):
            return self._average(node, tree, side, alpha, beta)
        if tree.side != side:
            return self.tree(node, tree, OPPONENT[side], SURE - beta, SURE - alpha).for_other_side()
        best = _Best(alpha, beta)
        match tree:
            case Choice():
                self._try(node, self.effort.ordered(tree.options), side, best)
            case Coups():
                self._try(node, coups(node, tree.targets), side, best)
            case Realignments():
                self._realign(node, tree, best)
            case Spending():
                self._spend(node, tree, best)
        return best.value

    def _try(self, node: Node, options: Iterable[Tree], side: Superpower, best: _Best) -> None:
        for option in () if best.is_enough else options:
            best.offer(self.tree(node, option, side, best.bar, best.beta))
            if best.is_enough:
                self.effort.note_cutoff(option)
                return

    def _average(
        self, node: Node, tree: Chance, side: Superpower, alpha: Fraction, beta: Fraction
    ) -> Value:
        """Stops once the outcomes that are left cannot bring the average into the window."""
        total, rest, values = NEVER, SURE, []
        for probability, outcome in tree.outcomes:
            rest -= probability
            low, high = (alpha - total - rest) / probability, (beta - total) / probability
            value = self.tree(node, outcome, side, max(NEVER, low), min(SURE, high))
            total += probability * value.chance
            values.append(value)
            if value.chance <= low:
                total += rest
                break
            if value.chance >= high:
                break
        luckiest = (max if side == node.asker else min)(values, key=lambda each: each.chance)
        return luckiest._replace(chance=total)

    def _spend(self, node: Node, spending: Spending, best: _Best) -> None:
        tried: set[frozenset[object]] = set()

        def attempt(chosen: Changes) -> None:
            if frozenset(chosen) not in tried and (move := spending.move(chosen)):
                tried.add(frozenset(chosen))
                self._try(node, [move], spending.side, best)

        def explore(chosen: Changes, rest: Leftover) -> None:
            if not rest.budget:
                return attempt(chosen)
            bound = bound_outside_zone(self.effort, node, chosen, rest, best.bar)
            if bound.chance > best.bar:
                attempt(spending.filled(chosen + bound.hint))
            is_covered = best.covers(bound.chance)
            countries = [*sorted(bound.zone), *(() if is_covered else spending.changes)]
            for change, later in rest.branches(countries) if countries else ():
                if best.is_enough:
                    return None
                explore((*chosen, change), later)
            return None if is_covered else attempt(chosen)

        attempt(spending.likeliest(node.may_be_scored))
        if best.is_enough:
            return
        if spending.is_separable or not best.covers(
            bound_anywhere(self.effort, node, spending.relaxed(), best.bar).chance
        ):
            explore(spending.fixed, Leftover.all_of(spending))

    def _realign(self, node: Node, tree: Realignments, best: _Best) -> None:
        table, side, targets = node.table, tree.side, tree.targets
        attempts = Attempts.pending(table)
        if end := node.end_if_passed():
            return best.offer(self._last_realignments(node, end, tree, best))
        self._try(node, [do.Pass(side)], side, best)
        if best.is_enough or not targets:
            return None
        # The bounds do not allow for lifting the crisis between two attempts.
        if not ways_to_lift(table, side):
            any_dice = AnyDice(table, side, attempts.left, targets)
            if best.covers(bound_anywhere(self.effort, node, any_dice, best.bar).chance):
                return None
            if node.may_be_scored:
                bound = bound_on_dice(self.effort, UnrolledDice(node, targets), best.bar)
                if best.covers(bound.chance):
                    targets = [country for country in targets if country in bound.zone]
        return self._try(node, (realignment_in(table, side, each) for each in targets), side, best)

    def _last_realignments(self, node: Node, end: Node, tree: Realignments, best: _Best) -> Value:
        side, needed = tree.side, end.needed(tree.side)
        if needed is None:
            return Value(Fraction(end.succeeds(side)), (do.Pass(side),))
        planned = plan(node.table, tree.targets, end.table, needed)
        realigner = self.effort.realigner(planned, Attempts.pending(node.table))
        line = partial(realigner.line, is_lucky=side == node.asker)
        return Value(realigner.chance(best.bar, best.beta), last=line)
