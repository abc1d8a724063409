"""The places, units and moments of one bloc's Operations phase, as CP-SAT variables.

A unit acts only a few times, so each action has a moment instead of each moment a state. A stay
in a place is an interval, and the stays in one place never overlap.
"""

from collections import defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from referee.defcon_1.components import NAVAL_WAR, TOTAL_WAR, Bloc, Priced
from referee.defcon_1.passives import price, steps, strength
from referee.defcon_1.pieces import Force
from referee.defcon_1.rules import control
from referee.defcon_1.rules.combat import defence_of, reserves
from referee.defcon_1.state import Table
from solver.defcon_1.logic import Claim, Claims, Logic

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntervalVar, IntVar

# Two redeployments, an attack and a bombing.
_ACTIONS_PER_UNIT = 4


class Leg(Struct):
    """A redeployment that a unit may make, and where it is afterwards."""

    is_made: "IntVar"
    moment: "IntVar"
    at: Claims
    by_satellite: bool
    arrivals: Claims


class Actor(Struct):
    """One unit. A `probe` is an attack that the defender may stop, before the `blow` that wins."""

    origin: str
    force: Force
    strength: int
    steps: int
    attack_moment: "IntVar"
    advances: "IntVar"
    legs: list[Leg] = []
    swaps: "dict[str, IntVar]" = {}
    blows: Claims = {}
    probes: Claims = {}
    bomb_moment: Any = 0
    bombs_from: Claims = {}
    bombs: Claims = {}

    @property
    def at(self) -> Claims:
        """Where it may be when it attacks."""
        return self.legs[-1].at if self.legs else {self.origin: True}


class Theatre(Logic):
    """A place is `taken` at its `fall`. Ships act until `landfall`, and troops after it."""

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
        self.actors = [self._actor(place, force) for place, force in own.items()]
        self.bridges: Claims = {}

    def _actor(self, place: str, force: Force) -> Actor:
        power, most = strength(self.table, force, "attack"), steps(self.table, force)
        return Actor(place, force, power, most, self.moment(place), self.flag())

    def oil_for(self, actor: Actor, action: Priced) -> int:
        return price(self.table, self.bloc, action, actor.force.unit)["oil"]

    def moment(self, place: str) -> "IntVar":
        first, last = (
            (1, self.landfall) if place in self.kit.seas else (self.landfall + 1, self.end - 1)
        )
        return self.model.new_int_var(first, last, "")

    def stay(self, at: Claims, since: Any, until: Any) -> None:
        start, length, end = (self.model.new_int_var(0, self.end, "") for _ in range(3))
        self.model.add(start == since)
        self.model.add(end == until)
        self.model.add(start + length == end)
        for place, is_there in at.items():
            stay = self.model.new_optional_interval_var(start, length, end, is_there, "")
            self.stays[place].append(stay)

    def require_war(self, place: str, action: Claim, moment: "IntVar") -> None:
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
