"""One placement of influence, and the scoring that follows, as a CP-SAT model.

Only two amounts can matter in a country: just enough to break the enemy's control, and just
enough to take it. Each is a yes-or-no choice with a fixed cost.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from referee.record import OPPONENT, SUPERPOWERS, Superpower
from referee.twilight_struggle.countries import (
    COUNTRIES_IN,
    NEXT_TO_SUPERPOWER,
    STABILITY,
    Area,
    Country,
    Region,
    as_region,
)
from referee.twilight_struggle.rules import scoring
from referee.twilight_struggle.rules.placement import cost, open_to_placement
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import REGION_POINTS
from solver import cpsat

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar

# A number, or a linear expression. Never use += or -= on one: CP-SAT changes it in place, and so
# every sum that shares it.
Term = Any
# Worth more than all the VP on the map.
EUROPE_WIN = 1000


class ModelStanding(Struct, frozen=True):
    """Whether a side has at least each level, and its points for battlegrounds and adjacency."""

    reaches: dict[scoring.Level, Term]
    bonus: Term


class BoardModel:
    """A CP-SAT model of one side's placement, with both sides' standings in some regions."""

    def __init__(
        self, table: Table, side: Superpower, areas: Iterable[Area], *, shuttle: bool
    ) -> None:
        self.model = cpsat.new_model()
        self._table, self._side, self._shuttle = table, side, shuttle
        self.choices: list[tuple[Country, int, IntVar]] = []
        self.cost: Term = 0
        self._held: dict[Superpower, dict[Country, Term]] = {each: {} for each in SUPERPOWERS}
        reachable = set(open_to_placement(table, side))
        for area in areas:
            for country in COUNTRIES_IN[area]:
                self._add_country(country, is_open=country in reachable)

    def placement(self, solver: "CpSolver") -> dict[Country, int]:
        return {country: points for country, points, chosen in self.choices if solver.value(chosen)}

    def standings(self, region: Region) -> dict[Superpower, ModelStanding]:
        countries, fought, adjacent = {}, {}, {}
        base = scoring.BATTLEGROUNDS[region]
        for side, held in self._held.items():
            countries[side] = sum(held[each] for each in COUNTRIES_IN[region])
            fought[side] = sum(held[each] for each in base)
            next_door = set(NEXT_TO_SUPERPOWER[OPPONENT[side]]) & set(COUNTRIES_IN[region])
            adjacent[side] = sum(held[each] for each in sorted(next_door))
        total: Term = len(base)
        if region == "asia" and "formosan-resolution" in self._table.effects:
            fought["usa"] = fought["usa"] + self._held["usa"]["taiwan"]
            total = total + self._held["usa"]["taiwan"]
        has_shuttle = self._shuttle and scoring.SHUTTLE in self._table.effects
        if has_shuttle and region in scoring.SHUTTLE_REGIONS:
            ignored = self._all(fought["ussr"] - 1)
            countries["ussr"] = countries["ussr"] - ignored
            fought["ussr"] = fought["ussr"] - ignored
            adjacent["ussr"] = 0  # Japan is the only such country, and the one to ignore.
        standings = {}
        for side in SUPERPOWERS:
            enemy = OPPONENT[side]
            more = countries[side] - countries[enemy] - 1
            control = self._all(more, fought[side] - total)
            domination = self._all(
                more, fought[side] - fought[enemy] - 1, countries[side] - fought[side] - 1
            )
            reaches: dict[scoring.Level, Term] = {
                "presence": self._all(countries[side] - 1),
                "domination": self._all(domination + control - 1),
                "control": control,
            }
            standings[side] = ModelStanding(reaches, fought[side] + adjacent[side])
        return standings

    def net_points(self, area: Area) -> Term:
        """The placing side's points less the enemy's."""
        points: dict[Superpower, Term] = {}
        if region := as_region(area):
            presence, domination, control = REGION_POINTS[region]
            gains: dict[scoring.Level, int] = {
                "presence": presence,
                "domination": domination - presence,
                "control": (control or EUROPE_WIN) - domination,
            }
            for side, standing in self.standings(region).items():
                levels = sum(gain * standing.reaches[level] for level, gain in gains.items())
                points[side] = levels + standing.bonus
        else:
            for side, held in self._held.items():
                points[side] = sum(n * held[c] for c, n in scoring.SOUTHEAST_ASIA_POINTS.items())
        return points[self._side] - points[OPPONENT[self._side]]

    def _add_country(self, country: Country, *, is_open: bool) -> None:
        table, side, enemy = self._table, self._side, OPPONENT[self._side]
        ours: Term = int(table.controls(side, country))
        theirs: Term = int(table.controls(enemy, country))
        if is_open and not ours:
            deficit = table.influence[enemy][country] - table.influence[side][country]
            ours = self._choice(country, deficit + STABILITY[country])
            if theirs:
                breaks = self._choice(country, deficit - STABILITY[country] + 1)
                self.model.add_at_most_one(ours, breaks)
                theirs = 1 - ours - breaks
        self._held[side][country], self._held[enemy][country] = ours, theirs

    def _choice(self, country: Country, points: int) -> "IntVar":
        chosen = self.model.new_bool_var(f"{points} in {country}")
        self.choices.append((country, points, chosen))
        self.cost = self.cost + cost(self._table, self._side, country, points) * chosen
        return chosen

    def _all(self, *terms: Term) -> "IntVar":
        """A variable that is 1 exactly when none of the terms is negative."""
        parts = [self.model.new_bool_var("") for _ in terms]
        for part, term in zip(parts, terms, strict=True):
            self.model.add(term >= 0).only_enforce_if(part)
            self.model.add(term <= -1).only_enforce_if(~part)
        if len(parts) == 1:
            return parts[0]
        every = self.model.new_bool_var("")
        self.model.add_min_equality(every, parts)
        return every
