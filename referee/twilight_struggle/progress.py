"""Where a game stands: how far an unfinished one has got, and finding a round such as "5.4"."""

import re
from contextlib import suppress

from referee.errors import Unreadable, UsageError
from referee.game import Game
from referee.reading.spelling import quoted
from referee.record import Superpower
from referee.twilight_struggle.record import Choose, Event, Hand, TwilightRecord
from referee.twilight_struggle.rules.cardplay import trigger_event
from referee.twilight_struggle.state import Ended, Table
from referee.verdict import Progress

WARGAMES = "wargames"


def progress(table: Table) -> Progress:
    return Progress(table.turn, table.round, table.usa_lead, table.defcon, _wargames_winner(table))


def _wargames_winner(table: Table) -> Superpower | None:
    """The side that has put Wargames down, if ending the game with it would win."""
    ask, side = table.ask, table.ask.side
    may_end = ask.topic == "option" or Event in ask.accepts
    if side is None or ask.card != WARGAMES or not may_end:
        return None
    trial = table.copy()
    event = trigger_event(trial, side, WARGAMES)
    with suppress(Ended, StopIteration):
        next(event)
        event.send(Choose(side, "end-game"))
    return side if trial.result and trial.result.winner == side else None


def moves_before(
    game: Game[TwilightRecord, Table], record: TwilightRecord, at: str, side: str | None
) -> int:
    """The moves before the side's play in that round. None of the later ones is looked at."""
    found = re.fullmatch(r"\s*(?P<turn>[0-9]{1,2})(?:[.:](?P<round>[0-9]))?\s*", at)
    if not found:
        raise Unreadable(f"give a turn and a round, such as 4.2, not {quoted(at)}")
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
        raise UsageError(
            "the board turns on a die or a choice that the record does not give; "
            "ask about an earlier point",
            " with --at or --after",
        )
    return table
