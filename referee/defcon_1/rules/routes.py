"""How far a unit gets: over borders, straits and occupied seas."""

from collections.abc import Callable
from itertools import pairwise

from referee.defcon_1.components import Bloc
from referee.defcon_1.packs.kit import Kit
from referee.defcon_1.state import Table
from referee.rule import Rule

# The areas and seas crossed on the way to each destination.
Routes = dict[str, tuple[str, ...]]


def destinations(table: Table, bloc: Bloc, origin: str, steps: int) -> Routes:
    """Where a unit could be redeployed, whatever is there."""
    if origin in table.kit.seas:
        return _voyages(table, origin, steps)
    team = table.team(bloc)

    def is_open(place: str) -> bool:
        if place in table.kit.seas:
            return table.holder(place) in team
        return table.owner.get(place) == bloc and not table.is_unstable(place)

    return _overland(table.kit, origin, is_open, steps)


def fronts(table: Table, bloc: Bloc, origin: str, steps: int) -> Routes:
    """The areas that a ground unit could attack."""
    return _overland(table.kit, origin, _carried_by(table, table.team(bloc)), steps)


def neighbours(table: Table, bloc: Bloc, origin: str) -> Routes:
    """The land that is adjacent for a bloc: by a border, or across one sea of its own."""
    return _overland(table.kit, origin, _carried_by(table, (bloc,)), 1)


def _voyages(table: Table, origin: str, steps: int) -> Routes:
    near = table.kit.seas_by
    routes: Routes = dict.fromkeys(near[origin], ())
    for _ in range(steps - 1):
        for crossed in [sea for sea in routes if sea not in table.forces]:
            for sea in near[crossed]:
                routes.setdefault(sea, (*routes[crossed], crossed))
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


def require_border(table: Table, bloc: Bloc, place: str, reason: Rule, complaint: str) -> None:
    """The bloc must control an area that borders the place, or lies on its coast."""
    base = next((near for near in table.kit.lands_by[place] if table.owner.get(near) == bloc), None)
    if base:
        rely_on_route(table, base, place)
    else:
        rely_on_no_route(table, place)
        table.foul(reason, complaint)


def _carried_by(table: Table, blocs: tuple[Bloc, ...]) -> Callable[[str], bool]:
    return lambda place: place in table.kit.seas and table.holder(place) in blocs


def _overland(kit: Kit, origin: str, is_open: Callable[[str], bool], steps: int) -> Routes:
    """A step crosses one border or one sea."""
    routes: Routes = {}
    halts: Routes = {origin: ()}
    for _ in range(steps):
        afloat: Routes = {}
        for place, crossed in halts.items():
            for land in kit.lands_by[place]:
                routes.setdefault(land, crossed)
            for sea in filter(is_open, kit.seas_by[place]):
                afloat.setdefault(sea, (*crossed, sea))
                for land in kit.lands_by[sea]:
                    routes.setdefault(land, (*crossed, sea))
        halts = {land: (*way, land) for land, way in routes.items() if is_open(land)} | afloat
    routes.pop(origin, None)
    return routes
