"""DEFCON 1, told by turn. A coup or a fight is one play, with its bids and its support."""

from brink.games.story import Story
from referee.defcon_1.state import Table
from referee.record import AnyMove, AnyRecord
from referee.verdict import Verdict

_REASONS = {
    "objective": "it controls its core area and all that one of its objectives asks for",
    "scenario": "the scenario's goal is under that side's control",
}


class DefconStory(Story[Table]):
    def chapter(self, state: Table, move: AnyMove) -> str:
        return f"Turn {state.turn}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        is_contested = state.struggle or (state.fight and state.fight.owed_by)
        return move.is_aside or bool(is_contested)

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        return _REASONS.get(verdict.ended_by or "")
