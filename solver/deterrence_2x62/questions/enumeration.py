"""The second methods, which try everything.

A strike is a python-constraint problem, which shares only the ring with the referee. A plan of
cards is found among every legal turn, breadth first.
"""

from collections.abc import Callable

from msgspec.structs import replace

from referee.deterrence_2x62.components import RING, UNSEEN, Cards, City
from referee.deterrence_2x62.legal import legal_turns, winning_declarations
from referee.deterrence_2x62.record import Attack, Build, Buy, Peace, TableMove, Treaty, Turn
from referee.deterrence_2x62.rules.turn import after_passing
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT
from solver.deadline import Deadline


def strike_wins(table: Table, source: City) -> bool:
    target = RING.target(source, table.icons[source].ranges)
    if target is None or table.icons[source].missiles <= table.icons[target].batteries:
        return False
    return not any(_gets_through(table, target, city, 0) for city in RING.of[RING.owner[source]])


def fewest_batteries(table: Table, hit: City) -> dict[str, int]:
    """Count up in each city until no retaliation is left that destroys it."""
    add: dict[str, int] = {}
    for city in RING.of[OPPONENT[RING.owner[hit]]]:
        while _gets_through(table, hit, city, add.get(city, 0)):
            add[city] = add.get(city, 0) + 1
    return add


def _gets_through(table: Table, hit: City, city: City, added: int) -> bool:
    """Whether some choice of the cities that fire destroys `city`."""
    from constraint import Problem

    defenders, icons = RING.of[RING.owner[hit]], table.icons
    problem = Problem()
    problem.addVariables(defenders, [False, True])

    def may_fire(source: City) -> Callable[[bool], bool]:
        is_ally = source in RING.neighbours[hit] and icons[source].commands > 0
        can_fire = (source == hit or is_ally) and RING.aim(source, icons[source].ranges) == city
        return lambda fires: can_fire or not fires

    def destroys(*fire: bool) -> bool:
        firing = [source for source, fires in zip(defenders, fire, strict=True) if fires]
        if len(firing) > 1 and table.options.retaliation == "separate":
            return False
        return sum(icons[source].missiles for source in firing) > icons[city].batteries + added

    for source in defenders:
        problem.addConstraint(may_fire(source), [source])
    problem.addConstraint(destroys, defenders)
    return problem.getSolution() is not None


def by_trial(
    table: Table, source: City, within: int, use_market: bool, deadline: Deadline
) -> list[Turn] | None:
    attack = Attack(table.mover, source)
    frontier: list[tuple[list[Turn], Table]] = [([], table if use_market else _no_market(table))]
    for turns in range(1, within + 1):
        plans = []
        for line, now in frontier:
            deadline.remaining()
            wins = (played.moves for played in winning_declarations(now))
            plans += [[*line, moves] for moves in wins if moves[-1] == attack]
        if plans:
            best = min(plans, key=_cost)
            return [tuple(m for m in turn if use_market or not isinstance(m, Buy)) for turn in best]
        following = {}
        for line, now in frontier if turns < within else ():
            deadline.remaining()
            for moves, after in legal_turns(now, _prepares):
                following[after.key()] = [*line, moves], after_passing(after)
        frontier = list(following.values())
    return None


def _prepares(_table: Table, move: TableMove) -> bool:
    if isinstance(move, Build):
        return move.card != UNSEEN
    return not isinstance(move, Attack | Peace)


def _cost(plan: list[Turn]) -> tuple[int, int]:
    moves = [move for turn in plan for move in turn]
    return sum(isinstance(move, Build | Treaty) for move in moves), len(moves)


def _no_market(table: Table) -> Table:
    """Purchases are still compulsory, but bring nothing that a plan may play."""

    def hide(cards: Cards) -> Cards:
        return (UNSEEN,) * len(cards)

    supply, table = table.supply, table.copy()
    table.supply = replace(supply, market=hide(supply.market), lines=tuple(map(hide, supply.lines)))
    return table
