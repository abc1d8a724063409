"""All that one bloc can do in its Operations phase, as a CP-SAT model.

A defender must engage as many supporting units as the attacker is ahead by, and loses them. So
several attacks on one place add up their margins, and support is best kept for the last.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.defcon_1.components import BOMBINGS, Bloc
from referee.defcon_1.rules import control
from referee.defcon_1.rules.operations import defence_of, reserves
from referee.defcon_1.rules.research import active_satellites
from referee.defcon_1.state import Table
from solver.deadline import Deadline
from solver.defcon_1.phase_variables import (
    Flag,
    Flags,
    Leg,
    PhaseVariables,
    UnitVariables,
    adjustments_to_total_war,
    support_of,
)

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


class PhaseModel(PhaseVariables):
    """A model of what the bloc can do. `supported` places may take several attacks.

    Whether an attack is strong enough is left to `against_any_defence` or `against_guards`.
    """

    def __init__(
        self, table: Table, bloc: Bloc, supported: Collection[str], deadline: Deadline
    ) -> None:
        super().__init__(table, bloc)
        self.supported = supported
        ships = [unit for unit in self.units if unit.origin in self.kit.seas]
        troops = [unit for unit in self.units if unit.origin in self.kit.areas]

        self._command(ships, deadline)
        self.bombed = _add_bombings(self, ships)
        self.bridges = _bridges_of(self, ships)
        self._command(troops, deadline)
        self._limit_satellites()
        self._resolve_attacks()
        self._escalate()
        for stays in self.stays.values():
            self.model.add_no_overlap(stays)

    def _may_act(self, unit: UnitVariables) -> bool:
        is_too_late = unit.origin in self.kit.seas and self.table.phase == "ground"
        return not (is_too_late or unit.force.attacked or unit.force.unit == "bunker")

    def _command(self, units: list[UnitVariables], deadline: Deadline) -> None:
        active = list(filter(self._may_act, units))
        fresh = [unit for unit in active if not unit.force.moved and not unit.force.boosted]
        for unit in active:
            deadline.remaining()
            if not unit.force.moved:
                _add_leg(self, unit, by_satellite=False)
            if self._satellites() and not unit.force.boosted:
                _add_leg(self, unit, by_satellite=True)
            self._add_attacks(unit)
        for pair in combinations(fresh, 2):
            _add_swap(self, *sorted(pair, key=lambda unit: unit.steps))
        for unit in units:
            self.model.add(unit.advances <= sum(unit.blows.values()))
            _add_stays(self, unit)

    def _add_attacks(self, unit: UnitVariables) -> None:
        lands, seas = self.kit.lands_by, self.kit.seas_by
        if unit.origin in self.kit.seas:
            reach = self.spread((unit.at, seas))
        else:
            crossed = [unit.at]
            for _ in range(unit.steps):
                crossed.append(self.both(self.spread((crossed[-1], seas)), self.bridges))
            reach = self.spread(*((flags, lands) for flags in crossed))
        for place in (place for place in reach if place in self.taken):
            unit.blows[place] = self.that(unit.attack_moment == self.fall[place])
            self.needs(unit.blows[place], reach[place])
            if place in self.supported and unit.strength > defence_of(self.table, place).strength:
                unit.probes[place] = self.that(unit.attack_moment < self.fall[place])
                self.needs(unit.probes[place], reach[place])
        attacks = [*unit.blows.items(), *unit.probes.items()]
        self.model.add_at_most_one(attack for _, attack in attacks)
        for place, attack in attacks:
            self.require_war(place, attack, unit.attack_moment)
            self.costs.append(self.oil_for(unit, "attack") * attack)

    def _satellites(self) -> int:
        is_active = "recon" in active_satellites(self.table)
        return self.table.powers[self.bloc].ready["satellite"] if is_active else 0

    def _limit_satellites(self) -> None:
        legs = (leg for unit in self.units for leg in unit.legs)
        self.model.add(sum(leg.is_made for leg in legs if leg.by_satellite) <= self._satellites())

    def _resolve_attacks(self) -> None:
        for place, is_taken in self.taken.items():
            self.model.add(is_taken == sum(unit.blows.get(place, 0) for unit in self.units))
        for sea in self.kit.seas:
            if self.table.holder(sea) not in (None, self.bloc):
                until = self.model.new_int_var(0, self.end, "")
                is_sunk = self.taken.get(sea)
                if is_sunk is not None:
                    self.given(is_sunk, until == self.fall[sea] + 1)
                self.given(True if is_sunk is None else ~is_sunk, until == self.end)
                self.stay({sea: True}, 0, until)

    def _escalate(self) -> None:
        """The plan's own conquests may bring DEFCON 2, and with it the enemies' main areas."""
        table, early = self.table, []
        for place, is_taken in self.taken.items():
            adjustment = self.that(is_taken == 1, self.fall[place] < self.outbreak)
            if place in self.kit.seas or control.raises_tension(table, self.bloc, place):
                early.append(adjustment)
            elif control.raises_tension(table, self.bloc, place, kills=place in table.forces):
                self.given(adjustment, self.bombed.get(place, 0) == 0)
                early.append(adjustment)
        self.given(self.war, sum(early) >= adjustments_to_total_war(table))


def _add_leg(phase: PhaseVariables, unit: UnitVariables, *, by_satellite: bool) -> None:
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


def _add_swap(phase: PhaseVariables, slower: UnitVariables, other: UnitVariables) -> None:
    """The way that the slower unit takes serves the other too, in reverse."""
    first, second = slower.legs[0], other.legs[0]
    if slower.force == other.force:
        return
    if other.origin in first.arrivals and slower.origin in second.arrivals:
        there, back = first.at[other.origin], second.at[slower.origin]
        swap = phase.that(there == 1, back == 1, first.moment == second.moment)
        slower.swaps[other.origin] = other.swaps[slower.origin] = swap
        phase.needs(swap, first.arrivals[other.origin])


def _add_stays(phase: PhaseVariables, unit: UnitVariables) -> None:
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


def _bridges_of(phase: PhaseVariables, ships: list[UnitVariables]) -> Flags:
    """The seas that troops can cross once the ships have finished."""
    allies = set(phase.table.team(phase.bloc)) - {phase.bloc}
    ways: dict[str, list[Flag]] = defaultdict(list)
    for ship in ships:
        for where, how in (ship.at, ~ship.advances), (ship.blows, ship.advances):
            for sea, is_there in where.items():
                ways[sea].append(phase.all_of(is_there, how))
    lent = {sea: True for sea in phase.kit.seas if phase.table.holder(sea) in allies}
    return {sea: phase.any_of(flags) for sea, flags in ways.items()} | lent


def _add_bombings(phase: PhaseVariables, ships: list[UnitVariables]) -> Flags:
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


class Front(NamedTuple):
    """One bloc's submarines, or its launchers: a stock that all these places draw on."""

    holder: str | None
    at_sea: bool


