"""Do the odds of `solve deduce` come true? Any arguments are the logs; else simulated games.

It asks at each side's headline and fourth round. The truth is the opponent's hand as the later
plays reveal it, so only the moments at which they reveal all of it are counted.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import solver
from referee.record import OPPONENT
from referee.twilight_struggle.cards import SCORING
from referee.twilight_struggle.game import GAME
from referee.twilight_struggle.record import Headline, Play, TwilightRecord
from scripts.benchmarks.timing import print_machine, print_spread
from solver.twilight_struggle.hindsight import Hindsight

BANDS = (0.1, 0.2, 0.3, 0.5, 0.7, 1.0)
MID_TURN = 4
# Of all cards together, in a band of at least `ENOUGH` forecasts.
LARGEST_MISS, ENOUGH = 0.05, 500


class Forecast(NamedTuple):
    cards: str
    when: str
    chance: float
    came_true: bool


def moments(record: TwilightRecord) -> Iterator[tuple[int, str, str]]:
    """The moves made, who asks, and the name of the moment."""
    table = GAME.start(record)
    for after, move in enumerate(record.moves):
        if table.needs_search:
            return
        if isinstance(move, Headline) and not table.waiting_headlines:
            yield from ((after, side, "headline") for side in OPPONENT)
        elif isinstance(move, Play) and (table.ask.topic, table.round) == ("round", MID_TURN):
            yield after, move.by, f"round {MID_TURN}"
        GAME.play(table, [move])


def forecasts(record: TwilightRecord, times: list[float]) -> Iterator[Forecast]:
    later = Hindsight(record)
    for after, side, when in moments(record):
        own, theirs = later.hand(side, after), later.hand(OPPONENT[side], after)
        if theirs.unknown:
            continue
        start = process_time()
        hand = None if own.unknown else own.must_hold
        answer = solver.solve("deduce", record, side=side, after=after, hand=hand)
        times.append(process_time() - start)
        for card in answer.may_hold:
            cards = "DEFCON dangers" if card in answer.defcon_dangers else "other cards"
            cards = "scoring cards" if card in SCORING else cards
            yield Forecast(cards, when, answer.chances[card], card in theirs.must_hold)


def miss(label: str, some: list[Forecast]) -> float:
    said = sum(each.chance for each in some) / len(some)
    came = sum(each.came_true for each in some) / len(some)
    print(f"  {label}: {len(some):,} forecasts of {said:.1%} came true in {came:.1%}")
    return abs(said - came) if len(some) >= ENOUGH else 0


def main() -> int:
    print_machine()
    records = [GAME.read_log(Path(log).read_text(encoding="utf-8")).record for log in sys.argv[1:]]
    records = records or [GAME.simulate(Random(seed), {}) for seed in range(40)]
    times: list[float] = []
    by_band, by_kind = defaultdict(list), defaultdict(list)
    for record in records:
        for forecast in forecasts(record, times):
            by_band[next(top for top in BANDS if forecast.chance <= top)].append(forecast)
            by_kind[f"{forecast.cards}, {forecast.when}"].append(forecast)
    print_spread(f"deduce, in {len(records)} games", times)
    print("By the odds given:")
    misses = [miss(f"up to {top:.0%}", band) for top, band in sorted(by_band.items())]
    print("By card and moment:")
    for label, some in sorted(by_kind.items()):
        miss(label, some)
    return int(max(misses) > LARGEST_MISS)


if __name__ == "__main__":
    sys.exit(main())
