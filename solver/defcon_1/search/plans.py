"""Plans, and the lines of moves that reach a goal in the model."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Advance, Attack, Bombard, DefconMove, Redeploy, Swap
from referee.defcon_1.packs.pack import Choice
from referee.defcon_1.state import Table
from solver import cpsat
from solver.deadline import Deadline
from solver.defcon_1.model.phase import PhaseModel
from solver.defcon_1.model.variables import Flags, UnitVariables
from solver.defcon_1.search.replay import after

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

Moves = list[DefconMove]


class _TimedMove(NamedTuple):
    moment: int
    move: DefconMove


class Fallback(Struct):
    """What replaces the rest of a line if the defender has `engaged` so many against `move`."""

    move: int
    engaged: int
    moves: Moves
    fallbacks: "list[Fallback]"


class ConquestPlan(Struct):
    """Moves that are sure to reach a goal, for `oil` at worst. `end` is one way to finish."""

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
        yield start + [event.move for event in sorted(events, key=lambda event: event.moment)]
        phase.model.add_bool_or([~trait if solution.value(trait) else trait for trait in traits])


def _events(solution: "CpSolver", bloc: Bloc, unit: UnitVariables) -> Iterator[_TimedMove]:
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
                yield _TimedMove(when(leg.moment), Swap(bloc, origin, place))
        elif place != origin:
            yield _TimedMove(when(leg.moment), Redeploy(bloc, origin, place, leg.by_satellite))
    for target in chosen(unit.blows) + chosen(unit.probes):
        yield _TimedMove(when(unit.attack_moment), Attack(bloc, place, target))
        if solution.boolean_value(unit.advances):
            yield _TimedMove(when(unit.attack_moment), Advance(bloc))
    if hit := chosen(unit.bombs):
        yield _TimedMove(when(unit.bomb_moment), Bombard(bloc, chosen(unit.bombs_from)[0], hit))
