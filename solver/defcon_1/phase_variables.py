"""The places, units and moments of one bloc's Operations phase, as CP-SAT variables.

A unit acts only a few times, so each action has a moment instead of each moment a state. A stay
in a place is an interval, and the stays in one place never overlap.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from referee.defcon_1.components import NAVAL_WAR, TOTAL_WAR, Bloc, Priced
from referee.defcon_1.parts import Force
from referee.defcon_1.rules import control
from referee.defcon_1.rules.operations import defence_of, reserves
from referee.defcon_1.rules.passives import price, steps, strength
from referee.defcon_1.state import Table
from solver import cpsat

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import BoundedLinearExpression, IntervalVar, IntVar

# Two redeployments, an attack and a bombing.
_ACTIONS_PER_UNIT = 4

# A CP-SAT literal, or True. Each may be set only if what it stands for holds.
Flag = Any
# A flag for each place that is possible; the others are ruled out.
Flags = dict[str, Flag]


class BooleanModel:
    """A model whose flags fold away: True is sure, None is impossible, the rest reach CP-SAT."""

    def __init__(self) -> None:
        self.model = cpsat.new_model()

    def flag(self) -> "IntVar":
        return self.model.new_bool_var("")

    def any_of(self, flags: Iterable[Flag | None]) -> Flag | None:
        possible = [flag for flag in flags if flag is not None]
        if any(flag is True for flag in possible):
            return True
        if len(possible) < 2:
            return possible[0] if possible else None
        either = self.flag()
        self.model.add_bool_or(possible).only_enforce_if(either)
        return either

    def all_of(self, *flags: Flag | None) -> Flag | None:
        if any(flag is None for flag in flags):
            return None
        unsure: list[Flag] = [flag for flag in flags if flag is not True]
        if len(unsure) < 2:
            return unsure[0] if unsure else True
        every = self.flag()
        self.model.add_bool_and(unsure).only_enforce_if(every)
        return every

    def that(self, *facts: "BoundedLinearExpression | bool") -> "IntVar":
        flag = self.flag()
        self.given(flag, *facts)
        return flag

    def given(self, flag: Flag, *facts: "BoundedLinearExpression | bool") -> None:
        for fact in facts:
            self.model.add(fact).only_enforce_if(flag)

    def needs(self, flag: Flag, needed: Flag | None) -> None:
        self.model.add_bool_or([] if needed is None else [needed]).only_enforce_if(flag)

    def spread(self, *steps: tuple[Flags, Mapping[str, list[str]]]) -> Flags:
        """The places that are next to a flagged one, by any of these adjacencies."""
        sources: dict[str, list[Flag]] = {}
        for flags, near in steps:
            for place, flag in flags.items():
                for other in near[place]:
                    sources.setdefault(other, []).append(flag)
        return {place: self.any_of(flags) for place, flags in sources.items()}

    def both(self, first: Flags, second: Flags) -> Flags:
        return {key: self.all_of(flag, second[key]) for key, flag in first.items() if key in second}


class Leg(Struct):
    """A redeployment that a unit may make, and where it is afterwards."""

    is_made: "IntVar"
    moment: "IntVar"
    at: Flags
    by_satellite: bool
    arrivals: Flags


class UnitVariables(Struct):
    """One unit. A `probe` is an attack that the defender may stop, before the `blow` that wins."""

    origin: str
    force: Force
    strength: int
    steps: int
    attack_moment: "IntVar"
    advances: "IntVar"
    legs: list[Leg] = []
    swaps: "dict[str, IntVar]" = {}
    blows: Flags = {}
    probes: Flags = {}
    bomb_moment: Any = 0
    bombs_from: Flags = {}
    bombs: Flags = {}

    @property
    def at(self) -> Flags:
        """Where it may be when it attacks."""
        return self.legs[-1].at if self.legs else {self.origin: True}


class PhaseVariables(BooleanModel):
    """The variables that the parts of a phase's model share.

    A place is `taken` at its `fall`. Ships act until `landfall`, and troops after it.
    """

    def __init__(self, table: Table, bloc: Bloc) -> None:
        super().__init__()
        self.table, self.bloc, self.kit = table, bloc, table.kit
        own = {place: force for place, force in table.forces.items() if force.bloc == bloc}
        self.landfall = _ACTIONS_PER_UNIT * sum(place in self.kit.seas for place in own) + 1
        self.end = _ACTIONS_PER_UNIT * len(own) + 3
        self.stays: dict[str, list[IntervalVar]] = defaultdict(list)
        self.costs: list[Any] = []

        self.taken = {place: self.flag() for place in targets(table, bloc)}
        self.fall = {place: self.moment(place) for place in self.taken}
        self.war, self.outbreak = self.flag(), self.model.new_int_var(0, self.end, "")
        self.units = [self._unit(place, force) for place, force in own.items()]
        self.bridges: Flags = {}

    def _unit(self, place: str, force: Force) -> UnitVariables:
        power, most = strength(self.table, force, "attack"), steps(self.table, force)
        return UnitVariables(place, force, power, most, self.moment(place), self.flag())

    def oil_for(self, unit: UnitVariables, action: Priced) -> int:
        return price(self.table, self.bloc, action, unit.force.unit)["oil"]

    def moment(self, place: str) -> "IntVar":
        first, last = (
            (1, self.landfall) if place in self.kit.seas else (self.landfall + 1, self.end - 1)
        )
        return self.model.new_int_var(first, last, "")

    def stay(self, at: Flags, since: Any, until: Any) -> None:
        start, length, end = (self.model.new_int_var(0, self.end, "") for _ in range(3))
        self.model.add(start == since)
        self.model.add(end == until)
        self.model.add(start + length == end)
        for place, is_there in at.items():
            stay = self.model.new_optional_interval_var(start, length, end, is_there, "")
            self.stays[place].append(stay)

    def require_war(self, place: str, action: Flag, moment: "IntVar") -> None:
        if _needs_total_war(self.table, self.bloc, place):
            self.given(action, self.war == 1, moment >= self.outbreak)


def targets(table: Table, bloc: Bloc) -> list[str]:
    """The places that the bloc might be allowed to attack in this phase."""
    most, found = most_attacks(table, bloc, table.powers[bloc].resources["oil"]), []
    for place in table.kit.region_of:
        if place in table.kit.seas:
            is_hostile = table.holder(place) not in (None, bloc) and control.permits(
                table, bloc, NAVAL_WAR
            )
        else:
            is_hostile = table.owner.get(place) != bloc or table.is_unstable(place)
        is_too_soon = (
            _needs_total_war(table, bloc, place) and adjustments_to_total_war(table) >= most
        )
        is_spared = table.owner.get(place) != bloc and control.protector(table, bloc, place)
        if is_hostile and not is_too_soon and not is_spared:
            found.append(place)
    return found


def most_attacks(table: Table, bloc: Bloc, oil: int) -> int:
    """How many the bloc's units can still make with that much oil."""
    units = (f.unit for f in table.forces.values() if f.bloc == bloc and not f.attacked)
    prices = sorted(price(table, bloc, "attack", unit)["oil"] for unit in units)
    return sum(total <= oil for total in accumulate(prices))


def support_of(table: Table, place: str) -> int:
    return reserves(table, defence_of(table, place).supporter, place)


def _needs_total_war(table: Table, bloc: Bloc, place: str) -> bool:
    is_homeland = place in table.kit.areas and control.is_homeland(table, bloc, place)
    return is_homeland and not control.permits(table, bloc, TOTAL_WAR)


def adjustments_to_total_war(table: Table) -> int:
    return table.kit.levels.index(TOTAL_WAR) - table.tension
