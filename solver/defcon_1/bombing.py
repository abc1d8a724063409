"""Bombing in the model."""

from typing import Any

from referee.defcon_1.components import BOMBINGS
from solver.defcon_1.logic import Claim, Claims
from solver.defcon_1.theatre import Actor, Theatre


def add_bombings(theatre: Theatre, ships: list[Actor]) -> Claims:
    """Which areas lose their unit."""
    table = theatre.table
    runs: list[Claim] = []
    for ship in ships if table.phase == "naval" else ():
        if ship.force.unit in BOMBINGS and not ship.force.bombed:
            _add_bombing(theatre, ship)
            runs += ship.bombs_from.values()
            theatre.costs.append(theatre.oil_for(ship, "bomb") * sum(ship.bombs_from.values()))
    if table.options.bombing == "per-turn":
        theatre.model.add(sum(runs) + table.has_bombed <= 1)
    bombed = {area: theatre.flag() for ship in ships for area in ship.bombs}
    for area, is_bombed in bombed.items():
        theatre.model.add(is_bombed == sum(ship.bombs.get(area, 0) for ship in ships))
    return bombed


def _add_bombing(theatre: Theatre, ship: Actor) -> None:
    moment = ship.bomb_moment = theatre.moment(ship.origin)
    stations: list[tuple[Claims, Claim]] = []
    at: Claims = {ship.origin: True}
    since: Any = 0
    for leg in ship.legs:
        stations.append((at, theatre.that(since < moment, moment < leg.moment)))
        at, since = leg.at, leg.moment
    stations.append((at, theatre.that(since < moment, moment < ship.attack_moment)))
    stations.append((at, theatre.that(moment > ship.attack_moment, ship.advances == 0)))
    stations.append((ship.blows, theatre.that(moment > ship.attack_moment, ship.advances == 1)))
    for sea in dict.fromkeys(sea for where, _ in stations for sea in where):
        ship.bombs_from[sea] = theatre.flag()
        is_there = theatre.any_of(theatre.all_of(where.get(sea), when) for where, when in stations)
        theatre.needs(ship.bombs_from[sea], is_there)
    theatre.model.add_at_most_one(ship.bombs_from.values())

    powers, load = BOMBINGS[ship.force.unit], []
    full_load = max(powers.values())
    for area, is_in_range in theatre.spread((ship.bombs_from, theatre.kit.lands_by)).items():
        force = theatre.table.forces.get(area)
        if area in theatre.taken and force and force.unit in powers:
            ship.bombs[area] = theatre.flag()
            theatre.needs(ship.bombs[area], is_in_range)
            theatre.require_war(area, ship.bombs[area], moment)
            load.append(full_load // powers[force.unit] * ship.bombs[area])
    theatre.model.add(sum(load) <= full_load * sum(ship.bombs_from.values()))
