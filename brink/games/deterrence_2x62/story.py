"""Deterrence 2X62, told by turn."""

from brink.games.ring.story import count_reason
from brink.games.story import Story
from referee.deterrence_2x62.record import Attack, Buy
from referee.deterrence_2x62.state import Table
from referee.record import AnyMove, AnyRecord
from referee.verdict import Verdict
from referee.words import side_name, title


class CardStory(Story[Table]):
    def chapter(self, state: Table, move: AnyMove) -> str:
        side = side_name(state.mover)
        return f"Turn {state.turn}, {side}" if state.turn else f"The {side}'s turn"

    def continues(self, state: Table, move: AnyMove) -> bool:
        return move.is_aside or (isinstance(move, Buy) and state.purchases > 0)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by != "attack":
            return count_reason(verdict, "points")
        source = next(move.source for move in reversed(record.moves) if isinstance(move, Attack))
        return f"its attack from {title(source)} hit, and no retaliation could get through"
