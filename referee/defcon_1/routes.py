"""How far a unit gets: over borders, straits and occupied seas."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from referee.defcon_1.components import FAST_UNITS, Bloc, Unit
from referee.defcon_1.kit import Kit
from referee.defcon_1.state import Table

# The areas and seas crossed on the way to each destination.
Routes = dict[str, tuple[str, ...]]


def marches(table: Table, bloc: Bloc, origin: str, unit: Unit) -> Routes:
    """Where a ground unit could be redeployed, whatever is there."""
    team = table.team(bloc)

    def is_open(place: str) -> bool:
        if place in table.kit.seas:
            return table.holder(place) in team
        return table.owner.get(place) == bloc and not table.is_unstable(place)

    return _overland(table.kit, origin, is_open, is_fast=unit in FAST_UNITS)


def fronts(table: Table, bloc: Bloc, origin: str, unit: Unit) -> Routes:
    """The areas that a ground unit could attack."""
    return _overland(
        table.kit, origin, _carried_by(table, table.team(bloc)), is_fast=unit in FAST_UNITS
    )


def neighbours(table: Table, bloc: Bloc, origin: str) -> Routes:
    """The land that is adjacent for a bloc: by a border, or across one sea of its own."""
    return _overland(table.kit, origin, _carried_by(table, (bloc,)), is_fast=False)


def voyages(table: Table, origin: str, unit: Unit) -> Routes:
    """Where a ship could be redeployed, whatever is there."""
    near = table.kit.seas_by
    routes: Routes = dict.fromkeys(near[origin], ())
    for crossed in near[origin] if unit in FAST_UNITS else ():
        for sea in near[crossed] if crossed not in table.forces else ():
            routes.setdefault(sea, (crossed,))
    routes.pop(origin, None)
    return routes


def rely_on_route(table: Table, *places: str) -> None:
    kit = table.kit
    for place in places:
        table.rely_on_control(place)
    for one, other in pairwise(kit.region_of[place] for place in places):
        if one != other:
            table.rely(kit.links[one][other], None, f"the link of {one} and {other}")


def rely_on_no_route(table: Table, origin: str) -> None:
    """A refusal for want of a link is as sure as the map is."""
    if table.kit.has_made_up_links:
        table.rely_on(f"the links around {origin}")


def _carried_by(table: Table, blocs: tuple[Bloc, ...]) -> Callable[[str], bool]:
    return lambda place: place in table.kit.seas and table.holder(place) in blocs


def _overland(kit: Kit, origin: str, is_open: Callable[[str], bool], *, is_fast: bool) -> Routes:
    def step(area: str, crossed: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
        yield from ((land, crossed) for land in kit.lands_by[area])
        for sea in filter(is_open, kit.seas_by[area]):
            yield from ((land, (*crossed, sea)) for land in kit.lands_by[sea])

    routes: Routes = {}
    for land, crossed in step(origin, ()):
        routes.setdefault(land, crossed)
    if is_fast:
        for halt in list(filter(is_open, routes)):
            for land, crossed in step(halt, (*routes[halt], halt)):
                routes.setdefault(land, crossed)
        for first in filter(is_open, kit.seas_by[origin]):
            for second in filter(is_open, kit.seas_by[first]):
                for land in kit.lands_by[second]:
                    routes.setdefault(land, (first, second))
    routes.pop(origin, None)
    return routes
