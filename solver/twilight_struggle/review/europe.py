"""The move that took control of Europe for good."""

from msgspec import Struct

from referee.record import OPPONENT, Superpower
from referee.twilight_struggle.countries import COUNTRIES_IN, Country
from referee.twilight_struggle.rules.scoring import standings
from solver.twilight_struggle.review.history import History


class EuropeTaken(Struct, frozen=True):
    """The `move`, in that `row` of the timeline, since which a side has controlled Europe.

    With it that side `gained` control of some countries, and its opponent `lost` some.
    """

    side: Superpower
    move: int
    row: int
    gained: list[Country]
    lost: list[Country]


def europe_taken(history: History) -> EuropeTaken | None:
    """None unless a side controls it at the end, and did not from the start."""
    rows, after, europe = history.timeline, history.table, COUNTRIES_IN["europe"]
    if not rows or not (side := rows[-1].europe):
        return None
    for made in reversed(history.made):
        before, enemy = made.before, OPPONENT[side]
        if standings(before, "europe")[side].level != "control":
            gained = [it for it in after.controlled(side, europe) if not before.controls(side, it)]
            lost = [it for it in before.controlled(enemy, europe) if not after.controls(enemy, it)]
            row = next((at for at, row in enumerate(rows) if row.move >= made.number), -1)
            return EuropeTaken(side, made.number, row % len(rows), gained, lost)
        after = before
    return None
