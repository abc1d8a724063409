"""Do things that are given a chance of p happen that often, in games that follow the model?

Each game gives one forecast, about one space, so the forecasts are independent.
"""

import sys
from collections import defaultdict
from fractions import Fraction
from math import sqrt
from random import Random

from referee.deterrence.components import RING
from referee.deterrence.game import GAME
from referee.deterrence.record import Options
from referee.deterrence.simulate import SelfPlay
from solver.asking import cut
from solver.deadline import Deadline
from solver.deterrence.model.evidence import is_one_of
from solver.deterrence.model.view import View

BANDS = 5
# In standard errors. An honest forecast stays within it in every band 99 times in 100.
LARGEST_MISS = 3.1


def forecast(seed: int) -> tuple[float, float, bool]:
    """The chance and the share of worlds of one mark, and whether it was the true one."""
    rng = Random(seed)
    players = SelfPlay(rng)
    players.attack_chance = players.detente_chance = players.treaty_chance = 0
    game = cut(players.play(GAME, Options()), rng.randint(10, 40))
    view = View(game, "ussr", Deadline())
    spaces = [
        (city, line, piece)
        for city in RING.of["usa"]
        for line, piece in view.evidence.lines(city).items()
        if len(view.marks[piece]) > 1
    ]
    city, line, piece = rng.choice(spaces)
    kind = rng.choice(sorted(view.marks[piece]))
    is_so = is_one_of(piece, frozenset({kind}))
    truth = GAME.replay(game).cities[city][line - 1]
    return float(Fraction(view.chance(is_so))), view.count(is_so) / view.worlds, truth == kind


def largest_miss(forecasts: list[tuple[float, bool]]) -> float:
    bands = defaultdict(list)
    for chance, happened in forecasts:
        bands[min(int(chance * BANDS), BANDS - 1)].append((chance, happened))
    misses = []
    for _, band in sorted(bands.items()):
        expected, observed = map(sum, zip(*band, strict=True))
        error = sqrt(sum(chance * (1 - chance) for chance, _ in band)) or 1
        misses.append(abs(observed - expected) / error)
        said, came = expected / len(band), observed / len(band)
        print(
            f"  {len(band):6,} forecasts of {said:5.1%} came true in {came:5.1%}: "
            f"off by {misses[-1]:.1f}"
        )
    brier = sum((chance - happened) ** 2 for chance, happened in forecasts) / len(forecasts)
    print(f"  Brier score {brier:.4f}")
    return max(misses)


def main(games: int = 10_000) -> int:
    forecasts = [forecast(seed) for seed in range(games)]
    print("Shares of worlds, taken as chances (misses are in standard errors):")
    largest_miss([(share, happened) for _, share, happened in forecasts])
    print("Chances:")
    return largest_miss([(chance, happened) for chance, _, happened in forecasts]) > LARGEST_MISS


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
