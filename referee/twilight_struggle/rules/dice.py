"""Dice, and what happens to a record that lacks something the game cannot go on without."""

from typing import NoReturn

from referee.errors import Illegal
from referee.record import SUPERPOWERS, AnyMove, Superpower
from referee.twilight_struggle import catalogue as rule
from referee.twilight_struggle import record as do
from referee.twilight_struggle.asks import Ask, Asking
from referee.twilight_struggle.state import Table

FACES = range(1, 7)


def break_off(table: Table, side: Superpower, what: str) -> Asking[NoReturn]:
    """Wait for ever: only a search of what is missing can judge a later move."""
    table.note(f"The record breaks off before {what}.")
    while True:
        yield Ask(side, "unseen", f"give {what}, which the record lacks", ())


def has_blank(move: AnyMove, ask: Ask) -> bool:
    """Whether the move lacks a die, a target or an option that the game turns on."""
    match move:
        case do.Coup():
            return move.country is None or move.die is None
        case do.Realign():
            return move.country is None or move.dice is None or None in move.dice.values()
        case do.Space() | do.War() | do.Escape():
            return move.die is None
        case do.Contest():
            return move.winner is None and (move.dice is None or None in move.dice.values())
        case do.Choose():
            return move.option is None and ask.card != "chernobyl"
    return False


def is_partial(move: AnyMove) -> bool:
    return isinstance(move, do.Place | do.Remove | do.Discard | do.Reveal) and move.partial


def is_past_a_blank(table: Table) -> bool:
    """Whether the rules have broken off, which leaves any further move to the solver."""
    table.needs_search |= table.ask.topic == "unseen"
    return table.needs_search


def read_die(table: Table, side: Superpower, die: int | None) -> Asking[int]:
    if die is None:
        return (yield from break_off(table, side, "the die"))
    if not FACES[0] <= die <= FACES[-1]:
        raise Illegal(rule.DIE, f"A die cannot show {die}.", names_mover=False)
    return die


def read_dice(
    table: Table, side: Superpower, dice: dict[Superpower, int | None] | None
) -> Asking[dict[Superpower, int]]:
    rolled = {}
    for roller in SUPERPOWERS:
        rolled[roller] = yield from read_die(table, side, dice[roller] if dice else None)
    return rolled
