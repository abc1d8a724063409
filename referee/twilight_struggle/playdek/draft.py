"""The record as it grows out of a log, played on a table so as to know what is awaited."""

from msgspec.structs import replace

from referee.errors import Illegal
from referee.game import Game
from referee.twilight_struggle.outcomes import AnyOutcome, Logged, strike_off
from referee.twilight_struggle.record import Action, TwilightMove, TwilightRecord
from referee.twilight_struggle.state import Table


class Entry:
    """One move, with the outcomes that the log has stated and those that it has yet to."""

    __slots__ = ("line", "mentions", "move", "stated", "unstated")

    def __init__(self, move: TwilightMove, line: int) -> None:
        self.move = move
        self.line = line
        self.stated = Logged()
        self.stated.lines = []
        self.unstated: list[AnyOutcome] = []
        self.mentions: list[AnyOutcome] = []

    def state(self, outcome: AnyOutcome | None, line: int) -> None:
        self.stated.append(outcome)
        self.stated.lines.append(line)

    def finished(self) -> TwilightMove:
        has_then = self.stated and isinstance(self.move, Action)
        return replace(self.move, then=self.stated) if has_then else self.move


class Stuck(Exception):
    """The last move could not be carried out, so there is no telling what later lines mean."""


class Draft:
    """It judges nothing: a foul is played as it stands, for the referee to find in the record."""

    def __init__(self, game: Game[TwilightRecord, Table], start: TwilightRecord) -> None:
        self._game = game
        self.table = game.start(start)
        self.table.overlooks_fouls = True
        self.entries: list[Entry] = []
        # The moves whose outcomes may still be stated, the latest first.
        self._open: list[Entry] = []

    def add(self, move: TwilightMove, line: int, *stated: tuple[AnyOutcome, int]) -> None:
        entry = Entry(move, line)
        self.entries.append(entry)
        if stated:
            entry.stated[:], entry.stated.lines[:] = zip(*stated, strict=True)
        try:
            self._game.play(self.table, (move,))
        except Illegal:
            raise Stuck from None
        if isinstance(move, Action):
            entry.unstated, entry.mentions = self.table.outcomes, self.table.mentions
            self._open.insert(0, entry)
            for outcome, _ in stated:
                if not strike_off(outcome, entry.unstated):
                    strike_off(outcome, entry.mentions)

    def state_of_last(self, outcome: AnyOutcome, line: int) -> None:
        """Give an outcome to the last move, true or not."""
        entry = self.entries[-1]
        if not strike_off(outcome, entry.unstated):
            strike_off(outcome, entry.mentions)
        entry.state(outcome, line)

    def has_stated(self, outcome: AnyOutcome) -> bool:
        return any(outcome in entry.stated for entry in self.entries)

    def is_unstated(self, mention: AnyOutcome) -> bool:
        return any(mention in entry.mentions for entry in self._open)

    def close(self) -> None:
        """Begin a new part of the log, in which no earlier outcome belongs."""
        self._open = []

    def account_for(self, outcome: AnyOutcome, line: int) -> bool:
        """Give an outcome to the move that it follows from, if there is one."""
        for entry in self._open:
            if entry.unstated and strike_off(outcome, entry.unstated):
                entry.state(outcome, line)
                return True
        for entry in self._open:
            if entry.mentions and strike_off(outcome, entry.mentions):
                entry.state(outcome, line)
                return True
        return False

    def misstate(self, outcome: AnyOutcome, line: int) -> bool:
        """Give an outcome to a move that has a different one of its kind, if there is one."""
        for entry in self._open:
            for actual in entry.unstated:
                if type(actual) is type(outcome):
                    entry.unstated.remove(actual)
                    entry.state(outcome, line)
                    return True
        return False

    def cut_short(self, line: int) -> None:
        """Say that what else followed the last move was not seen."""
        for entry in self._open[:1]:
            is_owed = entry.unstated or self.table.penalty in entry.mentions
            if is_owed and None not in entry.stated:
                entry.state(None, line)
