"""The rules, restated in numbers for speed. Property tests hold them to `referee.Match`.

The board is its own mirror image, so a city goes by its side and its kind of centre.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from referee.deterrence import components
from referee.deterrence.arsenal import PIECES_FOR_A_BONUS
from referee.deterrence.components import (
    CONSTRUCTIONS_FOR_DETENTE,
    CONSTRUCTIONS_TO_ATTACK,
    FIRST_PASS_ENDS,
    RING,
    SPACES,
)
from referee.deterrence.rules.bag import DRAWN, FEW_LEFT
from solver.engine.compiling import inner
from solver.engine.layout import Ints

SIDES, CITIES, KINDS = 2, 4, 5
USSR, USA = range(SIDES)
DEFENCE_CENTRE, ATTACK_CENTRE, COMMAND_CENTRE, FINANCIAL_CENTRE = range(CITIES)
MISSILE, ANTIMISSILE, RANGE, MONEY, COMMAND = range(KINDS)
NONE = -1

CITY_NAMES: tuple[Sequence[components.City], ...] = (RING.of["ussr"][::-1], RING.of["usa"])
# So many ranges go once round the ring.
LAP = SIDES * CITIES
# By city and target.
RANGES_NEEDED = np.array(
    [
        [[RING.target(city, n) for n in range(LAP)].index(target) for target in CITY_NAMES[USA]]
        for city in CITY_NAMES[USSR]
    ]
)
# By city and ranges.
TARGETS = np.full((CITIES, LAP), NONE)
np.put_along_axis(TARGETS, RANGES_NEEDED, np.arange(CITIES), axis=1)

# Two of Lehmer's random number generators.
RNG_MODULUS, _WITHIN_A_TURN, _TURN_TO_TURN = 2**31 - 1, 742938285, 950706376


class City:
    """One city: the kind on each space or NONE, and the number of each kind."""

    spaces: Annotated[Ints, SPACES]
    pieces: Annotated[Ints, KINDS]
    occupied: int


class Power:
    """One side's cities, treaties and counter-espionage tokens."""

    cities: Annotated[Sequence[City], CITIES]
    treaties: int
    treaties_left: int
    tokens: int


class Table:
    """Both sides and the bag.

    Each construction's `rng_state` starts from `seed`, so rival options meet the same draws.
    """

    powers: Annotated[Sequence[Power], SIDES]
    bag: Annotated[Ints, KINDS]
    unplaced: Annotated[Ints, KINDS]
    drew: Annotated[Ints, DRAWN]
    constructions: int
    has_history: bool
    rejects_return: bool
    seed: int
    rng_state: int


@inner
def opponent(side: int) -> int:
    return USA - side


@inner
def roll(table: Table, faces: int) -> int:
    table.rng_state = table.rng_state * _WITHIN_A_TURN % RNG_MODULUS
    return table.rng_state * faces // RNG_MODULUS


@inner
def with_bonus(number: int, is_centre: bool) -> int:
    return number + (is_centre and number >= PIECES_FOR_A_BONUS)


@inner
def strength(city: int, missiles: int) -> int:
    return with_bonus(missiles, city == ATTACK_CENTRE)


@inner
def defence(city: int, pieces: Ints) -> int:
    commands = pieces[COMMAND] if city == COMMAND_CENTRE else 0
    return with_bonus(pieces[ANTIMISSILE] + commands, city == DEFENCE_CENTRE)


@inner
def has_command(city: int, pieces: Ints) -> bool:
    return city == COMMAND_CENTRE or bool(pieces[COMMAND])


@inner
def target_of(city: int, ranges: int) -> int:
    return int(TARGETS[city, ranges % LAP])


@inner
def wealth(power: Power) -> int:
    total = 0
    for city in range(CITIES):
        total += with_bonus(power.cities[city].pieces[MONEY], city == FINANCIAL_CENTRE)
    return total


