"""What a move takes, in one form for refusing it, explaining it and asking about it.

A check yields requirements and changes nothing. Most yield only those that are not met.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from referee.deterrence_2x62.state import Table
from referee.errors import Illegal
from referee.rule import Rule


class Requirement(Struct, frozen=True):
    """One thing that a move takes. It is worded only on demand, as a search tries thousands."""

    rule: Rule
    is_met: bool
    word: Callable[[], str]
    can_stand: bool = True


Requirements = Iterator[Requirement]


def foul(rule: Rule, word: str | Callable[[], str], *, can_stand: bool = True) -> Requirement:
    """Illegal, but possible at a table. Where a search meets it, `word` should be a function."""
    return Requirement(rule, False, word if callable(word) else lambda: word, can_stand)


def impossible(rule: Rule, word: str | Callable[[], str]) -> Requirement:
    """Nobody could do it at a table, so it cannot be let stand, and a check is not read past it."""
    return foul(rule, word, can_stand=False)


def are_met(requirements: Iterable[Requirement]) -> bool:
    for requirement in requirements:  # noqa: SIM110 (twice as fast as `all`)
        if not requirement.is_met:
            return False
    return True


def enforce(table: Table, requirements: Iterable[Requirement]) -> None:
    """Raise `Illegal` at the first that is not met, unless the move is let stand."""
    for requirement in requirements:
        if not requirement.can_stand:
            raise Illegal(requirement.rule, requirement.word())
        if not requirement.is_met:
            table.foul(requirement.rule, requirement.word())
        elif table.trace:
            table.explain(requirement.rule, requirement.word())


def unmet(requirements: Iterable[Requirement]) -> list[str]:
    return [requirement.word() for requirement in requirements if not requirement.is_met]
