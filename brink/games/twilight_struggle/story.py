"""Twilight Struggle, told by action round."""

from brink.games.story import Story
from referee.record import OPPONENT, AnyMove, AnyRecord, superpower
from referee.twilight_struggle.record import Action
from referee.twilight_struggle.state import Table
from referee.twilight_struggle.tracks import WINNING_LEAD
from referee.verdict import Verdict
from referee.words import side_name


class TwilightStory(Story[Table]):
    def chapter(self, state: Table, move: AnyMove) -> str:
        return "Set-up" if state.ask.topic == "setup" else f"Turn {state.turn}"

    def continues(self, state: Table, move: AnyMove) -> bool:
        if not isinstance(move, Action):
            return move.is_aside
        if state.ask.topic == "headline":
            return bool(state.waiting_headlines)
        return state.ask.topic not in ("setup", "round")

    def reason(self, record: AnyRecord, verdict: Verdict) -> str | None:
        lead = f"{max(verdict.score.values())} VP " if verdict.score else ""
        if verdict.winner:
            loser = f"the {side_name(OPPONENT[superpower(verdict.winner)])}"
            standing = f"it {lead}ahead"
        else:
            loser, standing = "each side", "the VP level"
        return {
            "defcon": f"DEFCON fell to 1 while {loser} was the phasing side",
            "victory-points": f"it got {lead}ahead, and a lead of {WINNING_LEAD} ends the game",
            "europe-control": "it controlled Europe when Europe was scored",
            "wargames": f"Wargames ended the game with {standing}",
            "final-scoring": f"the final scoring left {standing}",
            "cuban-missile-crisis": f"{loser} attempted a coup in the Cuban Missile Crisis",
            "held-scoring-card": f"{loser} was left holding a scoring card",
        }.get(verdict.ended_by or "")
