"""What a declaration takes, in one form for refusing it, explaining it and asking about it."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from referee.deterrence_2x62.state import Table
from referee.rule import Rule


class Requirement(Struct, frozen=True):
    """It is worded only on demand, since a search tries thousands of declarations."""

    rule: Rule
    is_met: bool
    word: Callable[[], str]


def enforce(table: Table, requirements: Iterable[Requirement]) -> bool:
    """Whether all are met. It returns False only for a move that is let stand."""
    all_met = True
    for requirement in requirements:
        if not requirement.is_met:
            table.foul(requirement.rule, requirement.word())
            all_met = False
        elif table.hearing:
            table.explain(requirement.rule, requirement.word())
    return all_met


def unmet(requirements: Iterable[Requirement]) -> list[str]:
    return [requirement.word() for requirement in requirements if not requirement.is_met]
