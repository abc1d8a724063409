"""Looking back on a game, through each player's eyes."""

from typing import Literal

from msgspec import Struct

from solver.inquiry import Answer

Kind = Literal["missed-win", "gamble"]


class Finding(Struct):
    """A sure win that was passed over just before `move`, or a move that risked the game."""

    move: int
    by: str
    kind: Kind
    text: str


class Review(Answer):
    """`sides` are those whose knowledge the record holds, and so could be reviewed."""

    sides: list[str]
    findings: list[Finding]
