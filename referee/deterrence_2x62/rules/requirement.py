"""What a declaration takes, in one form for refusing it, explaining it and asking about it."""

from collections.abc import Iterable

from msgspec import Struct

from referee.deterrence_2x62.state import Table
from referee.rule import Rule


class Requirement(Struct, frozen=True):
    """`text` gives the numbers, whether it is met or not."""

    rule: Rule
    is_met: bool
    text: str


def enforce(table: Table, requirements: Iterable[Requirement]) -> bool:
    """Whether all are met. It returns False only for a move that is let stand."""
    all_met = True
    for requirement in requirements:
        if requirement.is_met:
            table.explain(requirement.rule, requirement.text)
        else:
            table.foul(requirement.rule, requirement.text)
            all_met = False
    return all_met


def unmet(requirements: Iterable[Requirement]) -> list[str]:
    return [requirement.text for requirement in requirements if not requirement.is_met]
