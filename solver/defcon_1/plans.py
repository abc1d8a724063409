"""Plans, and the lines of moves that reach a goal in the model."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from referee.defcon_1.components import Bloc
from referee.defcon_1.moves import Advance, Attack, Bombard, DefconMove, Redeploy, Swap
from referee.defcon_1.pack import Choice
from referee.defcon_1.state import Table
from solver import cpsat
from solver.deadline import Deadline
from solver.defcon_1.campaign import Campaign
from solver.defcon_1.logic import Claims
from solver.defcon_1.replay import after
from solver.defcon_1.theatre import Actor

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

Line = list[DefconMove]


class _Event(NamedTuple):
    moment: int
    move: DefconMove


class Fallback(Struct):
    """What replaces the rest of a line if the defender has `engaged` so many against `move`."""

    move: int
    engaged: int
    moves: Line
    fallbacks: "list[Fallback]"


class Plan(Struct):
    """`oil` is what it costs at worst, and `end` a table at which it can finish."""

    oil: int
    moves: Line
    fallbacks: list[Fallback]
    end: Table


def oil_of(table: Table) -> int:
    return table.powers[table.queue[0]].resources["oil"]


def shortfall(table: Table, goal: Sequence[Choice]) -> int:
    """The active bloc must take at least so many more areas."""
    held = (sum(table.owner.get(area) == table.queue[0] for area in part.among) for part in goal)
    return max(0, *(part.count - count for part, count in zip(goal, held, strict=True)))


def lines(
    table: Table,
    goal: Sequence[Choice],
    defence: Callable[[Campaign], None],
    supported: Collection[str],
    oil: int,
    deadline: Deadline,
) -> Iterator[Iterator[Line]]:
    """The active bloc's lines within that much oil, cheapest first, each with other attacks.

    If it has just won an attack, there is one series without the advance and one with it.
    """
    bloc, opening = table.queue[0], table.opening
    starts: list[Line] = [[]]
    if opening and opening.origin and opening.bloc == bloc:
        starts.append([Advance(bloc)])
    for start in starts:
        campaign = Campaign(after(table, *start), bloc, supported, deadline)
        defence(campaign)
        _pursue(campaign, goal, oil)
        yield _solutions(campaign, start, deadline)


def _pursue(campaign: Campaign, goal: Sequence[Choice], oil: int) -> None:
    model, cost = campaign.model, sum(campaign.costs)
    model.add(cost <= oil)
    for choice in goal:
        held = [area for area in choice.among if campaign.table.owner.get(area) == campaign.bloc]
        gains = [campaign.taken.get(area, 0) for area in choice.among if area not in held]
        model.add(sum(gains) >= choice.count - len(held))
    steps = [actor.advances for actor in campaign.actors]
    steps += [leg.is_made for actor in campaign.actors for leg in actor.legs]
    model.minimize((len(steps) + 1) * cost + sum(steps))


def _solutions(campaign: Campaign, start: Line, deadline: Deadline) -> Iterator[Line]:
    actors = campaign.actors
    probes = [probe for actor in actors for probe in actor.probes.values()]
    traits = [*campaign.taken.values(), *campaign.bombed.values(), *probes]
    while (solution := cpsat.solve(campaign.model, deadline)) is not None:
        events = [event for actor in actors for event in _events(solution, campaign.bloc, actor)]
        yield start + [event.move for event in sorted(events, key=lambda event: event.moment)]
        campaign.model.add_bool_or([~trait if solution.value(trait) else trait for trait in traits])


def _events(solution: "CpSolver", bloc: Bloc, actor: Actor) -> Iterator[_Event]:
    """One unit's moves, each with its moment."""

    def chosen(claims: Claims) -> list[str]:
        return [place for place, claim in claims.items() if solution.boolean_value(claim)]

    def when(moment: Any) -> int:
        return int(solution.value(moment))

    place = actor.origin
    for leg in actor.legs:
        origin, [place] = place, chosen(leg.at)
        if not leg.by_satellite and chosen(actor.swaps):
            if origin < place:
                yield _Event(when(leg.moment), Swap(bloc, origin, place))
        elif place != origin:
            yield _Event(when(leg.moment), Redeploy(bloc, origin, place, leg.by_satellite))
    for target in chosen(actor.blows) + chosen(actor.probes):
        yield _Event(when(actor.attack_moment), Attack(bloc, place, target))
        if solution.boolean_value(actor.advances):
            yield _Event(when(actor.attack_moment), Advance(bloc))
    if hit := chosen(actor.bombs):
        yield _Event(when(actor.bomb_moment), Bombard(bloc, chosen(actor.bombs_from)[0], hit))
