"""DEFCON 1 on the shipped pack: checking games, and each question on tables from those games."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import referee
import solver
from referee.defcon_1.candidates import attacks
from referee.defcon_1.game import GAME
from referee.defcon_1.record import DefconRecord
from referee.defcon_1.state import Table
from scripts.benchmarks.timing import print_machine, print_spread, seconds
from solver import cpsat
from solver.defcon_1.phase_variables import support_of

GAMES, TABLES_A_GAME = 4, 8
TARGET_SECONDS = 5.0


def openings(record: DefconRecord) -> Iterator[tuple[int, Table]]:
    """The start of each bloc's Operations phase."""
    table = GAME.start(record)
    for number, move in enumerate(record.moves, 1):
        GAME.play(table, [move])
        if move.do == "end" and table.phase == "naval":
            yield number, table.copy()


def questions(table: Table, rng: Random) -> Iterator[tuple[str, str, dict[str, Any]]]:
    bloc, kit = table.queue[0], table.kit
    for name in ("coup", "battle", "strike"):
        yield name, name, {}
    foreign = [area for area in kit.areas if table.owner.get(area) != bloc]
    near = [area for area in foreign if bloc in map(table.owner.get, kit.lands_by[area])]
    yield "conquer, any 1 area", "conquer", {"area": [rng.choice(foreign)]}
    for count in (2, 4):
        areas = rng.sample(near, min(count, len(near)))
        yield f"conquer, {count} border areas", "conquer", {"area": areas}
    in_reach = sorted({move.to for move in attacks(table, bloc)}.intersection(foreign))
    in_reach.sort(key=lambda area: -support_of(table, area))
    for count in (1, 3) if in_reach else ():
        yield f"conquer, the {count} best supported in reach", "conquer", {"area": in_reach[:count]}
    yield "conquer, an objective", "conquer", {"objective": table.powers[bloc].objectives[0]}


def main() -> int:
    print_machine()
    cpsat.new_model()
    rng = Random(1)
    records = [GAME.simulate(Random(seed), {}) for seed in range(GAMES)]
    lengths = [len(record.moves) for record in records]
    label = f"check, {min(lengths)} to {max(lengths)} moves"
    print_spread(label, (seconds(partial(referee.check, record)) for record in records))

    times: dict[str, list[float]] = defaultdict(list)
    results: Counter[str] = Counter()

    def ask(name: str, record: DefconRecord, after: int, flags: dict[str, Any]) -> None:
        try:
            answer = solver.solve(name, record, after=after, **flags)
        except solver.OutOfTime:
            results["undecided"] += 1
            return
        if name == "conquer":
            plan = "least plans" if answer.is_least else "plans not proved least"
            results[plan if answer.possible else "proved impossible"] += 1

    for record in records:
        for after, table in rng.sample(list(openings(record)), TABLES_A_GAME):
            for label, name, flags in questions(table, rng):
                times[label].append(seconds(partial(ask, name, record, after, flags)))
    for label, taken in times.items():
        print_spread(label, taken)
    print("conquer: " + ", ".join(f"{count} {result}" for result, count in results.items()))
    return int(max(map(max, times.values())) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
