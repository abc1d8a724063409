"""Redeployment in the model: routes, swaps, and the room that a unit takes up."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from solver.defcon_1.logic import Claim, Claims
from solver.defcon_1.theatre import Actor, Leg, Theatre

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


def add_leg(theatre: Theatre, actor: Actor, *, by_satellite: bool) -> None:
    before, is_made, moment = actor.at, theatre.flag(), theatre.moment(actor.origin)
    route = _voyage if actor.origin in theatre.kit.seas else _march
    arrivals = route(theatre, before, moment, actor.steps)
    at = {place: theatre.flag() for place in before | arrivals}
    theatre.model.add_exactly_one(at.values())
    for place, is_there in at.items():
        theatre.given(~is_made, is_there == before.get(place, 0))
        theatre.given(is_made, is_there + before.get(place, 0) <= 1)
    for earlier in actor.legs:
        theatre.model.add(earlier.moment < moment)
        theatre.needs(is_made, earlier.is_made)
    theatre.model.add(moment < actor.attack_moment)
    actor.legs.append(Leg(is_made, moment, at, by_satellite, arrivals))


def _voyage(theatre: Theatre, at: Claims, moment: "IntVar", steps: int) -> Claims:
    near = theatre.kit.seas_by
    passed = [at]
    for _ in range(steps - 1):
        crossings: Claims = {}
        for sea, is_next in theatre.spread((passed[-1], near)).items():
            crosses = crossings[sea] = theatre.flag()
            theatre.needs(crosses, is_next)
            stay = theatre.model.new_optional_fixed_size_interval_var(moment, 1, crosses, "")
            theatre.stays[sea].append(stay)
        passed.append(crossings)
    return theatre.spread(*((claims, near) for claims in passed))


def _march(theatre: Theatre, at: Claims, moment: "IntVar", steps: int) -> Claims:
    lands, seas = theatre.kit.lands_by, theatre.kit.seas_by
    afloat = theatre.both(theatre.spread((at, seas)), theatre.bridges)
    halts = _open(theatre, theatre.spread((at, lands), (afloat, lands)), moment)
    passed = [at, afloat]
    for _ in range(steps - 1):
        afloat = theatre.both(theatre.spread((afloat, seas), (halts, seas)), theatre.bridges)
        passed += [halts, afloat]
        halts = _open(theatre, theatre.spread(*((claims, lands) for claims in passed)), moment)
    return halts


def _open(theatre: Theatre, claims: Claims, moment: "IntVar") -> Claims:
    """Those of the areas that are the bloc's, and stable, at that moment."""
    is_open: Claims = {}
    for area in claims:
        if area in theatre.taken:
            is_open[area] = theatre.that(theatre.taken[area] == 1, theatre.fall[area] < moment)
        elif theatre.table.owner.get(area) == theatre.bloc and not theatre.table.is_unstable(area):
            is_open[area] = True
    return theatre.both(claims, is_open)


def add_swap(theatre: Theatre, slower: Actor, other: Actor) -> None:
    """The way that the slower unit takes serves the other too, in reverse."""
    first, second = slower.legs[0], other.legs[0]
    if slower.force == other.force:
        return
    if other.origin in first.arrivals and slower.origin in second.arrivals:
        there, back = first.at[other.origin], second.at[slower.origin]
        swap = theatre.that(there == 1, back == 1, first.moment == second.moment)
        slower.swaps[other.origin] = other.swaps[slower.origin] = swap
        theatre.needs(swap, first.arrivals[other.origin])


def add_stays(theatre: Theatre, actor: Actor) -> None:
    """A unit that leaves blocks its place for that moment, unless it swaps."""
    at: Claims = {actor.origin: True}
    since: Any = 0
    swaps = actor.swaps
    for leg in actor.legs:
        for place, is_there in leg.at.items():
            way = theatre.any_of([leg.arrivals.get(place), swaps.get(place)])
            theatre.needs([leg.is_made, is_there], way)
        theatre.stay(at, since, leg.moment + leg.is_made - sum(swaps.values()))
        at, since, swaps = leg.at, leg.moment, {}
    until = theatre.model.new_int_var(0, theatre.end, "")
    theatre.given(actor.advances, until == actor.attack_moment + 1)
    theatre.given(~actor.advances, until == theatre.end)
    theatre.stay(at, since, until)
    advanced = {place: theatre.flag() for place in actor.blows}
    for place, is_there in advanced.items():
        theatre.needs([actor.advances, actor.blows[place]], is_there)
    theatre.stay(advanced, actor.attack_moment + 1, theatre.end)


def bridges_of(theatre: Theatre, ships: list[Actor]) -> Claims:
    """The seas that troops can cross once the ships have finished."""
    allies = set(theatre.table.team(theatre.bloc)) - {theatre.bloc}
    ways: dict[str, list[Claim]] = defaultdict(list)
    for ship in ships:
        for where, how in (ship.at, ~ship.advances), (ship.blows, ship.advances):
            for sea, is_there in where.items():
                ways[sea].append(theatre.all_of(is_there, how))
    lent = {sea: True for sea in theatre.kit.seas if theatre.table.holder(sea) in allies}
    return {sea: theatre.any_of(claims) for sea, claims in ways.items()} | lent
