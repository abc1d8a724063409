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
from referee.twilight_struggle.countries import COUNTRIES_IN, Country
from referee.twilight_struggle.rules.coup import CRISIS, CRISIS_COUNTRIES
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import CLOSED_AT
from solver.twilight_struggle.win.decisions import (
    Chance,
    Choice,
    Coups,
    Realignments,
    Tree,
    coups,
    decision,
    end_after_ops,
)
from solver.twilight_struggle.win.effort import Effort
from solver.twilight_struggle.win.node import Move, Node, Suppose
from solver.twilight_struggle.win.realignments import Attempts, plan, surroundings
from solver.twilight_struggle.win.scoreboard import Scoreboard
from solver.twilight_struggle.win.spending import Changes, Leftover, Placement, Spending
from solver.twilight_struggle.win.watch import Watch

NEVER, SURE = Fraction(0), Fraction(1)
# A defence need not be the best, so it tries only so many coups.
COUPS_TRIED = 3
# A defence that adds more countries than this to the zone is kept only if there is no other.
SMALL_ZONE = 12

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

    def allows(self, zone: Zone) -> bool:
        """A single attempt is inside the zone or outside. Of several, the dice may lead in."""
        return zone.isdisjoint(self.targets) or Attempts.pending(self.node.table).left == 1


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

    # Under a die, the bar is 0 and any ceiling is of use to the earlier choice.
    useless_above = SURE if earlier and not bar else bar
    found = _highest(bounds(spending.fixed, Leftover.all_of(spending)), useless_above)
    return Bound(found.chance, found.zone.union(change.country for change in spending.fixed))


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
        watch = Watch(notes_additions=isinstance(self._rest, Leftover))
        after = node.after(move, watch)
        zone = zone.union(watch.read, () if self._has_room(after) else watch.listed)
        if isinstance(move, do.Place | do.Remove):
            zone |= node.listed & move.influence.keys()
        if isinstance(self._rest, UnrolledDice) and not self._rest.allows(zone):
            return NO_BOUND
        if after.is_over:
            return self._at_end(after, zone)
        return self._tree(after, decision(after), zone.union(self._keys(after.table)), bar)

    def _keys(self, table: Table) -> Iterator[Country]:
        """Where the side's influence could open a move that it does not have on this table."""
        if table.suffers(self._side, CRISIS):
            yield from CRISIS_COUNTRIES[self._side]
        is_shielded = self._side == "ussr" and "nato" in table.effects
        if is_shielded and table.ask.grant and table.defcon > CLOSED_AT["europe"]:
            yield from COUNTRIES_IN["europe"]

    def _has_room(self, node: Node) -> bool:
        """Whether the defender has an event's choice, which stays legal whatever else is listed."""
        ask = node.table.ask
        if node.is_over or node.mover == self._side or not ask.quotas:
            return False
        if do.Pass in ask.accepts:
            return all(quota.at_most for quota in ask.quotas)
        return all(quota.most == quota.total for quota in ask.quotas)

    def _at_end(self, node: Node, zone: Zone) -> Bound:
        needed, rest = node.needed(self._side), self._rest
        if needed is None or node.succeeds(self._side):
            return Bound(Fraction(node.succeeds(self._side)), zone)
        if isinstance(rest, Leftover):
            board = Scoreboard(node.table, self._side)
            gain, changes = rest.best(board, zone)
            return (
                Bound(SURE, zone, changes) if board.total + gain >= needed else Bound(NEVER, zone)
            )
        table, targets = rest.node.table, [each for each in rest.targets if each not in zone]
        planned = plan(table, targets, node.table, needed)
        realigner = self._effort.realigner(planned, Attempts.pending(table))
        return Bound(realigner.chance(NEVER, SURE), zone)

    def _tree(self, node: Node, tree: Tree | Suppose, zone: Zone, bar: Fraction) -> Bound:
        match tree:
            case Chance():
                return self._average(node, tree, zone)
            case Choice() if tree.side == self._side:
                return _highest(self._tree(node, each, zone, bar) for each in tree.options)
            case Choice():
                options = self._effort.ordered(tree.options)
                passes_first = sorted(options, key=lambda each: not isinstance(each, do.Pass))
                return self._lowest(node, passes_first, zone, bar)
            case Placement() | Coups() | Realignments() if tree.side == self._side:
                return self._own_ops(node, tree, zone, bar)
            case Spending() if tree.side == self._side:
                return self._own_influence(node, tree, zone, bar)
            case Spending():
                return self._lowest(node, self._influence(node, tree), zone, bar)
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

    def _lowest(
        self, node: Node, options: Iterable[Tree | Suppose], zone: Zone, bar: Fraction
    ) -> Bound:
        def rank(bound: Bound) -> tuple[Fraction, int]:
            is_enough = bound.chance <= bar
            return (bar, len(bound.zone)) if is_enough else (bound.chance, not bound.hint)

        best = NO_BOUND
        for option in options:
            best = min(best, self._tree(node, option, zone, bar), key=rank)
            if best.chance <= bar and len(best.zone) <= len(zone) + SMALL_ZONE:
                self._effort.note_cutoff(option)
                break
        return best

    def _influence(self, node: Node, spending: Spending) -> Iterator[do.Action | Suppose]:
        """The defender's likely choices on the map."""
        if least := spending.move(()):
            yield least
        if (chosen := spending.likeliest(node.may_be_scored)) and (move := spending.move(chosen)):
            yield move
        if not isinstance(self._rest, UnrolledDice):
            return
        if isinstance(spending, Placement):
            board = Scoreboard(node.table, spending.side)
            yield spending.move(spending.best(board, spending.budget, self._rest.targets)[1])
        elif not least:
            # If only the scoring follows, an event's influence is no worse for its side than none.
            nothing, watch = spending.supposed(()), Watch()
            if node.after(nothing, watch).is_over and not (watch.read or watch.listed):
                yield nothing

    def _own_ops(self, node: Node, tree: Tree, zone: Zone, bar: Fraction) -> Bound:
        """What the side's Ops can do turns on the whole map, unless nobody looks at it again."""
        end = end_after_ops(node)
        if end is None or end.needed(self._side) is not None:
            return NO_BOUND
        options = coups(node, tree.targets) if isinstance(tree, Coups) else [do.Pass(self._side)]
        return _highest(self._tree(node, each, zone, bar) for each in options)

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
        planned = plan(node.table, tree.targets, end.table, needed + gain)
        realigner = self._effort.realigner(planned, Attempts.pending(node.table))
        return Bound(SURE - realigner.chance(NEVER, SURE - bar), zone, changes)
