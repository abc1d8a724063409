"""Mine the puzzles that come with brink: three of each kind at each grade, then the traps,
then one of each kind of Twilight Struggle at each grade, and ten from its engine's games.

Run as `python -m scripts.puzzle_pack`. Players know puzzles by number, so it only fills the pack
up: those that are there stay, even if a newer engine would mine others.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from brink.services.examples import PUZZLES
from referee.record import AnyRecord
from referee.writing import dump_line
from scripts.engine_puzzles import traps
from scripts.twilight_struggle_games import puzzles
from solver.puzzles.generate import kinds_of, mine
from solver.puzzles.kind import AnyPuzzleKind

GRADES = (1, 2, 3)
OF_EACH = 3
TRAPS = {"strike": 8, "bag": 6}
FROM_THE_ENGINE = 10


def graded(kind: type[AnyPuzzleKind], of_each: int = OF_EACH) -> Iterator[AnyRecord]:
    by_grade, seam = defaultdict(list), mine(kind, seed=0)
    for grade in GRADES:
        while len(by_grade[grade]) < of_each:
            record = next(seam)
            by_grade[record.puzzle.grade].append(record)
        yield from by_grade[grade][:of_each]


def batches() -> Iterator[tuple[int, Iterator[AnyRecord]]]:
    """In the order of the pack, each with its size. Nothing is mined until it is asked for."""
    for game in "deterrence", "deterrence-2x62":
        for kind in kinds_of(game).values():
            yield len(GRADES) * OF_EACH, graded(kind)
    for name, size in TRAPS.items():
        yield size, traps(kinds_of("deterrence")[name], seed=1962)
    for kind in kinds_of("twilight-struggle").values():
        yield len(GRADES), graded(kind, 1)
    for kind in kinds_of("twilight-struggle").values():
        yield FROM_THE_ENGINE, puzzles(kind, seed=1962)


if __name__ == "__main__":
    lines = PUZZLES.read_text(encoding="utf-8").splitlines()
    start = 0
    for size, records in batches():
        if len(lines) < start + size:
            lines[start:] = map(dump_line, islice(records, size))
            PUZZLES.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        start += size
