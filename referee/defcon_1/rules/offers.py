"""Putting the rewards of a card or technology on offer."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import Bloc
from referee.defcon_1.pack import Offer
from referee.defcon_1.pieces import Bonus, Picks
from referee.defcon_1.state import Table
from referee.words import counted, listed


def offer(
    table: Table, bloc: Bloc, source: str, offers: Sequence[Offer], conquered: Iterable[str] = ()
) -> None:
    """A technology that is itself a reward adds its offers to those of the card."""
    numbers, picks = count(1), []
    for each in offers:
        played = [flag for flag in each.flags if flag in table.powers]
        left = len(played) if each.flags else each.choose
        if each.flags:
            table.explain(
                rule.REWARD,
                f"The bonus shows {listed(each.flags)}, of which this game has "
                f"{listed(played) or 'none'}: {counted(left, 'pick')}.",
            )
        rewards = tuple((next(numbers), reward) for reward in each.of)
        picks.append(Picks(rewards, left, each.repeat or bool(each.flags)))
    if table.bonus:
        table.bonus = replace(table.bonus, picks=(*table.bonus.picks, *picks))
    elif picks:
        last = table.powers[bloc].last_taken
        table.bonus = Bonus(
            bloc, source, tuple(picks), tuple(conquered) or ((last,) if last else ())
        )
