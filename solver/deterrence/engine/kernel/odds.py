"""A side's chances in a war or a Détente, from its own pieces and its belief alone."""

from typing import Annotated

from solver.deterrence.engine.kernel.beliefs import (
    OVERWHELMING,
    RICHEST,
    STRONGEST_DEFENCE,
    Belief,
)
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
from solver.engine.layout import Floats, Ints


class CityOdds:
    """The figures, by city, that a side's other chances are made of."""

    defences: Annotated[Ints, CITIES]
    # That the own city's missiles would get through.
    lands: Annotated[Floats, CITIES]
    # That the enemy city has a command, and its missiles would get through.
    enemy_lands: Annotated[Floats, CITIES]


@inner
def work_out_odds(city_odds: CityOdds, power: Power, belief: Belief) -> None:
    for city in range(CITIES):
        pieces = power.cities[city].pieces
        city_odds.defences[city] = min(defence(city, pieces), STRONGEST_DEFENCE)
        target = target_of(city, pieces[RANGE])
        salvo = min(strength(city, pieces[MISSILE]), OVERWHELMING)
        city_odds.lands[city] = 0 if target == NONE else belief.cities[target].falls[salvo]
    for source in range(CITIES):
        strikes, chance = belief.cities[source].strikes, 0.0
        for city in range(CITIES):
            chance += strikes[RANGES_NEEDED[source, city], city_odds.defences[city]]
        city_odds.enemy_lands[source] = chance


@inner
def strike_chance(
    city_odds: CityOdds, belief: Belief, city: int, missiles: int, ranges: int
) -> float:
    """That a strike by a city with these pieces hits, and no retaliation gets through."""
    target = target_of(city, ranges)
    if target == NONE or missiles == 0:
        return 0.0
    enemy_city, salvo = belief.cities[target], min(strength(city, missiles), OVERWHELMING)
    chance = enemy_city.falls[salvo]
    for own in range(CITIES):
        chance -= enemy_city.falls_and_fires[
            salvo, RANGES_NEEDED[target, own], city_odds.defences[own]
        ]
    for neighbour in range(CITIES):
        if abs(neighbour - target) == 1:
            chance *= 1 - city_odds.enemy_lands[neighbour]
    return float(chance)


@inner
def exposure(belief: Belief, city: int, stopped: int, more_ranges: int) -> float:
    """That some enemy city could hit one that stops so many, given so many more ranges."""
    spared = 1.0
    for source in range(CITIES):
        ranges = RANGES_NEEDED[source, city] - more_ranges
        spared *= 1 - belief.cities[source].strikes[ranges, stopped]
    return 1 - spared


@inner
def best_retaliation(city_odds: CityOdds, power: Power, hit: int) -> int:
    best = hit
    for city in range(CITIES):
        if city_odds.lands[city] > city_odds.lands[best] and may_retaliate(power, city, hit):
            best = city
    return best


@inner
def detente_chance(belief: Belief, side: int, money: int) -> float:
    beaten = money + 1 if side == USSR else money
    return float(belief.poorer_than[min(max(beaten, 0), RICHEST + 1)])
