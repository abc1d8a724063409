"""What the cities' icons are worth in a war."""

from collections.abc import Iterable, Mapping

from referee.deterrence_2x62.components import RING, City, Icons
from referee.deterrence_2x62.record import Options
from referee.ring import Salvo

Forces = Mapping[City, Icons]


def salvo(forces: Forces, source: City) -> Salvo[City] | None:
    """What firing a city's missiles would do. None if it has none, or aims at no enemy."""
    icons = forces[source]
    target = RING.target(source, icons.ranges)
    if target is None or not icons.missiles:
        return None
    return Salvo(source, target, icons.missiles, forces[target].batteries)


def first_strike(forces: Forces, source: City) -> Salvo[City] | None:
    return salvo(forces, source) if forces[source].commands else None


def retaliations(forces: Forces, hit: City) -> list[Salvo[City]]:
    """The answer of each city that is permitted and able to give one."""
    permitted = (city for city in RING.retaliators(hit) if city == hit or forces[city].commands)
    return [answer for city in permitted if (answer := salvo(forces, city))]


def waves(answers: Iterable[Salvo[City]], options: Options) -> list[list[Salvo[City]]]:
    """The retaliations in the groups that a city's batteries must stop at one time."""
    if options.retaliation == "separate":
        return [[answer] for answer in answers]
    by_target: dict[City, list[Salvo[City]]] = {}
    for answer in answers:
        by_target.setdefault(answer.target, []).append(answer)
    return list(by_target.values())


def strength(wave: list[Salvo[City]]) -> int:
    return sum(answer.strength for answer in wave)


def gets_through(wave: list[Salvo[City]]) -> bool:
    return strength(wave) > wave[0].defence


def heaviest_waves(forces: Forces, hit: City, options: Options) -> dict[City, list[Salvo[City]]]:
    """For each city that a retaliation would aim at, the most that it must stop."""
    ranked = sorted(waves(retaliations(forces, hit), options), key=strength)
    return {wave[0].target: wave for wave in ranked}
