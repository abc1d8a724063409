"""Ceilings on a side's chance that hold for many forms of a choice at once.

Make part of a choice, and let the other side find a defence. The referee plays it out, and we note
the *zone*: the countries that the rules looked at. Had the rest of the choice gone anywhere outside
the zone, that defence would have run just the same, and only the final scoring could differ. So
spending the rest there, as well as possible and with hindsight, bounds every such choice. Only the
choices that touch the zone are left to search.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.countries import Country
from referee.twilight_struggle.rules.coup import CRISIS, CRISIS_COUNTRIES
from solver.twilight_struggle.win.decisions import (
    Chance,
    Choice,
    Coups,
    Realignments,
    Tree,
    coups,
    decision,
)
from solver.twilight_struggle.win.effort import Effort
from solver.twilight_struggle.win.node import Move, Node
from solver.twilight_struggle.win.realignments import Attempts, plan, surroundings
from solver.twilight_struggle.win.scoreboard import Scoreboard
from solver.twilight_struggle.win.spending import Changes, Leftover, Spending

NEVER, SURE = Fraction(0), Fraction(1)
# A defence need not be the best, so it tries only so many coups.
COUPS_TRIED = 3

Zone = frozenset[Country]


class Bound(NamedTuple):
    """A ceiling for the choices that stay outside the zone. `hint` is one that may reach it."""

    chance: Fraction
    zone: Zone = frozenset()
    hint: Changes = ()


NO_BOUND = Bound(SURE)


class UnrolledDice(NamedTuple):
    """The realignments that a node waits for, to be made in any of these countries."""

    node: Node
    targets: list[Country]


def bound_outside_zone(
    effort: Effort, node: Node, chosen: Changes, rest: Leftover, bar: Fraction
) -> Bound:
    """For the choices that begin with `chosen`. The search for a defence stops at `bar`."""
    if not rest.spending.is_separable:
        return NO_BOUND
    move = rest.spending.supposed(chosen)
    return _Defence(effort, node.mover, rest).move(node, move, frozenset(), bar)


def bound_on_dice(effort: Effort, dice: UnrolledDice, bar: Fraction) -> Bound:
    """For the realignments that stay outside the zone, as if they were rolled last of all."""
    side = dice.node.mover
    return _Defence(effort, side, dice).move(dice.node, do.Pass(side), frozenset(), bar)


def bound_anywhere(
    effort: Effort, node: Node, spending: Spending, bar: Fraction, earlier: Leftover | None = None
) -> Bound:
    """For every form of a choice. The zone is that of an `earlier` one, which is unfinished."""

    def bounds(chosen: Changes, rest: Leftover) -> Iterator[Bound]:
        both = earlier.without(each.country for each in chosen).then(rest) if earlier else rest
        move = spending.supposed(chosen)
        bound = _Defence(effort, spending.side, both).move(node, move, frozenset(), bar)
        yield bound
        for change, later in rest.branches(sorted(bound.zone)):
            yield from bounds((*chosen, change), later)

    fixed = Bound(NEVER, frozenset(change.country for change in spending.fixed))
    found = _highest(bounds(spending.fixed, Leftover.all_of(spending)), bar if bar else SURE)
    return Bound(found.chance, found.zone | fixed.zone)


def _highest(bounds: Iterable[Bound], useless_above: Fraction = SURE) -> Bound:
    best, zone = Bound(NEVER), set[Country]()
    for bound in bounds:
        if bound.chance == SURE or bound.chance > useless_above:
            return bound._replace(chance=SURE)
        best = max(best, bound, key=lambda each: each.chance)
        zone |= bound.zone
    return best._replace(zone=frozenset(zone))


class _Defence:
    """A quick search for the other side's answer to a side that has part of a choice in hand."""

    def __init__(self, effort: Effort, side: Superpower, rest: Leftover | UnrolledDice) -> None:
        self._effort = effort
        self._side = side
        self._rest = rest

    def move(self, node: Node, move: Move, zone: Zone, bar: Fraction) -> Bound:
        self._effort.spend()
        read: set[Country] = set()
        after = node.after(move, read)
        zone = zone.union(read)
        if after.is_over:
            return self._at_end(after, zone)
        if after.mover == self._side and after.table.ask.grant:
            # What the side's own Ops can do depends on the whole map.
            return NO_BOUND
        if after.table.suffers(self._side, CRISIS):
            zone = zone.union(CRISIS_COUNTRIES[self._side])
        return self._tree(after, decision(after), zone, bar)

    def _at_end(self, node: Node, zone: Zone) -> Bound:
        needed, rest = node.needed(self._side), self._rest
        if needed is None or node.succeeds(self._side):
            return Bound(Fraction(node.succeeds(self._side)), zone)
        board = Scoreboard(node.table, self._side)
        if isinstance(rest, Leftover):
            gain, changes = rest.best(board, zone)
            return (
                Bound(SURE, zone, changes) if board.total + gain >= needed else Bound(NEVER, zone)
            )
        table, targets = rest.node.table, [each for each in rest.targets if each not in zone]
        planned = plan(table, targets, board, needed - board.total)
        realigner = self._effort.realigner(planned, Attempts.pending(table))
        return Bound(realigner.chance(NEVER, SURE), zone)

    def _tree(self, node: Node, tree: Tree, zone: Zone, bar: Fraction) -> Bound:
        match tree:
            case Chance():
                return self._average(node, tree, zone)
            case Choice() if tree.side == self._side:
                return _highest(self._tree(node, each, zone, bar) for each in tree.options)
            case Choice():
                return self._lowest(node, self._effort.ordered(tree.options), zone, bar)
            case Spending() if tree.side == self._side:
                return self._own_influence(node, tree, zone, bar)
            case Spending():
                return self._lowest(node, tree.likely_moves(node.may_be_scored), zone, bar)
            case Coups():
                return self._lowest(node, coups(node, tree.targets)[:COUPS_TRIED], zone, bar)
            case Realignments():
                return self._realignments(node, tree, zone, bar)
        return self.move(node, tree, zone, bar)

    def _average(self, node: Node, tree: Chance, zone: Zone) -> Bound:
        bounds = [(p, self._tree(node, each, zone, NEVER)) for p, each in tree.outcomes]
        return Bound(
            sum((p * bound.chance for p, bound in bounds), NEVER),
            zone.union(*(bound.zone for _, bound in bounds)),
            next((bound.hint for _, bound in bounds if bound.hint), ()),
        )

    def _lowest(self, node: Node, options: Iterable[Tree], zone: Zone, bar: Fraction) -> Bound:
        best = NO_BOUND
        for option in options:
            bound = self._tree(node, option, zone, bar)
            if bound.chance < best.chance or (bound.chance == best.chance and not best.hint):
                best = bound
            if best.chance <= bar:
                self._effort.note_cutoff(option)
                break
        return best

    def _own_influence(self, node: Node, spending: Spending, zone: Zone, bar: Fraction) -> Bound:
        """An event gives the side a second choice, while the first is still open."""
        if not isinstance(self._rest, Leftover):
            return NO_BOUND
        earlier = self._rest.without(zone)
        bound = bound_anywhere(self._effort, node, spending.relaxed(), bar, earlier)
        return Bound(bound.chance, zone | bound.zone)

    def _realignments(self, node: Node, tree: Realignments, zone: Zone, bar: Fraction) -> Bound:
        """The defender's realignments, if they are the last thing to happen."""
        end, defender = node.end_if_passed(), OPPONENT[self._side]
        needed = end.needed(defender) if end else None
        if end is None or needed is None or not isinstance(self._rest, Leftover):
            return self.move(node, do.Pass(defender), zone, bar)
        zone |= surroundings(tree.targets)
        gain, changes = self._rest.best(Scoreboard(end.table, self._side), zone)
        board = Scoreboard(end.table, defender)
        planned = plan(node.table, tree.targets, board, needed - board.total + gain)
        realigner = self._effort.realigner(planned, Attempts.pending(node.table))
        return Bound(SURE - realigner.chance(NEVER, SURE - bar), zone, changes)
