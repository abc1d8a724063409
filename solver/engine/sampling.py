"""From one side's view of either Deterrence to matches that it could be the view of."""

from collections.abc import Iterator
from random import Random
from typing import Any

from referee import Match, registry
from referee.errors import Unreadable
from referee.record import AnyRecord, Superpower
from solver.asking import cut, require_legal
from solver.deadline import Deadline
from solver.registry import solver_of


def matches(
    record: AnyRecord, side: Superpower, rng: Random, deadline: Deadline, **options: Any
) -> Iterator[Match]:
    """Endless independent deals of what the side has not seen. `options` are the game's own."""
    deal = solver_of(record.game).matches
    if deal is None:
        title = registry.load(record.game).title
        raise Unreadable(f"a match is for the two Deterrence games, not for {title}")
    record = cut(record, None)
    require_legal(record, deadline)
    return deal(record, side, rng, deadline, **options)
