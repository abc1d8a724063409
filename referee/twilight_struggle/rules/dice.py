"""Dice, and what happens to a record that lacks something the game cannot go on without."""

from typing import NoReturn

from referee.errors import Illegal
from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle.asks import Ask, Asking
from referee.twilight_struggle.state import Table

FACES = range(1, 7)


def break_off(table: Table, side: Superpower, what: str) -> Asking[NoReturn]:
    """Wait for ever: no later move can be judged without what is missing."""
    table.note(f"The record breaks off before {what}.")
    while True:
        yield Ask(side, "unseen", f"give {what}, which the record lacks", ())


def read_die(table: Table, side: Superpower, die: int | None) -> Asking[int]:
    if die is None:
        return (yield from break_off(table, side, "the die"))
    if die not in FACES:
        raise Illegal(rule.DIE, f"A die cannot show {die}.")
    return die


def read_dice(
    table: Table, side: Superpower, dice: dict[Superpower, int | None] | None
) -> Asking[dict[Superpower, int]]:
    rolled = {}
    for roller in SUPERPOWERS:
        rolled[roller] = yield from read_die(table, side, dice[roller] if dice else None)
    return rolled
