"""Do sides that are given a winning chance of p win that often?"""

from collections import Counter, defaultdict
from math import sqrt
from statistics import fmean
from typing import NamedTuple

TOLERANCE, AGAINST_OTHERS = 0.05, 0.10


class Forecast(NamedTuple):
    game: int
    chance: float
    points: float


def print_calibration(forecasts: list[Forecast], is_self_play: bool) -> bool:
    """Whether no tenth is shown to be off by more than the tolerance, at 95% confidence.

    A chance supposes an equal, so against a weaker opponent only one that is too high is wrong.
    """
    tenths = defaultdict(list)
    for forecast in forecasts:
        tenths[min(int(10 * forecast.chance), 9)].append(forecast)
    print("  Tenth    Forecasts  Games  Given    Won  Off by")
    is_right = True
    for tenth, these in sorted(tenths.items()):
        given, won = fmean(f.chance for f in these), fmean(f.points for f in these)
        games, margin = len({f.game for f in these}), _margin(these, given)
        if is_self_play:
            is_right &= abs(won - given) - margin <= TOLERANCE
        else:
            is_right &= given - won - margin <= AGAINST_OTHERS
        print(
            f"  {f'{10 * tenth}-{10 * tenth + 10}%':8} {len(these):9,} {games:6,} {given:6.1%} "
            f"{won:6.1%}  {100 * (won - given):+5.1f} +/- {100 * margin:.1f}"
        )
    return is_right


def _margin(forecasts: list[Forecast], chance: float) -> float:
    """How far a right chance may miss by luck. One game's forecasts stand or fall together."""
    by_game = Counter(forecast.game for forecast in forecasts)
    worth = len(forecasts) ** 2 / sum(number**2 for number in by_game.values())
    return 1.96 * sqrt(chance * (1 - chance) / worth)
