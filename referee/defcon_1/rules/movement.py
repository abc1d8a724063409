"""Phase 5: redeployment by sea and by land."""

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import NAVY, Bloc, a
from referee.defcon_1.moves import Redeploy, Swap
from referee.defcon_1.parts import Force
from referee.defcon_1.rules.passives import steps
from referee.defcon_1.rules.production import require_ground_for
from referee.defcon_1.rules.routes import destinations, rely_on_no_route, rely_on_route
from referee.defcon_1.rules.space import spend_satellite
from referee.defcon_1.rules.turn import require_turn
from referee.defcon_1.state import Table
from referee.errors import Illegal
from referee.rule import Rule
from referee.words import listed, sentence


def acting_unit(table: Table, bloc: Bloc, place: str, action: str) -> Force:
    """The bloc's unit there, in the half of its Operations phase in which that unit acts."""
    require_turn(table, bloc, action, "naval" if place in table.kit.seas else "ground")
    return mobile_unit(table, bloc, place)


def mobile_unit(table: Table, bloc: Bloc, place: str) -> Force:
    force = table.forces.get(place)
    if force is None or force.bloc != bloc:
        raise Illegal(unit_rule(table, place), f"{bloc} has no unit in {place}.")
    if force.unit == "bunker":
        table.foul(rule.TROOPS, f"The bunker in {place} neither moves nor attacks.")
    return force


def unit_rule(table: Table, place: str) -> Rule:
    return rule.SHIP if place in table.kit.seas else rule.TROOPS


def redeploy(table: Table, move: Redeploy) -> None:
    bloc, origin, to = move.by, move.origin, move.to
    force = acting_unit(table, bloc, origin, "redeploy")
    if not move.satellite:
        _require_fresh(table, force, origin)
    else:
        _require_fresh(table, replace(force, moved=False), origin)
        if force.boosted:
            table.foul(rule.RECON, sentence(f"{force} has had its additional redeployment"))
        spend_satellite(table, bloc, "recon")
    if blocker := table.forces.get(to):
        raise Illegal(rule.MAP, f"{to} holds {blocker}, and an area has room for one unit.")
    _require_route(table, bloc, force, origin, to)
    del table.forces[origin]
    table.forces[to] = (
        replace(force, boosted=True) if move.satellite else replace(force, moved=True)
    )


def swap(table: Table, move: Swap) -> None:
    bloc, here, there = move.by, move.origin, move.to
    one, other = acting_unit(table, bloc, here, "redeploy"), mobile_unit(table, bloc, there)
    for force, origin, to in (one, here, there), (other, there, here):
        _require_fresh(table, replace(force, moved=force.moved or force.boosted), origin)
        _require_route(table, bloc, force, origin, to)
    table.forces[here], table.forces[there] = replace(other, moved=True), replace(one, moved=True)


def _require_fresh(table: Table, force: Force, place: str) -> None:
    if force.attacked or force.moved:
        done = "attacked" if force.attacked else "been redeployed"
        table.foul(unit_rule(table, place), sentence(f"{force} in {place} has already {done}"))


def _require_route(table: Table, bloc: Bloc, force: Force, origin: str, to: str) -> None:
    is_ship, most = force.unit in NAVY, steps(table, force)
    reason = rule.SAIL if is_ship else rule.MARCH
    require_ground_for(table, bloc, force.unit, to, reason)
    routes = destinations(table, bloc, origin, most)
    if to in routes:
        rely_on_route(table, origin, *routes[to], to)
        way = f"by way of {listed(routes[to])}" if routes[to] else "directly"
        table.explain(reason, sentence(f"{force} gets from {origin} to {to} {way}"))
        return
    if is_ship:
        usual = {1: "one sea", 2: "two seas, the first of them empty"}
        limit = usual.get(most, f"{most} seas, all of them empty")
    else:
        usual = {1: "one step", 2: "two steps through its bloc's stable areas"}
        limit = usual.get(most, f"{most} steps through its bloc's stable areas")
        limit += ", and crosses only occupied seas"
    rely_on_no_route(table, origin)
    table.foul(reason, f"There is no way from {origin} to {to}: {a(force.unit)} moves {limit}.")
