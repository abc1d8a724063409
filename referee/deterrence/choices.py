"""What a side may do between two moves, as the rules' own checks have it.

The table must have no trace, which would take the trials for moves.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from referee.deterrence.components import RING, WEAPONS, City
from referee.deterrence.record import Attack, Retaliate, Treaty
from referee.deterrence.rules.bag import DRAWN
from referee.deterrence.rules.ending import (
    check_attack,
    check_retaliation,
    is_ready_for_detente,
    is_ready_to_attack,
)
from referee.deterrence.rules.treaty import treaties_left
from referee.deterrence.state import Table, marks_of
from referee.errors import Illegal
from referee.record import Superpower

MoveT = TypeVar("MoveT")


def attacks(table: Table, side: Superpower) -> list[Attack]:
    """Each with all of its city's missiles, since fewer never do better."""
    if side not in table.phase.declarers or not is_ready_to_attack(table, side):
        return []
    return _passing(check_attack, table, (Attack(side, city) for city in RING.of[side]))


def retaliations(table: Table, side: Superpower) -> list[Retaliate]:
    """The answers to a strike that is known to have hit."""
    near = RING.retaliators(table.salvos[0].target)
    return _passing(check_retaliation, table, (Retaliate(side, city) for city in near))


def may_declare_detente(table: Table, side: Superpower) -> bool:
    return side in table.phase.declarers and is_ready_for_detente(table, side)


def may_make_treaty(table: Table, side: Superpower) -> bool:
    return side in table.phase.treaty_makers and treaties_left(table, side) > 0


def treaties(table: Table, side: Superpower) -> list[Treaty]:
    if not may_make_treaty(table, side):
        return []
    return [
        Treaty(side, city, number, piece)
        for city in RING.of[side]
        for number, space in enumerate(table.cities[city], 1)
        for piece in marks_of(space) & WEAPONS
    ]


def building_sites(table: Table, side: Superpower) -> list[City]:
    may_draw = side in table.phase.builders and sum(table.bag.values()) >= DRAWN
    return table.roomy_cities(side) if may_draw else []


def _passing(
    check: Callable[[Table, MoveT], object], table: Table, moves: Iterable[MoveT]
) -> list[MoveT]:
    passing = []
    for move in moves:
        try:
            check(table, move)
        except Illegal:
            continue
        passing.append(move)
    return passing
