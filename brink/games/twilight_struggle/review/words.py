"""The rows of a timeline in words."""

from referee.twilight_struggle.cards import card_name
from referee.words import listed, side_name
from solver.twilight_struggle.review.history import TimelineRow


def when(turn: int, round_: int) -> str:
    return f"Turn {turn}, {f'round {round_}' if round_ else 'headline'}"


def phase(row: TimelineRow) -> str:
    """As in "Turn 4, round 2, USSR (Fidel)"."""
    if row.phase == "final-scoring":
        return "Final scoring"
    if row.phase == "end-of-turn":
        return f"End of turn {row.turn}"
    text = when(row.turn, row.round) + (f", {side_name(row.by)}" if row.by else "")
    return f"{text} ({listed(map(card_name, row.cards))})" if row.cards else text
