"""The network that tells a side's winning chance, and its features, none of them a secret."""

from math import log
from typing import Annotated

import numpy as np

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    LAST_CONSTRUCTION,
)
from solver.deterrence.engine.kernel.beliefs import (
    Belief,
    CityOdds,
    best_retaliation,
    detente_chance,
    expected,
    exposure,
    strike_chance,
    work_out_odds,
)
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    KINDS,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    USSR,
    Power,
    Table,
    has_command,
    may_attack,
    opponent,
    pieces_short,
    target_of,
    wealth,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints
from solver.engine.network import list_changes, log_odds, logistic

# Where each part ends: what no option of this turn changes, what they do, and a declaration.
BACKGROUND_FEATURES, POSITION_FEATURES, FEATURES = 141, 333, 344
# A count is shown as a row of steps: at least 1, at least 2, and so on.
_STEPS = 5
_SMALLEST_CITY = 2
_DOUBT = 0.001

WIDTH, HIDDEN = 128, 32


class Encoder:
    """The features, how many of them are written so far, and what they are worked out from."""

    features: Annotated[Floats, FEATURES]
    written: int
    city_odds: CityOdds
    # How many of each kind the side's own cities seem to hold, going by the draws.
    appearance: Annotated[Floats, CITIES, KINDS]


@inner
def encode_background(encoder: Encoder, table: Table, side: int, belief: Belief) -> None:
    enemy = table.powers[opponent(side)]
    encoder.written = 0
    _write(encoder, 1.0 if side == USSR else 0.0)
    _encode_standing(encoder, enemy)
    in_bag, rounds_left = 0.0, (LAST_CONSTRUCTION - 1 - table.constructions) // 2
    for kind in range(KINDS):
        in_bag += max(belief.bag[kind], 0)
    for kind in range(KINDS):
        _write(encoder, 3 * max(belief.bag[kind], 0) / max(in_bag, 1))
        _write(encoder, belief.bag[kind] / 10)
    _write(encoder, rounds_left / 10)
    _write_steps(encoder, rounds_left, 16)
    for city in range(CITIES):
        enemy_city = belief.cities[city]
        for number in range(_STEPS):
            _write(encoder, enemy_city.falls[number + 1])
            _write(encoder, enemy_city.holds[MISSILE, number])
            _write(encoder, enemy_city.holds[RANGE, number])
        for kind in range(COMMAND):
            _write(encoder, expected(enemy_city, kind) / 3)
        _write(encoder, enemy_city.has_command)
        _write_steps(encoder, enemy.cities[city].occupied - _SMALLEST_CITY, 4)


@inner
def encode_position(
    encoder: Encoder, table: Table, side: int, belief: Belief, has_built: bool
) -> None:
    """The side is about to draw, or has built and lets the opponent move."""
    power, enemy = table.powers[side], table.powers[opponent(side)]
    encoder.written = BACKGROUND_FEATURES
    work_out_odds(encoder.city_odds, power, belief)
    _write(encoder, 1.0 if has_built else 0.0)
    _encode_standing(encoder, power)
    _write_steps(encoder, power.treaties - enemy.treaties + 2, 4)
    money = wealth(power)
    _write(encoder, money / 8)
    for more in range(-3, 4):
        _write(encoder, detente_chance(belief, side, money + more))
    for city in range(CITIES):
        _encode_city(encoder, power, city)
    _encode_strikes(encoder, power, belief, may_attack(power, enemy))
    _encode_threats(encoder, power, belief, may_attack(enemy, power))
    _write_steps(encoder, 0, FEATURES - POSITION_FEATURES)


@inner
def encode_declaration(encoder: Encoder, power: Power, source: int, by_marks: float) -> None:
    """A strike from a city, or with NONE a Détente, and its chance going by marks and habits."""
    encoder.written = POSITION_FEATURES
    target = NONE if source == NONE else target_of(source, power.cities[source].pieces[RANGE])
    for city in range(CITIES):
        _write(encoder, 1.0 if city == source else 0.0)
        _write(encoder, 1.0 if city == target else 0.0)
    _write(encoder, 1.0 if source == NONE else 0.0)
    _write(encoder, by_marks)
    _write(encoder, log((by_marks + _DOUBT) / (1 - by_marks + _DOUBT)))


@inner
def _encode_standing(encoder: Encoder, power: Power) -> None:
    _write_steps(encoder, power.treaties_left, 4)
    _write_steps(encoder, pieces_short(power, CONSTRUCTIONS_TO_ATTACK), _STEPS)
    _write_steps(encoder, pieces_short(power, CONSTRUCTIONS_FOR_DETENTE), 8)


