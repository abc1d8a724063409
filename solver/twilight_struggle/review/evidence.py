"""What an accusation may rest on. Hindsight gives a side's own hand, which it knew, and no more."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.record import Superpower
from referee.twilight_struggle import record as do
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.state import Table
from solver.deadline import Deadline
from solver.review.model import Finding, FindingKind
from solver.twilight_struggle.hindsight import DeducedHand, Hindsight
from solver.twilight_struggle.questions.survive import SurviveAnswer, with_each_hand
from solver.twilight_struggle.review.history import History, MadeMove


class TwilightFinding(Finding):
    """A finding, with the turn and the action round of its move, and its gist as `brief`."""

    turn: int
    round: int
    brief: str

    @classmethod
    def at(cls, made: MadeMove, kind: FindingKind, brief: str, *more: str) -> "TwilightFinding":
        text, table = " ".join(filter(None, [brief, *more])), made.before
        return cls(made.number, made.move.by, kind, text, table.turn, table.round, brief)


class Evidence(Struct, frozen=True):
    """A game's history and what is known of the hands, on which other moves can be tried."""

    history: History
    hindsight: Hindsight
    deadline: Deadline

    def hand(self, made: MadeMove) -> DeducedHand:
        """The mover's, before the move."""
        return self.hindsight.hand(made.move.by, made.number - 1)

    def instead(self, made: MadeMove, line: Sequence[do.Action]) -> Table | None:
        """The table after these moves in place of that one, if the referee allows them."""
        self.deadline.remaining()
        table = GAME.replay(self._before(made))
        table.options = replace(table.options, outcomes="some")
        try:
            GAME.play(table, line)
        except Illegal:
            return None
        return table

    def survival(self, side: Superpower, made: MadeMove, verdict: str) -> SurviveAnswer | None:
        """An answer of `survive` before the move, if every hand that fits has this verdict."""
        hand = self.hindsight.hand(side, made.number - 1)
        answers = with_each_hand(self._before(made), side, hand, self.deadline)
        first = next(answers, None)
        if first and first.verdict == verdict and all(each.verdict == verdict for each in answers):
            return first
        return None

    def _before(self, made: MadeMove) -> do.TwilightRecord:
        record = self.history.record
        return replace(record, moves=record.moves[: made.number - 1])
