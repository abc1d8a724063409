"""The choices that spread a budget over the map, and have too many forms to try one by one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Grant, Quota
from referee.twilight_struggle.countries import (
    COUNTRIES,
    COUNTRIES_IN,
    REGION_OF,
    Country,
    Region,
)
from referee.twilight_struggle.rules import placement
from referee.twilight_struggle.rules.modifiers import bonus, bonus_areas, granted
from referee.twilight_struggle.state import Table
from solver.twilight_struggle.win.node import Suppose
from solver.twilight_struggle.win.scoreboard import (
    BUDGET_BITS,
    Alternatives,
    Scoreboard,
    best_gains,
    fits,
    weight,
)


class Change(NamedTuple):
    """All that a choice does in one country: to the chooser's influence, and to the enemy's."""

    country: Country
    cost: int
    own: int
    enemy: int


Changes = tuple[Change, ...]


class Spending:
    """A side's choice of at most one change in each country, within a budget."""

    # Whether what follows depends on the choice only through the influence that it leaves.
    is_separable = True

    def __init__(self, table: Table, side: Superpower, budget: int) -> None:
        self.table = table
        self.side = side
        self.budget = budget
        # The changes that come with every choice.
        self.fixed: Changes = ()

    def _changes(self) -> Iterable[Change]:
        raise NotImplementedError

    def move(self, chosen: Changes) -> do.Action | None:
        """The move that makes these changes and no others, if the rules allow one."""
        return None

    def filled(self, chosen: Changes) -> Changes:
        """These changes, and any more that the rules insist on."""
        return chosen

    def relaxed(self) -> "Spending":
        """A separable choice that can reach every map that this one leads to."""
        return self

    def likeliest(self, is_scored: bool) -> Changes:
        """A legal choice: the best for the final scoring as the map stands, if that is near."""
        if not is_scored:
            return self.filled(self.fixed)
        _, chosen = self.best(Scoreboard(self.table, self.side), self.budget, ())
        return self.filled(self.fixed + chosen)

    @cached_property
    def changes(self) -> dict[Country, list[Change]]:
        found: dict[Country, list[Change]] = {}
        for change in self._changes():
            found.setdefault(change.country, []).append(change)
        return found

    def supposed(self, chosen: Changes) -> Suppose:
        side, enemy = self.side, OPPONENT[self.side]
        own = [(side, change.country, change.own) for change in chosen]
        return Suppose(own + [(enemy, change.country, change.enemy) for change in chosen])

    @cached_property
    def _swings(self) -> dict[Region, list[tuple[Country, Alternatives, list[Change]]]]:
        """For each country, the cheapest changes that alter who controls it."""
        own, enemy = self.table.influence[self.side], self.table.influence[OPPONENT[self.side]]
        found: dict[Region, list[tuple[Country, Alternatives, list[Change]]]] = {}
        for country, changes in self.changes.items():
            surplus = own[country] - enemy[country]
            before = weight(country, self.side, surplus)
            kept: dict[tuple[int, int], Change] = {}
            for change in sorted(changes):
                shift = weight(country, self.side, surplus + change.own - change.enemy) - before
                if shift and not any(shift == s and fits(cost, change.cost) for cost, s in kept):
                    kept[change.cost, shift] = change
            if kept:
                swing = country, tuple(kept), [*kept.values()]
                found.setdefault(REGION_OF[country], []).append(swing)
        return found

    def best(
        self, board: Scoreboard, budget: int, closed: Collection[Country]
    ) -> tuple[int, Changes]:
        """The greatest gain in the final scoring, and the changes that give it.

        Outside `closed`, the board must be the one that this choice is made on.
        """
        totals: dict[int, tuple[int, Changes]] = {0: (0, ())}
        for region, swings in self._swings.items():
            open_ = [swing for swing in swings if swing[0] not in closed]
            countries = tuple(swing[1] for swing in open_)
            tally = board.tallies[region]
            gains = best_gains(region, tally, self.side, board.formosa, countries, budget)
            for (spent, (total, chosen)), (cost, (gain, picks)) in product(
                [*totals.items()], gains.items()
            ):
                both = spent + cost
                if gain and fits(both, budget) and total + gain > totals.get(both, totals[0])[0]:
                    totals[both] = total + gain, (*chosen, *(open_[n][2][i] for n, i in picks))
        return max(totals.values(), key=lambda each: each[0])


class Placement(Spending):
    """Ops spent on influence, all within some countries."""

    def __init__(
        self, table: Table, side: Superpower, grant: Grant, within: Sequence[Country]
    ) -> None:
        ops = granted(table, side, grant) + bonus(table, side, grant.card, within)
        super().__init__(table, side, ops)
        self._within = within

    def _changes(self) -> Iterator[Change]:
        table, side = self.table, self.side
        for country in filter(partial(placement.in_reach, table, side), self._within):
            for points in range(1, self.budget + 1):
                cost = placement.cost(table, side, country, points)
                if cost > self.budget:
                    break
                yield Change(country, cost, points, 0)

    def move(self, chosen: Changes) -> do.Action:
        influence = {change.country: change.own for change in chosen}
        return do.Place(self.side, influence) if chosen else do.Pass(self.side)


def placements(table: Table, side: Superpower, grant: Grant, *, is_sure: bool) -> list[Placement]:
    """One for the whole map, and one for each area that earns more Ops.

    If Chernobyl's region is not on record, a placement that `is_sure` avoids all it may be.
    """
    areas = [(*COUNTRIES,), *(COUNTRIES_IN[area] for area in bonus_areas(table, side, grant.card))]
    if table.suffers(side, "chernobyl"):
        closures = [table.chernobyl] if is_sure else [(region,) for region in table.chernobyl]
        areas = [
            tuple(country for country in area if REGION_OF[country] not in closed)
            for area in areas
            for closed in closures
        ]
    return [Placement(table, side, grant, within) for within in areas]


