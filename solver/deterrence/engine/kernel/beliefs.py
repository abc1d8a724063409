"""What a side makes of its marks: how likely each enemy city is to stop, fire and save, and so the
side's chances in a war or a Détente.

A way to fill a city counts for as much as a good player's `habits` make it likely. They give the
chance that a piece which is drawn is put in a city, by the other piece that the spy could not rule
out, the part of the game, and what the city holds already.
"""

from collections.abc import Sequence
from math import comb
from typing import Annotated

import numpy as np

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    FINANCIAL_CENTRE,
    KINDS,
    LAP,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    RANGES_NEEDED,
    USSR,
    Power,
    defence,
    has_command,
    may_retaliate,
    strength,
    target_of,
    with_bonus,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints

# The game in thirds, and the set-up, in which nothing is chosen.
ERAS, SET_UP = 4, 3
# By a city's missiles, antimissiles and ranges: habits tell apart none, one, two and more of each.
_FEW = np.minimum(np.arange(SPACES + 1), 3)
SITUATIONS = np.ravel_multi_index(np.ix_(_FEW, _FEW, _FEW), (4, 4, 4))
HABITS_SHAPE = (CITIES, ERAS, KINDS, KINDS, int(SITUATIONS.max()) + 1)

# A defence above this is reckoned as this, and a strength above OVERWHELMING as that.
STRONGEST_DEFENCE, OVERWHELMING = 7, 8
RICHEST = CITIES * SPACES + 1

# An arsenal is packed into one number, with so many bits for each kind.
_BITS = 4
_MOST_ARSENALS = comb(SPACES + KINDS - 1, KINDS - 1)


class Marks:
    """The marks of one enemy space.

    `odds` is the chance of what the spy saw, were it each kind: 0 in a gap.
    """

    odds: Annotated[Floats, KINDS]
    rivals: Annotated[Ints, KINDS]
    era: int
    is_occupied: bool


class CityBelief:
    """What a side believes of one enemy city: chances, which `infer` works out from `marks`."""

    marks: Annotated[Sequence[Marks], SPACES]
    # That it holds so many of a kind.
    holds: Annotated[Floats, KINDS, SPACES + 1]
    has_command: float
    # That a salvo of so many gets through.
    falls: Annotated[Floats, OVERWHELMING + 1]
    # That it falls to so many, has so many ranges, and can fire more than so many.
    falls_and_fires: Annotated[Floats, OVERWHELMING + 1, LAP, STRONGEST_DEFENCE + 1]
    # That it has a command and so many ranges, and can fire more than so many.
    strikes: Annotated[Floats, LAP, STRONGEST_DEFENCE + 1]


class Belief:
    """All that a side believes of what it cannot see."""

    cities: Annotated[Sequence[CityBelief], CITIES]
    # The chance that the enemy has less than so much money, bonus included.
    poorer_than: Annotated[Floats, RICHEST + 2]
    bag: Annotated[Floats, KINDS]


class Distribution:
    """The different arsenals that a city may hold, each with its weight."""

    arsenals: Annotated[Ints, _MOST_ARSENALS]
    weights: Annotated[Floats, _MOST_ARSENALS]
    length: int


class OpponentModel:
    """The habits that an opponent is taken to have, and room for `infer` to work in."""

    habits: Annotated[Floats, *HABITS_SHAPE]
    distributions: Annotated[Sequence[Distribution], 2]
    pieces: Annotated[Ints, KINDS]


