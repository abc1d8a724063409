"""The search for a plan that takes given areas, whatever support the defenders engage.

The cheapest fixed line that nothing stops bounds the oil from above. A defence that stops every
cheaper line proves it the least. A line that slips past such a defence may still be made sure, by
changing course wherever the defenders engage. What that leaves open goes to a plain search.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from referee.defcon_1.candidates import CANDIDATES, responses
from referee.defcon_1.components import ARMY, Bloc
from referee.defcon_1.moves import Advance, Attack, Bombard, DefconMove, Redeploy, Swap
from referee.defcon_1.packs.pack import Choice
from referee.defcon_1.state import Table
from referee.errors import Illegal
from solver import cpsat
from solver.deadline import Deadline
from solver.defcon_1.phase_model import PhaseModel, against_any_defence, against_guards, front_of
from solver.defcon_1.phase_variables import Flags, UnitVariables, most_attacks, support_of, targets
from solver.defcon_1.replay import after, endings_of, has_fallen, sure_outcomes
from solver.inquiry import confirm

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

Moves = list[DefconMove]

_MOST_DEFENCES = 12
_LINES_A_DEFENCE = 3
_MOST_FALLBACKS = 24

_MOST_MOVES_TRIED = 12_000


class Fallback(Struct):
    """What replaces the rest of a line if the defender has `engaged` so many against `move`."""

    move: int
    engaged: int
    moves: Moves
    fallbacks: "list[Fallback]"


class ConquestPlan(Struct):
    """A plan that is sure to reach a goal, for `oil` at worst. `end` is one way to finish."""

    oil: int
    moves: Moves
    fallbacks: list[Fallback]
    end: Table


def oil_of(table: Table) -> int:
    return table.powers[table.queue[0]].resources["oil"]


def shortfall(table: Table, goal: Sequence[Choice]) -> int:
    """The active bloc must take at least so many more areas."""
    held = (sum(table.owner.get(area) == table.queue[0] for area in part.among) for part in goal)
    return max(0, *(part.count - count for part, count in zip(goal, held, strict=True)))


def candidate_lines(
    table: Table,
    goal: Sequence[Choice],
    defence: Callable[[PhaseModel], None],
    supported: Collection[str],
    oil: int,
    deadline: Deadline,
) -> Iterator[Iterator[Moves]]:
    """The active bloc's lines within that much oil, cheapest first, each with other attacks.

    If it has just won an attack, there is one series without the advance and one with it.
    """
    bloc, conquest = table.queue[0], table.conquest
    starts: list[Moves] = [[]]
    if conquest and conquest.origin and conquest.bloc == bloc:
        starts.append([Advance(bloc)])
    for start in starts:
        phase = PhaseModel(after(table, *start), bloc, supported, deadline)
        defence(phase)
        _pursue(phase, goal, oil)
        yield _solutions(phase, start, deadline)


def _pursue(phase: PhaseModel, goal: Sequence[Choice], oil: int) -> None:
    model, cost = phase.model, sum(phase.costs)
    model.add(cost <= oil)
    for choice in goal:
        held = [area for area in choice.among if phase.table.owner.get(area) == phase.bloc]
        gains = [phase.taken.get(area, 0) for area in choice.among if area not in held]
        model.add(sum(gains) >= choice.count - len(held))
    steps = [unit.advances for unit in phase.units]
    steps += [leg.is_made for unit in phase.units for leg in unit.legs]
    model.minimize((len(steps) + 1) * cost + sum(steps))


def _solutions(phase: PhaseModel, start: Moves, deadline: Deadline) -> Iterator[Moves]:
    units = phase.units
    probes = [probe for unit in units for probe in unit.probes.values()]
    traits = [*phase.taken.values(), *phase.bombed.values(), *probes]
    while (solution := cpsat.solve(phase.model, deadline)) is not None:
        events = [event for unit in units for event in _events(solution, phase.bloc, unit)]
        yield start + [move for _, move in sorted(events, key=itemgetter(0))]
        phase.model.add_bool_or([~trait if solution.value(trait) else trait for trait in traits])


def _events(
    solution: "CpSolver", bloc: Bloc, unit: UnitVariables
) -> Iterator[tuple[int, DefconMove]]:
    """One unit's moves, each with its moment."""

    def chosen(flags: Flags) -> list[str]:
        return [place for place, flag in flags.items() if solution.boolean_value(flag)]

    def when(moment: Any) -> int:
        return int(solution.value(moment))

    place = unit.origin
    for leg in unit.legs:
        origin, [place] = place, chosen(leg.at)
        if not leg.by_satellite and chosen(unit.swaps):
            if origin < place:
                yield when(leg.moment), Swap(bloc, origin, place)
        elif place != origin:
            yield when(leg.moment), Redeploy(bloc, origin, place, leg.by_satellite)
    for target in chosen(unit.blows) + chosen(unit.probes):
        yield when(unit.attack_moment), Attack(bloc, place, target)
        if solution.boolean_value(unit.advances):
            yield when(unit.attack_moment), Advance(bloc)
    if hit := chosen(unit.bombs):
        yield when(unit.bomb_moment), Bombard(bloc, chosen(unit.bombs_from)[0], hit)