@inner
def _encode_city(encoder: Encoder, power: Power, city: int) -> None:
    pieces = power.cities[city].pieces
    _write_steps(encoder, pieces[MISSILE], _STEPS)
    _write_steps(encoder, pieces[RANGE], 4)
    _write_steps(encoder, encoder.city_odds.defences[city], _STEPS)
    _write_steps(encoder, pieces[MONEY], 2)
    _write_steps(encoder, pieces[COMMAND], 1)
    _write_steps(encoder, power.cities[city].occupied - _SMALLEST_CITY, 4)
    _write(encoder, pieces[ANTIMISSILE] / 3)
    for kind in range(KINDS):
        _write(encoder, encoder.appearance[city, kind] - pieces[kind])


@inner
def _encode_strikes(encoder: Encoder, power: Power, belief: Belief, is_allowed: bool) -> None:
    """Each city's strike as it is, with one more missile, and with one more range."""
    city_odds, best, best_armed, best_aimed = encoder.city_odds, 0.0, 0.0, 0.0
    for city in range(CITIES):
        pieces = power.cities[city].pieces
        missiles, ranges = pieces[MISSILE], pieces[RANGE]
        now = strike_chance(city_odds, belief, city, missiles, ranges)
        armed = strike_chance(city_odds, belief, city, missiles + 1, ranges)
        aimed = strike_chance(city_odds, belief, city, missiles, ranges + 1)
        _write(encoder, now)
        _write(encoder, armed)
        _write(encoder, aimed)
        _write(encoder, city_odds.lands[city])
        if has_command(city, pieces):
            best, best_armed = max(best, now), max(best_armed, armed)
            best_aimed = max(best_aimed, aimed)
    _encode_peaks(encoder, best, best_armed, best_aimed, is_allowed)


@inner
def _encode_threats(encoder: Encoder, power: Power, belief: Belief, is_allowed: bool) -> None:
    """The same for the enemy's strikes at each city, less those that a retaliation answers."""
    city_odds, worst, worst_armed, worst_aimed = encoder.city_odds, 0.0, 0.0, 0.0
    for city in range(CITIES):
        stopped = city_odds.defences[city]
        unanswered = 1.0 - city_odds.lands[best_retaliation(city_odds, power, city)]
        now = exposure(belief, city, stopped, 0)
        armed = exposure(belief, city, max(stopped - 1, 0), 0)
        aimed = exposure(belief, city, stopped, 1)
        _write(encoder, now)
        _write(encoder, armed)
        _write(encoder, aimed)
        _write(encoder, unanswered)
        _write(encoder, now * unanswered)
        _write(encoder, city_odds.enemy_lands[city])
        worst, worst_armed = max(worst, now * unanswered), max(worst_armed, armed * unanswered)
        worst_aimed = max(worst_aimed, aimed * unanswered)
    _encode_peaks(encoder, worst, worst_armed, worst_aimed, is_allowed)


@inner
def _encode_peaks(
    encoder: Encoder, now: float, armed: float, aimed: float, is_allowed: bool
) -> None:
    _write(encoder, now)
    _write(encoder, now * now)
    _write(encoder, armed)
    _write(encoder, aimed)
    _write(encoder, 1.0 if is_allowed else 0.0)
    _write(encoder, now if is_allowed else 0.0)
    _write(encoder, max(armed, aimed) if is_allowed else 0.0)


@inner
def _write_steps(encoder: Encoder, number: int, steps: int) -> None:
    for step in range(steps):
        encoder.features[encoder.written + step] = number > step
    encoder.written += steps


@inner
def _write(encoder: Encoder, feature: float) -> None:
    encoder.features[encoder.written] = feature
    encoder.written += 1


class Network:
    """The weights."""

    input_weights: Annotated[Floats, FEATURES, WIDTH]
    input_bias: Annotated[Floats, WIDTH]
    hidden_weights: Annotated[Floats, HIDDEN, WIDTH]
    hidden_bias: Annotated[Floats, HIDDEN]
    output_weights: Annotated[Floats, HIDDEN]
    output_bias: Annotated[Floats, 1]


class Accumulator:
    """The first layer's sums for the features last seen."""

    features: Annotated[Floats, FEATURES]
    sums: Annotated[Floats, WIDTH]
    activations: Annotated[Floats, WIDTH]
    changed: Annotated[Ints, FEATURES]


@inner
def winning_chance(network: Network, kept: Accumulator, features: Floats) -> float:
    """The last feature is a first guess, as log-odds, which the network only has to correct."""
    _update_sums(network, kept, features)
    for unit in range(WIDTH):
        kept.activations[unit] = max(kept.sums[unit] + network.input_bias[unit], np.float32(0))
    first_guess = network.output_bias[0] + features[FEATURES - 1]
    return logistic(log_odds(network, kept.activations, first_guess))


@inner
def _update_sums(network: Network, kept: Accumulator, features: Floats) -> None:
    for at in range(list_changes(kept.features, features, kept.changed)):
        feature = kept.changed[at]
        change = features[feature] - kept.features[feature]
        kept.features[feature] = features[feature]
        for unit in range(WIDTH):
            kept.sums[unit] += change * network.input_weights[feature, unit]
