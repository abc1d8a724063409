"""Twilight Struggle, told by action round."""

from brink.story import Story
from referee.record import AnyMove
from referee.twilight_struggle.record import Action
from referee.twilight_struggle.state import Table


class TwilightStory(Story[Table]):
    def chapter(self, state: Table) -> str:
        return "Set-up" if state.ask.topic == "setup" else f"Turn {state.turn}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        if not isinstance(move, Action):
            return move.is_aside
        if state.ask.topic == "headline":
            return bool(state.waiting_headlines)
        return state.ask.topic not in ("setup", "round")