def front_of(table: Table, place: str) -> Front:
    return Front(table.holder(place), place in table.kit.seas)


def against_any_defence(phase: PhaseModel) -> None:
    """Every place falls. The worst that a defender can do is to put all its support in one."""
    base, extra = _budget(phase)
    for place in phase.supported:
        is_taken = phase.taken[place]
        power = _blow(phase, place) + _probes(phase, [place])
        spend = base[place] + extra[front_of(phase.table, place)]
        phase.given(_is_fought(phase, place), power + spend > support_of(phase.table, place))
        for probe in (unit.probes[place] for unit in phase.units if place in unit.probes):
            # Which attack wins is not known, so none may advance or count on support being left.
            phase.given(probe, is_taken == 1, base[place] == 0, phase.bombed.get(place, 0) == 0)
            for unit in (unit for unit in phase.units if place in unit.blows):
                phase.given([probe, unit.blows[place]], unit.advances == 0)


def against_guards(phase: PhaseModel) -> None:
    """The defenders engage whenever they are behind in a `supported` place, and nowhere else.

    The first of those places to fall must use up their support. The model allows more than the
    rules do, so it serves only to prove that something cannot be done.
    """
    base, extra = _budget(phase)
    fronts: dict[Front, list[str]] = defaultdict(list)
    for place in phase.supported:
        fronts[front_of(phase.table, place)].append(place)
    for front, places in fronts.items():
        drain = _probes(phase, places) + extra[front]
        breach = phase.any_of(
            phase.all_of(
                *_is_fought(phase, place),
                phase.that(
                    drain + _blow(phase, place) + base[place] > support_of(phase.table, place)
                ),
            )
            for place in places
        )
        for place in places:
            phase.needs(_is_fought(phase, place), breach)


def _budget(phase: PhaseModel) -> tuple[dict[str, Any], dict[Front, Any]]:
    """The support that beats each bare defender, and what is kept in hand for each front."""
    table, model = phase.table, phase.model

    def units(place: str) -> Any:
        return model.new_int_var(0, reserves(table, phase.bloc, place), "")

    base = {place: units(place) for place in phase.taken}
    extra = {front_of(phase.table, place): units(place) for place in phase.supported}
    for place, support in base.items():
        phase.given(_is_fought(phase, place), _blow(phase, place) + support >= 1)
    stocks = {place in phase.kit.seas: reserves(table, phase.bloc, place) for place in base}
    for at_sea, stock in stocks.items():
        spent = [support for place, support in base.items() if (place in phase.kit.seas) == at_sea]
        kept = [support for front, support in extra.items() if front.at_sea == at_sea]
        model.add(sum(spent) + sum(kept) <= stock)
    return base, extra


def _is_fought(phase: PhaseModel, place: str) -> list[Flag]:
    """It is taken, and not from a defender that bombing has already destroyed."""
    bombed = phase.bombed.get(place)
    return [phase.taken[place]] + ([] if bombed is None else [~bombed])


def _blow(phase: PhaseModel, place: str) -> Any:
    """By how much the winning attack on the place is stronger, before any support."""
    defence = defence_of(phase.table, place).strength
    return sum((a.strength - defence) * a.blows.get(place, 0) for a in phase.units)


def _probes(phase: PhaseModel, places: Collection[str]) -> Any:
    return sum(
        (unit.strength - defence_of(phase.table, place).strength) * probe
        for unit in phase.units
        for place, probe in unit.probes.items()
        if place in places
    )
