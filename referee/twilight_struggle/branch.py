"""A game that can be copied at any decision, although its rules are one running generator."""

from typing import Self, cast

from msgspec.structs import replace

from referee.game import Game
from referee.twilight_struggle.cards import CARDS
from referee.twilight_struggle.deck import Draw
from referee.twilight_struggle.record import Action, Hand, TwilightMove, TwilightRecord
from referee.twilight_struggle.rules.turn import play_on
from referee.twilight_struggle.state import Table


class Branch:
    """One line of play: a table, and the moves that led to it.

    It keeps a snapshot from the start of the round. A copy starts the rules again on that, and
    replays the few moves since. So change the table only by `make`.
    """

    __slots__ = ("_game", "_snapshot", "_start", "is_only_played_on", "moves", "table")

    def __init__(self, game: Game[TwilightRecord, Table], record: TwilightRecord) -> None:
        """Go on from the end of a record, which may have unknowns. Raises `Illegal`."""
        self._game = game
        # If so, it keeps no more snapshots, and a copy would replay all the moves since the last.
        self.is_only_played_on = False
        self._start = replace(record, moves=[])
        self._snapshot: Table | None = None
        self.moves: list[TwilightMove] = []
        self.table = self._restart()
        self._keep_snapshot()
        for move in record.moves:
            self.make(move)

    def make(self, move: TwilightMove | Action) -> None:
        """Have the referee play a move. After `Illegal` the branch is of no more use."""
        table, ask = self.table, self.table.ask
        self._game.play(table, (move,))
        if self._start.options.outcomes == "all" and isinstance(move, Action) and not move.then:
            move = replace(move, then=[*table.outcomes] or None)
        self.moves.append(cast("TwilightMove", move))
        is_all_dealt = isinstance(move, Hand) and not table.deck.has_hidden_cards()
        if (table.ask is not ask or is_all_dealt) and not self.is_only_played_on:
            self._keep_snapshot()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other._game, other._start, other._snapshot = self._game, self._start, self._snapshot
        other.is_only_played_on = False
        other.moves, other.table = self.moves.copy(), self._restart()
        self._game.play(other.table, self.moves[other.table.move :])
        return other

    def without_draws(self) -> Self:
        """A copy that forgets when the unseen cards were drawn, and so is quicker to copy.

        It lets any unseen card be in any hand, so it is only for deals that are known to fit.
        """
        other = self.copy()
        if other._snapshot:
            other._snapshot = other._snapshot.snapshot()
            for hand in other._snapshot.deck.hands.values():
                hand.draws = [Draw(hand.hidden, set(CARDS))]
        return other

    def record(self) -> TwilightRecord:
        return replace(self._start, moves=self.moves.copy())

    def _keep_snapshot(self) -> None:
        table, topic = self.table, self.table.ask.topic
        if topic == "round" or (topic == "headline" and not table.waiting_headlines):
            self._snapshot = table.snapshot()

    def _restart(self) -> Table:
        if self._snapshot is None:
            # New moves come without their outcomes, which `make` writes in afterwards.
            options = replace(self._start.options, outcomes="some")
            return self._game.start(replace(self._start, options=options))
        table = self._snapshot.snapshot()
        table.script = play_on(table)
        table.ask = next(table.script)
        return table
