"""How fast Deterrence 2X62 is judged and solved.

    scripts/bench deterrence_2x62 [--seed N] [PATH...]

The positions are dealt at random from the stand-in deck, or come from the records in each PATH.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from time import process_time

from msgspec.structs import replace

import referee
import solver
from referee.deterrence_2x62.components import CITIES, HAND, LINE_LENGTH, LINES, MARKET
from referee.deterrence_2x62.deal import STAND_IN_DECK
from referee.deterrence_2x62.game import GAME
from referee.deterrence_2x62.record import Options, Position, Record2X62
from referee.record import SUPERPOWERS
from referee.writing import dump_line
from scripts.benchmarks.timing import print_machine, print_spread, seconds

POSITIONS = 100
DEEP_POSITIONS = 10
DEEP_SECONDS = 10
# By the clock, so it leaves room for a busy machine. The targets are in processor time.
TIME_LIMIT = 120


def positions(mode: str, seed: int) -> Iterator[Record2X62]:
    """Random deals to both sides' cities, in which the side to move has no win at once."""
    rng, found = Random(seed), 0
    while found < POSITIONS:
        cards = list(Counter(STAND_IN_DECK).elements())
        rng.shuffle(cards)

        def deal(number: int, cards: list[str] = cards) -> list[str]:
            return [cards.pop() for _ in range(number)]

        position = Position(
            cities={city: deal(rng.choice([1, 2, 2, 3, 3, 3])) for city in CITIES},
            to_move=rng.choice(SUPERPOWERS),
            hands={side: deal(HAND) for side in SUPERPOWERS},
            market=[deal(LINE_LENGTH) for _ in range(LINES)] if mode == "general" else deal(MARKET),
            deck=cards,
        )
        record = Record2X62(options=Options(mode), position=position)
        if solver.solve("win", record, turns=1).turns is None:
            found += 1
            yield record


def without(record: Record2X62, **fields: object) -> Record2X62:
    return replace(record, position=replace(record.position, **fields))


def time_wins(label: str, records: list[Record2X62], turns: int, target: float | None) -> bool:
    times, found = [], Counter()
    for record in records:
        start = process_time()
        try:
            answer = solver.solve("win", record, turns=turns, time_limit=TIME_LIMIT)
            found[f"win in {answer.turns}" if answer.turns else "no win"] += 1
        except solver.OutOfTime:
            found[f"undecided after {TIME_LIMIT} s"] += 1
        times.append(process_time() - start)
    if not times:
        return True
    print_spread(f"win --turns {turns}, {label}", times)
    is_met = target is None or max(times) <= target
    verdict = "" if target is None else f"; target {target} s {'met' if is_met else 'MISSED'}"
    print("   ", ", ".join(f"{n} {what}" for what, n in sorted(found.items())) + verdict)
    return is_met


def time_the_rest(records: list[Record2X62], general: list[Record2X62]) -> None:
    games = [dump_line(GAME.simulate(Random(seed), {})) for seed in range(200)]
    spent = seconds(lambda: [referee.check(game) for game in games], repeats=3)
    print(f"check: {len(games) / spent:,.0f} whole games a second")
    solver.solve("batteries", records[0], cards=True)
    for label, question, flags in (
        ("defend", "defend", {}),
        ("batteries --cards", "batteries", {"cards": True}),
        ("batteries --cards --market", "batteries", {"cards": True, "market": True}),
    ):
        asked = (partial(solver.solve, question, record, **flags) for record in records[:20])
        print_spread(label, map(seconds, asked))
    plan = partial(solver.solve, "batteries", cards=True, market=True)
    print_spread(
        "the same in General Mode", (seconds(partial(plan, each)) for each in general[:20])
    )


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print_machine()
    if asked.paths:
        given = [record for path in asked.paths for record in referee.read(path)]
        stocked = [record for record in given if GAME.replay(record).supply.can_sell]
        bare, general = [record for record in given if record not in stocked], []
    else:
        stocked, general = (list(positions(mode, asked.seed)) for mode in ("standard", "general"))
        bare = [without(record, market=[], deck=[]) for record in stocked]
    solver.solve("win", (bare or stocked)[0], turns=1)
    met = [
        time_wins("no market", bare, 2, 0.2),
        time_wins("market", stocked, 2, 1),
        time_wins("General Mode", general, 2, 1),
        time_wins("no market", bare, 3, 2),
    ]
    if asked.paths:
        time_wins("market", stocked, 3, None)
    else:
        deep = stocked[:DEEP_POSITIONS]
        no_deck = [without(record, deck=[]) for record in deep]
        met.append(time_wins("market, no deck", no_deck, 3, DEEP_SECONDS))
        met.append(time_wins("market and deck", deep, 3, DEEP_SECONDS))
        time_the_rest(stocked, general)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