@inner
def era_of(constructions: int) -> int:
    return min(max(constructions, 0) * SET_UP // LAST_CONSTRUCTION, SET_UP - 1)


@inner
def mark(marks: Marks, one: int, other: int, era: int) -> None:
    """Note a piece that is as likely to be one kind as the other, habits apart."""
    marks.odds.fill(0)
    marks.odds[one] = marks.odds[other] = 1
    marks.rivals[one], marks.rivals[other] = other, one
    marks.era, marks.is_occupied = era, True


@inner
def infer(enemy_city: CityBelief, city: int, model: OpponentModel) -> None:
    distribution, pieces = _possible_arsenals(enemy_city, city, model), model.pieces
    total = 0.0
    for at in range(distribution.length):
        total += distribution.weights[at]
    enemy_city.has_command = 0.0
    enemy_city.holds.fill(0)
    enemy_city.falls.fill(0)
    enemy_city.falls_and_fires.fill(0)
    enemy_city.strikes.fill(0)
    for at in range(distribution.length):
        for kind in range(KINDS):
            pieces[kind] = _held(distribution.arsenals[at], kind)
        _add_arsenal(enemy_city, city, pieces, distribution.weights[at] / total)
    # What falls to a salvo falls to any stronger one.
    for salvo in range(1, OVERWHELMING):
        enemy_city.falls[salvo + 1] += enemy_city.falls[salvo]
        for ranges in range(LAP):
            for stopped in range(STRONGEST_DEFENCE + 1):
                weaker = enemy_city.falls_and_fires[salvo, ranges, stopped]
                enemy_city.falls_and_fires[salvo + 1, ranges, stopped] += weaker


@inner
def count_money(belief: Belief) -> None:
    poorer_than = belief.poorer_than
    poorer_than.fill(1)
    poorer_than[0], most = 0, 0
    for city in range(CITIES):
        holds, possible = belief.cities[city].holds, SPACES
        while holds[MONEY, possible] == 0:
            possible -= 1
        most += with_bonus(possible, city == FINANCIAL_CENTRE)
        for total in range(most, 0, -1):
            chance = 0.0
            for money in range(possible + 1):
                elsewhere = total - with_bonus(money, city == FINANCIAL_CENTRE)
                chance += holds[MONEY, money] * poorer_than[max(elsewhere, 0)]
            poorer_than[total] = chance


@inner
def expected(enemy_city: CityBelief, kind: int) -> float:
    mean = 0.0
    for number in range(1, SPACES + 1):
        mean += number * enemy_city.holds[kind, number]
    return mean


@inner
def _held(arsenal: int, kind: int) -> int:
    return (arsenal >> _BITS * kind) % (1 << _BITS)


@inner
def _possible_arsenals(enemy_city: CityBelief, city: int, model: OpponentModel) -> Distribution:
    """Fill the city space by space, in every way that its marks allow."""
    before, after = model.distributions[0], model.distributions[1]
    before.length, before.arsenals[0], before.weights[0] = 1, 0, 1
    for space in range(SPACES):
        marks = enemy_city.marks[space]
        if not marks.is_occupied:
            continue
        after.length = 0
        for kind in range(KINDS):
            if marks.odds[kind] == 0:
                continue
            habits = model.habits[city, marks.era, kind, marks.rivals[kind]]
            for at in range(before.length):
                held = before.arsenals[at]
                situation = SITUATIONS[
                    _held(held, MISSILE), _held(held, ANTIMISSILE), _held(held, RANGE)
                ]
                weight = before.weights[at] * marks.odds[kind] * habits[situation]
                _add(after, held + (1 << _BITS * kind), weight)
        before, after = after, before
    return before


@inner
def _add(distribution: Distribution, arsenal: int, weight: float) -> None:
    for at in range(distribution.length):
        if distribution.arsenals[at] == arsenal:
            distribution.weights[at] += weight
            return
    distribution.arsenals[distribution.length], distribution.weights[distribution.length] = (
        arsenal,
        weight,
    )
    distribution.length += 1


@inner
def _add_arsenal(enemy_city: CityBelief, city: int, pieces: Ints, chance: float) -> None:
    for kind in range(KINDS):
        enemy_city.holds[kind, pieces[kind]] += chance
    commanded = chance if has_command(city, pieces) else 0.0
    enemy_city.has_command += commanded
    falls_to = min(defence(city, pieces), STRONGEST_DEFENCE) + 1
    enemy_city.falls[falls_to] += chance
    ranges = pieces[RANGE] % LAP
    for stopped in range(min(strength(city, pieces[MISSILE]), OVERWHELMING)):
        enemy_city.falls_and_fires[falls_to, ranges, stopped] += chance
        enemy_city.strikes[ranges, stopped] += commanded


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
