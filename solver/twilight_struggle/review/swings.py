"""The phases that moved the game most."""

from itertools import pairwise

from msgspec import Struct

from referee.twilight_struggle.countries import REGIONS, Region
from solver.twilight_struggle.review.history import Row

MOST_SWINGS = 5
LEAST_SWING = 3


class Swing(Struct, frozen=True):
    """A `row` of the timeline, from 0, and its change in VP or in what a `region` would score."""

    row: int
    move: int
    vp: int
    region: Region | None = None


def on_the_track(timeline: list[Row]) -> list[Swing]:
    """Final scoring only counts up what was on the map."""
    rows = enumerate(timeline)
    return _biggest([Swing(at, r.move, r.change) for at, r in rows if r.phase != "final-scoring"])


def on_the_map(timeline: list[Row]) -> list[Swing]:
    """Control of Europe has no worth in VP, so it is left out."""
    return _biggest(
        [
            Swing(at, row.move, row.regions[region] - last.regions[region], region)
            for at, (last, row) in enumerate(pairwise(timeline), 1)
            for region in REGIONS
            if region != "europe" or not (last.europe or row.europe)
        ]
    )


def _biggest(swings: list[Swing]) -> list[Swing]:
    large = [swing for swing in swings if abs(swing.vp) >= LEAST_SWING]
    biggest = sorted(large, key=lambda swing: -abs(swing.vp))[:MOST_SWINGS]
    return [swing for swing in large if swing in biggest]
