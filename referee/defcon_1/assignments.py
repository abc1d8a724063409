"""A claim may fit several rewards. Each assignment is followed on a table of its own.

The game's table follows the first that the moves bear out, and holds the rest as `alternatives`.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.moves import TakeReward
from referee.defcon_1.rules.rewards import fitting_rewards, on_offer
from referee.defcon_1.state import Table
from referee.errors import Illegal, Unreadable
from referee.record import AnyMove

_MOST_WAYS = 100
_ADVICE = 'say which was taken, with "number"'


def assignments_for(table: Table, move: AnyMove) -> Iterator[tuple[Table, Table]]:
    """Each table in play, with a copy of it for each reward that the move may be claiming."""
    for each in (table, *table.alternatives):
        if not isinstance(move, TakeReward):
            yield each, each.copy()
        elif each.bonus:
            for index, _ in enumerate(fitting_rewards(each, each.kit.names.spell(move))):
                copy = each.copy()
                copy.bonus = replace(each.bonus, meant=index)
                yield each, copy


def play_every_way(table: Table, move: AnyMove, play: Callable[[Table, AnyMove], None]) -> None:
    """Play the move under every assignment. It is refused only if each of them refuses it."""
    if not table.alternatives and not isinstance(move, TakeReward):
        play(table, move)
        return
    candidates = list(assignments_for(table, move))
    survivors: list[Table] = []
    for source, way in candidates:
        try:
            play(after := way.copy(), move)
        except Illegal:
            continue
        if not survivors:
            first = source, way
        # Tables part ways, and so can meet again, only while rewards are on offer.
        if not (way.bonus and any(map(after.is_like, survivors))):
            survivors.append(after)
        if len(survivors) > _MOST_WAYS:
            break
    if not survivors and table.lost_count_at:
        cause = f"the claims up to move {table.lost_count_at} fit the rewards in too many ways"
        raise Unreadable(f"{cause}; {_ADVICE}")
    if candidates:
        source, way = first if survivors else candidates[0]
        table.become(way)
    play(table, move)
    if survivors and source is not table:
        table.explain(rule.REWARD, "An earlier claim is read as another reward that it fits.")
    table.alternatives = tuple(survivors[1:_MOST_WAYS])
    if len(survivors) > _MOST_WAYS:
        table.lost_count_at = table.move
    if table.alternatives and not on_offer(table):
        table.remark(
            "A claim fits rewards that differ. The moves are judged under each, and boards and "
            f"answers take the first that is legal; {_ADVICE}."
        )
