"""How far an unfinished game has got."""

from contextlib import suppress

from referee.record import Superpower
from referee.twilight_struggle.record import Choose, Event
from referee.twilight_struggle.rules.cardplay import fire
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
    event = fire(trial, side, WARGAMES)
    with suppress(Ended, StopIteration):
        next(event)
        event.send(Choose(side, "end-game"))
    return side if trial.result and trial.result.winner == side else None
