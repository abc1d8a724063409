"""What a side makes of its marks: how likely each enemy city is to stop, fire and save.

A way to fill a city counts for as much as players' `Habits` make it likely. An opponent may have
other habits, so the `plain` figures go by the marks alone.
"""

from collections.abc import Sequence
from math import comb, log
from typing import Annotated

import numpy as np

from referee.deterrence.components import LAST_CONSTRUCTION, SPACES
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    FINANCIAL_CENTRE,
    KINDS,
    LAP,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    USSR,
    defence,
    has_command,
    strength,
    target_of,
    with_bonus,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints

# The game in thirds, and the set-up, in which nothing is chosen.
ERAS, SET_UP = 4, 3
# By a city's missiles, antimissiles, ranges and commands: habits tell apart only small numbers.
_FEW, _ANY = np.minimum(np.arange(SPACES + 1), 3), np.minimum(np.arange(SPACES + 1), 1)
SITUATIONS = np.ravel_multi_index(np.ix_(_FEW, _FEW, _FEW, _ANY), (4, 4, 4, 2))
PLACING_SHAPE = (CITIES, ERAS, KINDS, KINDS, int(SITUATIONS.max()) + 1)
SHOWING_SHAPE = (KINDS, KINDS, KINDS)
# It is added to every habit, so that no belief rules out what the marks allow.
LEAST_HABIT = 0.01
# That of a choice which nobody makes, such as a piece of the set-up, stays at this.
USUAL_HABIT = 0.12

# A defence above this is reckoned as this, and a strength above OVERWHELMING as that.
STRONGEST_DEFENCE, OVERWHELMING = 7, 8
RICHEST = CITIES * SPACES + 1

# An arsenal is packed into one number, with so many bits for each kind.
_BITS = 4
_MOST_ARSENALS = comb(SPACES + KINDS - 1, KINDS - 1)


class Marks:
    """The marks of one enemy space.

    `odds` is the chance of what the spy saw, were it each kind. `shown` is the piece that
    counter-espionage made it see, or NONE.
    """

    odds: Annotated[Floats, KINDS]
    rivals: Annotated[Ints, KINDS]
    shown: int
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
    # That it falls to so many, aims at a city, and can fire more than so many.
    falls_and_fires: Annotated[Floats, OVERWHELMING + 1, CITIES, STRONGEST_DEFENCE + 1]
    # That it has a command and so many ranges, and can fire more than so many.
    strikes: Annotated[Floats, LAP, STRONGEST_DEFENCE + 1]
    plain_strikes: Annotated[Floats, LAP, STRONGEST_DEFENCE + 1]
    plain_pieces: Annotated[Floats, KINDS]
    # How ill the marks fit the habits, as a logarithm. Usually it is near 0.
    surprise: float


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
    plain_weights: Annotated[Floats, _MOST_ARSENALS]
    length: int


class Habits:
    """How often players make each choice, of the times that it is open to them."""

    # To put a piece in a city. By city, era, piece, the other mark and what the city holds.
    placing: Annotated[Floats, *PLACING_SHAPE]
    # To use counter-espionage. By the piece placed, the other mark and the piece shown.
    showing: Annotated[Floats, *SHOWING_SHAPE]


class OpponentModel:
    """The habits that an opponent is taken to have, and room for `infer` to work in."""

    habits: Habits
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
    marks.shown, marks.era, marks.is_occupied = NONE, era, True


@inner
def infer(enemy_city: CityBelief, city: int, model: OpponentModel) -> None:
    distribution, pieces = _possible_arsenals(enemy_city, city, model), model.pieces
    total = plain_total = 0.0
    for at in range(distribution.length):
        total += distribution.weights[at]
        plain_total += distribution.plain_weights[at]
    enemy_city.surprise = log(plain_total / total)
    for marks in enemy_city.marks:
        enemy_city.surprise += log(USUAL_HABIT + LEAST_HABIT) * marks.is_occupied
    enemy_city.has_command = 0.0
    enemy_city.holds.fill(0)
    enemy_city.falls.fill(0)
    enemy_city.falls_and_fires.fill(0)
    enemy_city.strikes.fill(0)
    enemy_city.plain_strikes.fill(0)
    enemy_city.plain_pieces.fill(0)
    for at in range(distribution.length):
        for kind in range(KINDS):
            pieces[kind] = _held(distribution.arsenals[at], kind)
        chance, plain = distribution.weights[at], distribution.plain_weights[at]
        _add_arsenal(enemy_city, city, pieces, chance / total, plain / plain_total)
    # What falls to a salvo falls to any stronger one.
    for salvo in range(1, OVERWHELMING):
        enemy_city.falls[salvo + 1] += enemy_city.falls[salvo]
        for target in range(CITIES):
            for stopped in range(STRONGEST_DEFENCE + 1):
                weaker = enemy_city.falls_and_fires[salvo, target, stopped]
                enemy_city.falls_and_fires[salvo + 1, target, stopped] += weaker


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
    before.length = 0
    _add(before, 0, 1.0, 1.0)
    for space in range(SPACES):
        marks = enemy_city.marks[space]
        if not marks.is_occupied:
            continue
        after.length = 0
        for kind in range(KINDS):
            if marks.odds[kind] == 0:
                continue
            odds, rival = marks.odds[kind], marks.rivals[kind]
            placing, showing = model.habits.placing[city, marks.era, kind, rival], 1.0
            if marks.shown != NONE:
                showing = model.habits.showing[kind, rival, marks.shown] + LEAST_HABIT
            for at in range(before.length):
                held = before.arsenals[at]
                situation = SITUATIONS[
                    _held(held, MISSILE),
                    _held(held, ANTIMISSILE),
                    _held(held, RANGE),
                    _held(held, COMMAND),
                ]
                weight = before.weights[at] * odds * showing * (placing[situation] + LEAST_HABIT)
                _add(after, held + (1 << _BITS * kind), weight, before.plain_weights[at] * odds)
        before, after = after, before
    return before


@inner
def _add(distribution: Distribution, arsenal: int, weight: float, plain_weight: float) -> None:
    at = 0
    while at < distribution.length and distribution.arsenals[at] != arsenal:
        at += 1
    if at == distribution.length:
        distribution.length += 1
        distribution.arsenals[at] = arsenal
        distribution.weights[at] = distribution.plain_weights[at] = 0
    distribution.weights[at] += weight
    distribution.plain_weights[at] += plain_weight


@inner
def _add_arsenal(
    enemy_city: CityBelief, city: int, pieces: Ints, chance: float, plain_chance: float
) -> None:
    for kind in range(KINDS):
        enemy_city.holds[kind, pieces[kind]] += chance
        enemy_city.plain_pieces[kind] += plain_chance * pieces[kind]
    is_commanded = has_command(city, pieces)
    enemy_city.has_command += chance * is_commanded
    falls_to = min(defence(city, pieces), STRONGEST_DEFENCE) + 1
    enemy_city.falls[falls_to] += chance
    ranges, target = pieces[RANGE] % LAP, target_of(city, pieces[RANGE])
    for stopped in range(min(strength(city, pieces[MISSILE]), OVERWHELMING)):
        if target != NONE:
            enemy_city.falls_and_fires[falls_to, target, stopped] += chance
        enemy_city.strikes[ranges, stopped] += chance * is_commanded
        enemy_city.plain_strikes[ranges, stopped] += plain_chance * is_commanded


@inner
def detente_chance(belief: Belief, side: int, money: int) -> float:
    beaten = money + 1 if side == USSR else money
    return float(belief.poorer_than[min(max(beaten, 0), RICHEST + 1)])
