"""The second method: a strike as a python-constraint problem, which shares only the ring."""

from collections.abc import Callable

from constraint import Problem

from referee.deterrence_2x62.components import RING, City
from referee.deterrence_2x62.state import Table
from referee.record import OPPONENT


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
