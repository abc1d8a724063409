"""Routes, swaps, the room that a unit takes up, and bombing, in the model."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from referee.defcon_1.components import BOMBINGS
from solver.defcon_1.model.variables import Flag, Flags, Leg, PhaseVariables, UnitVariables

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


def add_leg(phase: PhaseVariables, unit: UnitVariables, *, by_satellite: bool) -> None:
    before, is_made, moment = unit.at, phase.flag(), phase.moment(unit.origin)
    route = _voyage if unit.origin in phase.kit.seas else _march
    arrivals = route(phase, before, moment, unit.steps)
    at = {place: phase.flag() for place in before | arrivals}
    phase.model.add_exactly_one(at.values())
    for place, is_there in at.items():
        phase.given(~is_made, is_there == before.get(place, 0))
        phase.given(is_made, is_there + before.get(place, 0) <= 1)
    for earlier in unit.legs:
        phase.model.add(earlier.moment < moment)
        phase.needs(is_made, earlier.is_made)
    phase.model.add(moment < unit.attack_moment)
    unit.legs.append(Leg(is_made, moment, at, by_satellite, arrivals))


def _voyage(phase: PhaseVariables, at: Flags, moment: "IntVar", steps: int) -> Flags:
    near = phase.kit.seas_by
    passed = [at]
    for _ in range(steps - 1):
        crossings: Flags = {}
        for sea, is_next in phase.spread((passed[-1], near)).items():
            crosses = crossings[sea] = phase.flag()
            phase.needs(crosses, is_next)
            stay = phase.model.new_optional_fixed_size_interval_var(moment, 1, crosses, "")
            phase.stays[sea].append(stay)
        passed.append(crossings)
    return phase.spread(*((flags, near) for flags in passed))


def _march(phase: PhaseVariables, at: Flags, moment: "IntVar", steps: int) -> Flags:
    lands, seas = phase.kit.lands_by, phase.kit.seas_by
    afloat = phase.both(phase.spread((at, seas)), phase.bridges)
    halts = _open(phase, phase.spread((at, lands), (afloat, lands)), moment)
    passed = [at, afloat]
    for _ in range(steps - 1):
        afloat = phase.both(phase.spread((afloat, seas), (halts, seas)), phase.bridges)
        passed += [halts, afloat]
        halts = _open(phase, phase.spread(*((flags, lands) for flags in passed)), moment)
    return halts


def _open(phase: PhaseVariables, flags: Flags, moment: "IntVar") -> Flags:
    """Those of the areas that are the bloc's, and stable, at that moment."""
    is_open: Flags = {}
    for area in flags:
        if area in phase.taken:
            is_open[area] = phase.that(phase.taken[area] == 1, phase.fall[area] < moment)
        elif phase.table.owner.get(area) == phase.bloc and not phase.table.is_unstable(area):
            is_open[area] = True
    return phase.both(flags, is_open)


def add_swap(phase: PhaseVariables, slower: UnitVariables, other: UnitVariables) -> None:
    """The way that the slower unit takes serves the other too, in reverse."""
    first, second = slower.legs[0], other.legs[0]
    if slower.force == other.force:
        return
    if other.origin in first.arrivals and slower.origin in second.arrivals:
        there, back = first.at[other.origin], second.at[slower.origin]
        swap = phase.that(there == 1, back == 1, first.moment == second.moment)
        slower.swaps[other.origin] = other.swaps[slower.origin] = swap
        phase.needs(swap, first.arrivals[other.origin])


def add_stays(phase: PhaseVariables, unit: UnitVariables) -> None:
    """A unit that leaves blocks its place for that moment, unless it swaps."""
    at: Flags = {unit.origin: True}
    since: Any = 0
    swaps = unit.swaps
    for leg in unit.legs:
        for place, is_there in leg.at.items():
            way = phase.any_of([leg.arrivals.get(place), swaps.get(place)])
            phase.needs([leg.is_made, is_there], way)
        phase.stay(at, since, leg.moment + leg.is_made - sum(swaps.values()))
        at, since, swaps = leg.at, leg.moment, {}
    until = phase.model.new_int_var(0, phase.end, "")
    phase.given(unit.advances, until == unit.attack_moment + 1)
    phase.given(~unit.advances, until == phase.end)
    phase.stay(at, since, until)
    advanced = {place: phase.flag() for place in unit.blows}
    for place, is_there in advanced.items():
        phase.needs([unit.advances, unit.blows[place]], is_there)
    phase.stay(advanced, unit.attack_moment + 1, phase.end)


def bridges_of(phase: PhaseVariables, ships: list[UnitVariables]) -> Flags:
    """The seas that troops can cross once the ships have finished."""
    allies = set(phase.table.team(phase.bloc)) - {phase.bloc}
    ways: dict[str, list[Flag]] = defaultdict(list)
    for ship in ships:
        for where, how in (ship.at, ~ship.advances), (ship.blows, ship.advances):
            for sea, is_there in where.items():
                ways[sea].append(phase.all_of(is_there, how))
    lent = {sea: True for sea in phase.kit.seas if phase.table.holder(sea) in allies}
    return {sea: phase.any_of(flags) for sea, flags in ways.items()} | lent


def add_bombings(phase: PhaseVariables, ships: list[UnitVariables]) -> Flags:
    """Which areas lose their unit."""
    table = phase.table
    runs: list[Flag] = []
    for ship in ships if table.phase == "naval" else ():
        if ship.force.unit in BOMBINGS and not ship.force.bombed:
            _add_bombing(phase, ship)
            runs += ship.bombs_from.values()
            phase.costs.append(phase.oil_for(ship, "bomb") * sum(ship.bombs_from.values()))
    if table.options.bombing == "per-turn":
        phase.model.add(sum(runs) + table.has_bombed <= 1)
    bombed = {area: phase.flag() for ship in ships for area in ship.bombs}
    for area, is_bombed in bombed.items():
        phase.model.add(is_bombed == sum(ship.bombs.get(area, 0) for ship in ships))
    return bombed


def _add_bombing(phase: PhaseVariables, ship: UnitVariables) -> None:
    moment = ship.bomb_moment = phase.moment(ship.origin)
    stations: list[tuple[Flags, Flag]] = []
    at: Flags = {ship.origin: True}
    since: Any = 0
    for leg in ship.legs:
        stations.append((at, phase.that(since < moment, moment < leg.moment)))
        at, since = leg.at, leg.moment
    stations.append((at, phase.that(since < moment, moment < ship.attack_moment)))
    stations.append((at, phase.that(moment > ship.attack_moment, ship.advances == 0)))
    stations.append((ship.blows, phase.that(moment > ship.attack_moment, ship.advances == 1)))
    for sea in dict.fromkeys(sea for where, _ in stations for sea in where):
        ship.bombs_from[sea] = phase.flag()
        is_there = phase.any_of(phase.all_of(where.get(sea), when) for where, when in stations)
        phase.needs(ship.bombs_from[sea], is_there)
    phase.model.add_at_most_one(ship.bombs_from.values())

    powers, load = BOMBINGS[ship.force.unit], []
    full_load = max(powers.values())
    for area, is_in_range in phase.spread((ship.bombs_from, phase.kit.lands_by)).items():
        force = phase.table.forces.get(area)
        if area in phase.taken and force and force.unit in powers:
            ship.bombs[area] = phase.flag()
            phase.needs(ship.bombs[area], is_in_range)
            phase.require_war(area, ship.bombs[area], moment)
            load.append(full_load // powers[force.unit] * ship.bombs[area])
    phase.model.add(sum(load) <= full_load * sum(ship.bombs_from.values()))
