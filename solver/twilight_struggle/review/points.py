"""Where the VP came from."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from referee.record import SUPERPOWERS, Superpower
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.countries import REGIONS, Region, as_region
from referee.twilight_struggle.outcomes import EventHappens, Points
from solver.twilight_struggle.questions.score import region_score
from solver.twilight_struggle.review.history import History

PointSource = Literal[Region, "events", "military-ops", "china-card"]


def points_by_source(history: History) -> dict[PointSource, int]:
    """The USA's net gains, which add up to the change in its lead. "events" include space."""
    points = _scoring_cards(history)
    rows, table = history.timeline, history.table
    points["military-ops"] = sum(row.change for row in rows if row.phase == "end-of-turn")
    if table.final_result and table.final_result.ended_by == "final-scoring":
        for region in REGIONS:
            points[region] += region_score(table, region, with_shuttle=False).net
        points["china-card"] = 1 if table.china_holder == "usa" else -1
    points["events"] = sum(row.change for row in rows) - points.total()
    return {source: vp for source, vp in points.most_common() if vp}


def military_ops_missed(history: History) -> dict[Superpower, int]:
    """What each side fell short by, over all the turns that ended."""
    ends = [row for row in history.timeline if row.phase == "end-of-turn"]
    return {side: sum(row.shortfall[side] for row in ends) for side in SUPERPOWERS}


def _scoring_cards(history: History) -> Counter[PointSource]:
    table = history.table
    final = table.outcomes[-1:] if table.final_result and table.result else []
    told = [
        outcome
        for made in history.made
        for outcome in made.outcomes
        if isinstance(outcome, EventHappens | Points) and not any(outcome is it for it in final)
    ]
    points: Counter[PointSource] = Counter()
    for event, award in pairwise(told):
        if isinstance(event, EventHappens) and event.card in SCORING and isinstance(award, Points):
            gain = (award.gain or 0) * (1 if award.side == "usa" else -1)
            points[as_region(SCORING[event.card]) or "asia"] += gain
    return points
