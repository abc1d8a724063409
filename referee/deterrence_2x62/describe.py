"""Moves in words."""

from collections.abc import Iterable

from referee.deterrence_2x62.record import TableMove
from referee.words import side_name


def describe_move(move: TableMove) -> str:
    verb, _, rest = str(move).partition(" ")
    return f"The {side_name(move.by)} {verb}s {rest}."


def describe_turn(moves: Iterable[TableMove]) -> str:
    """As in "build MM in Omsk, then attack from Omsk"."""
    return ", then ".join(map(str, moves)) or "pass"
