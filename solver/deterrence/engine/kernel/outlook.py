"""A side's chances in a war or a Détente as things stand, by its own pieces and its belief."""

from typing import Annotated

import numpy as np

from referee.deterrence.components import CONSTRUCTIONS_FOR_DETENTE, CONSTRUCTIONS_TO_ATTACK
from solver.deterrence.engine.kernel.beliefs import (
    OVERWHELMING,
    STRONGEST_DEFENCE,
    Belief,
    detente_chance,
)
from solver.deterrence.engine.kernel.table import (
    CITIES,
    MISSILE,
    NONE,
    RANGE,
    RANGES_NEEDED,
    Power,
    Table,
    defence,
    has_command,
    may_attack,
    may_retaliate,
    opponent,
    pieces_short,
    strength,
    target_of,
    wealth,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints

# A strike as it is, and with one more missile, one more range, or both.
VARIANTS = 4
AS_IT_IS, ARMED, AIMED, ARMED_AND_AIMED = range(VARIANTS)
# Where each figure of a summary stands. The first three have one for each variant.
STRIKE, THREAT, PLAIN_THREAT = range(0, 3 * VARIANTS, VARIANTS)
SUMMARY = 3 * VARIANTS + 7
(
    ALLOWED_STRIKE,
    ALLOWED_THREAT,
    RETALIATION,
    WEALTH,
    ON_MONEY,
    SHORT_TO_ATTACK,
    SHORT_FOR_DETENTE,
) = range(3 * VARIANTS, SUMMARY)


class Outlook:
    """Figures by city, and a `summary` of the best and worst of them."""

    defences: Annotated[Ints, CITIES]
    # That the own city's missiles would get through.
    lands: Annotated[Floats, CITIES]
    # That the enemy city has a command, and its missiles would get through.
    enemy_lands: Annotated[Floats, CITIES]
    # That a strike from the own city would win, given a command.
    strikes: Annotated[Floats, CITIES, VARIANTS]
    # That some enemy city could hit the own city.
    exposures: Annotated[Floats, CITIES, VARIANTS]
    plain_exposures: Annotated[Floats, CITIES, VARIANTS]
    # That no retaliation would get through after a hit on the own city.
    unanswered: Annotated[Floats, CITIES]
    summary: Annotated[Floats, SUMMARY]


@inner
def size_up(outlook: Outlook, table: Table, side: int, belief: Belief) -> None:
    power, enemy, summary = table.powers[side], table.powers[opponent(side)], outlook.summary
    summary.fill(0)
    _aim(outlook, power, belief)
    for city in range(CITIES):
        _size_up_strikes(outlook, power, belief, city)
        _size_up_threats(outlook, power, belief, city)
        summary[RETALIATION] += (1 - outlook.unanswered[city]) / CITIES
    summary[ALLOWED_STRIKE] = summary[STRIKE] * may_attack(power, enemy)
    summary[ALLOWED_THREAT] = summary[THREAT] * may_attack(enemy, power)
    summary[WEALTH] = wealth(power) / 8
    summary[ON_MONEY] = detente_chance(belief, side, wealth(power))
    summary[SHORT_TO_ATTACK] = pieces_short(power, CONSTRUCTIONS_TO_ATTACK) / 8
    summary[SHORT_FOR_DETENTE] = pieces_short(power, CONSTRUCTIONS_FOR_DETENTE) / 8


@inner
def best_retaliation(outlook: Outlook, power: Power, hit: int) -> int:
    best = hit
    for city in range(CITIES):
        if outlook.lands[city] > outlook.lands[best] and may_retaliate(power, city, hit):
            best = city
    return best


@inner
def _aim(outlook: Outlook, power: Power, belief: Belief) -> None:
    for city in range(CITIES):
        pieces = power.cities[city].pieces
        outlook.defences[city] = min(defence(city, pieces), STRONGEST_DEFENCE)
        target = target_of(city, pieces[RANGE])
        salvo = min(strength(city, pieces[MISSILE]), OVERWHELMING)
        outlook.lands[city] = 0 if target == NONE else belief.cities[target].falls[salvo]
    for source in range(CITIES):
        strikes, chance = belief.cities[source].strikes, 0.0
        for city in range(CITIES):
            chance += strikes[RANGES_NEEDED[source, city], outlook.defences[city]]
        outlook.enemy_lands[source] = chance


@inner
def _size_up_strikes(outlook: Outlook, power: Power, belief: Belief, city: int) -> None:
    pieces, summary = power.cities[city].pieces, outlook.summary
    for variant in range(VARIANTS):
        missiles, ranges = pieces[MISSILE] + variant % 2, pieces[RANGE] + variant // 2
        chance = outlook.strikes[city, variant] = _strike_chance(
            outlook, belief, city, missiles, ranges
        )
        if has_command(city, pieces):
            summary[STRIKE + variant] = max(summary[STRIKE + variant], chance)


@inner
def _strike_chance(
    outlook: Outlook, belief: Belief, city: int, missiles: int, ranges: int
) -> float:
    """That a strike by a city with these pieces hits, and no retaliation gets through."""
    target = target_of(city, ranges)
    if target == NONE or missiles == 0:
        return 0.0
    enemy_city, salvo = belief.cities[target], min(strength(city, missiles), OVERWHELMING)
    chance = enemy_city.falls[salvo]
    for own in range(CITIES):
        chance -= enemy_city.falls_and_fires[salvo, own, outlook.defences[own]]
    for neighbour in range(CITIES):
        if abs(neighbour - target) == 1:
            chance *= 1 - outlook.enemy_lands[neighbour]
    return float(chance)


@inner
def _size_up_threats(outlook: Outlook, power: Power, belief: Belief, city: int) -> None:
    summary, one = outlook.summary, np.float32(1)
    unanswered = one - outlook.lands[best_retaliation(outlook, power, city)]
    outlook.unanswered[city] = unanswered
    for variant in range(VARIANTS):
        stopped = np.uint64(max(outlook.defences[city] - variant % 2, 0))
        spared = plainly_spared = one
        for source in range(CITIES):
            ranges = np.uint64(RANGES_NEEDED[source, city] - variant // 2)
            spared *= one - belief.cities[source].strikes[ranges, stopped]
            plainly_spared *= one - belief.cities[source].plain_strikes[ranges, stopped]
        exposure, plain = one - spared, one - plainly_spared
        outlook.exposures[city, variant], outlook.plain_exposures[city, variant] = exposure, plain
        summary[THREAT + variant] = max(summary[THREAT + variant], exposure * unanswered)
        summary[PLAIN_THREAT + variant] = max(summary[PLAIN_THREAT + variant], plain * unanswered)
