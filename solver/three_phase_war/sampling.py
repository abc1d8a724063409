"""The odds from random games. The dice are the same on every run."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev

from referee.three_phase_war.components import FACES
from referee.three_phase_war.dice import Dice
from referee.three_phase_war.rules.master import carry_out, close_phase
from referee.three_phase_war.state import War
from solver.deadline import Deadline
from solver.three_phase_war.asking import Figure
from solver.three_phase_war.model import Ending, WarModel

# A normal error stays within so many standard deviations 95 times in 100.
_Z = 1.96
_BATCH = 10_000


class Playouts:
    """The tallies of games that the referee plays out, for where the model is too large."""

    def __init__(self, war: War, games: int, deadline: Deadline) -> None:
        self.games = games
        self.winters = 0
        self.wins: Counter[str] = Counter()
        self.fates = {region: Counter[Ending]() for region in war.holdings}
        self._scores = {side: Counter[int]() for side in war.sides}
        faces = _random_faces(Random(0))
        for _ in range(games):
            deadline.remaining()
            self._tally(play_out(war, Dice(faces)))

    def chance(self, times: int) -> Figure:
        return sampled_chance(times, self.games)

    def score(self, side: str) -> Figure:
        scores = list(self._scores[side].elements())
        return Figure(fmean(scores), None, _Z * stdev(scores) / sqrt(self.games))

    def _tally(self, end: War) -> None:
        for side, points in end.score.items():
            self._scores[side][points] += 1
        if not (end.result and end.result.winners):
            self.winters += 1
            return
        self.wins.update(end.result.winners)
        for region, holding in end.holdings.items():
            self.fates[region][end.holder(region), holding] += 1


def sampled_wins(war: War, model: WarModel, games: int) -> dict[str, Figure]:
    """Drawing from the model's tables is many times faster than playing the games."""
    rng, wins = Random(0), Counter[str]()
    for start in range(0, games, _BATCH):
        for is_winter, gain in model.network.draw(model.winter, min(_BATCH, games - start), rng):
            if not is_winter:
                wins.update(model.winners_with(gain))
    return {side: sampled_chance(wins[side], games) for side in war.sides}


def sampled_chance(times: int, games: int) -> Figure:
    """The error reaches the farther end of Wilson's interval, which holds near 0 and 1 too."""
    share, centre = times / games, (times + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(times * (1 - share) + _Z**2 / 4) / (games + _Z**2)
    return Figure(share, None, abs(centre - share) + spread)


def play_out(war: War, dice: Dice) -> War:
    """The end of the game, if no more orders come."""
    end = war.copy()
    while end.result is None:
        carry_out(end, dice)
        close_phase(end)
    return end


def _random_faces(rng: Random) -> Iterator[int]:
    while True:
        yield from rng.choices(range(1, FACES + 1), k=1024)
