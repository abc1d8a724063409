"""How a game is told: its moves gathered into plays and turns, and why it ended as it did."""

from typing import Generic

from referee.game import StateT
from referee.record import AnyMove, AnyRecord
from referee.verdict import Verdict


class Story(Generic[StateT]):
    """Each game's is in its `story.py`. `state` is always the one before `move`."""

    def chapter(self, state: StateT, move: AnyMove) -> str:
        """The heading, such as "Turn 3", under which the move is listed."""
        return "Moves"

    def continues(self, state: StateT, move: AnyMove) -> bool:
        """Whether the move belongs to the play under way, as a coup does to its card."""
        return move.is_aside

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        """A clause to follow "USA wins:", for the game's own endings."""
        return None