class EventInfluence(Spending):
    """The influence that an event lets a side add or remove."""

    def __init__(self, table: Table, side: Superpower, quota: Quota) -> None:
        super().__init__(table, side, quota.most)
        self._quota = quota
        self.fixed = tuple(self._change(country, 0, n) for country, n in quota.fixed.items())
        # De-Stalinization goes on to place as many points as were removed.
        self.is_separable = not (table.ask.card == "de-stalinization" and quota.sign < 0)

    def relaxed(self) -> Spending:
        return self if self.is_separable else _Relocation(self.table, self.side, self.budget)

    def likeliest(self, is_scored: bool) -> Changes:
        if self.is_separable or not is_scored:
            return super().likeliest(is_scored)
        # Move the points that control does not depend on.
        own, enemy = self.table.influence[self.side], self.table.influence[OPPONENT[self.side]]
        chosen, left = [], self.budget
        for country, changes in self.changes.items():
            surplus = own[country] - enemy[country]
            held = weight(country, self.side, surplus)
            if spare := [
                change
                for change in changes[:left]
                if weight(country, self.side, surplus + change.own) == held
            ]:
                chosen.append(spare[-1])
                left -= spare[-1].cost
        return tuple(chosen)

    def _change(self, country: Country, cost: int, points: int) -> Change:
        shift = self._quota.sign * points
        is_own = self._quota.side == self.side
        return Change(country, cost, shift if is_own else 0, 0 if is_own else shift)

    def _changes(self) -> Iterator[Change]:
        for country, limit in self._quota.limits.items():
            if self._quota.whole:
                yield self._change(country, 1, limit)
            else:
                for points in range(1, min(limit, self.budget) + 1):
                    yield self._change(country, points, points)

    def move(self, chosen: Changes) -> do.Action | None:
        influence = {change.country: abs(change.own + change.enemy) for change in chosen}
        if self._quota.fault(influence):
            return None
        kind = do.Place if self._quota.sign > 0 else do.Remove
        return kind(self.side, influence) if chosen else do.Pass(self.side)

    def filled(self, chosen: Changes) -> Changes:
        found = {change.country: change for change in chosen}
        short = self._quota.least - sum(change.cost for change in chosen)
        for country, changes in self.changes.items():
            spent = found[country].cost if country in found else 0
            if more := [change for change in changes if spent < change.cost <= spent + short]:
                found[country] = more[-1]
                short -= more[-1].cost - spent
        return tuple(found.values())


class _Relocation(Spending):
    """Every map that moving some influence could leave, and more: removing it is free here."""

    def _changes(self) -> Iterator[Change]:
        for country, points in self.table.influence[self.side].items():
            for shift in range(-min(points, self.budget), self.budget + 1):
                if shift:
                    yield Change(country, max(0, shift), shift, 0)


class AnyDice(Spending):
    """Every map that some realignments could leave, whatever the dice, and a few more."""

    def __init__(
        self, table: Table, side: Superpower, attempts: int, targets: Sequence[Country]
    ) -> None:
        super().__init__(table, side, attempts)
        self._targets = targets

    def _changes(self) -> Iterator[Change]:
        own, enemy = self.table.influence[self.side], self.table.influence[OPPONENT[self.side]]
        for country in self._targets:
            for lost, removed in product(range(own[country] + 1), range(enemy[country] + 1)):
                if attempts := bool(lost) + bool(removed):
                    yield Change(country, attempts, -lost, -removed)


class Leftover(NamedTuple):
    """What is left of a choice: some of its budget, for the countries that are not `closed`."""

    spending: Spending
    budget: int
    closed: frozenset[Country] = frozenset()

    @classmethod
    def all_of(cls, spending: Spending) -> "Leftover":
        return cls(spending, spending.budget)

    def branches(self, countries: Iterable[Country]) -> Iterator[tuple[Change, "Leftover"]]:
        """Each way to go on in these countries, such that no set of changes is reached twice."""
        closed = self.closed
        for country in countries:
            if country not in closed and country in self.spending.changes:
                closed |= {country}
                for change in reversed(self.spending.changes[country]):
                    if fits(change.cost, self.budget):
                        yield change, Leftover(self.spending, self.budget - change.cost, closed)

    def best(self, board: Scoreboard, zone: frozenset[Country]) -> tuple[int, Changes]:
        return self.spending.best(board, self.budget, self.closed | zone)

    def without(self, countries: Iterable[Country]) -> "Leftover":
        return self._replace(closed=self.closed.union(countries))

    def then(self, later: "Leftover") -> "Leftover":
        """This and the rest of a later choice, as one."""
        both = _Both(self, later)
        return Leftover(both, both.budget)


class _Both(Spending):
    """Two choices by one side, each with its own budget, on the map of the later one."""

    def __init__(self, first: Leftover, later: Leftover) -> None:
        budget = first.budget << BUDGET_BITS | later.budget
        super().__init__(later.spending.table, later.spending.side, budget)
        self._parts = first, later

    def _changes(self) -> Iterator[Change]:
        for country in COUNTRIES:
            nothing = Change(country, 0, 0, 0)
            ways = [
                [nothing, *part.spending.changes.get(country, ())]
                if country not in part.closed
                else [nothing]
                for part in self._parts
            ]
            for one, other in product(*ways):
                cost = one.cost << BUDGET_BITS | other.cost
                if (one, other) != (nothing, nothing) and fits(cost, self.budget):
                    yield Change(country, cost, one.own + other.own, one.enemy + other.enemy)
