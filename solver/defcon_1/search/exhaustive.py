"""Trying every move and every answer in the referee, where the position is small enough."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from referee.defcon_1.candidates import CANDIDATES, responses
from referee.defcon_1.components import ARMY, Bloc
from referee.defcon_1.moves import Advance, Attack, Bombard, DefconMove, Redeploy, Swap
from referee.defcon_1.packs.pack import Choice
from referee.defcon_1.state import Table
from referee.errors import Illegal
from solver.deadline import Deadline
from solver.defcon_1.model.variables import most_attacks
from solver.defcon_1.search.plans import ConquestPlan, Fallback, oil_of, shortfall
from solver.defcon_1.search.replay import after, endings_of

_MOST_MOVES_TRIED = 12_000


class GaveUp(Exception):
    """The search gave up, which proves nothing."""


class ExhaustiveSearch:
    """A search of every move and every response, which raises `GaveUp` if there are too many."""

    def __init__(self, bloc: Bloc, goal: Sequence[Choice], deadline: Deadline) -> None:
        self._bloc, self._goal, self._deadline = bloc, goal, deadline
        self._known: dict[object, bool] = {}
        self._tries_left = _MOST_MOVES_TRIED

    def is_sure(self, table: Table, oil: int) -> bool:
        """Whether any way of playing reaches the goal within that much oil."""
        pieces = (frozenset(each.items()) for each in (table.forces, table.owner, table.markers))
        support = (frozenset((+power.ready).items()) for power in table.powers.values())
        business = (table.phase, table.fight, table.conquest, table.has_bombed)
        key = (oil, table.tension, *business, *pieces, *support)
        if key not in self._known:
            self._known[key] = self._decide(table, oil)
        return self._known[key]

    def _decide(self, table: Table, oil: int) -> bool:
        if fight := table.fight:
            choices = self._legal(table, responses(table), oil)
            verdicts = (self.is_sure(then, left) for _, then, left in choices)
            return all(verdicts) if fight.defender_to_act else any(verdicts)
        missing = shortfall(table, self._goal)
        troops = [f for f in table.forces.values() if f.bloc == self._bloc and f.unit in ARMY]
        fresh = sum(not force.attacked for force in troops)
        if oil < 0 or missing > min(fresh, most_attacks(table, self._bloc, oil)):
            return False
        choices = self._legal(table, self._operations(table), oil)
        return missing == 0 or any(self.is_sure(then, left) for _, then, left in choices)

    def plan(self, table: Table, oil: int) -> ConquestPlan:
        """For a table that `is_sure`. A plan cannot say to withhold support, so it may fail."""
        if shortfall(table, self._goal) == 0:
            return ConquestPlan(0, [], [], table)
        for move, _, left in self._legal(table, self._operations(table), oil):
            ends = endings_of(table, move, self._deadline)
            if all(self.is_sure(end, left) for end in ends.values()):
                plans = {engaged: self.plan(ends[engaged], left) for engaged in sorted(ends)}
                worst, line = max(plan.oil for plan in plans.values()), plans.pop(0)
                fallbacks = [Fallback(1, n, p.moves, p.fallbacks) for n, p in plans.items()]
                fallbacks += [replace(each, move=each.move + 1) for each in line.fallbacks]
                return ConquestPlan(oil - left + worst, [move, *line.moves], fallbacks, line.end)
        raise GaveUp

    def _operations(self, table: Table) -> Iterator[DefconMove]:
        for kind in (Attack, Bombard, Advance, Redeploy, Swap):
            yield from CANDIDATES[kind](table, self._bloc)

    def _legal(
        self, table: Table, moves: Iterable[DefconMove], oil: int
    ) -> Iterator[tuple[DefconMove, Table, int]]:
        """Each with the table after it, and the oil that is then left to spend."""
        for move in moves:
            self._deadline.remaining()
            self._tries_left -= 1
            if self._tries_left < 0:
                raise GaveUp
            try:
                then = after(table, move)
            except Illegal:
                continue
            yield move, then, oil - (oil_of(table) - oil_of(then))
