"""Checking a plan: the referee accepts it as orders, and the full model values it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from referee.errors import Illegal
from referee.state import Hearing
from referee.three_phase_war.components import Holding
from referee.three_phase_war.game import GAME
from referee.three_phase_war.record import Launch, Options, Position, Region, WarRecord
from referee.three_phase_war.state import War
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
    """What these launches alone change in each side's expected score; None if they are refused."""
    regions = {
        side: {region: Region(*holding) for region, holding in own.items()}
        for side, own in sides.items()
    }
    record = WarRecord(options=options, position=Position("nuclear", regions), moves=list(launches))
    # The position is let stand, since a plan may place more systems than the budget leaves.
    war = GAME.start(record, Hearing(let_stand=frozenset({0})))
    unharmed = _scores(war, deadline)
    try:
        GAME.play(war, record.moves)
    except Illegal:
        return None
    return {side: score - unharmed[side] for side, score in _scores(war, deadline).items()}


def _scores(war: War, deadline: Deadline) -> dict[str, Fraction]:
    return expectations(war, Model(war, Effort(deadline))).scores