class PlanSearch:
    """The search for the cheapest sure plan, which is `best` once that `is_proved`.

    If a simple defence is the proof, it is to engage whenever behind in one of the `guards`.
    """

    def __init__(self, bloc: Bloc, goal: Sequence[Choice], deadline: Deadline) -> None:
        self._bloc, self._goal, self._deadline = bloc, goal, deadline
        self._fallbacks_left = _MOST_FALLBACKS
        self.best: ConquestPlan | None = None
        self.is_proved = False
        self.guards: list[str] | None = None

    def search(self, table: Table) -> None:
        self.best = self._fixed(table, oil_of(table))
        self.guards = self._refutation(table) if self._supported(table) else []
        if self.guards is None:
            exhaustive = ExhaustiveSearch(self._bloc, self._goal, self._deadline)
            try:
                while exhaustive.is_sure(table, oil := self._to_beat(table)):
                    self.best = exhaustive.plan(table, oil)
            except (GaveUp, RecursionError):
                return
        self.is_proved = True

    def _to_beat(self, table: Table) -> int:
        return self.best.oil - 1 if self.best else oil_of(table)

    def _fixed(self, table: Table, oil: int) -> ConquestPlan | None:
        supported, deadline, plans = self._supported(table), self._deadline, []
        for series in candidate_lines(
            table, self._goal, against_any_defence, supported, oil, deadline
        ):
            for line in islice(series, 1):
                ends = sure_outcomes(table, self._bloc, line, self._is_met, deadline)
                confirm(bool(ends), "the plan")
                plans.append(
                    ConquestPlan(oil_of(table) - min(map(oil_of, ends)), line, [], ends[0])
                )
        return min(plans, key=lambda plan: plan.oil, default=None)

    def _refutation(self, table: Table) -> list[str] | None:
        """Guards that no line cheaper than `best` gets past. The lines that do may improve it."""
        suspects = self._fought_over(table, self.best.moves) if self.best else []
        hopefuls: list[tuple[list[str], Iterator[Moves]]] = []
        for guards in self._defences(table, suspects):
            escapes = self._past(table, guards, self._to_beat(table))
            if (line := next(escapes, None)) is None:
                return guards
            suspects += self._fought_over(table, line)
            hopefuls.append((guards, chain([line], escapes)))
        for guards, escapes in hopefuls:
            for line in escapes if guards else ():
                if cheaper := self._adapted(table, line, self._to_beat(table)):
                    self.best = cheaper
                    return self._refutation(table)
                if self._fallbacks_left == 0:
                    return None
        return None

    def _past(self, table: Table, guards: list[str], oil: int) -> Iterator[Moves]:
        for series in candidate_lines(
            table, self._goal, against_guards, guards, oil, self._deadline
        ):
            yield from islice(series, _LINES_A_DEFENCE)

    def _adapted(self, start: Table, line: Moves, oil: int) -> ConquestPlan | None:
        """The line as it goes if nobody engages, with a sure fallback for every other case."""
        table, plan = start, ConquestPlan(0, [], [], start)
        for move in line:
            if isinstance(move, Attack) and has_fallen(table, self._bloc, move.to):
                continue
            try:
                ends = endings_of(table, move, self._deadline)
            except Illegal:
                return None
            plan.moves.append(move)
            table = plan.end = ends.pop(0)
            spent = oil_of(start) - oil_of(table)
            plan.oil = max(plan.oil, spent)
            for engaged, end in sorted(ends.items()):
                if (rest := self._fallback(end, oil - spent)) is None:
                    return None
                plan.oil = max(plan.oil, spent + rest.oil)
                plan.fallbacks.append(
                    Fallback(len(plan.moves), engaged, rest.moves, rest.fallbacks)
                )
        return plan if self._is_met(table) and plan.oil <= oil else None

    def _fallback(self, table: Table, oil: int) -> ConquestPlan | None:
        if self._fallbacks_left == 0:
            return None
        self._fallbacks_left -= 1
        if (fixed := self._fixed(table, oil)) or not (supported := self._supported(table)):
            return fixed
        line = next(self._past(table, supported, oil), None)
        return None if line is None else self._adapted(table, line, oil)

    def _defences(self, table: Table, suspects: list[str]) -> Iterator[list[str]]:
        """Each one once, as `suspects` grows with the places that lines fight over."""
        tried: list[list[str]] = []
        while len(tried) < _MOST_DEFENCES:
            untried = (each for each in self._guards(table, suspects) if each not in tried)
            if (guards := next(untried, None)) is None:
                return
            tried.append(guards)
            yield guards

    def _guards(self, table: Table, suspects: list[str]) -> Iterator[list[str]]:
        """None; each defender on one place; all that was fought over; the goal; everything."""
        yield []
        fronts: dict[object, list[str]] = {}
        for place in dict.fromkeys(suspects):
            fronts.setdefault(front_of(table, place), []).append(place)
        yield from map(sorted, islice(product(*fronts.values()), _MOST_DEFENCES // 2))
        yield sorted(set(suspects))
        wanted = {area for choice in self._goal for area in choice.among}
        yield sorted(wanted.intersection(self._supported(table)))
        yield sorted(self._supported(table))

    def _supported(self, table: Table) -> list[str]:
        return [place for place in targets(table, self._bloc) if support_of(table, place)]

    def _fought_over(self, table: Table, line: Moves) -> list[str]:
        return [move.to for move in line if isinstance(move, Attack) and support_of(table, move.to)]

    def _is_met(self, table: Table) -> bool:
        return shortfall(table, self._goal) == 0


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
