"""The three-phase war, told by phase."""

from brink.games.story import Story
from referee.record import AnyMove, AnyRecord
from referee.three_phase_war.components import WINTER
from referee.three_phase_war.state import War
from referee.verdict import Verdict


class WarStory(Story[War]):
    """A war with a chapter for each phase."""

    def chapter(self, state: War, move: AnyMove) -> str:
        return f"The {state.phase} phase"

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        if verdict.ended_by == "nuclear-winter":
            return f"{WINTER} or more missiles were launched, which brings a nuclear winter"
        if verdict.ended_by == "score" and verdict.score:
            best = verdict.score[verdict.winners[0]]
            return f"after the last phase, {best} is the highest score of the sides still playing"
        return None
