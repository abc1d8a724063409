"""All that one bloc can do in its Operations phase, as a CP-SAT model."""

from collections.abc import Collection
from itertools import combinations

from referee.defcon_1.components import Bloc
from referee.defcon_1.rules import control
from referee.defcon_1.rules.operations import defence_of
from referee.defcon_1.rules.research import active_satellites
from referee.defcon_1.state import Table
from solver.deadline import Deadline
from solver.defcon_1.model.manoeuvres import add_bombings, add_leg, add_stays, add_swap, bridges_of
from solver.defcon_1.model.variables import PhaseVariables, UnitVariables, adjustments_to_total_war


class PhaseModel(PhaseVariables):
    """A model of what the bloc can do. `supported` places may take several attacks.

    Whether an attack is strong enough is left to `support`.
    """

    def __init__(
        self, table: Table, bloc: Bloc, supported: Collection[str], deadline: Deadline
    ) -> None:
        super().__init__(table, bloc)
        self.supported = supported
        ships = [unit for unit in self.units if unit.origin in self.kit.seas]
        troops = [unit for unit in self.units if unit.origin in self.kit.areas]

        self._command(ships, deadline)
        self.bombed = add_bombings(self, ships)
        self.bridges = bridges_of(self, ships)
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
                add_leg(self, unit, by_satellite=False)
            if self._satellites() and not unit.force.boosted:
                add_leg(self, unit, by_satellite=True)
            self._add_attacks(unit)
        for pair in combinations(fresh, 2):
            add_swap(self, *sorted(pair, key=lambda unit: unit.steps))
        for unit in units:
            self.model.add(unit.advances <= sum(unit.blows.values()))
            add_stays(self, unit)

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
