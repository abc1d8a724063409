"""The odds as exact fractions."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from referee.three_phase_war.components import Holding
from referee.three_phase_war.state import War
from solver.three_phase_war.model import Model

# Who holds a region at the end, and what is in it.
Ending = tuple[str, Holding]


class Expectations(NamedTuple):
    """A region's `fates` add up to the chance that there is no winter."""

    winter: Fraction
    fates: dict[str, dict[Ending, Fraction]]
    scores: dict[str, Fraction]


def expectations(war: War, model: Model) -> Expectations:
    network = model.network
    winter = network.joint([model.winter], []).get(((True,), 0), Fraction())
    gains: dict[int, Fraction] = defaultdict(Fraction)
    fates: dict[str, dict[Ending, Fraction]] = {}
    for region, fate in model.fates.items():
        for (_, gain), chance in network.joint([], [model.raids[region]]).items():
            gains[gain] += chance
        fates[region] = defaultdict(Fraction)
        later = network.joint([model.winter, fate], [model.strikes[region], fate])
        for ((is_winter, ending), gain), chance in later.items():
            if not is_winter:
                fates[region][ending] += chance
                gains[gain] += chance
    scores = {side: Fraction(points) for side, points in war.score.items()}
    for gain, chance in gains.items():
        for side, points in model.points_in(gain).items():
            if points:
                scores[side] += points * chance
    return Expectations(winter, fates, scores)


def chances_to_win(war: War, model: Model) -> dict[str, Fraction]:
    """Each side's chance to win, alone or shared."""
    chances = dict.fromkeys(war.sides, Fraction())
    if all(model.network.values(model.winter)):
        return chances
    everything = {*model.raids.values(), *model.strikes.values(), *model.fates.values()}
    endings = model.network.joint([model.winter], everything)
    model.network.effort.spend(len(endings) * len(war.sides))
    for ((is_winter,), gain), chance in endings.items():
        if not is_winter:
            for side in model.winners_with(gain):
                chances[side] += chance
    return chances
