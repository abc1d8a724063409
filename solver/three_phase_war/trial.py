"""Checking a plan: the referee accepts it as orders, and the full model values it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from referee.errors import Illegal
from referee.three_phase_war.components import Holding
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Launch, Options, Position, Region, WarRecord
from solver.deadline import Deadline
from solver.three_phase_war.effort import Effort
from solver.three_phase_war.exact import expectations
from solver.three_phase_war.model import Model


def points_from(
    launches: Sequence[Launch],
    sides: Mapping[str, Mapping[str, Holding]],
    options: Options,
    deadline: Deadline,
) -> dict[str, Fraction] | None:
    """Each side's expected points from these launches alone; None if the referee refuses them."""
    regions = {
        side: {region: Region(*holding) for region, holding in own.items()}
        for side, own in sides.items()
    }
    record = WarRecord(
        options=replace(options, score_regions="captured"),
        position=Position("nuclear", regions),
        moves=list(launches),
    )
    try:
        war = GAME.replay(record)
    except Illegal:
        return None
    return expectations(war, Model(war, Effort(deadline))).scores
