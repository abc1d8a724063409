"""Why a game of either Deterrence ended on a count."""

from referee.verdict import Verdict

_OCCASIONS = {
    "detente": "Détente was declared",
    "bag": "the bag ran out",
    "peace": "peace was declared",
    "deck": "the last turn is over",
}


def count_reason(verdict: Verdict, counted: str) -> str | None:
    if not (occasion := _OCCASIONS.get(verdict.ended_by or "")):
        return None
    if not verdict.score:
        return f"{occasion}, and the count goes its way whatever was not seen"
    lower, higher = sorted(verdict.score.values())
    if lower == higher:
        return f"{occasion}, each side has {higher} {counted}, and a tie goes to the USSR"
    return f"{occasion}, and it has more {counted}, {higher} to {lower}"
