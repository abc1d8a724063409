"""Putting the rewards of a card or technology on offer."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from referee.defcon_1 import catalogue as rule
from referee.defcon_1.components import Bloc
from referee.defcon_1.packs.pack import Condition, Offer
from referee.defcon_1.parts import Bonus, NumberedReward, Picks
from referee.defcon_1.rules.conditions import describes
from referee.defcon_1.state import Table
from referee.words import counted, listed


def offer(
    table: Table, bloc: Bloc, source: str, offers: Sequence[Offer], asked: Sequence[Condition] = ()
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
        rewards = tuple(NumberedReward(next(numbers), reward) for reward in each.of if left)
        picks.append(Picks(rewards, left, each.repeat or bool(each.flags)))
    if table.bonus:
        table.bonus = replace(table.bonus, picks=(*table.bonus.picks, *picks))
    elif picks:
        places = _conquered(table, bloc, asked), _struck(table, bloc, asked)
        table.bonus = Bonus(bloc, source, tuple(picks), *places)


def _conquered(table: Table, bloc: Bloc, asked: Sequence[Condition]) -> tuple[str, ...]:
    """The card's areas, but for main areas that were only to be kept; or else the last taken."""
    last = table.powers[bloc].last_taken
    held = [area for each in asked for area in each.areas if table.owner.get(area) == bloc]
    won = [area for area in held if table.kit.areas[area].main != bloc or area == last]
    return tuple(dict.fromkeys(won or held)) or ((last,) if last else ())


def _struck(table: Table, bloc: Bloc, asked: Sequence[Condition]) -> tuple[str, ...]:
    """The places of the latest strike of the kind that the card asks for."""
    kinds = [each for each in asked if each.action == "strike"]
    for strike in reversed(table.powers[bloc].strikes):
        if not kinds or any(describes(kind, strike) for kind in kinds):
            return tuple(place for place in table.kit.region_of if place in strike)
    return ()
