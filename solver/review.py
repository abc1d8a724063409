"""Looking back on a game, through each player's eyes."""

from typing import Literal

from msgspec import Struct

from referee import registry
from referee.errors import Unreadable
from referee.record import AnyRecord
from solver.asking import cut, require_legal
from solver.deadline import Deadline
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


def review_game(record: AnyRecord, deadline: Deadline) -> Review:
    module = registry.part("solver", record.game, "review")
    if module is None:
        title = registry.load(record.game).title
        raise Unreadable(f"a review is for the two Deterrence games, not for {title}")
    record = cut(record, None)
    require_legal(record, deadline)
    found: Review = module.review(record, deadline)
    return found
