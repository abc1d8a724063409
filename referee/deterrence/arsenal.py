"""What a city's pieces are worth in a war or a Détente, with the four kinds of centre."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.deterrence.components import (
    ATTACK_CENTRES,
    COMMAND_CENTRES,
    DEFENCE_CENTRES,
    FINANCIAL_CENTRES,
    PIECES,
    RING,
    City,
)
from referee.record import Superpower
from referee.ring import Salvo

PIECES_FOR_A_BONUS = 2


class Arsenal(NamedTuple):
    """How many pieces of each kind a city holds."""

    missiles: int
    antimissiles: int
    ranges: int
    money: int
    commands: int

    @classmethod
    def of(cls, spaces: Sequence[object]) -> "Arsenal":
        return cls._make(map(spaces.count, PIECES))


Arsenals = Mapping[City, Arsenal]


def strength(city: City, missiles: int) -> int:
    return missiles + (city in ATTACK_CENTRES and missiles >= PIECES_FOR_A_BONUS)


def interceptors(city: City, arsenal: Arsenal) -> int:
    return arsenal.antimissiles + (arsenal.commands if city in COMMAND_CENTRES else 0)


def defence(city: City, interceptors: int) -> int:
    return interceptors + (city in DEFENCE_CENTRES and interceptors >= PIECES_FOR_A_BONUS)


def wealth(city: City, money: int) -> int:
    return money + (city in FINANCIAL_CENTRES and money >= PIECES_FOR_A_BONUS)


def has_command(city: City, arsenal: Arsenal) -> bool:
    return city in COMMAND_CENTRES or arsenal.commands > 0


def salvo(arsenals: Arsenals, source: City, missiles: int | None = None) -> Salvo[City] | None:
    """What firing so many missiles, or all, would do. None if the city cannot fire."""
    fired = arsenals[source].missiles if missiles is None else missiles
    target = RING.target(source, arsenals[source].ranges)
    if target is None or fired == 0:
        return None
    stopped = defence(target, interceptors(target, arsenals[target]))
    return Salvo(source, target, strength(source, fired), stopped)


def first_strike(arsenals: Arsenals, source: City) -> Salvo[City] | None:
    return salvo(arsenals, source) if has_command(source, arsenals[source]) else None


def strikes_of(arsenals: Arsenals, side: Superpower) -> list[Salvo[City]]:
    """The first strike of each of the side's cities that has one."""
    return [strike for city in RING.of[side] if (strike := first_strike(arsenals, city))]


def retaliations(arsenals: Arsenals, hit: City) -> list[Salvo[City]]:
    """The strongest answer of each city that is permitted and able to give one."""
    permitted = (c for c in RING.retaliators(hit) if c == hit or has_command(c, arsenals[c]))
    return [answer for city in permitted if (answer := salvo(arsenals, city))]


def wins(arsenals: Arsenals, strike: Salvo[City]) -> bool:
    """Whether a strike hits and stands whichever city answers it."""
    return strike.hits and not any(answer.hits for answer in retaliations(arsenals, strike.target))