@inner
def pieces_short(power: Power, needed: int) -> int:
    """How many more pieces it takes to have so many in every city."""
    short = 0
    for city in range(CITIES):
        short += max(needed - power.cities[city].occupied, 0)
    return short


@inner
def may_attack(power: Power, enemy: Power) -> bool:
    return power.treaties >= enemy.treaties and pieces_short(power, CONSTRUCTIONS_TO_ATTACK) == 0


@inner
def may_declare_detente(power: Power) -> bool:
    return pieces_short(power, CONSTRUCTIONS_FOR_DETENTE) == 0


@inner
def can_fire(power: Power, city: int) -> bool:
    pieces = power.cities[city].pieces
    return pieces[MISSILE] > 0 and target_of(city, pieces[RANGE]) != NONE


@inner
def can_strike(power: Power, city: int) -> bool:
    return has_command(city, power.cities[city].pieces) and can_fire(power, city)


@inner
def may_retaliate(power: Power, city: int, hit: int) -> bool:
    return city == hit or (abs(city - hit) == 1 and has_command(city, power.cities[city].pieces))


@inner
def hits(power: Power, city: int, enemy: Power) -> bool:
    """Whether firing all the city's missiles destroys an enemy city."""
    pieces = power.cities[city].pieces
    target = target_of(city, pieces[RANGE])
    if target == NONE:
        return False
    return strength(city, pieces[MISSILE]) > defence(target, enemy.cities[target].pieces)


@inner
def strike_wins(power: Power, city: int, enemy: Power) -> bool:
    """Whether a strike hits and stands whichever city answers it."""
    if not hits(power, city, enemy):
        return False
    hit = target_of(city, power.cities[city].pieces[RANGE])
    for answer in range(CITIES):
        if may_retaliate(enemy, answer, hit) and hits(enemy, answer, power):
            return False
    return True


@inner
def richer(table: Table) -> int:
    return USSR if wealth(table.powers[USSR]) >= wealth(table.powers[USA]) else USA


@inner
def bag_size(table: Table) -> int:
    size = 0
    for kind in range(KINDS):
        size += table.bag[kind]
    return size


@inner
def draw(table: Table) -> None:
    for at in range(DRAWN):
        place, kind = roll(table, bag_size(table)), 0
        while place >= table.bag[kind]:
            place -= table.bag[kind]
            kind += 1
        table.drew[at] = kind
        table.bag[kind] -= 1


@inner
def drawn(table: Table, kind: int) -> int:
    number = 0
    for at in range(DRAWN):
        number += table.drew[at] == kind
    return number


@inner
def put_back(table: Table) -> None:
    """Return three alike to the bag. If its last few are all alike, the rejects join them."""
    kind = table.drew[0]
    table.bag[kind] += DRAWN
    if table.bag[kind] == bag_size(table) <= FEW_LEFT:
        table.rejects_return = True
        refill(table)


@inner
def refill(table: Table) -> None:
    for kind in range(KINDS):
        table.bag[kind] = table.unplaced[kind]


@inner
def place(table: Table, city: City, piece: int) -> int:
    """Put a piece on the lowest free space, and say which that is."""
    space = 0
    while city.spaces[space] != NONE:
        space += 1
    city.spaces[space] = piece
    city.pieces[piece] += 1
    city.occupied += 1
    table.unplaced[piece] -= 1
    return space


@inner
def finish_construction(table: Table) -> bool:
    """Say whether the rejected pieces go back into the bag."""
    table.constructions += 1
    table.rng_state = table.seed = table.seed * _TURN_TO_TURN % RNG_MODULUS
    ends_pass = table.has_history and table.constructions == FIRST_PASS_ENDS
    if not (ends_pass or table.rejects_return):
        return False
    refill(table)
    table.rejects_return = not ends_pass
    return True


@inner
def give_up(power: Power, city: City, space: int) -> None:
    city.pieces[city.spaces[space]] -= 1
    city.spaces[space] = NONE
    city.occupied -= 1
    power.treaties += 1
    power.treaties_left -= 1
