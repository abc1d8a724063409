"""The supporting units that the attacks need, against any defence or against a given one.

A defender must engage as many units as the attacker is ahead by, and loses them. So several
attacks on one place add up their margins, and support is best kept for the last.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from referee.defcon_1.rules.operations import defence_of, reserves
from referee.defcon_1.state import Table
from solver.defcon_1.model.phase import PhaseModel
from solver.defcon_1.model.variables import Flag, support_of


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
