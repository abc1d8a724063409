"""Finding a turn and a round, such as "5.4", in a record."""

import re

from referee.errors import Unreadable
from referee.game import Game
from referee.reading.spelling import quoted
from referee.twilight_struggle.record import Hand, TwilightRecord
from referee.twilight_struggle.state import Table


def moves_before(
    game: Game[TwilightRecord, Table], record: TwilightRecord, at: str, side: str | None
) -> int:
    """The moves before the side's play in that round. None of the later ones is looked at."""
    found = re.fullmatch(r"\s*(?P<turn>[0-9]{1,2})(?:[.:](?P<round>[0-9]))?\s*", at)
    if not found:
        raise Unreadable(f"--at takes a turn and a round, such as 4.2, not {quoted(at)}")
    turn, round_ = int(found["turn"]), int(found["round"] or 0)
    table = game.start(record)
    for move in [*record.moves, None]:
        ask = table.ask
        is_due = ask.topic == "headline" or (ask.topic == "round" and side in (None, ask.side))
        is_there = is_due and (table.turn, table.round) == (turn, round_) and table.result is None
        if is_there and not isinstance(move, Hand):
            return table.move
        game.play(require_known(table), [move] if move else [])
    whose = " for that side" if side else ""
    raise Unreadable(f"the record has no round {round_} of turn {turn}{whose}")


def require_known(table: Table) -> Table:
    if table.needs_search:
        raise Unreadable(
            "the board turns on a die or a choice that the record does not give; "
            "ask about an earlier point with --at or --after"
        )
    return table
