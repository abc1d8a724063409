"""Players unlike the engine: its own policy, pushed by random likings and a random plan.

Self-play alone would teach it to answer only what it would do itself.
"""

from typing import Annotated, Any

import numpy as np

from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    LAST_CONSTRUCTION,
)
from solver.deterrence.engine.kernel.game import ATTACK, BUILD, DETENTE, TREATY, Game, Option
from solver.deterrence.engine.kernel.table import (
    ANTIMISSILE,
    CITIES,
    COMMAND,
    COMMAND_CENTRE,
    KINDS,
    MISSILE,
    MONEY,
    NONE,
    RANGE,
    RANGES_NEEDED,
    Power,
    opponent,
)
from solver.engine.compiling import inner
from solver.engine.layout import Floats, Ints, blanks

# In log-odds: a push that the policy all but never resists.
OVERRULING = 60.0


class Quirk:
    """It lasts `until` so many constructions. Its likings and its `drive` are in log-odds."""

    until: int
    for_build: Annotated[Floats, CITIES, KINDS]
    for_filling: float
    fills_to: int
    for_treaty: float
    for_showing: float
    for_attack: float
    for_detente: float
    # The pieces that it means each city to hold, and the city that is to strike, or NONE.
    plan: Annotated[Ints, CITIES, KINDS]
    striker: int
    drive: float


def draw_quirks(rng: np.random.Generator, number: int, until: Any = None) -> Any:
    """With `until`, they end early and declare nothing before then."""
    quirks: Any = blanks(Quirk, number)

    def sometimes(chance: float, *shape: int) -> np.ndarray:
        return rng.random((number, *shape)) < chance

    quirks.until = LAST_CONSTRUCTION if until is None else until
    likings = rng.normal(size=(number, CITIES, KINDS)) + rng.normal(size=(number, 1, KINDS))
    quirks.for_build = likings * 8 * rng.random((number, 1, 1)) ** 2
    quirks.drive = drive = rng.uniform(5, 40, number)
    is_thrifty = sometimes(0.2)
    quirks.for_build[..., MONEY] += (is_thrifty * drive)[:, None]
    quirks.for_filling = drive * rng.random(number) * 0.6
    is_broad = is_thrifty | sometimes(0.1)
    quirks.fills_to = np.where(is_broad, CONSTRUCTIONS_FOR_DETENTE, CONSTRUCTIONS_TO_ATTACK)
    for_treaties = [-OVERRULING, 0, 5, OVERRULING]
    quirks.for_treaty = rng.choice(for_treaties, number, p=[0.1, 0.5, 0.15, 0.25])
    quirks.for_showing = rng.normal(0, 3, number)
    if until is None:
        quirks.for_attack = rng.choice([0, 15, OVERRULING], number)
        quirks.for_detente = OVERRULING * (is_thrifty & sometimes(0.6))
    else:
        quirks.for_attack = quirks.for_detente = -OVERRULING

    quirks.plan[..., ANTIMISSILE] = sometimes(0.25, CITIES) * rng.integers(2, 5, (number, CITIES))
    striker = np.where(sometimes(0.5), COMMAND_CENTRE, rng.integers(CITIES, size=number))
    armed = np.flatnonzero(sometimes(0.7) & ~is_thrifty)
    quirks.striker = NONE
    quirks.striker[armed] = city = striker[armed]
    ranges = RANGES_NEEDED[city, rng.integers(CITIES, size=len(armed))]
    quirks.plan[armed, city] = 0
    quirks.plan[armed, city, RANGE] = ranges
    quirks.plan[armed, city, MISSILE] = np.minimum(rng.integers(2, 7, len(armed)), 9 - ranges)
    quirks.plan[armed, city, COMMAND] = city != COMMAND_CENTRE
    return quirks


@inner
def push(offsets: Floats, game: Game, quirk: Quirk) -> None:
    power, enemy = game.table.powers[game.side], game.table.powers[opponent(game.side)]
    is_armed = quirk.striker != NONE and not _lacking(power, quirk, quirk.striker)
    for at in range(game.choices):
        option = game.options[at]
        if option.action == BUILD:
            offsets[at] += _liking_for_build(power, quirk, option)
        elif option.action == TREATY:
            must_catch_up = is_armed and power.treaties < enemy.treaties
            offsets[at] += quirk.drive if must_catch_up else quirk.for_treaty
            offsets[at] -= quirk.drive * (quirk.plan[option.city, option.piece] > 0)
        elif option.action == ATTACK and quirk.for_attack < 0:
            offsets[at] += quirk.for_attack
        elif option.action == ATTACK and option.city == quirk.striker:
            offsets[at] += quirk.for_attack if is_armed else -quirk.drive
        elif option.action == DETENTE:
            offsets[at] += quirk.for_detente


@inner
def _liking_for_build(power: Power, quirk: Quirk, option: Option) -> float:
    city, piece = power.cities[option.city], option.piece
    liking = quirk.for_build[option.city, piece] + quirk.for_showing * (option.shown != NONE)
    liking += quirk.for_filling * (city.occupied < quirk.fills_to)
    if city.pieces[piece] < quirk.plan[option.city, piece]:
        return liking + quirk.drive * (1 + (option.city == quirk.striker))
    is_in_the_way = piece == RANGE or _lacking(power, quirk, option.city) > 0
    return liking - quirk.drive * (option.city == quirk.striker and is_in_the_way)


@inner
def _lacking(power: Power, quirk: Quirk, city: int) -> int:
    lacking = 0
    for kind in range(KINDS):
        lacking += max(quirk.plan[city, kind] - power.cities[city].pieces[kind], 0)
    return lacking
