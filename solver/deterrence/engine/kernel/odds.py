"""A side's chances in a war or a Détente, from its own pieces and its intelligence alone."""

from typing import Annotated

from solver.deterrence.engine.kernel.espionage import (
    OVERWHELMING,
    RICHEST,
    STRONGEST_DEFENCE,
    Intelligence,
)
from solver.deterrence.engine.kernel.layout import Floats, Ints
from solver.deterrence.engine.kernel.table import (
    CITIES,
    MISSILE,
    NONE,
    RANGE,
    RANGES_NEEDED,
    USSR,
    Power,
    defence,
    may_retaliate,
    strength,
    target_of,
)
from solver.engine.compiling import inner


class Survey:
    """What the other chances are made of. Each is by city."""

    defences: Annotated[Ints, CITIES]
    # That the own city's missiles would get through.
    lands: Annotated[Floats, CITIES]
    # That the enemy city has a command, and its missiles would get through.
    enemy_lands: Annotated[Floats, CITIES]


@inner
def take_survey(survey: Survey, power: Power, intelligence: Intelligence) -> None:
    for city in range(CITIES):
        pieces = power.cities[city].pieces
        survey.defences[city] = min(defence(city, pieces), STRONGEST_DEFENCE)
        target = target_of(city, pieces[RANGE])
        salvo = min(strength(city, pieces[MISSILE]), OVERWHELMING)
        survey.lands[city] = 0 if target == NONE else intelligence.cities[target].falls[salvo]
    for source in range(CITIES):
        strikes, chance = intelligence.cities[source].strikes, 0.0
        for city in range(CITIES):
            chance += strikes[RANGES_NEEDED[source, city], survey.defences[city]]
        survey.enemy_lands[source] = chance


@inner
def strike_chance(
    survey: Survey, intelligence: Intelligence, city: int, missiles: int, ranges: int
) -> float:
    """That a strike by a city with these pieces hits, and no retaliation gets through."""
    target = target_of(city, ranges)
    if target == NONE or missiles == 0:
        return 0.0
    dossier, salvo = intelligence.cities[target], min(strength(city, missiles), OVERWHELMING)
    chance = dossier.falls[salvo]
    for own in range(CITIES):
        chance -= dossier.falls_and_fires[salvo, RANGES_NEEDED[target, own], survey.defences[own]]
    for neighbour in range(CITIES):
        if abs(neighbour - target) == 1:
            chance *= 1 - survey.enemy_lands[neighbour]
    return float(chance)


@inner
def exposure(intelligence: Intelligence, city: int, stopped: int, more_ranges: int) -> float:
    """That some enemy city could hit one that stops so many, given so many more ranges."""
    spared = 1.0
    for source in range(CITIES):
        ranges = RANGES_NEEDED[source, city] - more_ranges
        spared *= 1 - intelligence.cities[source].strikes[ranges, stopped]
    return 1 - spared


@inner
def best_retaliation(survey: Survey, power: Power, hit: int) -> int:
    best = hit
    for city in range(CITIES):
        if survey.lands[city] > survey.lands[best] and may_retaliate(power, city, hit):
            best = city
    return best


@inner
def detente_chance(intelligence: Intelligence, side: int, money: int) -> float:
    beaten = money + 1 if side == USSR else money
    return float(intelligence.poorer_than[min(max(beaten, 0), RICHEST + 1)])
